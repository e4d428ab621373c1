"""Best play, for the games that have a solver."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from crosscut.engine.questions import Solver
from crosscut.engine.text import listed
from crosscut.errors import Invalid
from crosscut.games import GAMES, named
from crosscut.lab.settings import checked


@dataclass(frozen=True)
class Solution:
    game: str
    settings: Mapping[str, Any]
    # The best that play can do, under the name of the metric that `simulate` measures it by.
    metrics: Mapping[str, float]


def solver_of(game: str) -> Solver:
    if solver := named(game).solver:
        return solver
    solved = listed(id for id, each in GAMES.items() if each.solver)
    raise Invalid(f"{named(game).name} has no solver. There is one for {solved}.")


def solve(game: str, /, **settings: Any) -> Solution:
    """What the best possible play achieves, such as the chance of reunion in `far-apart`."""
    solver = solver_of(game)
    values = checked(solver.fields, settings)
    return Solution(game, values, dict(solver.answer(**values)))
