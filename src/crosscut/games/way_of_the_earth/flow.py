"""What the table is waiting for, and who may answer. Nothing here may depend on a hidden foe."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from crosscut.cast.state import deciders
from crosscut.engine.attempts import awaited
from crosscut.engine.game import Waiting
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth import distance
from crosscut.games.way_of_the_earth.pack import Side
from crosscut.games.way_of_the_earth.state import Character, Foe, State

Due = Literal[
    "rolls", "players", "travel", "rest", "foes", "hazard", "judge", "follow", "end", "break", "frame", "interval",
    "finish", "session",
]  # fmt: skip

_GM_TASKS = {
    "foes": "act for the enemy",
    "hazard": "bring on the next danger",
    "judge": "say what the Truth brings",
    "follow": "choose the next call",
    "end": "end the scene, or play on",
    "break": "choose the break",
    "frame": "open the next scene",
    "interval": "end the session, or go on",
    "finish": "close the story, or go on",
    "session": "begin the next session",
}
IMPROVISED_SCENES = 3
Actor = TypeVar("Actor", Character, Foe)


def fulfilled(state: State) -> bool:
    scene, seen = state.now, [foe for foe in state.foes if foe.known_to_all and not foe.gone]
    if state.options.motives and scene.goal and scene.purpose != "social":
        # Winning a bystander over does not meet the aim.
        seen = [foe for foe in seen if not state.talks(foe)]
    return 0 < scene.goal <= scene.progress or (bool(seen) and not any(foe.standing for foe in seen))


def outtalked(state: State) -> bool:
    return 0 < state.most_ground <= state.ground


def ponders(who: Character) -> bool:
    return who.pondering and bool(who.weavable)


def may_answer(state: State, side: Side, actors: Sequence[Actor]) -> list[Actor]:
    """Those of one side who may take the call."""
    call = state.call
    if call.kind == "open":
        return list(actors)
    if call.side != side or (call.kind == "strong" and not call.left):
        return []
    others = [each for each in actors if each.id not in call.last]
    if call.kind == "strong" or call.near is None:
        return others or list(actors)
    nearby = [each for each in others if distance.gap(state.now.space, call.near, each.spot) <= distance.NEAR]
    return nearby or others or list(actors)


def called(state: State) -> list[Character]:
    """The characters who may act now."""
    if state.stage != "scene" or state.recess or state.threat:
        return []
    rolling = [roll.character for roll in state.pending]
    # In an open call others act meanwhile, but not for ever: the scene cannot end while a roll waits.
    overrun = state.now.beats >= state.now.length and not state.options.first_release
    if rolling and (state.call.kind != "open" or overrun):
        return []
    return [who for who in may_answer(state, "players", state.party) if who.id not in rolling]


def due(state: State) -> Due:
    if state.recess:
        return "session"
    if state.pending and state.attended:
        return "rolls"
    if state.stage == "scene":
        return _due_in_scene(state)
    if state.stage == "travel":
        return "travel"
    if state.stage == "between" and state.attended and any(who.healable or ponders(who) for who in state.party):
        return "rest"
    if _told(state):
        return "finish"
    return "break" if state.stage == "cut" else "interval" if state.interval else "frame"


def _told(state: State) -> bool:
    """Whether the story has reached an end. A bot that only stands in for the GM never ends a campaign."""
    gm = state.seats[state.seats.gm or ""]
    if state.stage != "cut" or state.coming or gm.away:
        return False
    ready = state.script is not None and state.options.adventure == "ready"
    return ready or ((gm.bot or gm.gone) and state.now.number >= IMPROVISED_SCENES)


def _due_in_scene(state: State) -> Due:
    scene, call, party = state.now, state.call, state.party if state.attended else []
    if scene.unjudged and state.bot_gm and not state.threat and any(who.id in scene.unjudged for who in state.party):
        return "judge"
    if not party or scene.beats >= scene.length or ((fulfilled(state) or outtalked(state)) and not scene.played_on):
        return "end"
    if call.kind == "strong" and not call.left:
        return "follow"
    if call.kind != "open":
        return "foes" if call.side == "foes" else "players"
    scripted = state.bot_gm or bool(state.script and state.script.hazards)
    return "hazard" if scripted and scene.purpose == "trial" and scene.since_threat >= len(party) else "players"


def _answerers(state: State, who: Character, to: str) -> list[Waiting]:
    if seat := state.cast.controller(state.seats, who.id):
        return [Waiting(seat, to)]
    seats = state.cast.able_players(state.seats, [who.id], answering=True)
    return [Waiting(seat, to) for seat in state.seats.people_first(seats)]


def _next_to_act(state: State) -> list[SeatId]:
    """Anyone called may act, but the table waits for those who have acted least."""
    party = called(state)
    able, players = [who.id for who in party], [seat.id for seat in state.seats.players if seat.present]
    for acts in sorted({who.acts for who in party}):
        least = [who.id for who in party if who.acts == acts]
        if seats := [s for s in players if any(not state.cast.why_not(state.seats, s, id, able) for id in least)]:
            return state.seats.people_first(seats)
    return []


def waiting(state: State) -> list[Waiting]:
    if asked := awaited(state):
        # No bot takes the call from under someone who has asked to use it.
        return asked + [each for each in _for_play(state) if each.seat != asked[0].seat and due(state) == "rolls"]
    return _for_play(state)


def _for_play(state: State) -> list[Waiting]:
    found: list[Waiting] = []
    match due(state):
        case "players":
            return [Waiting(seat, "act") for seat in _next_to_act(state)]
        case "rolls":
            for roll in state.pending:
                to = "choose Light and Truth" if roll.faces else "roll a save"
                found += _answerers(state, state.character(roll.character), to)
        case "rest":
            for who in state.party:
                if who.healable or ponders(who):
                    found += _answerers(state, who, "heal" if who.healable else "weave a thread, or not")
        case "travel":
            return [Waiting(seat, "choose how to travel") for seat in deciders(state.seats)]
        case "foes" if state.talks(None):
            return [Waiting(state.seats.gm or "", "speak for the others")]
        case task:
            return [Waiting(state.seats.gm or "", _GM_TASKS[task])]
    return list(dict.fromkeys(found))
