"""Blanks that several forms share."""

from collections.abc import Iterable, Mapping

from crosscut.engine.fields import AnyField, Choice, Number, Option, Text
from crosscut.games.way_of_the_earth import distance, wording
from crosscut.games.way_of_the_earth.calls import after_no_roll
from crosscut.games.way_of_the_earth.pack import FURTHEST, HARDEST, MILE, Attribute, Space
from crosscut.games.way_of_the_earth.state import Call

ERASABLE = 2000


def options(labels: Mapping[str, str]) -> tuple[Option, ...]:
    return tuple(Option(value, label) for value, label in labels.items())


def titled(*values: str) -> tuple[Option, ...]:
    return tuple(Option(value, value.title()) for value in values)


PURPOSES = options(wording.PURPOSES)
SPEEDS = titled("slow", "even", "swift", "fleet")
HARMS = (*titled("bashing", "lethal", "scar", "chaos"), Option("none", "No harm"))
BANDS = (
    Option("touch", "Touch", "to 10 ft"),
    Option("near", "Near", "to 100 ft"),
    Option("far", "Far", "to 1,000 ft"),
    Option("further", "Further"),
)
CALLS = (
    Option("open", "Open call", "anyone acts"),
    Option("round-players", "Round", "players open"),
    Option("round-foes", "Round", "enemy opens"),
    Option("strong-players", "Strong call", "for the players"),
    Option("strong-foes", "Strong call", "for the enemy"),
)


def words(label: str, placeholder: str = "", name: str = "words") -> Text:
    return Text(name, label, optional=True, long=True, placeholder=placeholder, max=ERASABLE)


def space(was: Space | None = None) -> tuple[AnyField, ...]:
    features, spots = (", ".join(was.features), ", ".join(was.spots)) if was else ("", "")
    apart = (Option("", "As they are"), *BANDS[:3]) if was else BANDS[:3]
    first = "The party starts at the first."
    return (
        Choice("size", "Size", options(wording.SIZES), was.size if was else "medium"),
        Text("features", "Features", features, optional=True, placeholder="Marble pillars, long tables", max=1000),
        Text("spots", "Spots", spots, optional=True, placeholder="Door, Dais", max=700, help=first),
        Choice("apart", "From one spot to another", apart, "" if was else "near"),
    )


def feet(preset: int = MILE) -> Number:
    return Number("feet", "If further, how many feet?", distance.FAR + 1, FURTHEST, preset)


def with_no_roll(call: Call) -> str:
    """Where the call would go, and why."""
    if call.kind != "round":
        return ""
    why = f"the one before this was with {wording.SIDES[call.previous]}" if call.previous else "this is the first"
    return f"The next call goes to {wording.SIDES[after_no_roll(call)]}, since {why}."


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
