"""What the lab can ask of this game, and measure in it."""

from fractions import Fraction
from math import comb
from statistics import fmean

from crosscut.engine.fields import Number
from crosscut.engine.questions import Question
from crosscut.games.conspiracy.state import State


def _watch(seats: int, against: int, size: int) -> dict[str, Fraction]:
    ways = {str(n): comb(against, n) * comb(seats - against, size - n) for n in range(size + 1)}
    return {n: Fraction(count, comb(seats, size)) for n, count in ways.items() if count}


QUESTIONS = (
    Question(
        "watch",
        "How many plotters stand in a watch that is named blindly?",
        (
            Number("seats", "Players", 5, 10, 5),
            Number("against", "Players against the stake", 0, 5, 2),
            Number("size", "Players on the watch", 1, 5, 2),
        ),
        _watch,
    ),
)

METRICS = {
    "life_falls": "Share of games in which the guest dies (balanced at 35% to 65%)",
    "fortune_falls": "Share of games in which the fortune is taken (balanced at 35% to 65%)",
    "turned": "Share of games in which someone turns",
    "table_turned": "Share of the players who turn (the built-in scenarios turn under a third)",
    "turned_by_showing": "Share of games in which someone is turned by a fact that they did not find",
    "shown_into_killing": "Share of games in which such a fact makes someone want the guest dead",
    "winners": "Share of the players who win",
    "nights": "Nights in a game",
    "plans_per_night": "Plans proposed in a night",
    "nights_imposed": "Share of nights whose plan stands without a vote",
    "bargains_struck": "Bargains accepted in a game",
    "promises_broken": "Share of the promises put to the test that are broken",
}


def metrics(state: State) -> dict[str, float]:
    players = state.players
    measures = {f"{tally.stake}_falls": float(tally.fate == "fell") for tally in state.tallies}
    turned = [bool(player.turns) for player in players]
    nights = max(state.day, 1)
    shown = {
        (turn.objective.stake, turn.objective.wants)
        for player in players
        for turn in player.turns
        if not {find.fact for find in player.finds if find.day <= turn.day}.issuperset(turn.facts)
    }
    if state.bargaining:
        measures["bargains_struck"] = sum(each.answer == "accepted" for each in state.bargains)
    if tested := [verdict for each in state.bargains for verdict in each.verdicts if verdict != "untested"]:
        measures["promises_broken"] = tested.count("broken") / len(tested)
    return measures | {
        "turned": float(any(turned)),
        "table_turned": fmean(turned),
        "turned_by_showing": float(bool(shown)),
        "shown_into_killing": float(("life", "strike") in shown),
        "winners": fmean([player.won for player in players]),
        "nights": state.day,
        "plans_per_night": len(state.plans) / nights,
        "nights_imposed": sum(plan.result == "imposed" for plan in state.plans) / nights,
    }
