"""The games' named questions."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from crosscut.dice.outcomes import Odds
from crosscut.engine.fields import Args
from crosscut.engine.questions import Question
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid
from crosscut.games import GAMES, named
from crosscut.lab import plan
from crosscut.lab.grid import Case, Grid
from crosscut.lab.settings import checked, folded, written
from crosscut.lab.simulation import pack_at, read_pack


def every_question(pack_file: str | None = None) -> dict[str, Question]:
    """Of every game, or of the game that a pack makes."""
    owner, pack = pack_at(pack_file) if pack_file else (None, None)
    games = [owner.for_pack(pack)] if owner else GAMES.values()
    return {f"{game.id}.{question.name}": question for game in games for question in game.questions}


def question_named(name: str, pack: Any = None) -> Question:
    game_id, _, asked = name.strip().lower().partition(".")
    game = named(game_id) if pack is None else named(game_id).for_pack(pack)
    for question in game.questions:
        if question.name.lower().replace("_", "-") == asked.replace("_", "-"):
            return question
    known = listed((f"{game.id}.{question.name}" for question in game.questions), "or")
    missing = f"{game.name} has no question “{shortened(asked, 40)}”." if asked else "Name a question."
    own = " For a game of your own, give its file with --pack." * (pack is None)
    raise Invalid(f"{missing} Ask {shortened(known, 400)}." if known else missing + own)


def _checked(question: Question, settings: Mapping[str, Any]) -> Args:
    given = folded(settings)
    others = question.also() if given.keys() - {field.name for field in question.fields} else ()
    return checked((*question.fields, *(field for field in others if field.name in given)), given)


def answer(name: str, settings: Mapping[str, Any], pack: Any = None) -> Odds:
    question = question_named(name, pack)
    values = _checked(question, settings)
    asked = " ".join([name.strip().lower(), *(f"{key}={written(value)}" for key, value in values.items())])
    return Odds(asked, question.asks, dict(question.answer(**values)))


def pack_for(name: str, path: str | os.PathLike[str] | None) -> Any:
    return read_pack(name.strip().lower().partition(".")[0], path)


def across(name: str, settings: Mapping[str, Any], sweeps: Mapping[str, Sequence[Any]], pack: Any = None) -> Grid:
    question, axes, cases = question_named(name, pack), tuple(folded(sweeps)), []
    for change in plan.changes(sweeps):
        values = _checked(question, folded(settings) | change)
        cases.append(Case({key: values[key] for key in axes}, answer(name, values, pack)))
    return Grid(axes, cases, question.asks)
