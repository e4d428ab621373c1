"""Which characters may be dealt together."""

from collections.abc import Iterator
from functools import lru_cache

from crosscut.engine.text import listed
from crosscut.games.conspiracy.beliefs import wanted
from crosscut.games.conspiracy.pack import Mode, Scenario, stakes_in

# How many begin against each stake, by the number of players.
AGAINST = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}

# So many, from among these characters.
Draw = tuple[int, tuple[int, ...]]
# Whether someone begins against each stake.
Sides = tuple[bool, ...]

_CAMPS: dict[Sides, str] = {
    (True,): "against the life",
    (False,): "for the life",
    (True, True): "against both stakes",
    (True, False): "against the life alone",
    (False, True): "against the fortune alone",
    (False, False): "against neither stake",
}


def _tables(scenario: Scenario, mode: Mode, players: int) -> Iterator[dict[Sides, Draw]]:
    """Each way to share the seats among the camps, so that every stake has the right number against it."""
    against, stakes, camps = AGAINST[players], stakes_in(mode), dict[Sides, tuple[int, ...]]()
    for at, who in enumerate(scenario.characters):
        sides = tuple([wanted(who, stake) == "strike" for stake in stakes])
        camps[sides] = (*camps.get(sides, ()), at)
    shapes: list[dict[Sides, int]] = [{(True,): against, (False,): players - against}]
    if mode != "teams":
        shapes = [
            {
                (True, True): both,
                (True, False): against - both,
                (False, True): against - both,
                (False, False): players - 2 * against + both,
            }
            for both in range(against + 1)
        ]
    return ({sides: (count, camps.get(sides, ())) for sides, count in shape.items()} for shape in shapes)


def legal_deals(scenario: Scenario, mode: Mode, players: int) -> tuple[tuple[Draw, ...], ...]:
    deals = (tuple(table.values()) for table in _tables(scenario, mode, players))
    return tuple(deal for deal in deals if all(count <= len(camp) for count, camp in deal))


@lru_cache(maxsize=64)
def seat_counts(scenario: Scenario, mode: Mode) -> tuple[int, ...]:
    return tuple(players for players in AGAINST if legal_deals(scenario, mode, players))


def lacking(scenario: Scenario, mode: Mode, players: int) -> str:
    """The fewest characters that would let this many be dealt."""
    shortfalls = (
        {sides: count - len(camp) for sides, (count, camp) in table.items() if count > len(camp)}
        for table in _tables(scenario, mode, players)
    )
    least = min(shortfalls, key=lambda short: sum(short.values()))
    return listed(f"{count} more who begin{'s' * (count == 1)} {_CAMPS[sides]}" for sides, count in least.items())


def wrong_count(players: int) -> str | None:
    fits = players in AGAINST
    return None if fits else f"A deal needs {min(AGAINST)} to {max(AGAINST)} seats, and there are {players}."


def cannot_deal(scenario: Scenario, mode: Mode, players: int) -> str | None:
    if players in AGAINST and players not in seat_counts(scenario, mode):
        needs = lacking(scenario, mode, players)
        return f"{scenario.name} has no legal deal for {players} seats. Its cast needs {needs}."
    return wrong_count(players)
