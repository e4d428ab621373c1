"""A line from the field, and the turns of phrase that several rules share."""

import re

from msgspec import Struct

from crosscut.engine.fields import Option
from crosscut.engine.lines import Hand
from crosscut.games.earth_resists.rolls import Roll

_NUMBERS = "One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten|Eleven|Twelve"
_NO_ARTICLE = re.compile(rf"^(the|an?|\S+['’]s) | (street|\d+\w?|[a-z]|{_NUMBERS})$", re.IGNORECASE)


class Dispatch(Struct, frozen=True):
    """All of it is public: the board and the journal both tell it."""

    text: str
    rule: int | None = None
    hands: tuple[Hand, ...] = ()
    quote: str = ""
    # How the chronicle tells it.
    story: str = ""
    grave: bool = False
    # Too slight to be a mission's last word.
    aside: bool = False
    # For a Force or Precision roll: whose it was, and how it fell.
    who: str | None = None
    roll: Roll | None = None
    # Whose words the quote is. With nobody, it is narration.
    by: str = ""
    # The story without its stock prose, if it has any.
    bare: str | None = None


class Scene(Struct, frozen=True):
    """The mission that a line belongs to, for the chronicle. With no title, it is from outside the missions."""

    title: str = ""
    team: tuple[str, ...] = ()
    lit: bool = False
    over: bool = False
    by: str = ""
    # Whether the memorial tells it instead.
    memorial: bool = False
    # On a week's heading: the pack's names, by region. Unlike one that a player types, each starts with a given name.
    recruits: tuple[tuple[str, ...], ...] = ()


Feed = tuple[Dispatch, ...]


def last_word(feed: Feed) -> Dispatch:
    return next((line for line in reversed(feed) if not line.aside), feed[-1])


def verb(ids: tuple[str, ...], plural: str) -> str:
    return plural if len(ids) > 1 else f"{plural}s"


def the(place: str) -> str:
    """A location in a sentence. Names such as Room Twelve, Main Street and Joe’s Diner take no article."""
    return place if _NO_ARTICLE.search(place) else f"the {place}"


def lowered(text: str) -> str:
    """For the middle of a sentence. An acronym keeps its capitals."""
    return text if text[1:2].isupper() else text[0].lower() + text[1:]


def sentence(text: str) -> str:
    """Someone's phrase, with a full stop if it has no ending of its own."""
    return text if not text or text[-1] in '.!?…”’"。' else f"{text}."


def titled(*words: str) -> tuple[Option, ...]:
    return tuple(Option(word, word.title()) for word in words)
