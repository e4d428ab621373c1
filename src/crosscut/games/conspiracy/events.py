"""What can happen, and how each thing is recorded."""

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.seats import SeatId
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import (
    Fate,
    Find,
    Objective,
    Phase,
    Plan,
    Player,
    Sealed,
    Showing,
    Slot,
    State,
    Tally,
    Turn,
    Watch,
)


def _with_player(state: State, at: int, **changes: object) -> State:
    players = list(state.players)
    players[at] = replace(players[at], **changes)
    return replace(state, players=tuple(players))


def _with_tally(state: State, stake: StakeId, **changes: object) -> State:
    return replace(state, tallies=tuple(replace(t, **changes) if t.stake == stake else t for t in state.tallies))


def _with_plan(state: State, **changes: object) -> State:
    return replace(state, plans=(*state.plans[:-1], replace(state.plans[-1], **changes)))


def _learn(state: State, at: int, fact: str | None) -> State:
    known = state.players[at].known
    return state if fact is None or fact in known else _with_player(state, at, known=(*known, fact))


class Dealt(Event, frozen=True, tag="dealt.1"):
    hands: tuple[tuple[SeatId, int, tuple[Objective, ...]], ...]
    stakes: tuple[StakeId, ...]
    hiding: tuple[tuple[str, ...], ...]
    leader: int

    def apply(self, state: State) -> State:
        players, tallies = tuple(Player(*hand) for hand in self.hands), tuple(map(Tally, self.stakes))
        state = replace(state, deals=state.deals + 1, day=0, plans=(), showings=())
        return replace(state, players=players, tallies=tallies, hiding=self.hiding, leader=self.leader)


class DayBroke(Event, frozen=True, tag="day-broke.1"):
    day: int

    def apply(self, state: State) -> State:
        return replace(state, day=self.day)


class PhaseBegan(Event, frozen=True, tag="phase-began.1"):
    phase: Phase
    owed: tuple[Slot, ...] = ()

    def apply(self, state: State) -> State:
        return replace(state, phase=self.phase, beat=state.beat + 1, owed=self.owed, sealed={})


class Chose(Event, frozen=True, tag="chose.1"):
    slot: Slot
    choice: Sealed

    def apply(self, state: State) -> State:
        return replace(state, sealed=state.sealed | {self.slot: self.choice})


class Searched(Event, frozen=True, tag="searched.1"):
    player: int
    place: int
    fact: str | None

    def apply(self, state: State) -> State:
        finds = (*state.players[self.player].finds, Find(state.day, self.place, self.fact))
        return _learn(_with_player(state, self.player, finds=finds), self.player, self.fact)


class Showed(Event, frozen=True, tag="showed.1"):
    player: int
    fact: str
    to: int | None

    def apply(self, state: State) -> State:
        for at in range(len(state.players)) if self.to is None else (self.to,):
            state = _learn(state, at, self.fact)
        return replace(state, showings=(*state.showings, Showing(state.day, self.player, self.fact, self.to)))


class Swayed(Event, frozen=True, tag="swayed.1"):
    """Another belief now sets an objective, which may be the same one for a new reason."""

    player: int
    objective: Objective

    def apply(self, state: State) -> State:
        held = state.players[self.player].objectives
        objectives = tuple(self.objective if each.stake == self.objective.stake else each for each in held)
        return _with_player(state, self.player, objectives=objectives)


class Turned(Swayed, frozen=True, tag="turned.1"):
    facts: tuple[str, ...]
    exposed: str | None

    def apply(self, state: State) -> State:
        turns = (*state.players[self.player].turns, Turn(state.day, self.objective, self.facts, self.exposed))
        return _with_player(Swayed.apply(self, state), self.player, turns=turns)


class Proposed(Event, frozen=True, tag="proposed.1"):
    watches: tuple[Watch, ...]
    imposed: bool = False

    def apply(self, state: State) -> State:
        plan = Plan(state.day, state.leader, self.watches, "imposed" if self.imposed else "open")
        return replace(state, plans=(*state.plans, plan))


class Counted(Event, frozen=True, tag="counted.1"):
    ayes: tuple[int, ...]
    noes: tuple[int, ...]
    passed: bool

    def apply(self, state: State) -> State:
        return _with_plan(state, ayes=self.ayes, noes=self.noes, result="passed" if self.passed else "rejected")


class PlanDropped(Event, frozen=True, tag="plan-dropped.1"):
    def apply(self, state: State) -> State:
        return _with_plan(state, result="dropped")


class LeadPassed(Event, frozen=True, tag="lead-passed.1"):
    leader: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.leader)


class WatchEnded(Event, frozen=True, tag="watch-ended.1"):
    stake: StakeId
    strikers: tuple[int, ...]
    breaches: int
    quiet: int

    def apply(self, state: State) -> State:
        for at in self.strikers:
            state = _with_player(state, at, strikes=(*state.players[at].strikes, (state.day, self.stake)))
        watches = state.plans[-1].watches
        watches = tuple(replace(w, strikes=len(self.strikers)) if w.stake == self.stake else w for w in watches)
        return _with_tally(_with_plan(state, watches=watches), self.stake, breaches=self.breaches, quiet=self.quiet)


class StakeSettled(Event, frozen=True, tag="stake-settled.1"):
    stake: StakeId
    # None reopens it, after a correction.
    fate: Fate | None

    def apply(self, state: State) -> State:
        return _with_tally(state, self.stake, fate=self.fate)


class Scored(Event, frozen=True, tag="scored.1"):
    points: tuple[int, ...]
    winners: tuple[int, ...]

    def apply(self, state: State) -> State:
        for at, points in enumerate(self.points):
            state = _with_player(state, at, points=points, won=at in self.winners)
        return state


class WentPublic(Event, frozen=True, tag="went-public.1"):
    player: int

    def apply(self, state: State) -> State:
        return _with_player(state, self.player, public=True)


class PartTaken(Event, frozen=True, tag="part-taken.1"):
    player: int
    before: SeatId
    after: SeatId

    def apply(self, state: State) -> State:
        return _with_player(state, self.player, seat=self.after)


class Skipped(Event, frozen=True, tag="skipped.1"):
    by: SeatId
    players: tuple[int, ...]

    def apply(self, state: State) -> State:
        return replace(state, owed=tuple(slot for slot in state.owed if slot in state.sealed))


class LeaderCorrected(Event, frozen=True, tag="leader-corrected.1"):
    by: SeatId
    before: int
    after: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.after)


class TallyCorrected(Event, frozen=True, tag="tally-corrected.1"):
    by: SeatId
    before: Tally
    breaches: int
    quiet: int

    def apply(self, state: State) -> State:
        return _with_tally(state, self.before.stake, breaches=self.breaches, quiet=self.quiet)
