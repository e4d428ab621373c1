"""What the lab can ask of this game, and measure in it."""

from fractions import Fraction
from functools import cache
from itertools import product
from math import comb

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.questions import Question
from crosscut.engine.text import percent
from crosscut.games.way_of_the_earth.rules.readings import INNOCENT_FROM
from crosscut.games.way_of_the_earth.state import State

_ROLLS = tuple(product(range(1, 7), repeat=2))


def _readings(need: int, dice: tuple[int, ...]) -> set[tuple[bool, bool]]:
    return {(light >= need, truth >= INNOCENT_FROM) for light, truth in (dice, dice[::-1])}


def roll(need: int) -> dict[str, Fraction]:
    chances = dict.fromkeys(("both", "dilemma", "success_only", "innocence_only", "neither"), Fraction(0))
    names = {(True, True): "dilemma", (True, False): "success_only", (False, True): "innocence_only"}
    for dice in _ROLLS:
        readings = _readings(need, dice)
        either = any(success for success, _ in readings), any(innocent for _, innocent in readings)
        chances["both" if (True, True) in readings else names.get(either, "neither")] += Fraction(1, 36)
    return chances


@cache
def odds_in_words(need: int) -> str:
    chances = roll(need)
    return f"{percent(chances['both'] + chances['dilemma'] + chances['success_only'])} can succeed"


def group_save(savers: int, need: int, prefer: str) -> dict[str, Fraction]:
    chances = roll(need)
    innocent = chances["both"] + chances["innocence_only"] + chances["dilemma"] * (prefer == "innocence")
    majorities = range(savers // 2 + 1, savers + 1)
    players = sum((comb(savers, n) * innocent**n * (1 - innocent) ** (savers - n) for n in majorities), Fraction(0))
    return {"players": players, "enemy": 1 - players}


_NEED = Number("need", "The Light needed", 1, 7, 4)
QUESTIONS = (
    Question("roll", "What choice do two dice leave a player?", (_NEED,), roll),
    Question(
        "group-save",
        "Who gets the call after several save at once?",
        (
            Number("savers", "Characters who save", 1, 24, 2),
            _NEED,
            Choice(
                "prefer", "In a dilemma each takes", (Option("success", "Success"), Option("innocence", "Innocence"))
            ),
        ),
        group_save,
    ),
)

METRICS = {
    "scenes_won": "Share of scenes in which the party prevails",
    "successes": "Share of rolls that succeed",
    "calls_held": "Share of the calls in rounds that go to the players",
    "lone_saves_innocent": "Share of lone saves that end in innocence",
    "group_saves_innocent": "Share of group saves that end in innocence",
    "conditions": "Conditions marked, for each character",
    "rolls": "Rolls of Light and Truth",
}
_SHARES = {
    "scenes_won": "scenes",
    "successes": "rolls",
    "calls_held": "calls",
    "lone_saves_innocent": "lone_saves",
    "group_saves_innocent": "group_saves",
}


def metrics(state: State) -> dict[str, float]:
    counts = state.counts
    shares = {name: counts[name] / counts[whole] for name, whole in _SHARES.items() if counts.get(whole)}
    conditions = counts.get("conditions", 0) / max(1, len(state.cast.in_play))
    return shares | {"conditions": conditions, "rolls": counts.get("rolls", 0)}
