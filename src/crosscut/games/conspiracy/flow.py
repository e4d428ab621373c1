"""The order of a round, and who is waited for in it."""

from crosscut.engine.game import Waiting
from crosscut.engine.step import Step
from crosscut.games.conspiracy import days, events, nights
from crosscut.games.conspiracy.state import State

_TASKS = {
    "brief": "open the dossier",
    "search": "search the house",
    "show": "show a fact, or not",
    "dusk": "open the dossier",
    "plan": "name the watch",
    "ballot": "vote on the plan",
    "night": "keep watch",
}


def waiting(state: State) -> list[Waiting]:
    players = (state.leader,) if state.phase == "plan" else state.undecided
    return [Waiting(state.players[at].seat, _TASKS[state.phase]) for at in players]


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    if step.state.phase != "plan" and len(step.state.sealed) == len(step.state.owed):
        _all_are_in(step)
    state = step.state
    if state.phase == "plan" and not state.seats[state.players[state.leader].seat].present:
        nights.pass_the_lead(step)


def _all_are_in(step: Step[State]) -> None:
    match step.state.phase:
        case "brief":
            _begin_day(step)
        case "search":
            days.search(step)
            days.ask_everyone(step, "show")
        case "show":
            days.show(step)
            days.search_hearts(step)
            days.ask_everyone(step, "dusk")
        case "dusk":
            step.emit(events.PhaseBegan("plan"))
        case "ballot":
            nights.count_votes(step)
        case "night":
            nights.end_watches(step)
            if step.state.open_stakes:
                nights.pass_the_lead(step)
                _begin_day(step)
            else:
                nights.reckon(step)


def _begin_day(step: Step[State]) -> None:
    step.emit(events.DayBroke(step.state.day + 1))
    if step.state.mode == "beliefs" and step.state.day <= step.state.pack.days:
        days.ask_everyone(step, "search")
    else:
        step.emit(events.PhaseBegan("plan"))
