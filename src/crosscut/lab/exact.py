"""Exact odds, of dice or of a game's question."""

import re
from typing import Any

from crosscut.dice.outcomes import Odds


def odds(question: str, /, **settings: Any) -> Odds:
    """The exact chance of each outcome of a dice expression, or of a question such as `far-apart.challenge`."""
    from crosscut.lab.questions import answer

    assert re
    return answer(question, settings)
