"""Bringing foes on, and their actions."""

from msgspec.structs import replace

from crosscut.engine.fields import Args
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import actions, calls, distance
from crosscut.games.way_of_the_earth.events import spaces
from crosscut.games.way_of_the_earth.naming import channelled, free_names, id_from, introduce, introduce_through
from crosscut.games.way_of_the_earth.pack import FoeKind
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe, State, Threat

MOST_FOES = 40


def enter(step: Step[State], kind: FoeKind, count: int, spot: int, hidden: bool) -> None:
    if sum(not foe.gone for foe in step.state.foes) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes. Remove some first.")
    noticed = not hidden or channelled(step.state, Foe("", "", kind, spot, kind.falls_at))
    for _ in range(count):
        foes = step.state.foes
        taken = {foe.name for foe in foes if foe.met or not noticed}
        name = next(free_names(kind.name, taken, alone=count == 1 or hidden))
        if other := step.state.foe(id_from(name)):
            # A hidden foe has that name, and gives it up.
            spare = next(free_names(other.kind.name, {foe.name for foe in foes}, alone=True))
            step.emit(spaces.FoeRenamed(other.id, id_from(spare), spare, met=False))
        step.emit(spaces.FoeEntered(id_from(name), name, kind, spot, hidden, noticed))


def notice(step: Step[State], foe: Foe, sighted: tuple[str, ...], sensed: tuple[str, ...]) -> Foe:
    if (sighted, sensed) != (foe.sighted, foe.sensed):
        foe = introduce(step, foe)
        step.emit(spaces.FoeNoticed(foe.id, sighted, sensed, foe.sighted + foe.sensed))
    return foe


def go(step: Step[State], foe: Foe, spot: int | None) -> Foe:
    if spot is not None and spot != foe.spot:
        if channelled(step.state, replace(foe, spot=spot)):
            foe = introduce(step, foe)
        step.emit(spaces.FoeMoved(foe.id, spot))
        for who in step.state.characters:
            introduce_through(step, who, who.channel)
    return foe


def threaten(step: Step[State], foe: Foe | None, args: Args) -> None:
    """An enemy's action is the players' save. With no foe, the danger is the place's own."""
    state, scene, script, text = step.state, step.state.now, step.state.script, ""
    targets = tuple(args["targets"])
    if foe:
        span, stride = distance.feet(foe.kind.range, foe.kind.feet), scene.stride(foe.kind.speed, acting=True)
        spots = [state.character(id).spot for id in targets]
        stands = [distance.approach(scene.space, foe.spot, spot, span, stride) for spot in spots]
        foe = go(step, foe, next((spot for spot in stands if spot != foe.spot), None))
        if args.get("reveal"):
            foe = notice(step, foe, (EVERYONE,), ())
    elif script and script.hazards and not args["words"]:
        text = script.hazards[scene.threats % len(script.hazards)].text
    threat = Threat(targets, foe.id if foe else "", state.call.number)
    actions.threaten(step, threat, args["attribute"], args["challenge"], args["harm"], text, args["words"])


def act_plainly(step: Step[State], foe: Foe | None, spot: int | None, words: str) -> None:
    if foe:
        foe = go(step, foe, spot)
    step.emit(spaces.FoeActed(foe.id if foe else "", step.state.call.kind != "open", words))
    # Who is nearby would point at a hidden foe.
    near = (foe.spot if spot is None else spot) if foe and foe.known_to_all else None
    calls.pass_on(step, foe.id if foe else "", near, None)
