"""Which characters may be dealt together."""

from crosscut.games.conspiracy.beliefs import wanted
from crosscut.games.conspiracy.pack import Mode, Scenario, stakes_in

# How many begin against each stake, by the number of players.
AGAINST = {5: 2, 6: 2, 7: 3, 8: 3, 9: 3, 10: 4}

# So many, from among these characters.
Draw = tuple[int, tuple[int, ...]]


def legal_deals(scenario: Scenario, mode: Mode, players: int) -> tuple[tuple[Draw, ...], ...]:
    """Each way to fill the table from the camps, so that every stake has the right number against it."""
    against, stakes, camps = AGAINST[players], stakes_in(mode), dict[tuple[bool, ...], tuple[int, ...]]()
    for at, who in enumerate(scenario.characters):
        sides = tuple([wanted(who, stake) == "strike" for stake in stakes])
        camps[sides] = (*camps.get(sides, ()), at)
    shapes: list[dict[tuple[bool, ...], int]] = [{(True,): against, (False,): players - against}]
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
    deals = (tuple([(count, camps.get(sides, ())) for sides, count in shape.items()]) for shape in shapes)
    return tuple(deal for deal in deals if all(count <= len(camp) for count, camp in deal))


def cannot_deal(scenario: Scenario, mode: Mode, players: int) -> str | None:
    if players not in AGAINST:
        return f"A deal needs {min(AGAINST)} to {max(AGAINST)} seats, and there are {players}."
    if not legal_deals(scenario, mode, players):
        return f"{scenario.name} has no legal deal for {players} seats."
    return None
