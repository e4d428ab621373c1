"""Framing and ending scenes, the break between them, and the end of a session."""

from collections.abc import Collection

from crosscut.engine.fields import Args
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import calls, foes
from crosscut.games.way_of_the_earth.events import scenes as events
from crosscut.games.way_of_the_earth.events.sheets import Healed, WeaveDeclined
from crosscut.games.way_of_the_earth.events.spaces import SpacePrepared
from crosscut.games.way_of_the_earth.library import check_name, space_from
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, Length, Opening, Pace, Purpose, Script
from crosscut.games.way_of_the_earth.state import (
    CONFLICTS,
    DEFAULT_CHALLENGE,
    LASTING,
    Character,
    Outcome,
    Scene,
    State,
    Travel,
)

HEALS: dict[Length, int] = {"quick": 0, "short": 2, "long": 4}
OPENINGS = {
    "open": Opening("open"),
    "round-players": Opening("round", "players"),
    "round-foes": Opening("round", "foes"),
    "strong-players": Opening("strong", "players", 2),
    "strong-foes": Opening("strong", "foes", 2),
}
NEW_SPACE = "new.space"


def usual_opening(purpose: Purpose) -> Opening:
    return Opening("round" if purpose in CONFLICTS else "open")


def usual_length(state: State, purpose: Purpose) -> int:
    return 8 + len(state.party) * (5 if purpose in CONFLICTS else 3)


def _number(state: State) -> int:
    return state.scene.number + 1 if state.scene else 1


def open_script(step: Step[State], script: Script) -> None:
    state, party = step.state, len(step.state.party)
    space = by_id(state.pack.spaces, script.space)
    scene = Scene(
        _number(state),
        script.title,
        script.purpose,
        script.setting,
        script.aim,
        space,
        script.challenge,
        script.movement,
        goal=max(len(script.steps), party + 1) if script.steps else 0,
        length=usual_length(state, script.purpose),
        script=state.next_script,
    )
    opening = (script.if_late if state.late else None) or script.opening or usual_opening(script.purpose)
    finish_resting(step)
    step.emit(events.SceneOpened(scene))
    for placing in script.foes:
        kind = by_id(state.pack.foes, placing.foe)
        spot = space.spots.index(placing.spot) if placing.spot else len(space.spots) - 1
        foes.enter(step, kind, min(max(1, party // 2), 4) if placing.crowd else 1, spot, placing.hidden)
    calls.open_with(step, opening.call, opening.side, opening.actions)


def frame(step: Step[State], args: Args) -> None:
    state, purpose = step.state, args["purpose"]
    space = next((each for each in state.atlas if each.id == args["space"]), None)
    title = args["title"] or (space.name if space else args["place"]) or f"Scene {_number(state)}"
    if space is None:
        space = space_from(state, args | {"name": args["place"] or "The space"})
        if args["place"] and len(state.atlas) < LARGEST_LIBRARY:
            check_name(state.atlas, args["place"], "", "a space")
            step.emit(SpacePrepared(space))
    # A GM in person needs no prompting, except to stop a party of bots that would play for ever.
    patient = not state.bot_gm and any(seat.in_person for seat in state.seats.players)
    scene = Scene(
        _number(state),
        title,
        purpose,
        "",
        args["aim"],
        space,
        DEFAULT_CHALLENGE,
        "race" if purpose == "chase" else "free",
        goal=args["goal"],
        length=usual_length(state, purpose) * (3 if patient else 1),
        script=None,
    )
    finish_resting(step)
    step.emit(events.SceneOpened(scene, args["setting"]))
    for kind in state.bestiary:
        if kind.id in args.get("foes", ()):
            foes.enter(step, kind, 1, len(space.spots) - 1, args["hidden"])
    opening = OPENINGS.get(args["call"]) or usual_opening(purpose)
    calls.open_with(step, opening.call, opening.side, opening.actions)


def change_purpose(step: Step[State], purpose: Purpose) -> None:
    was, call = step.state.now.purpose, step.state.call
    step.emit(events.PurposeChanged(purpose))
    if call.kind == usual_opening(was).call != usual_opening(purpose).call:
        calls.set_call(step, usual_opening(purpose).call)


def end_scene(step: Step[State], outcome: Outcome, words: str = "") -> None:
    script = step.state.script
    text = {"won": script.won, "lost": script.lost}.get(outcome, "") if script and not words else ""
    step.emit(events.SceneEnded(outcome, bool(script and script.then.ends_session), text, words))


def propose_break(step: Step[State], length: Length, pace: Pace, possessions: bool, words: str) -> None:
    if pace == "ask" and length != "quick":
        script = step.state.script
        step.emit(events.TravelPut(Travel(length, possessions, script.then.stakes if script else ""), words))
    else:
        take_break(step, length, pace, possessions)


def take_break(step: Step[State], length: Length, pace: Pace, possessions: bool, by: SeatId | None = None) -> None:
    heals = HEALS[length] if pace in ("rest", "casual") else 0
    reequips = length != "quick" and pace != "hard" and possessions
    step.emit(events.BreakTaken(length, pace, heals, reequips, length == "long", by))


def heal(step: Step[State], who: Character, places: Collection[int], *, between_sessions: bool = False) -> None:
    removed = tuple(each for at, each in enumerate(who.conditions) if at in places)
    left = tuple(each for at, each in enumerate(who.conditions) if at not in places)
    step.emit(Healed(who.id, removed, left, between_sessions))


def finish_resting(step: Step[State]) -> None:
    """Nobody loses their healing because the GM moved on first."""
    for who in step.state.characters:
        if who.healable and not who.retired:
            heal(step, who, who.healable[: who.may_heal])
        if who.pondering:
            step.emit(WeaveDeclined(who.id))


def end_session(step: Step[State], insight: int, mend: bool) -> None:
    step.emit(events.SessionEnded(insight))
    for who in step.state.characters:
        lasting = [at for at, each in enumerate(who.conditions) if each in LASTING]
        if lasting and mend and not who.retired:
            heal(step, who, lasting, between_sessions=True)
