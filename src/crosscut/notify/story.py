"""The public story, a message at a time."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from crosscut.binder import links
from crosscut.engine.events import ERASED
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.notify.services import Webhook
from crosscut.tables.chronicle import is_story
from crosscut.tables.journal import Journal, Shown
from crosscut.tables.moves.safety import is_x_card

# A channel that is further behind than this leaves out the oldest.
BACKLOG = 500

_KEY_IN_A_LINK = re.compile(r"(/(?:join|seat)/)[\w-]{16,}")


def without_keys(text: str) -> str:
    """Someone may have pasted an invite or their own link."""
    return _KEY_IN_A_LINK.sub(r"\1…", text)


def standing_after(journal: Journal, viewer: SeatId | None, n: int) -> Iterator[Shown]:
    """Newest first, without what has been undone or erased."""
    for shown in islice(takewhile(lambda shown: shown.n > n, journal.backwards(viewer)), BACKLOG):
        line = shown.entry.line
        if not (shown.entry.undone or line.quote == ERASED or (line.card and line.text.endswith(ERASED))):
            yield shown


def untold(journal: Journal, n: int) -> list[Shown]:
    """Oldest first. What an X-card overtakes is never posted."""
    since_x_card = takewhile(lambda shown: not is_x_card(shown.entry.line), standing_after(journal, None, n))
    return [shown for shown in since_x_card if is_story(shown.entry.line)][::-1]


def _told(line: Line) -> str:
    text = f"{line.text}\n{links.plain(line.story)}".strip() if line.style == "scene" else line.story or line.text
    return without_keys(f"{text} “{line.quote}”" if line.quote else text)


def next_piece(story: list[Shown], service: Webhook, lines: int, part: int) -> tuple[str, int, int]:
    """As much as fits in a message, and the `lines` and `part` that it reaches. Only a long line is cut."""
    piece = ""
    for shown in story:
        start = part if shown.n == lines + 1 else 0
        rest = _told(shown.entry.line)[start:]
        longer = f"{piece}\n{rest}" if piece else rest
        if (fits := service.fitting(longer)) < len(longer):
            if piece:
                break
            cut = rest.rfind(" ", fits // 2, fits) + 1 or fits
            return rest[:cut], shown.n - 1, start + cut
        piece, lines, part = longer, shown.n, 0
    return piece, lines, part
