"""Which channels a commit has news for. It marks no other, or a hidden move could show in when they are sent to."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from crosscut.binder.state import TABLE
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.store.base import Write
from crosscut.store.outbox import Channel, Stir
from crosscut.tables import waits
from crosscut.tables.channels import EVERYONE, ChannelDraft, setup_of
from crosscut.tables.chronicle import is_story
from crosscut.tables.moves.cards import BackShared, CardShown
from crosscut.tables.table import Outcome, Table

OVER = "over"


def news_of(kind: str, seat: SeatId) -> str:
    """A key in a row's news. Its value is the length of the log when that last happened."""
    return f"{kind} {seat}"


def is_whisper(line: Line, to: SeatId) -> bool:
    return line.style == "private" and line.seat not in (None, to) and to in (line.only or ())


def asked_at(table: Table) -> dict[SeatId, str]:
    """Each person whose move it is, and for what. A pause neither ends a wait nor begins one."""
    if table.state.pause:
        table = copy(table)
        table.state = replace(table.state, pause=None)
    return {wait.seat: wait.to for wait in waits.summary(table).waits}


def with_outbox(write: Write, channels: ChannelDraft, table: Table, outcome: Outcome | None) -> Write:
    if write.revokes:
        channels.follow_keys(write.revokes, write.grants)
    stir = _stir(channels.held, table, outcome) if outcome else None
    if channels.stirred:
        stir = Stir([each.id for each in channels.held], stir.news if stir else {})
    return replace(write, connects=channels.added, disconnects=channels.removed, stir=stir)


def _stir(channels: Sequence[Channel], table: Table, outcome: Outcome) -> Stir | None:
    """Given the table as it is before the commit."""
    commit, news, public = outcome.commit, set[tuple[str, SeatId]](), False
    if outcome.match is not table.match or outcome.state is not table.state:
        before, after = asked_at(table), asked_at(table.ahead(outcome))
        news = {("turn", seat) for seat, to in after.items() if before.get(seat) != to}
        public = bool(news)
        # Whoever moves and is asked the same again knows it, but their own reminder starts afresh.
        news |= {("moved", seat) for seat in after if seat == commit.owner}
    shown_to = {event.to for event in commit.events if isinstance(event, CardShown | BackShared)}
    for seat in {each.holder for each in channels} - {EVERYONE}:
        if any(is_whisper(line, seat) for line in outcome.lines):
            news.add(("whisper", seat))
        if seat != commit.author and shown_to & {seat, TABLE}:
            news.add(("card", seat))
    ends = outcome.match.over and not table.match.over
    for_all = ends or (table.state.pause and not outcome.state.pause)
    story = any(line.reaches(None) and is_story(line) for line in outcome.lines)
    seats = {seat for _, seat in news}
    stirred = [
        each.id
        for each in channels
        if for_all or (each.holder in seats if each.holder else public or (story and setup_of(each).story))
    ]
    keys = [news_of(*each) for each in news] + [OVER] * ends
    return Stir(stirred, dict.fromkeys(keys, commit.seq + 1)) if stirred else None
