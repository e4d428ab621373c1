"""Blanks that several forms share."""

from collections.abc import Iterable, Mapping

from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.games.way_of_the_earth import distance, wording
from crosscut.games.way_of_the_earth.pack import FURTHEST, HARDEST, LONGEST_WANT, MILE, Attribute, Space

ERASABLE = 2000


def options(labels: Mapping[str, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


def titled(*values: str) -> tuple[Option, ...]:
    return tuple(Option(value, value.title()) for value in values)


PURPOSES = tuple(Option(key, label, "a social conflict" * (key == "social")) for key, label in wording.PURPOSES.items())
SPEEDS = titled("slow", "even", "swift", "fleet")
HARMS = (*titled("bashing", "lethal", "scar", "chaos"), Option("none", "No harm"))
BANDS = (
    Option("touch", "Touch", "to 10 ft"),
    Option("near", "Near", "to 100 ft"),
    Option("far", "Far", "to 1,000 ft"),
    Option("further", "Further"),
)


def words(label: str, placeholder: str = "", name: str = "words") -> Text:
    return Text(name, label, optional=True, long=True, placeholder=placeholder, max=ERASABLE)


def wants(preset: str = "") -> Text:
    return Text("wants", "Seems to want", preset, optional=True, placeholder="to be left in peace", max=LONGEST_WANT)


def ready_line(*lines: str) -> tuple[AnyField, ...]:
    """What the pack would say is only an offer: the GM keeps it, drops it, or writes over it."""
    told = " ".join(filter(None, lines))
    return (Flag("ready", "Use the ready line, unless I write my own", True, help=told),) if told else ()


def feet(preset: int = MILE) -> Number:
    return Number("feet", "If further, how many feet?", distance.FAR + 1, FURTHEST, preset)


def challenge(preset: int, label: str = "Challenge") -> Number:
    return Number("challenge", label, 1, HARDEST, preset)


def attribute(attributes: Iterable[Attribute], label: str, preset: str = "") -> Choice:
    return Choice("attribute", label, tuple(Option(each.id, each.name) for each in attributes), preset or None)


def where(spots: tuple[str, ...]) -> Choice:
    return Choice("spot", "Where", tuple(Option(at, name) for at, name in enumerate(spots)), len(spots) - 1)


def spot(space: Space, here: int, spots: Iterable[int], label: str, preset: int | None = None) -> Choice:
    def hint(there: int) -> str:
        return "here" if there == here else distance.in_words(distance.gap(space, here, there))

    return Choice("spot", label, tuple(Option(at, space.spots[at], hint(at)) for at in spots), preset)
