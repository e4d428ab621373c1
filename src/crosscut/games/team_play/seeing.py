"""Building a seat's view."""

from msgspec.structs import replace

from crosscut.cast.state import deciders
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.rules import answering, pool, scenes, spotlight
from crosscut.games.team_play.state import Outcome, Situation, State
from crosscut.games.team_play.view import Cue, Screen, View


def _outcomes(state: State, viewer: SeatId | None) -> tuple[Outcome, ...]:
    told = [each for each in state.outcomes if each.changes or (not each.attempt and (each.roll or each.words))]
    call = state.call
    if call and call.stage != "acting":
        # The panel needs the room, so only a roll that the call came hard upon stays, for whoever made it.
        last = [each for each in told if each.roll][-1:]
        return tuple([each for each in last if each.seat == viewer != call.seat])
    return tuple([each for each in told if each is told[-1] or (viewer and each.seat == viewer and not call)])


def _screen(state: State) -> Screen:
    titles = tuple([(each.id, each.name) for each in state.pack.missions])
    endings = (plan.success, plan.failure) if (plan := state.plan) else ("", "")
    return Screen(titles, scenes.planned(state), state.foe_kinds, bool(state.own_foes), endings, state.pack.reviews)


def _players_cue(state: State, seat: SeatId, lull: bool) -> Cue | None:
    call = state.call
    if state.phase != "mission":
        return "picking" if state.phase == "base" and state.team.picks else None
    if not call:
        return "lull" if lull else "free"
    if call.stage == "answering":
        return "answering"
    if call.seat != seat:
        return None
    return "through" if call.stage == "acting" and state.scene and state.scene.won else "calling"


def _gms_cue(state: State, screen: Screen, lull: bool) -> Cue | None:
    if state.phase == "base" and state.team.picks:
        return "picking" if state.seats.gm in deciders(state.seats) else None
    if state.phase == "base":
        played = {review.plan for review in state.team.reviews}
        return "retiring" if all(id in played for id, _ in screen.missions) else "briefing"
    if state.phase == "debrief":
        return "rating"
    if state.openings:
        return "opening"
    return ("next-scene" if screen.next_scene else "last-scene") if lull else None


def view(state: State, viewer: SeatId | None) -> View:
    call, scene, on_mission = state.call, state.scene, state.phase == "mission"
    player = viewer if viewer != state.seats.gm else None
    screen = _screen(state) if viewer and not player else None
    lull = on_mission and not call and (not scene or scene.won or not spotlight.anyone_can_act(state))
    asking = call if call and call.stage == "answering" else None
    unheard = answering.unheard(state, asking) if asking else []
    free, suggested = answering.choices(state, asking, player, unheard) if asking and player else ([], None)
    in_the_open = {name: getattr(state, name) for name in Situation.__struct_fields__}
    if scene and scene.beats:
        # The journal tells each as its step is made.
        in_the_open["scene"] = replace(scene, beats=())
    return View(
        **in_the_open,
        you=viewer,
        cue=_players_cue(state, player, lull) if player else _gms_cue(state, screen, lull) if screen else None,
        move_cost=state.pack.move_cost,
        archetypes=state.pack.archetypes,
        moves=state.pack.moves,
        opening=state.openings[0] if state.openings else None,
        outcomes=_outcomes(state, viewer),
        lull=lull,
        unheard=tuple(unheard),
        free_to_answer=tuple(free),
        suggested=suggested,
        in_hand=pool.in_hand(state, player) if player and on_mission else None,
        last_played=next((each.who for each in state.outcomes if each.seat == viewer), ""),
        standing=state.standing.get(viewer or "", "ask"),
        screen=screen,
    )
