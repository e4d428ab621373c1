"""The Lab's forms, made from what each game declares, and read back from a page's address."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine import packs
from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game import AnyGame
from crosscut.errors import Invalid, NotFound
from crosscut.games import GAMES
from crosscut.lab import plan
from crosscut.lab.settings import PACK, checked, pack_numbers, values_in, written
from crosscut.lab.simulation import SEED

Query = Mapping[str, Sequence[str]]

BEST_PLAY = "best-play"
PLAYTEST = "playtest"
# Before each of a game's own names in an address, which keeps them apart from the Lab's.
OWN = "o-"
MOST_COMPARED = 20
_SUGGESTED_PLAYTESTS = 6
# In an address: each key to vary, and its values.
VARIED = (("vary", "values"), ("vary2", "values2"))

GAMES_FIELD = Number("games", "Games", 1, 100_000, optional=True, help="Empty plays for a few seconds.")
SEED_FIELD = Number("seed", "Seed", SEED.min, SEED.max, optional=True, help="The same seed plays the same games.")
VALUES_FIELD = Text(
    "values", "At these values", optional=True, placeholder="Chosen for you, or 1, 3, 5 or 1..4", max=500
)
VALUES_FIELDS = (VALUES_FIELD, replace(VALUES_FIELD, name="values2", label="And at these"))


class Form(Struct, frozen=True):
    name: str
    asks: str
    fields: tuple[AnyField, ...]
    usual: Args
    # The pack's numbers, which a playtest can compare too.
    numbers: Mapping[str, int | float] = {}

    @property
    def comparable(self) -> dict[str, str]:
        """Each key that can be varied, and its name in words."""
        fields = {f.name: f.label for f in self.fields if isinstance(f, Number | Choice | Flag)}
        return fields | {path: as_words(path) for path in self.numbers}

    def field(self, name: str) -> AnyField | None:
        return next((field for field in self.fields if field.name == name), None)

    def read(self, query: Query) -> Args:
        # A form sends nothing for boxes that are all unticked, but it always sends `vary`.
        typed = [f for f in self.fields if OWN + f.name in query or ("vary" in query and isinstance(f, Picks))]
        return self.usual | {field.name: field.check(field.parse(query.get(OWN + field.name, ()))) for field in typed}

    def compared(self, query: Query, settings: Args) -> dict[str, list[Any]]:
        """Up to two keys to vary, and the values to try."""
        asked = [(last(query, key), last(query, values)) for key, values in VARIED if last(query, key)]
        if len(dict(asked)) < len(asked):
            raise Invalid("Choose two different things to compare across.")
        most = _SUGGESTED_PLAYTESTS if self.name == PLAYTEST else MOST_COMPARED
        most = (4 if self.name in (PLAYTEST, BEST_PLAY) else 6) if asked[1:] else most
        return {key: self._values(key, typed, settings, most) for key, typed in asked}

    def _values(self, key: str, text: str, settings: Args, most: int) -> list[Any]:
        if key not in self.comparable:
            raise Invalid("That is not something that can be compared here.")
        field, typed = self.field(key), values_in(text, spaces=True)
        if len(typed) > MOST_COMPARED:
            raise Invalid(f"Compare at most {MOST_COMPARED} values.")
        if typed:
            return [checked([field], {key: each})[key] if field else each for each in typed]
        return _suggested(field, settings[key], most) if field else _around(self.numbers[key])

    def label(self, key: str) -> str:
        return field.label if (field := self.field(key)) else as_words(key)

    def in_words(self, key: str, value: Any) -> str:
        """A choice that only someone's own pack offers goes by its id."""
        field = self.field(key)
        if isinstance(field, Choice | Picks):
            labels = {option.value: option.label for option in field.options}
            return ", ".join(labels.get(each, str(each)) for each in (value if isinstance(value, list) else [value]))
        if isinstance(value, bool):
            return "Yes" if value else "No"
        return "Not set" if value is None else written(value)


def as_words(name: str) -> str:
    return name.removeprefix(PACK).replace("_", " ").replace("-", " ").replace(".", " › ").capitalize()


def last(query: Query, name: str) -> str:
    return query[name][-1].strip() if query.get(name) else ""


def _suggested(field: AnyField, now: Any, most: int) -> list[Any]:
    if isinstance(field, Choice):
        return [option.value for option in field.options[:MOST_COMPARED]]
    if not isinstance(field, Number):
        return [False, True]
    middle = max(field.min, min(0, field.max)) if now is None else now
    step = max(1, abs(middle) // most)
    near = (middle + step * n for n in sorted(range(-most, most + 1), key=lambda n: (abs(n), -n)))
    return sorted([value for value in near if field.min <= value <= field.max][:most])


def _around(now: int | float) -> list[int | float]:
    if isinstance(now, float):
        return sorted({round(now * share, 6) for share in (0.8, 1, 1.2)})
    step = max(1, abs(now) // 5)
    return [now + step * n for n in (-1, 0, 1)]


def _form(name: str, asks: str, fields: tuple[AnyField, ...]) -> Form:
    return Form(name, asks, fields, {field.name: field.default() for field in fields})


def playtest_form(game: AnyGame, pack: Any = None) -> Form:
    pack = packs.built_in(game) if pack is None else pack
    bots = Choice("bots", "Bots", tuple(Option(name, as_words(name)) for name in game.policies))
    # Names and other free text change nothing that is measured.
    own = (field for field in plan.setting_fields(game, pack) if not isinstance(field, Text))
    usual = {"seats": game.trial.seats, "bots": "sensible", **plan.usual_settings(game, pack)}
    asks = "What happens when bots play it many times?"
    return Form(PLAYTEST, asks, (bots, plan.seats_field(game), *own), usual, pack_numbers(pack))


def forms_for(game: AnyGame, pack: Any) -> dict[str, Form]:
    game = game.for_pack(pack)
    made = [_form(question.name, question.asks, question.fields) for question in game.questions]
    if game.solver:
        made.append(_form(BEST_PLAY, game.solver.asks, game.solver.fields))
    return {form.name: form for form in (*made, playtest_form(game, pack))}


@cache
def forms(game_id: str) -> dict[str, Form]:
    if game_id not in GAMES:
        raise NotFound("There is no such game.")
    return forms_for(GAMES[game_id], packs.built_in(GAMES[game_id]))


def form_named(offered: Mapping[str, Form], name: str) -> Form:
    if name not in offered:
        raise NotFound("There is no such question.")
    return offered[name]
