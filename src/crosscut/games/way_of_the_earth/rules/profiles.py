"""Rule 1: writing a character's sheet, taking their gear, and retiring them."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import asdict

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.pack import HIGHEST_SCORE, LOWEST_SCORE, Attribute, Hero, Speed
from crosscut.games.way_of_the_earth.rules.base import Aside, GmMove, SheetEvent, SheetMove, about
from crosscut.games.way_of_the_earth.rules.characters import BLANK, Swap, bring_in, names_in_use, unwritten
from crosscut.games.way_of_the_earth.state import Character, Scores, State, attribute_name
from crosscut.games.way_of_the_earth.view import View

_CAUSES = Option("disguise", "A disguise"), Option("confiscation", "Confiscation"), Option("night", "A night attack")
_LOST = {"disguise": " for a disguise", "confiscation": " to confiscation", "night": " to a night attack"}


def _profile(attributes: tuple[Attribute, ...], who: Character | None) -> tuple[AnyField, ...]:
    return (
        Text("name", "Name", who.name if who and not unwritten(who) else ""),
        Text("calling", "Who they are", who.calling if who else "", optional=True, placeholder="a drowned diviner"),
        Text("sign", "Star sign of rebirth", who.sign if who else "", optional=True, placeholder="the Heron"),
        *(
            Number(f"score_{a.id}", a.name, LOWEST_SCORE, HIGHEST_SCORE, who.score(a.id) if who else 0)
            for a in attributes
        ),
        Choice("speed", "Speed", fields.SPEEDS, who.speed if who else "even"),
        *([Flag("laden", "Slowed by a load or a wound", who.laden)] if who else []),
    )


class Profiling(Aside):
    gathers = "given"
    name: str
    calling: str
    sign: str
    speed: Speed
    given: dict[str, int]

    def scores(self, state: State) -> dict[str, int]:
        return {each.id: self.given[f"score_{each.id}"] for each in state.attributes}


class MakeCharacter(Profiling, Swap, tag="make_character"):
    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        yield cls.offer("Make a character", *_profile(view.attributes, None))

    def decide(self, step: Step[State]) -> None:
        check_unlike(self.name, names_in_use(step.state), "a character")
        bring_in(step, Hero(BLANK, self.name, self.calling, self.sign, self.speed, self.scores(step.state)))


class Rewrite(Profiling, tag="rewrite"):
    character: str
    laden: bool

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for who in view.writable for offer in lasting(cls.drawn, who, view.attributes)]

    @classmethod
    def drawn(cls, who: Character, attributes: tuple[Attribute, ...]) -> Iterator[Offer]:
        offer = cls.offer("Name and attributes", *_profile(attributes, who), about=about(who), rule=1)
        yield editing(offer, but="name" if unwritten(who) else "")

    def decide(self, step: Step[State]) -> None:
        who, scores = step.state.character(self.character), self.scores(step.state)
        check_unlike(self.name, names_in_use(step.state, but=who.id), "a character", was=who.name)
        was = tuple((id, who.score(id)) for id in scores)
        before = Profile(who.name, who.calling, who.sign, who.speed, who.laden, was)
        after = Profile(self.name, self.calling, self.sign, self.speed, self.laden, tuple(scores.items()))
        if after != before:
            step.emit(Rewritten(who.id, step.seat, before, after))


class Profile(Struct, frozen=True):
    name: str
    calling: str
    sign: str
    speed: Speed
    laden: bool
    scores: Scores

    def in_words(self, attributes: tuple[Attribute, ...]) -> list[tuple[str, object]]:
        scores = [(attribute_name(attributes, id), signed(score)) for id, score in self.scores]
        load = "load", "heavy" if self.laden else "light"
        return [
            ("name", self.name),
            ("calling", self.calling),
            ("sign", self.sign),
            ("speed", self.speed),
            load,
            *scores,
        ]


class Rewritten(SheetEvent, frozen=True, tag="rewritten.1"):
    by: SeatId
    before: Profile
    after: Profile

    def apply(self, state: State) -> State:
        return self._sheet(state, **asdict(self.after))

    def lines(self, state: State) -> Iterator[Line]:
        old, new = self.before, self.after
        story = f"There was {new.name}, {new.calling}." if new.calling and new.name != old.name else ""
        if state.scene and new.name != old.name and new.calling == old.calling:
            story = f"From then on, {old.name} was called {new.name}."
        changed = wording.changes(old.in_words(state.attributes), new.in_words(state.attributes))
        text = f"{state.seats.name(self.by)} changes {old.name}’s {changed}."
        yield Line(text, "plain" if story else "note", story=story)


class Equip(SheetMove, GmMove, tag="equip"):
    cause: str = ""

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        if who.equipped:
            yield cls.offer(
                "Take their gear", Choice("cause", "Lost to", _CAUSES), about=about(who), when="off", rule=1
            )
        else:
            yield cls.offer("Give back their gear", about=about(who), when="on", rule=1)

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(Equipped(who.id, not who.equipped, self.cause))


class Equipped(SheetEvent, frozen=True, tag="equipped.1"):
    equipped: bool
    cause: str = ""

    def apply(self, state: State) -> State:
        return self._sheet(state, equipped=self.equipped)

    def lines(self, state: State) -> Iterator[Line]:
        name = self._name(state)
        lost = Line(f"{name} loses their gear{_LOST.get(self.cause, '')}.", rule=1, story=f"{name}’s gear was gone.")
        yield Line(f"{name} is equipped again.", rule=1) if self.equipped else lost


class Retire(SheetMove, GmMove, tag="retire"):
    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        yield cls.offer(f"Retire {who.name}", about=about(who), confirm=f"{who.name} leaves the story.")

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(Retired(who.id))


class Retired(SheetEvent, frozen=True, tag="retired.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, retired=True)

    def lines(self, state: State) -> Iterator[Line]:
        name = self._name(state)
        yield Line(f"{name} leaves the story.", "moment", story=f"Here {name}’s road parted from theirs.")
