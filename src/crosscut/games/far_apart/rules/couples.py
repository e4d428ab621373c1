"""What the rules share about a couple: its events, its place in the chronicle, and picking one of its two."""

from collections.abc import Iterable

from msgspec import Struct

from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.games.far_apart.state import ROLES, Character, Couple, Role, State
from crosscut.games.far_apart.view import View


class Mark(Struct, frozen=True):
    """Where a line falls in a couple's story, and how both stood just after it."""

    couple: int
    chapter: str
    role: Role | None
    # The change that this line makes, or explains.
    beat: int | None
    front: int
    home: int
    love: int


_CHAPTERS = {"muster": "", "armistice": "The armistice", "epilogue": "Afterwards"}


class CoupleEvent(GameEvent, frozen=True):
    couple: int

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({str(self.couple)})

    def mark(self, state: State, role: Role | None = None, beat: int | None = None) -> Mark:
        couple = state.couples[self.couple]
        chapter = _CHAPTERS.get(state.phase, state.period_name or f"Period {state.period}")
        front, home = (0 if who.lost else sum(who.scores) for who in (couple.front, couple.home))
        return Mark(self.couple, chapter, role, beat, front, home, couple.love)


class CharacterEvent(CoupleEvent, frozen=True):
    role: Role

    def pair(self, state: State) -> tuple[Character, Character]:
        return state.couples[self.couple].pair(self.role)

    def changed(self, state: State, **changes: object) -> State:
        return state.with_couple(state.couples[self.couple].changed(self.role, **changes))


def characters(couples: Iterable[Couple]) -> dict[str, tuple[Couple, Role]]:
    """By the value that picks each in a form."""
    return {f"{couple.number}.{role}": (couple, role) for couple in couples for role in ROLES}


def character_choice(view: View, label: str, among: dict[str, tuple[Couple, Role]]) -> Choice:
    options = (Option(key, c.character(role).name, view.players[c.seat]) for key, (c, role) in among.items())
    return Choice("character", label, tuple(options))
