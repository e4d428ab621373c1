"""What the GM's foes, spaces and factions have in common: each is made, changed and discarded by name."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, only
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import Faction, FoeKind, Space
from crosscut.games.way_of_the_earth.rules.base import Aside
from crosscut.games.way_of_the_earth.state import State
from crosscut.games.way_of_the_earth.view import View

Entry = TypeVar("Entry", Faction, FoeKind, Space)


def id_for(shelf: Sequence[Entry], name: str, editing: str) -> str:
    """Something changed keeps its id, and something new never takes another's."""
    used, fresh = {each.id for each in shelf}, (id_from(name + "+" * n) for n in count())
    return editing or next(id for id in fresh if id not in used)


def check_name(shelf: Sequence[Entry], name: str, editing: str, what: str) -> None:
    if any(each.id == editing and each.name == name for each in shelf):
        return
    if any(each.name == name for each in shelf):
        raise Refused(f"You already have one called {name}. Use that one, or give another name.")
    check_unlike(name, (each.name for each in shelf if each.id != editing), what)


def check_room(shelf: Sequence[Entry], id: str, most: int, what: str) -> None:
    if len(shelf) >= most and all(each.id != id for each in shelf):
        raise Refused(f"There can be at most {most} {what}. Discard one first.")


class Shelved(Aside):
    """Between scenes, a form for each entry of a shelf. Only a change to the shelf draws them again."""

    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.chair is not None and not view.playing

    @classmethod
    def change(cls, entry: Entry, *blanks: AnyField) -> Offer:
        return editing(cls.offer("Save the change", *blanks, about={"id": entry.id}))


class Discard(Move):
    id: str

    @classmethod
    def form(cls, entry: Entry) -> Offer:
        confirm = f"{entry.name} goes from what you have prepared."
        return cls.offer(f"Discard {entry.name}", about={"id": entry.id}, confirm=confirm)


class Prepared(GameEvent, frozen=True):
    """The GM's private preparation."""

    def touches(self, state: State) -> frozenset[str]:
        return frozenset()


class Discarded(Prepared, frozen=True):
    id: str
    name: str

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"You discard {self.name}.", "private", only=only(state.seats.gm))
