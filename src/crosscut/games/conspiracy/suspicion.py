"""How likely each player is to be against a stake, going by the public record."""

from functools import lru_cache

from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import Plan
from crosscut.games.conspiracy.view import View

# How often a plotter on watch is supposed to strike.
STRIKE_RATE = 0.7
# What backing a plan does to the odds on someone, if its watch is then breached. Opposing it does the reverse.
BACKED_A_BREACH = 1.6
NAMED_A_BREACH = 1.3
BACKED_A_QUIET_NIGHT = 0.6
# How much is forgotten over a day on which people may have turned.
DRIFT = 0.2
SURE = 0.98


def suspicions(view: View, stake: StakeId, me: int) -> tuple[float, ...]:
    """As someone loyal would see it from this chair. A plotter needs that too, to act the part."""
    nights = tuple([plan for plan in view.plans if plan.watches[0].strikes is not None])
    odds = _after(nights, stake, len(view.people), view.billing.against, me, view.billing.days)
    declared = {at: want for at, person in enumerate(view.people) for id, want, _ in person.wants if id == stake}
    if not declared:
        return odds
    return tuple([float(declared[at] == "strike") if at in declared else chance for at, chance in enumerate(odds)])


# Every vote goes over the same nights again, and a bot keeps no notes.
@lru_cache(maxsize=1024)
def _after(nights: tuple[Plan, ...], stake: StakeId, count: int, against: int, me: int, days: int) -> tuple[float, ...]:
    prior = against / (count - 1)
    if not nights:
        return tuple(0.0 if at == me else prior for at in range(count))
    before, plan = _after(nights[:-1], stake, count, against, me, days), nights[-1]
    watch = next((watch for watch in plan.watches if watch.stake == stake), None)
    if watch is None or watch.strikes is None:
        return before
    weights = [1.0] * count
    for at in watch.players:
        others = _strike_counts([before[other] for other in watch.players if other != at])
        if_loyal = others[watch.strikes]
        if_plotting = (1 - STRIKE_RATE) * if_loyal + STRIKE_RATE * (others[watch.strikes - 1] if watch.strikes else 0)
        weights[at] = (if_plotting + 1e-4) / (if_loyal + 1e-4)
    backing = BACKED_A_BREACH if watch.strikes else BACKED_A_QUIET_NIGHT
    for at in plan.ayes:
        weights[at] *= backing
    for at in plan.noes:
        weights[at] /= backing
    weights[plan.leader] *= NAMED_A_BREACH if watch.strikes else 1
    chances = _summing_to(against, [p / (1 - p) * weight for p, weight in zip(before, weights, strict=True)])
    drift = DRIFT if plan.night < days else 0
    return tuple(0.0 if at == me else min(p + (prior - p) * drift, SURE) for at, p in enumerate(chances))


def _strike_counts(chances: list[float]) -> list[float]:
    """The chance of no strikes, one, and so on, from these watchers and one more who guards."""
    counts = [1.0, 0.0]
    for chance in chances:
        hit = chance * STRIKE_RATE
        counts = [same * (1 - hit) + fewer * hit for same, fewer in zip([*counts, 0], [0, *counts], strict=True)]
    return counts


def _summing_to(total: int, odds: list[float]) -> list[float]:
    """Chances in these odds, scaled to the number of plotters, so that accusing one person clears the rest a little."""
    scale = 1.0
    for _ in range(6):
        scale *= total / sum([each * scale / (1 + each * scale) for each in odds])
    return [each * scale / (1 + each * scale) for each in odds]
