"""Suggested names, for characters and their friends. None is offered twice while the setting has another."""

from collections.abc import Sequence
from itertools import count

from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.games.far_apart.pack import Pronouns
from crosscut.games.far_apart.state import ROLES, Couple, Role, State


class Recruit(Struct, frozen=True):
    name: str
    pronouns: Pronouns
    friends: tuple[str, ...]


def _turned(stock: Sequence[str], at: int) -> list[str]:
    at %= len(stock) or 1
    return [*stock[at:], *stock[:at]]


def _dealt(stock: Sequence[str], each: int, places: Sequence[int], taken: set[str]) -> dict[int, list[str]]:
    """Each place has a share of its own, so that a suggestion does not change while others name theirs."""
    free = dict.fromkeys([name for name in stock if name not in taken], True)
    hands = {at: [name for name in stock[at * each : (at + 1) * each] if free.pop(name, False)] for at in places}
    for hand in hands.values():
        while free and len(hand) < each:
            hand.append(free.popitem()[0])
    return hands


def _known(couples: Sequence[Couple]) -> set[str]:
    return {name for c in couples for who in (c.front, c.home) for name in (who.name, *who.friends, *who.mourned)}


def recruits(state: State, seat: SeatId) -> tuple[Recruit, ...]:
    seats, taken, start = state.seats.ever, _known(state.couples), state.options.start
    places = [at for at, each in enumerate(seats) if each.id == seat or (not each.gone and state.may_muster(each.id))]
    place, found = seats.index(state.seats[seat]), []
    for life in map(state.life, ROLES):
        names, friends = _turned(life.names, state.cut), _turned(life.friend_names, state.cut)
        numbered = (f"{names[place % len(names)]} {n}" for n in count(1 + place // len(names)) if n > 1)
        own = _dealt(names, 1, places, taken)[place] or [next(name for name in numbered if name not in taken)]
        # Two strangers may each know a Nobby, once there are no other names.
        circle = dict.fromkeys(_dealt(friends, start, places, taken)[place] + _turned(friends, place * start))
        found.append(Recruit(own[0], life.pronouns, tuple(circle)[:start]))
    return tuple(found)


def newcomers(state: State, couple: Couple, role: Role, wanted: int) -> tuple[str, ...]:
    if not (stock := state.life(role).friend_names):
        return ()
    taken = _known(state.couples)
    names = [name for name in dict.fromkeys(_turned(stock, state.cut)[::-1]) if name not in taken]
    if len(names) < wanted:
        own = _known([couple]).union(names)
        names += [name for name in dict.fromkeys(stock) if name not in own]
    return tuple(names[:wanted])
