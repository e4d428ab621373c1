"""What the rules share about a couple: its events, its place in the chronicle, and picking one of its two."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.voices import Voice
from crosscut.games.far_apart.state import OTHER, ROLES, Character, Couple, Role, State
from crosscut.games.far_apart.view import View

# A "telling" explains one change, and "words" explain none. "stake" opens a challenge, and a "change" closes it.
Kind = Literal["", "muster", "stake", "proposal", "answer", "change", "telling", "redrawn", "words", "mourning"]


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
    kind: Kind
    # What comes before a suggested line, and what stands in its place where people's own words tell the scene.
    lead: str
    plain: str
    # The friends who are mourned.
    names: tuple[str, ...]


_CHAPTERS = {"muster": "", "armistice": "The armistice", "epilogue": "Afterwards"}


def chapter(state: State) -> str:
    return _CHAPTERS.get(state.phase, state.period_name or f"Period {state.period}")


class CoupleEvent(GameEvent, frozen=True):
    couple: int

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({str(self.couple)})

    def mark(
        self,
        state: State,
        role: Role | None = None,
        beat: int | None = None,
        kind: Kind = "",
        *,
        lead: str = "",
        plain: str = "",
        names: tuple[str, ...] = (),
    ) -> Mark:
        couple = state.couples[self.couple]
        front, home = (0 if who.lost else sum(who.scores) for who in (couple.front, couple.home))
        return Mark(self.couple, chapter(state), role, beat, front, home, couple.love, kind, lead, plain, names)


class CharacterEvent(CoupleEvent, frozen=True):
    role: Role

    def pair(self, state: State) -> tuple[Character, Character]:
        return state.couples[self.couple].pair(self.role)

    def changed(self, state: State, **changes: object) -> State:
        return state.with_couple(state.couples[self.couple].changed(self.role, **changes))


def characters(couples: Iterable[Couple]) -> dict[str, tuple[Couple, Role]]:
    """By the value that picks each in a form."""
    return {f"{couple.number}.{role}": (couple, role) for couple in couples for role in ROLES}


def voice(couple: Couple, role: Role) -> Voice:
    return Voice(f"{couple.number}.{role}", couple.character(role).name)


def acting_first(couple: Couple) -> tuple[Role, Role]:
    """Whose turn it is, or else was. The lost give way to the living."""
    last = couple.turn or couple.latest
    role = last.role if last else "front"
    who, partner = couple.pair(role)
    return (OTHER[role], role) if who.lost and not partner.lost else (role, OTHER[role])


def character_choice(view: View, label: str, among: dict[str, tuple[Couple, Role]]) -> Choice:
    options = (Option(key, c.character(role).name, view.players[c.seat]) for key, (c, role) in among.items())
    return Choice("character", label, tuple(options))
