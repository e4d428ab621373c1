"""Text that people type, and small helpers for text that they read."""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction

from crosscut.errors import Invalid

# Controls, lone surrogates and direction overrides: each can break storage or disguise what follows it.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")
BLANK = re.compile(r"\{(\w*)\}")
# What draws nothing, besides Unicode's format characters: fillers and variation selectors.
_UNSEEN = re.compile("[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0000-\U000e0fff]")
# Cyrillic and Greek letters that pass for Latin ones in either case, a phone's apostrophe, and blank Braille.
_TWINS = str.maketrans(
    "\u0430\u0432\u0441\u0435\u043d\u0456\u0458\u043a\u043c\u043e\u0440\u0455\u0442\u0445\u0443"
    "\u03b1\u03b2\u03b5\u03b7\u03b9\u03ba\u03bc\u03bd\u03bf\u03c1\u03c4\u03c7\u03c5\u03b6’\u2800",
    "abcehijkmopstxyabehikmnoptxyz' ",
)


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("", text)


def clean(text: object, label: str, limit: int, *, lines: bool = False, required: bool = True) -> str:
    if not isinstance(text, str):
        raise Invalid(f"{label}: this must be text.")
    text = text.replace("\r\n", "\n")
    if len(text) > limit:
        raise Invalid(f"{label}: the limit is {limit:,} characters, and this has {len(text):,}.")
    text = printable(text).strip()
    if required and not text:
        raise Invalid(f"{label}: this cannot be empty.")
    return text if lines else " ".join(text.split())


def alike_key(name: str) -> str:
    """Names with equal keys look alike, and one with an empty key cannot be seen. Accents tell names apart."""
    seen = "".join(each for each in _UNSEEN.sub("", name) if unicodedata.category(each) != "Cf")
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", seen).casefold())
    return " ".join(folded.translate(_TWINS).split())


def listed(items: Iterable[object], joiner: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joiner} {last}" if most else last


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def mid_sentence(name: str) -> str:
    """As in "Ana searched the library"."""
    return name[0].lower() + name[1:] if name.startswith(("The ", "A ", "An ")) else name


def filled(pattern: str, /, **words: str) -> str:
    """Fills in each {blank} once, so that braces in someone's name stay as they are."""
    return BLANK.sub(lambda blank: words.get(blank[1], blank[0]), pattern)


def percent(chance: Fraction | float) -> str:
    """Rounded, but never to certainty."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def shortened(text: str, limit: int = 70) -> str:
    text = " ".join(text[: limit * 2].split())
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"
