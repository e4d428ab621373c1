"""Who sees or perceives a foe, and so whose screen it may reach."""

from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.state import EVERYONE, Character, Foe, State


def sees(who: Character, foe: Foe) -> bool:
    return EVERYONE in foe.sighted or who.id in foe.sighted


def _unaided(character: str, foe: Foe) -> bool:
    return foe.known_to_all or character in foe.sighted or character in foe.sensed


def perceives(state: State, who: Character, foe: Foe) -> bool:
    if _unaided(who.id, foe):
        return True
    if host := state.foe(who.channel):
        # A foe is aware of whoever stands with it.
        return host.standing and _unaided(who.id, host) and host.spot == foe.spot
    return _unaided(who.channel, foe)


def channelled(state: State, foe: Foe) -> bool:
    """Whether someone's channelling would perceive a foe that stood like this."""
    return any(perceives(state, who, foe) for who in state.characters if who.channel)


def eyes(state: State, seat: SeatId | None) -> list[Character]:
    """A player's own characters in play, and those in the pool."""
    if seat is None or seat == state.seats.gm:
        return []
    ids = {sheet.character for sheet in state.cast.sheets if not sheet.benched and sheet.owner in (seat, None)}
    return [each for each in state.characters if each.id in ids]


def audience(state: State, foe: Foe) -> frozenset[SeatId] | None:
    """The seats that may hear of this foe. None is everyone, the shared screen included."""
    if foe.known_to_all:
        return None
    return frozenset(
        seat.id
        for seat in state.seats.seated
        if seat.id == state.seats.gm or any(perceives(state, who, foe) for who in eyes(state, seat.id))
    )
