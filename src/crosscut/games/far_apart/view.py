"""What a seat sees. Nothing in this game is hidden, but only its own player needs a couple's untold lines."""

from msgspec import Struct

from crosscut.engine.attempts import Attempts
from crosscut.engine.seats import SeatId
from crosscut.games.far_apart import names, prompts
from crosscut.games.far_apart.state import ROLES, Beat, Billing, Couple, Phase, Role, Stage, State


class View(Struct, frozen=True):
    you: SeatId | None
    gm: SeatId | None
    players: dict[SeatId, str]
    billing: Billing
    phase: Phase
    period: int
    period_name: str
    half: Role | None
    couples: tuple[Couple, ...]
    periods_played: dict[SeatId, int]
    # This seat's latest couple, what comes next in its turn, and the changes to it that have no written line yet.
    own: int | None
    stage: Stage | None
    untold: tuple[Beat, ...]
    # Its earlier couples, newest first, each with its own such changes.
    earlier: tuple[tuple[int, tuple[Beat, ...]], ...]
    # Suggested names, when this seat may make a couple.
    recruits: tuple[names.Recruit, ...]
    # Once the war is over, the suggested epilogues of each couple.
    epilogues: tuple[tuple[str, ...], ...]
    # Whether the war waits on the GM to end it.
    lull: bool
    attempts: Attempts
    # For the GM, who alone may read what is prepared.
    other_settings: tuple[tuple[str, str], ...]


def _epilogues(state: State, couple: Couple) -> tuple[str, ...]:
    return tuple(prompts.filled(prompts.epilogue(state, couple, role), *couple.pair(role)) for role in ROLES)


def view(state: State, viewer: SeatId | None) -> View:
    own, phase = state.couple_of(viewer), state.phase
    may_muster = (own is None or not (own.turn or own.in_play)) and phase in ("muster", "war")
    earlier = state.earlier.get(own.number) if own else None
    return View(
        viewer,
        state.seats.gm,
        state.seats.names,
        state.billing,
        phase,
        state.period,
        state.period_name,
        state.half,
        state.couples,
        state.periods_played,
        own.number if own else None,
        own.stage if own else None,
        state.untold.get(own.number, ()) if own else (),
        tuple([(number, state.untold.get(number, ())) for number in earlier]) if earlier else (),
        names.recruits(state, viewer) if may_muster and viewer and state.may_muster(viewer) else (),
        tuple([_epilogues(state, couple) for couple in state.couples]) if phase == "epilogue" else (),
        state.half is None and phase == "war" and not state.unmustered(),
        state.attempts,
        state.other_settings if viewer == state.seats.gm else (),
    )
