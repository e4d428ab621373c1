"""Exact odds, of dice or of a game's question."""

import os
import re
from typing import Any

from crosscut.dice.chances import dice_odds
from crosscut.dice.outcomes import Odds
from crosscut.errors import Invalid

# One word that starts with letters, and is no die: "df" and "d20" are.
_QUESTION = re.compile(r"\s*(?!df)[a-z]{2}[-\w]*(\.[-\w]*)?\s*", re.IGNORECASE)


def is_question(text: str) -> bool:
    return isinstance(text, str) and _QUESTION.fullmatch(text) is not None


def odds(question: str, /, *, pack: str | os.PathLike[str] | None = None, **settings: Any) -> Odds:
    """The exact chance of each outcome of a dice expression, or of a question such as `far-apart.challenge`."""
    if is_question(question):
        # Late, so that dice do not wait for every game to load.
        from crosscut.lab.questions import answer, pack_for

        return answer(question, settings, pack_for(question, pack))
    if settings or pack:
        raise Invalid("Dice take no settings or pack. Only a game's question does.")
    return dice_odds(question)
