"""Reading the slash commands that people bring from other chats. A line that begins like one is never just said."""

import re
from collections.abc import Iterable

from crosscut.engine.seats import Seat, Seats
from crosscut.engine.text import alike_key, listed, shortened
from crosscut.errors import Refused

WHISPER = ("w", "whisper", "msg", "tell", "pm", "dm")
ROLL = ("r", "roll")
PRIVATE_ROLL = ("sr", "selfroll")
ACTION = ("me", "em", "emote")
OUT_OF_CHARACTER = ("ooc",)

# A name has at most this many words.
_WORDS = 40
_WHISPERING = re.compile(rf"^[^\w\n!-~]*[/／\\](?:{'|'.join(WHISPER)})\b", re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'["“”\[]([^"“”\]\n]+)["“”\]][:,]?\s*(.*)', re.DOTALL)


def command(text: str) -> tuple[str | None, str]:
    """The command, if there is one, and the rest. Two slashes stand for one that is meant to be said."""
    slash = next((at for at, each in enumerate(text) if alike_key(each)), 0)
    if alike_key(text[slash]) != "/":
        return None, text
    rest = text[slash + 1 :]
    if rest.startswith("/"):
        return None, rest
    name = re.split(r"[\W\d]", rest, maxsplit=1)[0]
    return name.casefold(), rest[len(name) :].strip()


def unknown(name: str) -> Refused:
    return Refused(
        f"Nothing was sent: there is no “/{shortened(name, 20)}” here. Use /w Name to whisper, /r to roll"
        " or /me to act. To say a line that starts with a slash, start it with two."
    )


def hold_back_whispers(texts: Iterable[str]) -> None:
    """Anywhere but at the start of what is said, a whisper would go to people that it was not meant for."""
    if any(map(_WHISPERING.search, texts)):
        raise Refused(
            "Nothing was sent: that holds a whisper. Send it by itself, in the Journal, as /w Name and your words."
        )


def _readings(text: str) -> list[tuple[str, str]]:
    """Each way to take a name from the front, with the words that are left."""
    if quoted := _QUOTED.fullmatch(text):
        return [(quoted[1], quoted[2])]
    ends = [word.end() for word, _ in zip(re.finditer(r"\S+", text[:400]), range(_WORDS), strict=False)]
    return [(text[:end], text[end:].strip()) for end in ends]


def _called(seats: Seats, name: str) -> list[Seat]:
    keys = {alike_key(each) for each in (name, name.removeprefix("@").rstrip(":,"))} - {""}
    named = [seat for seat in seats.ever if alike_key(seat.name) in keys or ("gm" in keys and seat.id == seats.gm)]
    return [seat for seat in named if not seat.gone] or named[:1]


def addressed(text: str, seats: Seats, speaker: str) -> tuple[Seat, str]:
    """Whom a whisper is for, and its words. Nothing is guessed."""
    found = [(seat, words) for name, words in _readings(text) for seat in _called(seats, name)]
    if len(found) > 1:
        names = listed((seat.name for seat, _ in found), "or")
        raise Refused(
            f'Nothing was sent: that could be for {names}. Use Whisper, or quote the name: /w "{found[-1][0].name}".'
        )
    people = [seat for seat in seats.seated if not seat.bot and seat.id != speaker]
    if not found or found[0][0] not in people:
        names = listed((seat.name for seat in people), "or")
        raise Refused(f"Nothing was sent: after /w, name {names}." if people else "There is nobody here to whisper to.")
    if not found[0][1]:
        raise Refused(f"Nothing was sent: put your words after {found[0][0].name}’s name.")
    return found[0]
