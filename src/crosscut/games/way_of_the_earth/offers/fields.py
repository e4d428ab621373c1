"""Blanks that several forms share."""

from collections.abc import Iterable, Mapping

from crosscut.engine.fields import AnyField, Choice, Number, Option, Text
from crosscut.games.way_of_the_earth import distance, terms
from crosscut.games.way_of_the_earth.pack import FURTHEST, HARDEST, MILE, Attribute, Space

ERASABLE = 2000


def options(labels: Mapping[str, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


def titled(*values: str) -> tuple[Option, ...]:
    return tuple(Option(value, value.title()) for value in values)


PURPOSES = options(terms.PURPOSES)
SPEEDS = titled("slow", "even", "swift", "fleet")
HARMS = (*titled("bashing", "lethal", "scar", "chaos"), Option("none", "No harm"))
BANDS = (
    Option("touch", "Touch", "to 10 ft"),
    Option("near", "Near", "to 100 ft"),
    Option("far", "Far", "to 1,000 ft"),
    Option("further", "Further"),
)
FEET = Number("feet", "If further, how many feet?", distance.FAR + 1, FURTHEST, MILE)
CALLS = (
    Option("open", "Open call", "anyone acts"),
    Option("round-players", "Round", "players open"),
    Option("round-foes", "Round", "enemy opens"),
    Option("strong-players", "Strong call", "for the players"),
    Option("strong-foes", "Strong call", "for the enemy"),
)
SPACE: tuple[AnyField, ...] = (
    Choice("size", "Size", options(terms.SIZES), "medium"),
    Text("features", "Features", optional=True, placeholder="Marble pillars, long tables", max=1000),
    Text("spots", "Spots", optional=True, placeholder="Door, Dais", max=700, help="The party starts at the first."),
)


def words(label: str, placeholder: str = "", name: str = "words") -> Text:
    return Text(name, label, optional=True, long=True, placeholder=placeholder, max=ERASABLE)


def challenge(preset: int, label: str = "Challenge") -> Number:
    return Number("challenge", label, 1, HARDEST, preset)


def attribute(attributes: Iterable[Attribute], label: str, preset: str = "") -> Choice:
    return Choice("attribute", label, tuple(Option(each.id, each.name) for each in attributes), preset or None)


def spot(space: Space, here: int, spots: Iterable[int], label: str, preset: int | None = None) -> Choice:
    def hint(there: int) -> str:
        return "here" if there == here else distance.in_words(distance.gap(space, here, there))

    return Choice("spot", label, tuple(Option(at, space.spots[at], hint(at)) for at in spots), preset)
