"""Mistakes that refuse a scenario, and dead wood that only deserves a mention."""

import re
from collections.abc import Iterator
from itertools import combinations_with_replacement

from crosscut.engine.pack_checks import repeated
from crosscut.engine.text import listed
from crosscut.games.conspiracy.beliefs import believed, ruling_belief, wanted
from crosscut.games.conspiracy.casting import lacking, legal_deals
from crosscut.games.conspiracy.pack import MODES, SEAT_COUNTS, Character, Mode, Pack, Scenario, stakes_in
from crosscut.games.conspiracy.state import NOTHING


def faults(pack: Pack) -> Iterator[str]:
    for mode in MODES:
        if missing := [seats for seats in SEAT_COUNTS if not pack.sizes(mode, seats)]:
            yield f"watches: {mode} has no sizes for {listed(missing)} seats."
    yield from repeated("scenarios", (scenario.id for scenario in pack.scenarios))
    for number, scenario in enumerate(pack.scenarios, 1):
        path = f"scenarios[{number}]"
        found = [*_fact_faults(scenario, path), *_character_faults(scenario, path)]
        yield from found
        yield from repeated(f"{path}.places", scenario.places, "name")
        if not found and not any(legal_deals(scenario, mode, seats) for mode in MODES for seats in SEAT_COUNTS):
            needs = lacking(scenario, "beliefs", SEAT_COUNTS[0])
            yield f"{path}.characters: no table can be dealt. For five seats, the cast needs {needs}."


def _fact_faults(scenario: Scenario, path: str) -> Iterator[str]:
    yield from repeated(f"{path}.facts", (fact.id for fact in scenario.facts))
    facts = {fact.id: fact for fact in scenario.facts}
    for number, fact in enumerate(scenario.facts, 1):
        here = f"{path}.facts[{number}]"
        if fact.id == NOTHING or not re.fullmatch(r"[a-z0-9-]+", fact.id):
            yield f"{here}.id: “{fact.id}” will not do. Use small letters, digits and hyphens, but not “{NOTHING}”."
        for id in fact.discredits:
            if id not in facts:
                yield f"{here}.discredits: there is no fact “{id}”."
            elif facts[id].discredits:
                yield f"{here}.discredits: “{id}” exposes a forgery, so it cannot be one itself."


def _character_faults(scenario: Scenario, path: str) -> Iterator[str]:
    yield from repeated(f"{path}.characters", (who.id for who in scenario.characters))
    facts = {fact.id for fact in scenario.facts}
    for number, who in enumerate(scenario.characters, 1):
        here = f"{path}.characters[{number}].beliefs"
        for rank, belief in enumerate(who.beliefs, 1):
            yield from (f"{here}[{rank}].when: there is no fact “{id}”." for id in belief.when if id not in facts)
        for stake in stakes_in("beliefs"):
            held = [belief for belief in who.beliefs if belief.stake == stake]
            if not held or held[-1].when:
                misplaced = any(not belief.when for belief in held)
                cure = "Move those that wait on facts up." if misplaced else "It sets the side that they begin on."
                yield f"{here}: “{who.name}” needs a last belief about the {stake} that waits on no facts. {cure}"


def warnings(pack: Pack) -> Iterator[str]:
    for number, scenario in enumerate(pack.scenarios, 1):
        path = f"scenarios[{number}]"
        moving = {id for who in scenario.characters for id in _moved_by(scenario, who)}
        for at, fact in enumerate(scenario.facts, 1):
            if fact.id not in moving:
                yield f"{path}.facts[{at}]: “{fact.name}” moves nobody. Give someone a belief that waits on it."
        for at, who in enumerate(scenario.characters, 1):
            for rank, reason in _dead_beliefs(scenario, who):
                yield f"{path}.characters[{at}].beliefs[{rank + 1}]: this belief of “{who.name}” never fires: {reason}."
        yield from _undealable(scenario, path)


def _undealable(scenario: Scenario, path: str) -> Iterator[str]:
    """One note for each set of modes, since a small cast fails at every larger table alike."""
    failing: dict[tuple[Mode, ...], list[int]] = {}
    for seats in SEAT_COUNTS:
        if modes := tuple(mode for mode in MODES if not legal_deals(scenario, mode, seats)):
            failing.setdefault(modes, []).append(seats)
    for modes, counts in failing.items():
        yield (
            f"{path}.characters: there is no legal deal for {listed(counts, 'or')} seats in {listed(modes, 'or')}. "
            f"For {counts[0]}, the cast needs {lacking(scenario, modes[0], counts[0])}."
        )


def _moved_by(scenario: Scenario, who: Character) -> Iterator[str]:
    """A turn passes from one belief to another, so the conditions of each pair are all the cases there are."""
    for one, other in combinations_with_replacement(who.beliefs, 2):
        if one.stake != other.stake or one.wants == other.wants:
            continue
        known = {*one.when, *other.when}
        for id in known | {fact.id for fact in scenario.facts if known.intersection(fact.discredits)}:
            before, after = believed(scenario, known - {id}), believed(scenario, known | {id})
            if wanted(who, one.stake, before) != wanted(who, one.stake, after):
                yield id


def _dead_beliefs(scenario: Scenario, who: Character) -> Iterator[tuple[int, str]]:
    for rank, belief in enumerate(who.beliefs):
        facts = believed(scenario, belief.when)
        if not facts.issuperset(belief.when):
            yield rank, "one of its facts discredits another"
        elif (higher := ruling_belief(who, belief.stake, facts)) != rank:
            yield rank, f"belief {higher + 1} always outranks it"
