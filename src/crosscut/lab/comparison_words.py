"""A comparison with the forecast, in a few sentences and as small charts."""

from collections import Counter
from dataclasses import dataclass

from crosscut.engine.text import counted, listed, percent
from crosscut.lab.comparison import Comparison, Measure

_COLUMNS = 24


def _theirs(it: Measure) -> str:
    """As many of the bots' games as the table was beyond, on whichever side."""
    share, games = max(it.below, it.above), "games" if it.tables == 1 else f"runs of {it.tables} games"
    return f"{'any' if share == 1 else percent(share)} of the bots’ {games}"


def length(found: Comparison) -> str:
    if not (it := found.length):
        return ""
    took = f"It took {counted(round(it.real), 'move')}" if it.tables == 1 else f"They averaged {it.real_text} moves"
    if it.verdict == "usual":
        return f"{took}, which is about usual."
    return f"{took}, {'more' if it.verdict == 'high' else 'fewer'} than {_theirs(it)}."


def luck(found: Comparison) -> str:
    """High and low, not good and bad: some games want low rolls, and the GM rolls too."""
    if not (it := found.luck):
        return ""
    way, share = ("high", it.below) if it.below >= it.above else ("low", it.above)
    ran = f"The dice ran {way}" if it.verdict != "usual" else f"The dice ran a little {way}" if share > 0.7 else ""
    return f"{ran}: {way}er than in {_theirs(it)}." if ran else "The dice were even-handed."


def habits(found: Comparison) -> str:
    """The moves in which the table was least like the bots."""
    odd = [move for move in found.moves if move.verdict != "usual"]
    odd.sort(key=lambda move: -abs(move.real - move.forecast) / (move.real + move.forecast + 2))
    ways = {way: [f"“{move.label}”" for move in odd if move.verdict == way][:2] for way in ("high", "low")}
    told = [f"{word} of {listed(ways[way])}" for way, word in (("high", "More"), ("low", "Less")) if ways[way]]
    if not told:
        return "Moves were used much as the bots use them." if found.moves else ""
    return " ".join(f"{each} than the bots." for each in told)


@dataclass(frozen=True)
class Strip:
    """The bots' games as columns along a line, with the table's place among them. All are percentages."""

    # Each one's left edge and height.
    columns: tuple[tuple[float, float], ...]
    width: float
    mark: float
    least: str
    most: str


def strip(measure: Measure) -> Strip:
    values = {*measure.spread, measure.real}
    least, most = min(values), max(values)
    # Whole numbers get a column each, or as many to each column, so that the shape has no false gaps.
    if all(float(value).is_integer() for value in values):
        step = float(-(-(most - least + 1) // _COLUMNS))
        start, count = least - 0.5, int((most - least) // step) + 1
    else:
        step = (most - least) / (_COLUMNS - 1) or 1
        start, count = least - step / 2, _COLUMNS
    heights = Counter(min(count - 1, int((value - start) / step)) for value in measure.spread)
    tallest = max(heights.values())
    columns = tuple((round(100 * at / count, 2), round(max(4, 100 * n / tallest))) for at, n in sorted(heights.items()))
    mark = round(100 * (measure.real - start) / (step * count), 2)
    return Strip(columns, round(100 / count, 2), mark, measure.figure(least), measure.figure(most))
