"""Each move's exact odds, side by side for the values of one thing that it reads."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from time import process_time
from typing import Any

from crosscut.engine.fields import AnyField, Choice, Flag, Number
from crosscut.engine.game import AnyGame
from crosscut.engine.pack_forms import in_words
from crosscut.engine.questions import Question
from crosscut.errors import Invalid
from crosscut.games.homebrew.pack import Pack

ROWS = 6
_TRIED = 6
# Past this much of a request, the rest of the moves wait to be asked for.
SECONDS = 0.15
# The control that says what a move's rows compare.
ACROSS = "(across)"

# For one move, what each of its controls holds.
Typed = Mapping[str, list[str]]
Row = tuple[str, Mapping[str, Fraction]]


@dataclass
class Card:
    key: str
    name: str
    dice: str
    across: AnyField | None = None
    # Those that could be compared, and those that are held, each with its value as it would be typed.
    comparable: list[AnyField] = field(default_factory=list)
    held: list[tuple[AnyField, list[str]]] = field(default_factory=list)
    outcomes: list[str] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    refusal: str = ""
    waits: bool = False


def _values(of: AnyField) -> list[tuple[Any, str]]:
    if isinstance(of, Choice):
        return [(option.value, option.label) for option in of.options[:ROWS]]
    if isinstance(of, Flag):
        return [(False, "No"), (True, "Yes")]
    if isinstance(of, Number):
        start = of.default() or 0
        low = max(of.min, min(start - 1, of.max - ROWS + 1))
        return [(n, str(n).replace("-", "−")) for n in range(low, min(of.max, low + ROWS - 1) + 1)]
    return []


def _held(of: AnyField, typed: list[str]) -> tuple[Any, list[str]]:
    """The rules may have changed since it was typed."""
    try:
        return of.check(of.parse(typed)), typed
    except Invalid:
        return of.default(), []


def _rows(question: Question, args: Mapping[str, Any], across: AnyField | None) -> list[Row]:
    if across is None:
        return [("", question.answer(**args))]
    return [(label, question.answer(**{**args, across.name: value})) for value, label in _values(across)]


def _work_out(card: Card, question: Question, asks: Collection[str], typed: Typed) -> None:
    held = {each.name: _held(each, typed.get(each.name, [])) for each in question.fields}
    args = {name: value for name, (value, _) in held.items()}
    # Until it is chosen, the rows are for whatever first makes a difference: a stat, or else something that is asked.
    card.comparable = sorted(
        (each for each in question.fields if len(_values(each)) > 1),
        key=lambda each: (not (each.name.startswith("me.") and isinstance(each, Number)), each.name not in asks),
    )
    chosen = [each for each in card.comparable if [each.name] == typed.get(ACROSS)]
    tried: list[AnyField | None] = [*(chosen or card.comparable[:_TRIED])]
    try:
        for card.across in tried or [None]:
            card.rows = _rows(question, args, card.across)
            if any(chances != card.rows[0][1] for _, chances in card.rows):
                break
    except Invalid as problem:
        card.rows, card.refusal = [], str(problem)
    card.held = [(each, held[each.name][1]) for each in question.fields if each is not card.across]
    card.outcomes = list(dict.fromkeys(name for _, chances in card.rows for name in chances))


def cards(game: AnyGame, pack: Pack, trying: Mapping[str, Typed]) -> list[Card]:
    """Those that are being tried are worked out first."""
    found, deadline = {}, process_time() + SECONDS
    for question in game.questions:
        move = pack.moves[question.name]
        dice = "; ".join(str(roll) for roll in move.dice.values())
        found[question.name] = Card(question.name, move.name or in_words(question.name), dice)
    order = {name: place for place, name in enumerate(reversed(list(trying)))}
    for done, question in enumerate(sorted(game.questions, key=lambda each: order.get(each.name, len(order)))):
        card = found[question.name]
        if done and process_time() > deadline:
            card.waits = True
        else:
            _work_out(card, question, pack.moves[question.name].ask, trying.get(question.name, {}))
    return list(found.values())
