"""Rules 4 to 7: the order of a round, from daybreak to daybreak."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.step import Step
from crosscut.games.conspiracy.rules.bargains import weigh_promises
from crosscut.games.conspiracy.rules.day import deliver_showings, search_the_house
from crosscut.games.conspiracy.rules.dusk import count_votes, pass_the_lead
from crosscut.games.conspiracy.rules.night import end_watches
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, PhaseBegan, ask_everyone
from crosscut.games.conspiracy.rules.turning import search_hearts
from crosscut.games.conspiracy.rules.winning import reckon
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.wording import day_name


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    if len(step.state.sealed) == len(step.state.owed):
        _all_are_in(step)
    state = step.state
    if state.phase == "plan" and state.players[state.leader].seat in state.seats.absent:
        pass_the_lead(step)


def _all_are_in(step: Step[State]) -> None:
    match step.state.phase:
        case "brief":
            _begin_day(step)
        case "search":
            search_the_house(step)
            ask_everyone(step, "show")
        case "show":
            deliver_showings(step)
            search_hearts(step)
            ask_everyone(step, "dusk")
        case "dusk":
            step.emit(PhaseBegan("plan"))
        case "ballot":
            count_votes(step)
        case "night":
            end_watches(step)
            weigh_promises(step)
            if step.state.open_stakes:
                pass_the_lead(step)
                _begin_day(step)
            else:
                reckon(step)


def _begin_day(step: Step[State]) -> None:
    step.emit(DayBroke(step.state.day + 1))
    if step.state.day <= step.state.days:
        ask_everyone(step, "search")
    else:
        step.emit(PhaseBegan("plan"))


class DayBroke(Irrevocable, frozen=True, tag="day-broke.1"):
    day: int

    def apply(self, state: State) -> State:
        return replace(state, day=self.day)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(day_name(self.day), "heading", detail=Mark("day", self.day))
