"""Rule 22: while there are people to send, a replacement can come in at the entry."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.rules.characters import recruit
from crosscut.games.earth_resists.rules.radio import OperativeEvent
from crosscut.games.earth_resists.rules.teams import candidate
from crosscut.games.earth_resists.state import SQUAD, Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

RECRUIT = "new"


class Replacing(Move):
    rule = 22


class Reinforce(Replacing, tag="reinforce"):
    who: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        able = view.plays and view.awaited == "orders" and (view.world.reserve or view.field.bench)
        if able and len(view.field.active) < SQUAD and not view.field.retreating:
            yield cls.form(view)

    @classmethod
    def form(cls, view: View) -> Offer:
        bench = sorted(map(view.who, view.field.bench), key=lambda who: view.player(who.id) != view.you)
        new = [Option(RECRUIT, "A new recruit", f"{view.world.reserve} in reserve")] * bool(view.world.reserve)
        who = Choice("who", "Who?", (*new, *(_whose(view, candidate(each)) for each in bench)))
        return cls.offer("Send a replacement", who, when=(view.world.week, len(view.field.team)))

    def decide(self, step: Step[State]) -> None:
        state, id = step.state, self.who
        if id == RECRUIT:
            id = recruit(step, state.incidents[state.field.incident].region if state.apart else None)
            control.adopt(step, id, step.seat)
        step.emit(Reinforced(id))


def _whose(view: View, option: Option) -> Option:
    seat = view.player(str(option.value))
    return (
        replace(option, hint=f"{view.seats.name(seat)} plays them · {option.hint}")
        if seat and seat != view.you
        else option
    )


class Reinforced(OperativeEvent, frozen=True, tag="reinforced.1"):
    def record(self, state: State) -> State:
        return state.with_field(team=(*state.field.team, Operative(self.who)), gaps=state.field.gaps[1:])

    def dispatch(self, state: State) -> Dispatch:
        name = state.name_of(self.who)
        return Dispatch(f"{name} enters at {state.field.the(0)}.", 22, story=f"{name} was sent in after them.")


class LeaveGap(Replacing, tag="leave_gap"):
    during = ("gap",)

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        """Both answers. Anyone who could not reach the objective in time would be risked for nothing."""
        now = view.field
        in_time = view.world.numbers.rounds - now.round >= distances(now.links, 0)[len(now.links) - 1]
        leave = cls.offer("Send nobody", when=(view.world.week, now.gaps[0]))
        return [Reinforce.form(view), leave][:: 1 if in_time else -1] if view.plays else []

    def decide(self, step: Step[State]) -> None:
        step.emit(GapLeft(step.state.field.gaps[0]))


class GapLeft(OperativeEvent, frozen=True, tag="gap-left.1"):
    def apply(self, state: State) -> State:
        return state.with_field(gaps=state.field.gaps[1:])

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"Nobody replaces {state.name_of(self.who)}.", 22)
