"""Crosscut: a rules-aware table for story games. Only what `__all__` names is public."""

from importlib import import_module
from typing import TYPE_CHECKING

from crosscut.errors import Problem

if TYPE_CHECKING:
    from crosscut.dice.outcomes import Odds
    from crosscut.dice.rolling import Die, Roll, roll
    from crosscut.lab.exact import odds
    from crosscut.lab.simulation import Simulation, simulate
    from crosscut.lab.solving import Solution, solve
    from crosscut.lab.tally import Estimate

__all__ = [
    "Die",
    "Estimate",
    "Odds",
    "Problem",
    "Roll",
    "Simulation",
    "Solution",
    "__version__",
    "odds",
    "roll",
    "simulate",
    "solve",
]

__version__ = "0.2.0"

# Each is imported on first use, so that rolling dice does not load the games or NumPy.
_HOMES = {
    "dice.rolling": ("roll", "Roll", "Die"),
    "dice.outcomes": ("Odds",),
    "lab.exact": ("odds",),
    "lab.simulation": ("simulate", "Simulation"),
    "lab.tally": ("Estimate",),
    "lab.solving": ("solve", "Solution"),
}

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
