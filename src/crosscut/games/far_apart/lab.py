"""What the lab can ask of this game, and measure in it."""

from fractions import Fraction
from math import comb, prod
from statistics import fmean

from crosscut.engine.fields import Choice, Flag, Number, Option
from crosscut.engine.questions import Question, Solver
from crosscut.games.far_apart.contest import win_chance
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, State

GM_OFFSET = Number(
    "gm_offset", "GM’s dice above the attribute", -5, 9, optional=True, help="Leave it empty for a GM who varies."
)
SACRIFICES = Flag("sacrifices", "Couples may sacrifice", True)
_DIE = Number("die", "Sides on each die", 2, 100, 10)


def _challenge(player: int, gm: int, die: int) -> dict[str, Fraction]:
    win = win_chance(player, gm, die)
    return {"win": win, "lose": 1 - win}


def _fatal(score: int, love: int, grief: str, die: int) -> Fraction:
    """The chance that the shock takes this attribute to 0."""
    if score == 1:
        return 1 - win_chance(1, love, die)
    if grief != "deep":
        return Fraction(0)
    ways = sum(
        (best**score - (best - 1) ** score) * comb(love, above) * (die - best) ** above * best ** (love - above)
        for best in range(1, die + 1)
        for above in range(score, love + 1)
    )
    return Fraction(ways, die ** (score + love))


def _shock(love: int, grief: str, die: int, **scores: int) -> dict[str, Fraction]:
    survives = prod((1 - _fatal(score, love, grief, die) for score in scores.values()), start=Fraction(1))
    return {"survives": survives, "lost": 1 - survives}


def _best_reunion(
    periods: int, gm_offset: int | None, sacrifices: bool, die: int, start: int, start_love: int
) -> dict[str, float]:
    # Late, as it needs NumPy.
    from crosscut.games.far_apart.solver import War, best_chance

    return {"reunion": best_chance(War(periods, gm_offset, sacrifices, die, start_love), start)}


SOLVER = Solver(
    "With the best possible play, how often is a couple reunited?",
    (
        Number("periods", "Periods each", 1, 200, 12),
        GM_OFFSET,
        SACRIFICES,
        _DIE,
        Number("start", "Starting attributes", 1, MAX_SCORE, 3),
        Number("start_love", "Starting Love", 0, 99, 1),
    ),
    _best_reunion,
)

QUESTIONS = (
    Question(
        "challenge",
        "How often does the player win a challenge?",
        (
            Number("player", "The player’s dice", 1, 20, 3),
            Number("gm", "The GM’s dice", 1, 20, 3),
            _DIE,
        ),
        _challenge,
    ),
    Question(
        "shock",
        "How often does the one left alone survive the shock?",
        (
            *(Number(name, name.title(), 1, MAX_SCORE, 1 if name == "sanity" else 3) for name in ATTRIBUTES),
            Number("love", "Love", 0, 20, 3),
            Choice("grief", "Grief", (Option("as-written", "As written"), Option("deep", "Deep"))),
            _DIE,
        ),
        _shock,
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
