"""Rule 23: a round on the map is one action each, then the cut, arrivals, the aliens, and Threat."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules.approaches import Prepare
from crosscut.games.earth_resists.rules.big_swing import SpendIntel
from crosscut.games.earth_resists.rules.cover import TakeCover
from crosscut.games.earth_resists.rules.cut import Cut
from crosscut.games.earth_resists.rules.devices import UseDevice, called_for
from crosscut.games.earth_resists.rules.finds import Attend
from crosscut.games.earth_resists.rules.firefights import Fire
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.moving import Advance, arrive
from crosscut.games.earth_resists.rules.objective import Withdraw, Work
from crosscut.games.earth_resists.rules.orders import GroupOrder, Order
from crosscut.games.earth_resists.rules.outcomes import end_mission
from crosscut.games.earth_resists.rules.questions import Ask
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.rules.threat import MakeThreat, roll_threat
from crosscut.games.earth_resists.state import Operative, State, awaited
from crosscut.games.earth_resists.view import SkirmishView, View
from crosscut.games.earth_resists.wording import Dispatch, verb


def _lingering(now: SkirmishView, op: Operative) -> bool:
    """Whether a companion has spent the round here, in safety, with nothing left to do and nobody gone on."""
    here = now.here(op)
    if here.threat or here.find or not op.place or now.has_roll_for(op):
        return False
    mates = now.at(op.place)
    return any(each.acted for each in mates) and all(each.heading is None for each in mates)


def _soundest_first(now: SkirmishView, op: Operative) -> Iterable[type[Order]]:
    here, rolling = now.here(op), now.has_roll_for(op)
    first: list[type[Order]] = [Withdraw] if now.retreating else []
    if called_for(now, op):
        first.append(UseDevice)
    if _lingering(now, op):
        first.append(Hold if op.prepared else Prepare)
    if rolling:
        # Someone should be in cover, to help the others.
        first += [TakeCover] * (here.cover > 1 and len(now.at(op.place)) > 1 and not now.helps(op))
    elif not here.find or now.round > 2 or any(each.heading is not None for each in now.active):
        # A find costs the squad a round, which it can spare only early on, and not once others have set off.
        first.append(Advance)
    rest = Fire, Work, TakeCover, Attend, Advance, UseDevice, Prepare, Hold, Withdraw, SpendIntel, Ask
    return dict.fromkeys([*first, *rest])


def every_order(view: View) -> Iterator[Offer]:
    """None is worked out until it is read, and a bot seldom reads past the first."""
    for op in view.acting:
        for order in _soundest_first(view.field, op):
            yield from order.listed(op, view)


class Hold(GroupOrder, tag="hold"):
    during = ("orders",)

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        """Every order on the map."""
        return list(every_order(view))

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer:
        staying = op.prepared and _lingering(view.field, op)
        hint = "Wait a round, so that the squad moves on together." if staying else "Do nothing this round."
        return cls.order(view, op, "Hold", *cls.company(view, op), hint=hint)

    def act(self, step: Step[State]) -> None:
        step.emit(Held((self.who, *self.others)))


class Held(Radioed, frozen=True, tag="held.1"):
    who: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_operative(*self.who, acted=True)

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.names(self.who)} {verb(self.who, 'hold')}.")

    def touches(self, state: State) -> frozenset[str]:
        return frozenset(self.who)


def go_on(step: Step[State]) -> bool:
    """Takes the skirmish one step on, unless it needs a decision."""
    state, now = step.state, step.state.field
    if now.progress >= now.needed:
        end_mission(step, "skirmish", True, "objective")
    elif not now.round:
        _next_round(step)
    elif now.threat and not now.at(now.threat[0]):
        MakeThreat(0).decide(step)
    elif awaited(state):
        return False
    elif now.step == "orders" and not now.active:
        end_mission(step, "skirmish", False, "retreat" if now.retreating else "nobody")
    elif now.step == "orders":
        step.emit(OrdersClosed())
        if state.running("shadow") and any(each.heading is not None for each in now.active):
            step.emit(Cut("shadow"))
    elif now.step == "transit":
        arrive(step)
        step.emit(ThreatsBegan())
    elif not roll_threat(step):
        _next_round(step)
    return True


def _next_round(step: Step[State]) -> None:
    state, now = step.state, step.state.field
    if now.round < state.pack.numbers.rounds:
        present = sum(seat.present for seat in state.seats.players)
        step.emit(RoundBegan(now.round + 1, present, len(control.idle(state))))
    else:
        check_morale(step, [each.id for each in now.active if each.place])
        end_mission(step, "skirmish", False, "time")


class RoundBegan(GameEvent, frozen=True, tag="round-began.1"):
    round: int
    players: int
    # Players with nobody to play on either mission.
    idle: int

    def apply(self, state: State) -> State:
        team = tuple([replace(each, acted=False) for each in state.field.team])
        state = state.with_field(round=self.round, team=team, step="orders", threatened=frozenset())
        return state.tallying(rounds=1, player_rounds=self.players, idle_rounds=self.idle)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"Round {self.round} of {state.pack.numbers.rounds}.", "note")


class OrdersClosed(GameEvent, frozen=True, tag="orders-closed.1"):
    def apply(self, state: State) -> State:
        return state.with_field(step="transit")


class ThreatsBegan(GameEvent, frozen=True, tag="threats-began.1"):
    def apply(self, state: State) -> State:
        return state.with_field(step="threats")
