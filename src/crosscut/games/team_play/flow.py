"""What follows by itself, and whom the table waits for."""

from crosscut.cast import moves as cast
from crosscut.cast.state import deciders
from crosscut.engine.game import Waiting
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play import calls, missions
from crosscut.games.team_play.state import State


def replacements(state: State, seat: SeatId | None) -> list[str]:
    """Characters that this player could bring on: between missions, or for an alternate who has fallen."""
    staffing, sheets = state.cast.staffing, state.cast.sheets
    playing = [sheet.character for sheet in sheets if sheet.owner == seat and not sheet.benched]
    if seat is None or not playing:
        return []
    if staffing == "alternates" and (state.phase == "base" or state.character(playing[0]).out):
        return [s.character for s in sheets if s.owner == seat and s.benched and not state.character(s.character).out]
    if staffing in ("own", "spare") and state.phase == "base":
        return [sheet.character for sheet in sheets if sheet.owner is None]
    return []


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    cast.restaff(step, [who.id for who in step.state.squad])
    if step.state.call:
        calls.settle(step, step.state.call)
    state, mission = step.state, step.state.mission
    if state.phase != "mission" or not mission:
        return
    cast.put_back(step, *(who.id for who in state.squad if who.out))
    if mission.clock and mission.ticks >= mission.clock:
        missions.end_mission(step, "late")
    elif state.cast.in_play and not state.able and not any(replacements(state, s.id) for s in state.seats.players):
        missions.end_mission(step, "wiped-out")


def in_spotlight(state: State) -> list[Waiting]:
    """Anyone may act at any time, but the table looks to those who have gone longest without."""
    seats = state.seats
    fallen = [Waiting(s.id, "bring on an alternate") for s in seats.players if s.present and replacements(state, s.id)]
    able = state.cast.able_players(seats, state.able)
    due = [seat for seat in able if seat not in state.acted] or able
    # People go first, and open every scene. Bots go one at a time, so that there is time to follow them.
    people = [seat for seat in able if not seats[seat].automated]
    due = [seat for seat in due if seat in people] or (people if state.fresh else []) or due[:1]
    return fallen + [Waiting(seat, "act") for seat in due]


def waiting(state: State) -> list[Waiting]:
    gm, call = state.seats.gm or "", state.call
    if state.phase == "base" and state.team.picks:
        return [Waiting(seat, "pick a team move") for seat in deciders(state.seats)]
    if state.phase != "mission":
        return [Waiting(gm, "brief the team" if state.phase == "base" else "rate the mission")]
    if call and call.stage == "answering":
        answers = [Waiting(seat, f"answer {state.team_move(call.move).name}") for seat in calls.unheard(state, call)]
        return answers or [Waiting(call.seat, "give the word")]
    if call:
        return [Waiting(call.seat, "spend Hold and act" if call.stage == "spending" and call.hold else "act")]
    if state.openings:
        return [Waiting(gm, "make the GM’s move")]
    playing = in_spotlight(state) if state.scene and not state.scene.won else []
    return playing or [Waiting(gm, "say what comes next")]
