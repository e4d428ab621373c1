"""What the lab can ask of this game, and measure in it."""

from fractions import Fraction
from statistics import fmean

from crosscut.engine.fields import Number
from crosscut.engine.questions import Question
from crosscut.games.far_apart.contest import win_chance
from crosscut.games.far_apart.state import State


def _challenge(player: int, gm: int, die: int) -> dict[str, Fraction]:
    win = win_chance(player, gm, die)
    return {"win": win, "lose": 1 - win}


QUESTIONS = (
    Question(
        "challenge",
        "How often does the player win a challenge?",
        (
            Number("player", "The player’s dice", 1, 20, 3),
            Number("gm", "The GM’s dice", 1, 20, 3),
            Number("die", "Sides on each die", 2, 100, 10),
        ),
        _challenge,
    ),
)

METRICS = {
    "reunion": "Share of couples who are reunited",
    "one_alone": "Share of couples with one survivor",
    "both_lost": "Share of couples who are both lost",
    "final_sacrifice": "Share of couples with a final sacrifice",
    "points_sent": "Points that a couple sacrifices",
    "love": "Love at the end",
    "first_at_risk": "Periods until an attribute first stands at 1, in couples where one does",
}


def metrics(state: State) -> dict[str, float]:
    couples = state.couples
    lost = [couple.front.lost + couple.home.lost for couple in couples]
    measures: dict[str, list[int]] = {
        "reunion": [count == 0 for count in lost],
        "one_alone": [count == 1 for count in lost],
        "both_lost": [count == 2 for count in lost],
        "final_sacrifice": [couple.final_sacrifice for couple in couples],
        "points_sent": [couple.points_sent for couple in couples],
        "love": [couple.love for couple in couples],
        "first_at_risk": [couple.first_at_risk for couple in couples if couple.first_at_risk is not None],
    }
    return {name: fmean(values) for name, values in measures.items() if values}
