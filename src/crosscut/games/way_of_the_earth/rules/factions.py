"""Rule 10: the factions that threads can be tied to."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import fields
from crosscut.games.way_of_the_earth.pack import MOST_FACTIONS, Faction
from crosscut.games.way_of_the_earth.rules.base import GmMove
from crosscut.games.way_of_the_earth.rules.shelves import Discard, Shelved, check_name, check_room, id_for
from crosscut.games.way_of_the_earth.state import State
from crosscut.games.way_of_the_earth.view import View


def _faction(was: Faction) -> tuple[AnyField, ...]:
    favour = Text("favour", "What it can provide", was.favour, optional=True)
    return Text("name", "Name", was.name), favour, fields.challenge(was.challenge, "Challenge to weave")


class MakeFaction(GmMove, tag="make_faction"):
    name: str
    favour: str
    challenge: int
    id: str = ""

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [cls.offer("Make a faction", *_faction(Faction("", "")), rule=10)]

    def decide(self, step: Step[State]) -> None:
        check_name(step.state.factions, self.name, self.id, "a faction")
        id = id_for(step.state.factions, self.name, self.id)
        check_room(step.state.factions, id, MOST_FACTIONS, "factions")
        step.emit(FactionMade(Faction(id, self.name, self.favour, self.challenge)))


class EditFaction(Shelved, MakeFaction, tag="edit_faction"):
    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        tied = {thread.faction for who in view.characters for thread in who.threads}
        return lasting(cls.drawn, view.factions, frozenset(tied | {roll.using for roll in view.rolls}))

    @classmethod
    def drawn(cls, factions: tuple[Faction, ...], tied: frozenset[str]) -> Iterator[Offer]:
        yield from (cls.change(each, *_faction(each)) for each in factions)
        yield from (DiscardFaction.form(each) for each in factions if each.id not in tied)


class FactionMade(GameEvent, frozen=True, tag="faction-made.1"):
    faction: Faction

    def apply(self, state: State) -> State:
        return replace(state, factions=tuple({f.id: f for f in (*state.factions, self.faction)}.values()))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"Threads can be tied to {self.faction.name}.", "note", rule=10)


class DiscardFaction(Discard, tag="discard_faction"):
    def decide(self, step: Step[State]) -> None:
        step.emit(FactionDropped(step.state.faction(self.id)))


class FactionDropped(GameEvent, frozen=True, tag="faction-dropped.1"):
    faction: Faction

    def apply(self, state: State) -> State:
        return replace(state, factions=tuple(each for each in state.factions if each.id != self.faction.id))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The story has no more use for {self.faction.name}.", "note")
