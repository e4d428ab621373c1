"""A game's named questions, answered exactly."""

from collections.abc import Callable, Mapping
from fractions import Fraction

from msgspec import Struct

from crosscut.engine.fields import AnyField


class Question(Struct, frozen=True):
    name: str
    asks: str
    # Their ranges bound the work: every allowed answer must come in well under a second.
    fields: tuple[AnyField, ...]
    # Called with one keyword for each field. The chances add up to 1.
    answer: Callable[..., Mapping[str, Fraction]]
    # Keys that it also takes, though they do not bear on the answer and no form asks for them.
    also: Callable[[], tuple[AnyField, ...]] = tuple


class Solver(Struct, frozen=True):
    """What the best possible play achieves."""

    asks: str
    # Their ranges bound the work: every allowed answer must come in a few seconds.
    fields: tuple[AnyField, ...]
    # Called with one keyword for each field. Gives the best chance, under the name of the metric that measures it.
    answer: Callable[..., Mapping[str, float]]
