"""The one rewrite of the log: replacing someone's words wherever they are stored."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count, repeat
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import WORDS, Event
from crosscut.engine.fields import Text
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.errors import Refused
from crosscut.tables import menu
from crosscut.tables.draft import Rewording
from crosscut.tables.events import Commit, Reworded
from crosscut.tables.moves.binder_base import BinderEvent
from crosscut.tables.moves.chronicle_edits import PassageAdded
from crosscut.tables.moves.lists import ListRolled
from crosscut.tables.moves.real_dice import RollAwaited, RollReleased, held_offer
from crosscut.tables.moves.votes import VoteCalled, VoteClosed
from crosscut.tables.table import Table

Change = Callable[[str], str]
Log = Sequence[Commit[Event]]
Changed = dict[int, Commit[Event]]


def _holds_words(hint: Any) -> bool:
    return (get_origin(hint) is Annotated and WORDS in hint.__metadata__) or any(map(_holds_words, get_args(hint)))


@cache
def _fields(kind: type[Struct]) -> dict[str, bool]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: _holds_words(hints[name]) for name in kind.__struct_fields__}


def reworded(value: Any, change: Change, words: bool = False) -> Any:
    """With the change made to everything in it that is marked `Words`."""
    match value:
        case str() if words and value:
            return change(value)
        case Struct():
            fields = _fields(type(value)).items()
            return replace(value, **{name: reworded(getattr(value, name), change, w) for name, w in fields})
        case tuple() | list():
            return type(value)(reworded(item, change, words) for item in value)
        case dict():
            return {key: reworded(item, change, words) for key, item in value.items()}
    return value


def _author(event: Event, commit: Commit[Event]) -> SeatId | None:
    if isinstance(event, RollAwaited):
        return event.owner
    if isinstance(event, ListRolled):
        return event.keeper
    return event.by if isinstance(event, VoteCalled) else commit.author


def _choices(commits: Log, author: SeatId | None) -> dict[tuple[int, str], set[str]]:
    """By commit and offer, the arguments of this author's held moves that are not free text. Only the offer knows."""
    held = {
        commit.seq: own
        for commit in commits
        if (
            own := [
                e for e in commit.events if isinstance(e, RollAwaited | VoteCalled) and _author(e, commit) == author
            ]
        )
    }
    found: dict[tuple[int, str], set[str]] = {}
    latest: dict[str, set[str]] = {}
    for table in Table.replaying(commits[: max(held) + 1]) if held else ():
        for event in held.get(table.length, ()):
            seat = event.seat if isinstance(event, RollAwaited) else event.by
            if offer := held_offer(table.game, table.match, seat, event.offer) or menu.find(table, seat, event.offer):
                latest[event.offer] = {field.name for field in offer.fields if not isinstance(field, Text)}
            found[table.length, event.offer] = latest.get(event.offer, set())
    return found


def all_reworded(
    commits: Log, author: SeatId | None, change: Change, where: Callable[[int, Event], bool] = lambda seq, event: True
) -> Changed:
    """The commits that differ once the change is made to this author's words, in the events that `where` picks."""
    changed: Changed = {}
    choices = None
    for commit in commits:
        events = list(commit.events)
        for at, event in enumerate(events):
            if _author(event, commit) != author or not where(commit.seq, event):
                continue
            if (
                isinstance(event, RollAwaited | VoteCalled)
                and (typed := reworded(event.args, change, True)) != event.args
            ):
                choices = _choices(commits, author) if choices is None else choices
                kept = {name: event.args[name] for name in event.args.keys() & choices[commit.seq, event.offer]}
                event = replace(event, args=typed | kept)
            events[at] = reworded(event, change)
        if tuple(events) != commit.events:
            changed[commit.seq] = replace(commit, events=tuple(events))
    return changed


def _with(commits: Log, changed: Mapping[int, Commit[Event]]) -> Log:
    return [changed.get(commit.seq, commit) for commit in commits]


