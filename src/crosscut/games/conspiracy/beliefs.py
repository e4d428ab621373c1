"""Rules 2 and 3: from what a character knows to what they want."""

from collections.abc import Collection

from crosscut.games.conspiracy.pack import Character, Scenario, StakeId, Want
from crosscut.games.conspiracy.state import Clue, Objective


def believed(scenario: Scenario, known: Collection[str]) -> frozenset[str]:
    """The known facts that no other known fact discredits."""
    exposed = {id for fact in scenario.facts if fact.id in known for id in fact.discredits}
    return frozenset(known) - exposed


def ruling_belief(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> int:
    """The rank of the highest belief about this stake whose conditions are all among these believed facts."""
    return next(rank for rank, each in enumerate(who.beliefs) if each.stake == stake and facts.issuperset(each.when))


def wanted(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> Want:
    return who.beliefs[ruling_belief(who, stake, facts)].wants


def objective(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> Objective:
    rank = ruling_belief(who, stake, facts)
    return Objective(stake, who.beliefs[rank].wants, rank)


def clues_in(scenario: Scenario) -> dict[str, Clue]:
    pulls = {fact.id: set[tuple[StakeId, Want]]() for fact in scenario.facts}
    for who in scenario.characters:
        for belief in who.beliefs:
            for id in belief.when:
                pulls[id].add((belief.stake, belief.wants))
    for fact in scenario.facts:
        for id in fact.discredits:
            pulls[fact.id] |= {(stake, "protect" if want == "strike" else "strike") for stake, want in pulls[id]}
    return {f.id: Clue(f.id, f.name, f.text, tuple(sorted(pulls[f.id], reverse=True))) for f in scenario.facts}
