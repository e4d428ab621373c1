"""Ids and names. A foe's number counts only those that players have met, or it would betray the hidden."""

from collections.abc import Collection, Iterator
from hashlib import blake2s
from itertools import count

from msgspec.structs import replace

from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth.events.spaces import FoeRenamed
from crosscut.games.way_of_the_earth.perception import perceives
from crosscut.games.way_of_the_earth.state import Character, Foe, State


def id_from(name: str) -> str:
    return "n" + blake2s(name.encode(), digest_size=6).hexdigest()


def free_names(name: str, taken: Collection[str], *, alone: bool) -> Iterator[str]:
    """One alone is “Guard”, and the next “Guard 2”. A group starts at “Guard 1”."""
    first = f"{name} 1"
    if name not in taken and first not in taken:
        yield name if alone else first
    yield from (each for each in (f"{name} {number}" for number in count(2)) if each not in taken)


def introduce(step: Step[State], foe: Foe) -> Foe:
    """Gives a foe that players are about to perceive the lowest number that they have not heard."""
    if foe.met:
        return foe
    taken = {each.name for each in step.state.foes if each.met}
    name = next(free_names(foe.kind.name, taken, alone=True))
    step.emit(FoeRenamed(foe.id, id_from(name), name, met=True))
    return replace(foe, id=id_from(name), name=name, met=True)


def channelled(state: State, foe: Foe) -> bool:
    """Whether someone's channelling would perceive a foe that stood like this."""
    return any(perceives(state, who, foe) for who in state.characters if who.channel)


def introduce_through(step: Step[State], who: Character, source: str) -> None:
    """Introduces each foe that the character would perceive by channelling this source."""
    who = replace(who, channel=source)
    while foe := next((f for f in step.state.foes if not (f.met or f.gone) and perceives(step.state, who, f)), None):
        introduce(step, foe)
