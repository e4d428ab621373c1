"""Rules 4 and 20: the GM prepares foes, and brings them on."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import fields
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, TOUGHEST, Attribute, FoeKind
from crosscut.games.way_of_the_earth.rules.base import GmMove, SceneTool
from crosscut.games.way_of_the_earth.rules.foes import enter
from crosscut.games.way_of_the_earth.rules.shelves import (
    Discard,
    Discarded,
    Prepared,
    Shelved,
    check_name,
    check_room,
    id_for,
)
from crosscut.games.way_of_the_earth.rules.wants import tidied
from crosscut.games.way_of_the_earth.state import State
from crosscut.games.way_of_the_earth.view import View

_ENTRANCES = Option("seen", "In sight"), Option("hidden", "Hidden"), Option("later", "Keep for later")


def _foe(attributes: tuple[Attribute, ...], was: FoeKind, *entering: AnyField) -> tuple[AnyField, ...]:
    return (
        Text("name", "Name", was.name),
        fields.wants(was.wants),
        Number("falls_at", "Successes to fell it or win it over", 1, TOUGHEST, was.falls_at),
        fields.challenge(was.challenge),
        *entering,
        Choice("harm", "It can mark", fields.HARMS, was.harm),
        fields.attribute(attributes, "Saved against with", was.attribute),
        Choice("speed", "Speed", fields.SPEEDS, was.speed),
        Choice("range", "Range", fields.BANDS, was.range),
        fields.feet(was.feet),
        Flag("sweeps", "It often threatens everyone in range at once", was.sweeps),
    )


def _placing(view: View) -> tuple[AnyField, ...]:
    return (Number("count", "How many", 1, 8, 1), fields.where(view.now.space.spots)) if view.playing else ()


class MakeFoe(GmMove, tag="make_foe"):
    gathers = "traits"
    name: str
    traits: dict[str, Any]
    id: str = ""
    enter: str = "later"
    count: int = 1
    spot: int = 0

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        placing = _placing(view)
        entering = (Choice("enter", "Bring it on", _ENTRANCES), *placing) if placing else ()
        return [cls.offer("Make a foe", *_foe(view.attributes, FoeKind("", ""), *entering), when=len(placing), rule=4)]

    def decide(self, step: Step[State]) -> None:
        bestiary = step.state.bestiary
        check_name(bestiary, self.name, self.id, "a foe")
        kind = FoeKind(id_for(bestiary, self.name, self.id), self.name, **self.traits)
        kind = replace(kind, wants=tidied(kind.wants))
        check_room(bestiary, kind.id, LARGEST_LIBRARY, "prepared foes")
        if self.id:
            was = by_id(bestiary, self.id)
            kind = replace(kind, attack=was.attack, told=was.told if was.name == self.name else "")
        step.emit(FoePrepared(kind))
        if self.enter != "later":
            enter(step, kind, self.count, self.spot, self.enter == "hidden")


class EditFoe(Shelved, MakeFoe, tag="edit_foe"):
    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, view.gm.bestiary, view.attributes)

    @classmethod
    def drawn(cls, bestiary: tuple[FoeKind, ...], attributes: tuple[Attribute, ...]) -> Iterable[Offer]:
        return [o for kind in bestiary for o in (cls.change(kind, *_foe(attributes, kind)), DiscardFoe.form(kind))]


class FoePrepared(Prepared, frozen=True, tag="foe-prepared.1"):
    kind: FoeKind

    def apply(self, state: State) -> State:
        return replace(state, bestiary=(self.kind, *(each for each in state.bestiary if each.id != self.kind.id)))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"You have prepared {self.kind.name}.", "private", only=only(state.seats.gm))


class DiscardFoe(Discard, tag="discard_foe"):
    def decide(self, step: Step[State]) -> None:
        step.emit(FoeDiscarded(self.id, by_id(step.state.bestiary, self.id).name))


class FoeDiscarded(Discarded, frozen=True, tag="foe-discarded.1"):
    def apply(self, state: State) -> State:
        return replace(state, bestiary=tuple(each for each in state.bestiary if each.id != self.id))


class AddFoe(SceneTool, tag="add_foe"):
    foe: str
    count: int
    spot: int
    hidden: bool

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, view.gm.bestiary, *_placing(view)) if view.gm.bestiary else ()

    @classmethod
    def drawn(cls, bestiary: tuple[FoeKind, ...], *placing: AnyField) -> Iterator[Offer]:
        which = Choice("foe", "Which", tuple(Option(each.id, each.name) for each in bestiary))
        yield cls.offer("Bring on a foe", which, *placing, Flag("hidden", "Hidden"), rule=20)

    def decide(self, step: Step[State]) -> None:
        enter(step, by_id(step.state.bestiary, self.foe), self.count, self.spot, self.hidden)
