"""The part of a table's log that its players have agreed may be downloaded.

All that is public is in it. What is hidden is in it only if it was there when those whom it concerns agreed, and
whatever is left out leaves no gap: the commits are numbered afresh.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from crosscut.engine.events import ERASED, Event
from crosscut.engine.seats import SeatId
from crosscut.engine.text import listed
from crosscut.errors import Gone
from crosscut.tables import log
from crosscut.tables.agreed_binder import AgreedBinder
from crosscut.tables.events import Commit, Retracted, Reworded, is_play
from crosscut.tables.moves.archive_consent import yet_to_agree
from crosscut.tables.moves.binder_base import BinderEvent
from crosscut.tables.moves.roller import DiceRolled
from crosscut.tables.moves.secrets import SecretKept, SecretRevealed, SecretShared
from crosscut.tables.moves.speech import Spoke
from crosscut.tables.moves.talk import Whispered
from crosscut.tables.rewording import Log, all_reworded
from crosscut.tables.table import Table

# From a whole stored log to the one for the archive. It may be slow, so it holds no table and can be pickled.
Cut = Callable[[Sequence[bytes]], Sequence[bytes]]


def agreed(table: Table, asker: SeatId) -> Cut:
    if missing := yet_to_agree(table, asker):
        raise Gone(f"An archive holds every secret, so {listed(missing)} must agree to it first.")
    # To ask is to agree. Whoever left without agreeing has agreed to nothing.
    people = {seat.id: 0 if seat.gone else table.length for seat in table.seats.ever if not seat.bot}
    until = people | {seat: seq for seat, seq in table.agreed_at.items() if seat in table.state.archive_agreed}
    play_until = min(until[seat.id] for seat in table.seats.seated if not seat.bot)
    return partial(_cut, table.length, until, play_until)


class _Agreement:
    def __init__(self, commits: Log, until: Mapping[SeatId, int]) -> None:
        self._until = until
        # An edit puts new words in an old commit.
        self._edited = {
            seq: commit.seq
            for commit in commits
            for event in commit.events
            if isinstance(event, Reworded)
            for seq, _ in event.changed
        }

    def covers(self, seq: int, *seats: SeatId) -> bool:
        return all(self._edited.get(seq, seq) < self._until[seat] for seat in seats)


def _cut(length: int, until: Mapping[SeatId, int], play_until: int, bodies: Sequence[bytes]) -> Sequence[bytes]:
    stored = log.read(bodies)
    agreement, commits = _Agreement(stored, until), stored[:length]
    commits = _without_hidden_words(commits, agreement, list(until))
    kept = _renumbered(commits, list(_events_covered(commits, agreement, play_until)))
    return [bodies[commit.seq] if commit == stored[commit.seq] else log.encode(commit) for commit in kept]


def _without_hidden_words(
    commits: list[Commit[Event]], agreement: _Agreement, people: list[SeatId]
) -> list[Commit[Event]]:
    """The game cannot go on without its moves, but it can without the words in them that were never public."""

    def uncovered(seat: SeatId, seq: int, event: Event) -> bool:
        return is_play(event) and not agreement.covers(seq, seat)

    public: set[str] | None = None
    for seat in people:
        where = partial(uncovered, seat)
        if all_reworded(commits, seat, lambda text: ERASED, where):
            if public is None:
                public = {each.line.quote for each in Table.replay(commits).journal.entries if each.line.reaches(None)}
            changed = all_reworded(commits, seat, partial(_if_among, public), where)
            commits = [changed.get(commit.seq, commit) for commit in commits]
    return commits


def _if_among(public: set[str], text: str) -> str:
    return text if text in public else ERASED


def _events_covered(commits: Log, agreement: _Agreement, play_until: int) -> Iterator[tuple[Event, ...]]:
    """For each commit. Any play since the first agreement was hidden, or it would have ended that agreement."""
    revealed = {(e.seat, e.number) for commit in commits for e in commit.events if isinstance(e, SecretRevealed)}
    # For each seat, the number that each of its secrets has in the archive, if it is there.
    numbers: dict[SeatId, list[int | None]] = {}

    def covered(seq: int, event: Event) -> Event | None:
        match event:
            case Whispered():
                return event if agreement.covers(seq, event.seat, event.to) else None
            case DiceRolled(private=True) | Spoke(private=True):
                return event if agreement.covers(seq, event.seat) else None
            case SecretKept():
                own = numbers.setdefault(event.seat, [])
                stays = (event.seat, len(own) + 1) in revealed or agreement.covers(seq, event.seat)
                own.append(len(own) - own.count(None) + 1 if stays else None)
                return event if stays else None
            case SecretShared() if not agreement.covers(seq, event.seat, event.to):
                return None
            case SecretShared() | SecretRevealed():
                number = numbers[event.seat][event.number - 1]
                return replace(event, number=number) if number else None
        return None if seq > play_until and is_play(event) else event

    binder = AgreedBinder(agreement.covers)
    for commit in commits:
        kept: list[Event | None] = []
        for event in commit.events:
            kept += (
                binder.covered(commit.seq, event) if isinstance(event, BinderEvent) else [covered(commit.seq, event)]
            )
        yield tuple(filter(None, kept))


def _renumbered(commits: Log, covered: Sequence[tuple[Event, ...]]) -> Iterator[Commit[Event]]:
    seqs: dict[int, int] = {}

    def moved(event: Event) -> Event | None:
        if isinstance(event, Reworded):
            whole = [(seq, place) for seq, place in event.changed if len(covered[seq]) == len(commits[seq].events)]
            return Reworded(tuple((seqs[seq], place) for seq, place in whole)) if whole else None
        return replace(event, seq=seqs[event.seq]) if isinstance(event, Retracted) else event

    for commit, events in zip(commits, covered, strict=True):
        if events := tuple(filter(None, map(moved, events))):
            seqs[commit.seq] = len(seqs)
            yield replace(commit, seq=seqs[commit.seq], events=events)
