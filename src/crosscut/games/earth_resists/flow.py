"""What follows by itself, and whom the game then waits for."""

from crosscut.engine.game import Waiting
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.earth_resists import campaign, control, drafts, people, shadow, skirmish
from crosscut.games.earth_resists.events.missions import Cut
from crosscut.games.earth_resists.state import State, awaited

GM_STEPS = {"brief": "brief the teams", "threat": "make a Threat move", "scene": "stay or cut back"}
STEPS = GM_STEPS | {
    "squad": "send the squad",
    "agents": "send the agents",
    "gap": "send a replacement, or not",
    "orders": "act in the skirmish",
    "lead": "follow a lead",
    "debrief": "decide what comes next",
}


def brief(step: Step[State], map: int | None = None, case: int | None = None) -> None:
    """Begins both missions. The map and case are by position in the pack, and as dealt unless named."""
    state, pack = step.state, step.state.pack
    if state.squad:
        if map is None:
            map = [each.id for each in pack.maps].index(state.incidents[state.squad.incident].map)
        own = state.draft.map if state.draft and map == drafts.OWN else None
        skirmish.land(step, state.squad, own or pack.maps[map])
    if state.agents:
        if case is None:
            case = [each.id for each in pack.cases].index(state.incidents[state.agents.incident].case)
        shadow.open_case(step, state.agents, pack.cases[case])


def _advance(step: Step[State]) -> bool:
    state = step.state
    if state.phase in ("squad", "agents") and not campaign.open_incidents(state):
        if state.phase == "squad" and people.may_be_checked(state):
            return False
        campaign.send(step, "skirmish" if state.phase == "squad" else "shadow", None)
    elif state.phase == "brief" and not (state.squad or state.agents):
        campaign.end_week(step)
    elif state.phase != "missions":
        return False
    elif state.running("shadow") and shadow.decided(step):
        pass
    elif state.running(state.spotlight):
        return state.spotlight == "skirmish" and skirmish.advance(step)
    elif state.running("skirmish") or state.running("shadow"):
        step.emit(Cut("skirmish" if state.running("skirmish") else "shadow"))
    else:
        campaign.end_week(step)
    return True


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    control.restaff(step)
    before = step.state.characters
    while _advance(step):
        pass
    if step.state.characters is not before:
        control.restaff(step)


def waited_for(state: State) -> list[SeatId]:
    now, seats = awaited(state), state.seats
    if now in GM_STEPS and seats.gm:
        return [seats.gm]
    if now in ("orders", "lead"):
        return control.actors(state, control.to_act(state, now))
    # A replacement goes first to whoever has nobody left to play.
    return (control.idle(state) if now == "gap" else []) or control.deciders(seats)


def waiting(state: State) -> list[Waiting]:
    now = awaited(state)
    return [Waiting(seat, STEPS[now]) for seat in waited_for(state)] if now else []
