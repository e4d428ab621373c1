"""What the lab can ask of this game, and measure in it."""

from collections import defaultdict
from fractions import Fraction
from statistics import fmean

from crosscut.engine.fields import Number
from crosscut.engine.questions import Question
from crosscut.games.team_play.rolls import HOLD, RESULTS, chances
from crosscut.games.team_play.state import State

_RESPONDERS = Number("responders", "Responders who roll", 0, 7, 2)
_MODIFIER = Number("modifier", "Each responder’s net modifier", -6, 8, 0)


def _hold(responders: int, modifier: int) -> dict[int, Fraction]:
    totals = {0: Fraction(1)}
    for _ in range(responders):
        grown: dict[int, Fraction] = defaultdict(Fraction)
        for hold, so_far in totals.items():
            for result, chance in chances(modifier).items():
                grown[hold + HOLD[result]] += so_far * chance
        totals = grown
    return totals


def _cover_me(responders: int, modifier: int) -> dict[str, Fraction]:
    return {str(hold): chance for hold, chance in sorted(_hold(responders, modifier).items()) if chance}


def _covered(responders: int, modifier: int, stat: int) -> dict[str, Fraction]:
    found: dict[str, Fraction] = dict.fromkeys(RESULTS, Fraction(0))
    for hold, so_far in _hold(responders, modifier).items():
        for result, chance in chances(stat - (responders > 0) + min(hold, 2)).items():
            found[result] += so_far * chance
    return found


QUESTIONS = (
    Question("cover-me", "How much Hold does Cover Me! earn?", (_RESPONDERS, _MODIFIER), _cover_me),
    Question(
        "covered",
        "How does the caller’s roll go, with Hold spent on Forward? With no responders, they act alone.",
        (_RESPONDERS, _MODIFIER, Number("stat", "The caller’s own modifier", -6, 8, 1)),
        _covered,
    ),
)

METRICS = {
    "success": "Share of missions that succeed",
    "rating": "A mission’s rating, out of 5",
    "actions": "Base moves rolled in a mission, not counting answers",
    "team_moves": "Team moves called in a mission",
    "hold": "Hold earned by a call",
    "gm_moves": "Moves that misses gave the GM in a mission",
    "harm": "Harm taken by the squad in a mission",
    "casualties": "Times in a mission that someone is put out of action",
    "ammo": "Ammo used in a mission",
}


def metrics(state: State) -> dict[str, float]:
    tally, reviews = state.tally, state.team.reviews
    totals = {
        "actions": tally.actions,
        "team_moves": tally.calls,
        "gm_moves": tally.openings,
        "harm": tally.harm,
        "casualties": tally.casualties,
        "ammo": tally.ammo,
    }
    found = {name: total / max(1, len(reviews)) for name, total in totals.items()}
    if reviews:
        found |= {"success": fmean(r.success for r in reviews), "rating": fmean(r.rating for r in reviews)}
    return found | ({"hold": tally.hold / tally.calls} if tally.calls else {})
