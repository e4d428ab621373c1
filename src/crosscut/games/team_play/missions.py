"""The campaign: briefing, scenes, the GM's moves, the rating, and who is waited for."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.game import Waiting
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play import actions, calls, events
from crosscut.games.team_play.pack import MOST_FOES, FoeKind, MissionPlan, Stat, by_id
from crosscut.games.team_play.state import START_AMMO, START_BOND, Character, Foe, Mission, Review, Scene, State


def muster(step: Step[State]) -> None:
    pack, size = step.state.pack, step.state.size
    squad = tuple(
        Character(str(n), recruit.name, by_id(pack.archetypes, recruit.archetype), (START_BOND,) * size)
        for n, recruit in enumerate(pack.squad[:size])
    )
    known = tuple(move.id for move in pack.team_moves if move.starting)
    step.emit(events.Mustered(squad, known, int(len(known) < len(pack.team_moves)), pack.items, pack.rivals))


def brief(step: Step[State], plan: MissionPlan) -> None:
    step.emit(events.MissionBegan(Mission(plan.id, plan.name, plan.briefing, plan.clock)))
    next_scene(step)


def _foe(kind: FoeKind, present: Sequence[Foe], among_others: bool = False) -> Foe:
    alike = sum(foe.kind == kind.name for foe in present)
    name = f"{kind.name} {alike + 1}" if alike or among_others else kind.name
    return Foe(len(present), name, kind.name, kind.wounds, kind.damage, kind.armour, told=kind.told)


def next_scene(step: Step[State]) -> None:
    state = step.state
    assert state.mission and state.plan
    plan = state.plan.scenes[state.mission.scenes_played]
    foes: list[Foe] = []
    for id in plan.foes:
        foes.append(_foe(by_id(state.pack.foes, id), foes, plan.foes.count(id) > 1))
    number = state.tally.scenes + 1
    scene = Scene(number, plan.name, plan.text, plan.goal, plan.stat, plan.steps, plan.beats, foes=tuple(foes))
    step.emit(events.SceneBegan(scene, planned=True))


def frame_scene(step: Step[State], name: str, words: str, goal: str, stat: Stat, steps: int) -> None:
    step.emit(events.SceneBegan(Scene(step.state.tally.scenes + 1, name, "", goal, stat, steps), False, words))


def add_foes(step: Step[State], kind: FoeKind, count: int) -> None:
    if len(step.state.foes) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes at once.")
    for _ in range(count):
        assert step.state.scene
        step.emit(events.FoeArrived(_foe(kind, step.state.scene.foes, count > 1)))


def gm_move(step: Step[State], what: str, id: str, words: str) -> None:
    """One move, harder for each miss that earned it."""
    state = step.state
    assert state.mission
    force = len(state.openings[0].missed) if state.openings else 1
    step.emit(events.GmMoved(bool(state.openings), words))
    match what.split("."):
        case ["fire", number] if state.scene:
            foe = state.scene.foes[int(number)]
            actions.hurt(step, id, foe.damage + force - 1, foe.name)
        case ["stress"]:
            actions.mark(step, id, "stress", force)
        case ["ammo"]:
            actions.mark(step, id, "ammo", -force)
        case ["clock"]:
            step.emit(events.ClockChanged(state.mission.ticks, state.mission.ticks + 1))
            actions.mark(step, id, "stress", force - 1)
        case ["reinforce"] if state.scene:
            like = state.scene.foes[0]
            kind = FoeKind("more", like.kind, like.wounds, like.damage, like.armour, like.told)
            add_foes(step, kind, min(force, MOST_FOES - len(state.foes)))


def end_mission(step: Step[State], outcome: Literal["success", "failure", "late", "wiped-out"]) -> None:
    if step.state.call:
        calls.end(step)
    cast.put_back(step, *step.state.cast.in_play)
    step.emit(events.MissionEnded(outcome))


def fair_rating(state: State) -> int:
    """The client's view: the job done, everyone on their feet, and time in hand."""
    mission = state.mission
    assert mission
    whole = not any(who.out for who in state.squad)
    return 3 + whole + (2 * mission.ticks <= mission.clock) if mission.success else 1 + whole


def rate(step: Step[State], rating: int, words: str = "") -> None:
    state, team, cost = step.state, step.state.team, step.state.pack.move_cost
    assert state.mission
    review = Review(state.mission.name, state.mission.plan, state.mission.success, rating, "")
    review = review if words else replace(review, text=state.pack.reviews[rating - 1])
    rivals = tuple(replace(rival, points=rival.points + rival.form) for rival in team.rivals)
    earned = min((team.points + rating) // cost - team.points // cost, len(state.unlearned) - team.picks)
    step.emit(events.Rated(review, rivals, earned, START_AMMO, words))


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
        end_mission(step, "late")
    elif state.cast.in_play and not state.able and not any(replacements(state, s.id) for s in state.seats.players):
        end_mission(step, "wiped-out")


def pickers(state: State) -> list[SeatId]:
    """Who chooses the team's next move. Bots leave it to people."""
    players = state.seats.players
    return [s.id for s in players if s.in_person] or [s.id for s in players if s.present] or [state.seats.gm or ""]


def in_spotlight(state: State) -> list[Waiting]:
    """Anyone may act at any time, but the table looks to those who have gone longest without."""
    seats = state.seats
    fallen = [Waiting(s.id, "bring on an alternate") for s in seats.players if s.present and replacements(state, s.id)]
    able = state.cast.able_players(seats, state.able)
    due = [seat for seat in able if seat not in state.acted] or able
    return fallen + [Waiting(seat, "act") for seat in due]


def waiting(state: State) -> list[Waiting]:
    gm, call = state.seats.gm or "", state.call
    if state.phase == "base" and state.team.picks:
        return [Waiting(seat, "pick a team move") for seat in pickers(state)]
    if state.phase != "mission":
        return [Waiting(gm, "brief the team" if state.phase == "base" else "rate the mission")]
    if call and call.stage == "answering":
        answers = [Waiting(seat, f"answer {state.team_move(call.move).name}") for seat in calls.unheard(state, call)]
        return answers or [Waiting(call.seat, "close the answering")]
    if call:
        return [Waiting(call.seat, "spend the Hold" if call.stage == "spending" and call.hold else "act")]
    if state.openings:
        return [Waiting(gm, "answer the miss")]
    playing = in_spotlight(state) if state.scene and not state.scene.won else []
    return playing or [Waiting(gm, "say what comes next")]
