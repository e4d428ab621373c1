"""Questions that ask people for their own words."""

from collections.abc import Iterator

from msgspec import Struct

from crosscut.engine.text import alike_key, filled
from crosscut.games.way_of_the_earth.pack import Sign
from crosscut.games.way_of_the_earth.state import Roll

# For a sign of the player's own making.
_ANY_SIGN = (
    "What does {sign} ask of {name} here?",
    "What here reminds {name} of waking under {sign}?",
    "What would the person {name} used to be have done, and what now?",
)
# By the kind of roll: after success with innocence, success with guilt, failure with innocence, and failure with guilt.
_AFTER = {
    "act": (
        "How does {name} bring it off?",
        "It works. What does {name} overlook?",
        "What stops {name}, and what do they notice?",
        "How does it go wrong for {name}?",
    ),
    "talk": (
        "What does {name} say that gets through?",
        "It gets through. What does {name} wish unsaid?",
        "It does not move them. What does {name} learn from their face?",
        "What does {name} say that makes it worse?",
    ),
    "save": (
        "How does {name} come through it?",
        "{name} comes through. What are they left open to?",
        "{name} takes it. Whom does that spare?",
        "What goes through {name}’s mind as it lands?",
    ),
    "answer": (
        "What is {name}’s answer?",
        "{name} has an answer. Why does it sound hollow?",
        "What does {name} admit?",
        "Why does {name} have no answer to that?",
    ),
    "weave": (
        "Who comes through for {name}?",
        "Who helps {name}, and what will they want for it?",
        "Who turns {name} away, and how kindly?",
        "Whom has {name} offended by asking?",
    ),
}


class Omen(Struct, frozen=True):
    """What a character's star sign stands for, and asks."""

    character: str
    theme: str
    questions: tuple[str, ...]


def sign_named(signs: tuple[Sign, ...], name: str) -> Sign | None:
    key = alike_key(name).removeprefix("the ")
    return next((each for each in signs if alike_key(each.name).removeprefix("the ") == key), None)


def omens(signs: tuple[Sign, ...], characters: tuple[tuple[str, str, str], ...]) -> Iterator[Omen]:
    """For each character's id, name and sign."""
    for id, name, written in characters:
        sign = sign_named(signs, written) or Sign("", written)
        yield Omen(id, sign.theme, tuple(filled(q, name=name, sign=written) for q in sign.questions or _ANY_SIGN))


def kind_of(roll: Roll, talk: bool) -> str:
    return {"act": "talk", "save": "answer"}.get(roll.kind, roll.kind) if talk else roll.kind


def after(roll: Roll, name: str, talk: bool) -> str:
    return filled(_AFTER[kind_of(roll, talk)][2 * (not roll.success) + (not roll.innocent)], name=name)
