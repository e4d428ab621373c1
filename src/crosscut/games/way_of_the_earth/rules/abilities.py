"""Rules 6 and 21: attributes, abilities, and the limits on using them."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import (
    HIGHEST_SCORE,
    LOWEST_SCORE,
    MOST_ABILITIES,
    MOST_ATTRIBUTES,
    Ability,
    Attribute,
)
from crosscut.games.way_of_the_earth.rules.base import GmMove, SheetEvent, SheetMove, about
from crosscut.games.way_of_the_earth.state import SIGN, Character, State
from crosscut.games.way_of_the_earth.view import View

ABILITY = "ability."
_KINDS = (
    Option("feat", "Feat", "a roll against the scene"),
    Option("strike", "Strike", "a roll against a foe"),
    Option("guard", "Guard", "adds to a save"),
    Option("simple", "No roll"),
    Option("channel", "Channelling", "lends perception"),
)
_LIMITS = Option("none", "At will"), Option("scene", "Once a scene"), Option("session", "Once a session")


class NameAttributes(GmMove, tag="name_attributes"):
    rule, gathers = 1, "names"
    names: dict[str, str]
    another: str = ""
    bodily: tuple[str, ...] = ()

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        names = [Text(f"name_{a.id}", f"Attribute {n}", a.name) for n, a in enumerate(view.attributes, 1)]
        names += [Text("another", "Another", optional=True)] * (len(names) < MOST_ATTRIBUTES)
        options = tuple(Option(each.id, each.name) for each in view.attributes)
        now = tuple(each.id for each in view.attributes if each.bodily)
        bodily = Picks("bodily", "Of the body, and no use in talk", options, 0, len(options), now)
        yield editing(cls.offer("Name the attributes", *names, bodily, when=len(view.attributes)), but="another")

    def decide(self, step: Step[State]) -> None:
        before = {each.id: each.name for each in step.state.attributes}
        named = [Attribute(id, self.names[f"name_{id}"], id in self.bodily) for id in before]
        if self.another:
            named.append(Attribute(id_from(f"attribute {len(named)}"), self.another))
        for each in named:
            others = (other.name for other in named if other is not each)
            check_unlike(each.name, others, "an attribute", was=before.get(each.id, ""))
        step.emit(AttributesNamed(tuple(named)))


class AttributesNamed(GameEvent, frozen=True, tag="attributes-named.1"):
    attributes: tuple[Attribute, ...]

    def apply(self, state: State) -> State:
        return replace(state, attributes=self.attributes)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The attributes are {listed(each.name for each in self.attributes)}.", "note")


def _ability(attributes: tuple[Attribute, ...], was: Ability) -> tuple[AnyField, ...]:
    needs = Option("sight", "In sight"), Option("perception", "Perceived")
    return (
        Text("name", "Name", was.name),
        Choice("kind", "Kind", _KINDS, was.kind),
        fields.attribute(attributes, "Rolls with", was.attribute),
        Number("bonus", "Bonus", LOWEST_SCORE, HIGHEST_SCORE, was.bonus),
        Choice("limit", "Limit", _LIMITS, was.limit),
        Choice("range", "Range", fields.BANDS, was.range),
        fields.feet(was.feet),
        Flag("equipped", "Only while equipped", was.equipped),
        Flag("talk", "Of use in talk", was.talk),
        Choice("area", "Area", (Option("none", "One target"), *fields.options(wording.SIZES)), was.area),
        Choice("needs", "Its target must be", needs, was.needs),
        Number("marks", "Conditions it marks", 1, 3, was.marks),
        Text("text", "What it does", was.text, optional=True, long=True, max=fields.ERASABLE),
    )


class Learn(SheetMove, tag="make_ability"):
    rule, gathers = 21, "ability"
    ability: Ability
    text: str

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return lasting(cls.drawn, who.id, who.abilities, view.attributes)

    @classmethod
    def drawn(cls, id: str, known: tuple[Ability, ...], attributes: tuple[Attribute, ...]) -> Iterator[Offer]:
        if len(known) < MOST_ABILITIES:
            blanks = _ability(attributes, Ability("", bonus=1, limit="scene", range="near"))
            yield cls.offer("Add an ability", *blanks, about={"character": id})

    def take(self, step: Step[State], who: Character, replaces: str = "") -> None:
        others = (each.name for each in who.abilities if each.name != replaces)
        check_unlike(self.ability.name, others, "an ability", was=replaces)
        step.emit(AbilityLearned(who.id, self.ability, self.text, replaces))


class EditAbility(Learn, tag="edit_ability"):
    at: int

    @classmethod
    def drawn(cls, id: str, known: tuple[Ability, ...], attributes: tuple[Attribute, ...]) -> Iterator[Offer]:
        for at, each in enumerate(known):
            # A form counts for as long as the same ability stands at this place in the list.
            which, when = {"character": id, "at": at}, id_from(each.name)
            yield editing(cls.offer("Save the change", *_ability(attributes, each), about=which, when=when))
            confirm = f"{each.name} goes from the sheet, with all that is written of it."
            yield Forget.offer(f"Remove {each.name}", about=which, when=when, confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        who = step.state.character(self.character)
        was = who.abilities[self.at]
        self.take(step, who, replaces=was.name)
        if who.spent(was) and self.ability.name != was.name:
            # Uses go by name, and a new name is no new use.
            step.emit(AbilitySpent(who.id, self.ability.name, was.name in who.used_in_session))


class AbilityLearned(SheetEvent, frozen=True, tag="ability-learned.1"):
    ability: Ability
    text: Words = ""
    # The name of the ability whose place it takes.
    replaces: str = ""

    def apply(self, state: State) -> State:
        known = {each.name: each for each in state.character(self.character).abilities}
        known[self.replaces or self.ability.name] = replace(self.ability, text=self.text)
        return self._sheet(state, abilities=tuple(known.values()))

    def lines(self, state: State) -> Iterator[Line]:
        told = wording.ability_in_words(self.ability).lower()
        yield Line(f"{self._name(state)} has {self.ability.name} ({told}).", "note", self.text)


class Forget(SheetMove, tag="forget_ability"):
    at: int

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(AbilityForgotten(who.id, who.abilities[self.at].name))


class AbilityForgotten(SheetEvent, frozen=True, tag="ability-forgotten.1"):
    name: str

    def apply(self, state: State) -> State:
        kept = (each for each in state.character(self.character).abilities if each.name != self.name)
        return self._sheet(state, abilities=tuple(kept))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self._name(state)} no longer has {self.name}.", "note")


def usable(who: Character, kind: str) -> list[tuple[str, Ability]]:
    """Each with the value that picks it in a form."""
    return [(f"{ABILITY}{at}", a) for at, a in enumerate(who.abilities) if a.kind == kind and who.can_use(a)]


def ability_named(who: Character, how: str) -> Ability | None:
    return who.abilities[int(how.removeprefix(ABILITY))] if how.startswith(ABILITY) else None


def limit_in_words(ability: Ability | None) -> str:
    return f"once a {ability.limit}" if ability and ability.limit != "none" else ""


def spend(step: Step[State], who: Character, ability: Ability | None) -> None:
    if ability and ability.limit != "none":
        step.emit(AbilitySpent(who.id, ability.name, ability.limit == "session"))


class AbilitySpent(SheetEvent, frozen=True, tag="ability-spent.1"):
    name: str
    for_session: bool = False

    def apply(self, state: State) -> State:
        who = state.character(self.character)
        if self.for_session:
            return self._sheet(state, used_in_session=(*who.used_in_session, self.name))
        return self._sheet(state, used_in_scene=(*who.used_in_scene, self.name))


class EaseAbility(SheetMove, GmMove, tag="ease_ability"):
    at: int

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        for at, ability in enumerate(who.abilities if who.used_in_scene or who.used_in_session else ()):
            if who.spent(ability):
                yield cls.offer(f"Let {who.name} use {ability.name} again", about=about(who, at=at), rule=6)
        if SIGN in who.used_in_session:
            yield cls.offer(f"Let {who.name} use {SIGN} again", about=about(who, at=-1), rule=6)

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(AbilityEased(who.id, SIGN if self.at < 0 else who.abilities[self.at].name))


class AbilityEased(SheetEvent, frozen=True, tag="ability-eased.1"):
    name: str

    def apply(self, state: State) -> State:
        who = state.character(self.character)
        scene, session = (tuple(n for n in used if n != self.name) for used in (who.used_in_scene, who.used_in_session))
        return self._sheet(state, used_in_scene=scene, used_in_session=session)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The GM lets {self._name(state)} use {self.name} again.", rule=6)
