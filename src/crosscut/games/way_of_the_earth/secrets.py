"""Rule 20, and the GM's preparation: what is kept from a player and from the shared screen."""

from msgspec.structs import replace

from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.pack import FoeKind, Hazard, Pack, Script
from crosscut.games.way_of_the_earth.perception import eyes, perceives
from crosscut.games.way_of_the_earth.state import EVERYONE, Character, Foe, State

_UNTOLD = Script("", "exploration", "")


def _pack(state: State) -> Pack:
    """Everyone knows how many scenes there are, and that dangers come in turn in this one."""
    scenes = [_UNTOLD] * len(state.pack.adventure.scenes)
    if state.script and state.script.hazards:
        scenes[state.now.script or 0] = replace(_UNTOLD, hazards=(Hazard(""),))
    return replace(state.pack, adventure=replace(state.pack.adventure, scenes=tuple(scenes)), spaces=(), foes=())


def _perceived(foe: Foe, own: list[Character]) -> Foe:
    """Without its means of attack, or who else is aware of it."""
    seeing = {EVERYONE, *(who.id for who in own)}
    sighted = tuple(sorted(seeing.intersection(foe.sighted)))
    sensed = tuple(sorted((seeing | {who.channel for who in own}).intersection(foe.sighted + foe.sensed)))
    kind = FoeKind("", "", challenge=foe.kind.challenge, speed=foe.kind.speed, wants=foe.kind.wants)
    # Anyone can tell the harmless.
    kind = replace(kind, harm="none") if foe.kind.harm == "none" else kind
    return replace(foe, kind=kind, sighted=sighted, sensed=sensed, met=True, acts=0)


def as_known_to(state: State, viewer: SeatId | None) -> State:
    if viewer is not None and viewer == state.seats.gm:
        return state
    own, call = eyes(state, viewer), state.call
    foes = [f for f in state.foes if not f.gone and (f.known_to_all or any(perceives(state, who, f) for who in own))]
    known = {foe.id for foe in foes} | {who.id for who in state.characters}
    left = min(call.left, 1) if call.side == "foes" else call.left
    return replace(
        state,
        pack=_pack(state),
        bestiary=(),
        atlas=(),
        foes=tuple(_perceived(foe, own) for foe in foes),
        characters=tuple(who if who.channel in known else replace(who, channel="") for who in state.characters),
        call=replace(call, left=left, last=tuple(id for id in call.last if not state.foe(id) and id in known)),
        rolls=tuple(replace(roll, foes=tuple(id for id in roll.foes if id in known)) for roll in state.rolls),
        threat=state.threat and replace(state.threat, foe=""),
    )
