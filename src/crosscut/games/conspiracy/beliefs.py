"""From what a character knows to what they want."""

from collections.abc import Collection
from functools import lru_cache

from crosscut.games.conspiracy.pack import Character, Scenario, StakeId, Want

Leanings = tuple[tuple[StakeId, Want], ...]


def believed(scenario: Scenario, known: Collection[str]) -> frozenset[str]:
    """The known facts that no other known fact discredits."""
    exposed = {id for fact in scenario.facts if fact.id in known for id in fact.discredits}
    return frozenset(known) - exposed


def ruling_belief(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> int:
    """The rank of the highest belief about this stake whose conditions are all among these believed facts."""
    return next(rank for rank, each in enumerate(who.beliefs) if each.stake == stake and facts.issuperset(each.when))


def wanted(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> Want:
    return who.beliefs[ruling_belief(who, stake, facts)].wants


@lru_cache(maxsize=64)
def leanings(scenario: Scenario) -> dict[str, Leanings]:
    """Which way each fact tends to push people, over the whole cast. It says nothing of who was dealt."""
    pulls = {fact.id: {"life": 0, "fortune": 0} for fact in scenario.facts}
    for who in scenario.characters:
        for belief in who.beliefs:
            for id in belief.when:
                pulls[id][belief.stake] += 1 if belief.wants == "strike" else -1
    for fact in scenario.facts:
        for id in fact.discredits:
            for stake, pull in pulls[id].items():
                pulls[fact.id][stake] -= pull
    stakes: tuple[StakeId, ...] = ("life", "fortune")
    return {
        id: tuple((stake, "strike" if pull[stake] > 0 else "protect") for stake in stakes if pull[stake])
        for id, pull in pulls.items()
    }
