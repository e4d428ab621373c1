"""What to simulate, checked before any game is played."""

from collections.abc import Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from crosscut import games
from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.fields import AnyField, Args, Number
from crosscut.engine.game import AnyGame
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid
from crosscut.lab.grid import MOST_CASES
from crosscut.lab.settings import MOST_VALUES, PACK, checked, folded, with_numbers


class Plan(Struct, frozen=True):
    game: str
    seats: int
    bots: str
    options: Args
    bot_settings: Args
    pack: Any
    pack_numbers: Args

    @property
    def rules(self) -> AnyGame:
        return games.named(self.game).for_pack(self.pack)

    @property
    def settings(self) -> Args:
        return self.options | self.bot_settings | self.pack_numbers

    @property
    def names(self) -> list[str]:
        return [f"Bot {number + 1}" for number in range(self.seats)]


def seats_field(game: AnyGame) -> Number:
    return Number("seats", "Seats", game.min_seats, game.max_seats, game.trial.seats)


def setting_fields(game: AnyGame, pack: Any) -> tuple[AnyField, ...]:
    return (*game.options(pack), *game.bot_settings)


def usual_settings(game: AnyGame, pack: Any) -> Args:
    """The ready start, less anything that names content which this pack lacks."""
    usual = {field.name: field.default() for field in setting_fields(game, pack)}
    ready = {**game.trial.options, **game.lab_options}
    for field in setting_fields(game, pack):
        if field.name in ready:
            try:
                usual[field.name] = field.check(ready[field.name])
            except Invalid:
                continue
    return usual


def plan(
    game_id: str, settings: Mapping[str, Any], seats: int | str | None = None, bots: str = "sensible", pack: Any = None
) -> Plan:
    game, given = games.named(game_id), folded(settings)
    seats, bots = given.pop("seats", seats), given.pop("bots", bots)
    if bots not in game.policies:
        raise Invalid(f"{game.name} has no “{shortened(str(bots), 40)}” bots. Choose {listed(game.policies, 'or')}.")
    edits = {key: given.pop(key) for key in list(given) if key.startswith(PACK)}
    pack, numbers = with_numbers(game, packs.built_in(game) if pack is None else pack, edits)
    game = game.for_pack(pack)
    values = checked(setting_fields(game, pack), usual_settings(game, pack) | given)
    bot_settings = {field.name: values.pop(field.name) for field in game.bot_settings}
    count = checked([seats_field(game)], {} if seats is None else {"seats": seats})["seats"]
    made = Plan(game.id, count, bots, values, bot_settings, pack, numbers)
    # A game that cannot start like this says so now, and not from inside a worker.
    match.begin(game, made.options, pack, made.names, SeededDice(0))
    return made


def swept(
    game_id: str,
    settings: Mapping[str, Any],
    key: str,
    values: Sequence[Any],
    seats: int | str | None = None,
    bots: str = "sensible",
    pack: Any = None,
) -> list[Plan]:
    """One plan for each value. The key is a setting, a pack's number, `seats` or `bots`."""
    return [plan(game_id, folded(settings) | change, seats, bots, pack) for change in changes({key: values})]


def changes(sweeps: Mapping[str, Sequence[Any]]) -> list[Args]:
    """Every pairing of the values of up to two keys."""
    if len(sweeps) > 2:
        raise Invalid("Sweep at most two keys at once.")
    if not all(1 <= len(values) <= MOST_VALUES for values in sweeps.values()):
        raise Invalid(f"A sweep takes 1 to {MOST_VALUES} values.")
    if prod(map(len, sweeps.values())) > MOST_CASES:
        raise Invalid(f"That is more than {MOST_CASES} pairs of values. Try fewer.")
    return [folded(dict(zip(sweeps, each, strict=True))) for each in product(*map(dict.fromkeys, sweeps.values()))]
