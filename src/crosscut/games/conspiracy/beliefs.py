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
    """Each way that a fact can push someone in the whole cast. It says nothing of who was dealt."""
    pulls = {fact.id: set[tuple[StakeId, Want]]() for fact in scenario.facts}
    for who in scenario.characters:
        for belief in who.beliefs:
            for id in belief.when:
                pulls[id].add((belief.stake, belief.wants))
    for fact in scenario.facts:
        for id in fact.discredits:
            pulls[fact.id] |= {(stake, "protect" if want == "strike" else "strike") for stake, want in pulls[id]}
    return {id: tuple(sorted(ways, reverse=True)) for id, ways in pulls.items()}
