"""A line from the field. All of it is public: the board and the journal both tell it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from crosscut.engine.lines import Hand
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists.events.missions import Rolled
from crosscut.games.earth_resists.rolls import RESULTS, Roll, target
from crosscut.games.earth_resists.state import State

_NUMBERS = "One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Eleven|Twelve"
_NO_ARTICLE = re.compile(rf"^(the|an?|\S+['’]s) | (street|\d+\w?|[a-z]|{_NUMBERS})$", re.IGNORECASE)


class Dispatch(Struct, frozen=True):
    text: str
    rule: int | None = None
    hands: tuple[Hand, ...] = ()
    quote: str = ""
    # How the chronicle tells it.
    story: str = ""
    grave: bool = False
    # For a Force or Precision roll: whose it was, and how it fell.
    who: str | None = None
    roll: Roll | None = None


def of_roll(event: Rolled, text: str, rule: int, story: str = "", quote: str = "") -> Dispatch:
    roll = event.roll
    hand = Hand(roll.faces, 6, target(roll.number, roll.approach))
    return Dispatch(text, rule, (hand,), quote, story, who=event.who, roll=roll)


def result(roll: Roll) -> str:
    insight = f" {counted(roll.insights, 'question')} earned." if roll.insights else ""
    count = counted(roll.successes, "success", "successes") if roll.successes else "no success"
    return f"{count}, {RESULTS[min(roll.successes, 3)]}.{insight}"


def names(state: State, ids: Iterable[str]) -> str:
    return listed(state.who(id).name for id in ids)


def verb(ids: tuple[str, ...], plural: str) -> str:
    return plural if len(ids) > 1 else f"{plural}s"


def the(place: str) -> str:
    """A location in a sentence. Names such as Room Twelve, Main Street and Joe’s Diner take no article."""
    return place if _NO_ARTICLE.search(place) else f"the {place}"


def lowered(text: str) -> str:
    """For the middle of a sentence. An acronym keeps its capitals."""
    return text if text[1:2].isupper() else text[0].lower() + text[1:]
