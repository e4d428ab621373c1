"""Bringing foes on, and their actions."""

from hashlib import blake2s

from crosscut.engine.fields import Args
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import actions, calls, distance
from crosscut.games.way_of_the_earth.events import spaces
from crosscut.games.way_of_the_earth.pack import FoeKind
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe, State, Threat

MOST_FOES = 40


def id_from(name: str) -> str:
    return "n" + blake2s(name.encode(), digest_size=6).hexdigest()


def enter(step: Step[State], kind: FoeKind, count: int, spot: int, hidden: bool) -> None:
    here = [foe for foe in step.state.foes if not foe.gone]
    if len(here) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes. Remove some first.")
    if not hidden and any(foe.kind.name == kind.name and not foe.known_to_all for foe in here):
        raise Refused(f"Another {kind.name} is hidden, and this one’s number would betray it. Use another name.")
    taken = {foe.name for foe in here}
    numbered = [f"{kind.name} {number}" for number in range(1 + (kind.name in taken), 2 * MOST_FOES)]
    alone = count == 1 and not any(foe.kind.name == kind.name for foe in here)
    for name in [each for each in [kind.name] * alone + numbered if each not in taken][:count]:
        step.emit(spaces.FoeEntered(id_from(name), name, kind, spot, hidden))


def notice(step: Step[State], foe: Foe, sighted: tuple[str, ...], sensed: tuple[str, ...]) -> None:
    if (sighted, sensed) != (foe.sighted, foe.sensed):
        step.emit(spaces.FoeNoticed(foe.id, sighted, sensed, foe.sighted + foe.sensed))


def go(step: Step[State], foe: Foe, spot: int | None) -> None:
    if spot is not None and spot != foe.spot:
        step.emit(spaces.FoeMoved(foe.id, spot))


def threaten(step: Step[State], foe: Foe | None, args: Args) -> None:
    """An enemy's action is the players' save. With no foe, the danger is the place's own."""
    state, scene, script, text = step.state, step.state.now, step.state.script, ""
    targets = tuple(args["targets"])
    if foe:
        span, stride = distance.feet(foe.kind.range, foe.kind.feet), scene.stride(foe.kind.speed, acting=True)
        spots = [state.character(id).spot for id in targets]
        stands = [distance.approach(scene.space, foe.spot, spot, span, stride) for spot in spots]
        go(step, foe, next((spot for spot in stands if spot != foe.spot), None))
        if args.get("reveal"):
            notice(step, foe, (EVERYONE,), ())
    elif script and script.hazards and not args["words"]:
        text = script.hazards[scene.threats % len(script.hazards)].text
    threat = Threat(targets, foe.id if foe else "", state.call.number)
    actions.threaten(step, threat, args["attribute"], args["challenge"], args["harm"], text, args["words"])


def act_plainly(step: Step[State], foe: Foe | None, spot: int | None, words: str) -> None:
    if foe:
        go(step, foe, spot)
    step.emit(spaces.FoeActed(foe.id if foe else "", step.state.call.kind != "open", words))
    # Who is nearby would point at a hidden foe.
    near = (foe.spot if spot is None else spot) if foe and foe.known_to_all else None
    calls.pass_on(step, foe.id if foe else "", near, None)
