"""What a seat sees. Nothing in this game is hidden, but only its own player needs a couple's untold lines."""

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.seats import SeatId
from crosscut.games.far_apart import flow, prompts
from crosscut.games.far_apart.pack import Pronouns
from crosscut.games.far_apart.state import (
    OTHER,
    ROLES,
    Beat,
    Character,
    Clash,
    Couple,
    Phase,
    Role,
    Stage,
    State,
    Turn,
    stage,
)


class Billing(Struct, frozen=True):
    """How the setting and the options present the game."""

    setting: str
    opening: str
    bond: str
    titles: tuple[str, str]
    die: int
    periods: int | None


class CoupleView(Struct, frozen=True):
    number: int
    seat: SeatId
    player: str
    front: Character
    home: Character
    love: int
    turn: Turn | None
    stage: Stage | None
    clash: Clash | None
    periods_played: int
    # The latest change, while its player has put no words of their own to it.
    latest: Beat | None

    def character(self, role: Role) -> Character:
        return self.front if role == "front" else self.home


class View(Struct, frozen=True):
    you: SeatId | None
    gm: SeatId | None
    gm_name: str
    billing: Billing
    phase: Phase
    period: int
    period_name: str
    half: Role | None
    couples: tuple[CoupleView, ...]
    # This seat's latest couple, and the changes to it that have no written line yet.
    own: int | None
    untold: tuple[Beat, ...]
    # Suggested names, when this seat may make a couple.
    recruits: tuple[tuple[str, Pronouns], ...]
    # Suggested epilogues, for the first of this seat's couples that lacks them.
    epilogues: tuple[int, str, str] | None
    # Whether the war waits on the GM to end it.
    lull: bool


def period_name(state: State) -> str:
    names = state.setting.periods
    return names[state.period - 1] if 0 < state.period <= len(names) else ""


def _recruits(state: State, viewer: SeatId) -> tuple[tuple[str, Pronouns], ...]:
    # By seat, so that a suggestion does not change under someone while others name theirs.
    place = state.seats.ever.index(state.seats[viewer])
    at = state.cut + place + len(state.seats.ever) * sum(couple.seat == viewer for couple in state.couples)
    return tuple((life.names[at % len(life.names)], life.pronouns) for life in map(state.life, ROLES))


def _epilogues(state: State, viewer: SeatId | None) -> tuple[int, str, str] | None:
    for couple in state.couples:
        if couple.seat == viewer and couple.front.epilogue is None:
            front = prompts.filled(prompts.epilogue(state, couple, "front"), couple.front, couple.home)
            return (
                couple.number,
                front,
                prompts.filled(prompts.epilogue(state, couple, "home"), couple.home, couple.front),
            )
    return None


def _remembered(state: State, couple: Couple, role: Role) -> Character:
    """The suggested epilogue stands where a player closed the story and wrote none."""
    who, partner = couple.character(role), couple.character(OTHER[role])
    if who.epilogue != "":
        return who
    return replace(who, epilogue=prompts.filled(prompts.epilogue(state, couple, role), who, partner))


def _for_onlookers(state: State) -> View:
    seats, setting, options = state.seats, state.setting, state.options
    played, names, phase = state.periods_played, seats.names, state.phase
    titles, ended = (setting.front.title, setting.home.title), phase == "epilogue"
    couples = [
        CoupleView(
            c.number,
            c.seat,
            names[c.seat],
            _remembered(state, c, "front") if ended else c.front,
            _remembered(state, c, "home") if ended else c.home,
            c.love,
            c.turn,
            stage(c) if c.turn else None,
            c.clash,
            played.get(c.seat, 0),
            c.untold[-1] if c.untold and c.untold[-1].number == c.beats else None,
        )
        for c in state.couples
    ]
    return View(
        None,
        seats.gm,
        names[seats.gm] if seats.gm else "",
        Billing(setting.name, setting.opening, options.bond, titles, options.die, options.periods),
        phase,
        state.period,
        period_name(state),
        state.half,
        tuple(couples),
        None,
        (),
        (),
        None,
        phase == "war" and state.half is None and not flow.unmustered(state),
    )


# Every seat's view of a state is asked for in a row, and they differ little.
_last: tuple[State, View] | None = None


def view(state: State, viewer: SeatId | None) -> View:
    global _last
    if (last := _last) is None or last[0] is not state:
        last = _last = state, _for_onlookers(state)
    own, phase, most = state.couple_of(viewer), state.phase, state.options.periods
    may_muster = phase in ("muster", "war") and (
        own is None or (not own.in_play and (most is None or state.periods_played.get(own.seat, 0) < most))
    )
    return replace(
        last[1],
        you=viewer,
        own=own.number if own else None,
        untold=own.untold if own else (),
        recruits=_recruits(state, viewer) if viewer and may_muster else (),
        epilogues=_epilogues(state, viewer) if phase == "epilogue" else None,
    )