def _lines(table: Table, seq: int) -> list[Line]:
    return [table.journal.entries[at].line for at in table.journal.from_commit(seq)]


def _swapped(commits: Log, rewording: Rewording, texts: Iterator[str]) -> Changed:
    """With each place that holds the old words given the next of `texts`."""

    def change(text: str) -> str:
        return next(texts) if text == rewording.old else text

    changed: Changed = {}
    for commit in commits:
        events = tuple(reworded(e, change) if _author(e, commit) == rewording.author else e for e in commit.events)
        if events != commit.events:
            changed[commit.seq] = replace(commit, events=events)
    return changed


def _at_source(commits: Log, rewording: Rewording, old: str) -> Changed:
    """Changes the one place that the line quotes, which may be in an earlier commit: a secret now revealed, say.

    The same words may be stored in several. Numbering them, and reading the line again, shows which.
    """
    # Nobody can type a control character, so these marks are nobody's words.
    numbers = count()
    marked = _swapped(commits, rewording, (f"\0{number}" for number in numbers))
    if next(numbers) == 1:
        return _swapped(commits, rewording, repeat(rewording.new))
    quote = _lines(Table.replay(_with(commits, marked)), rewording.seq)[rewording.place].quote
    return _swapped(commits, rewording, (rewording.new if quote == f"\0{at}" else old for at in count()))


def _held_copies(commits: Log, source: int) -> set[int]:
    """The commits that held this one's move for a vote or for dice, and those that held a roll that came to nothing."""
    rolls: list[int] = []
    votes: list[int] = []
    released: set[int] = set()
    led_to: dict[int, set[int]] = {}
    for commit in commits[: source + 1]:
        for event in commit.events:
            if isinstance(event, RollAwaited | VoteCalled):
                (rolls if isinstance(event, RollAwaited) else votes).append(commit.seq)
            elif isinstance(event, RollReleased | VoteClosed):
                held = (rolls if isinstance(event, RollReleased) else votes)[event.number - 1]
                led_to.setdefault(commit.seq, set()).update({held}, led_to.get(held, ()))
                released |= {held} if isinstance(event, RollReleased) else set()
    return {source, *led_to.get(source, ()), *released}


def _one_line(commits: Log, rewording: Rewording, old: str) -> Changed:
    commits = commits[: rewording.seq + 1]
    if not (changed := _at_source(commits, rewording, old)):
        raise Refused("That line holds no words of yours.")
    copies = _held_copies(commits, max(changed))
    return changed | all_reworded(
        _with(commits, changed),
        rewording.author,
        lambda text: rewording.new if text == old else text,
        lambda seq, event: seq in copies and isinstance(event, RollAwaited | VoteCalled),
    )


def _thrown_away(commits: Log, rewording: Rewording) -> Changed:
    def erased(event: Event) -> Event:
        about_it = isinstance(event, BinderEvent | PassageAdded) and event.id == rewording.kept
        return reworded(event, lambda text: rewording.new) if about_it else event

    rewritten = ((commit, tuple(map(erased, commit.events))) for commit in commits)
    return {commit.seq: replace(commit, events=events) for commit, events in rewritten if events != commit.events}


def reword(table: Table, commits: Log, rewording: Rewording) -> tuple[Table, list[Commit[Event]], Reworded]:
    """The table as it would have been, the commits to overwrite, and the event that says so."""
    if rewording.kept:
        changed = _thrown_away(commits, rewording)
    elif rewording.old is None:
        changed = all_reworded(commits, rewording.author, lambda text: rewording.new)
    else:
        changed = {} if rewording.old == rewording.new else _one_line(commits, rewording, rewording.old)
    fresh = Table.replay(_with(commits, changed))
    places = [
        (seq, place)
        for seq in range(0 if rewording.old is None else min(changed, default=table.length), table.length)
        for place, (old, new) in enumerate(zip(_lines(table, seq), _lines(fresh, seq), strict=True))
        if (old.text, old.quote) != (new.text, new.quote)
    ]
    return fresh, list(changed.values()), Reworded(tuple(places))
