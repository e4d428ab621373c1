"""The games' named questions."""

from collections.abc import Mapping
from typing import Any

from crosscut.dice.outcomes import Odds
from crosscut.engine.questions import Question
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid
from crosscut.games import GAMES, named
from crosscut.lab.settings import checked, written


def every_question() -> dict[str, Question]:
    return {f"{game.id}.{question.name}": question for game in GAMES.values() for question in game.questions}


def question_named(name: str) -> Question:
    game_id, _, asked = name.strip().lower().partition(".")
    game = named(game_id)
    for question in game.questions:
        if question.name.replace("_", "-") == asked.replace("_", "-"):
            return question
    known = listed((f"{game.id}.{question.name}" for question in game.questions), "or")
    missing = f"{game.name} has no question “{shortened(asked, 40)}”." if asked else "Name a question."
    raise Invalid(f"{missing} Ask {known}." if known else missing)


def answer(name: str, settings: Mapping[str, Any]) -> Odds:
    question = question_named(name)
    values = checked(question.fields, settings)
    asked = " ".join([name.strip().lower(), *(f"{key}={written(value)}" for key, value in values.items())])
    return Odds(asked, question.asks, dict(question.answer(**values)))
