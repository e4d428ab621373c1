"""The one rewrite of the log: replacing someone's words wherever they are stored."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import WORDS, Event
from crosscut.engine.lines import Line
from crosscut.errors import Refused
from crosscut.tables.draft import Rewording
from crosscut.tables.events import Commit, Reworded
from crosscut.tables.moves.real_dice import RollAwaited
from crosscut.tables.moves.votes import VoteCalled
from crosscut.tables.table import Table

Change = Callable[[str], str]


def _holds_words(hint: Any) -> bool:
    return (get_origin(hint) is Annotated and WORDS in hint.__metadata__) or any(map(_holds_words, get_args(hint)))


@cache
def _fields(kind: type[Struct]) -> dict[str, bool]:
    hints = get_type_hints(kind, include_extras=True)
    return {name: _holds_words(hints[name]) for name in kind.__struct_fields__}


def _reworded(value: Any, change: Change, words: bool = False) -> Any:
    match value:
        case str() if words and value:
            return change(value)
        case Struct():
            fields = _fields(type(value)).items()
            return replace(value, **{name: _reworded(getattr(value, name), change, w) for name, w in fields})
        case tuple() | list():
            return type(value)(_reworded(item, change, words) for item in value)
        case dict():
            return {key: _reworded(item, change, words) for key, item in value.items()}
    return value


def _rewritten(commits: Sequence[Commit[Event]], rewording: Rewording) -> dict[int, Commit[Event]]:
    def change(text: str) -> str:
        return rewording.new if rewording.old in (None, text) else text

    changed: dict[int, Commit[Event]] = {}
    # Backwards, as a line may quote words written earlier: a secret that is now revealed, say.
    for commit in reversed(commits if rewording.old is None else commits[: rewording.seq + 1]):
        found = bool(changed) and rewording.old is not None
        events = tuple(
            _reworded(event, change) if _is_theirs(event, commit, rewording.author, found) else event
            for event in commit.events
        )
        if events != commit.events:
            changed[commit.seq] = replace(commit, events=events)
    return changed


def _is_theirs(event: Event, commit: Commit[Event], author: str | None, found: bool) -> bool:
    """Once the words are found, only their copies in held moves are left to change."""
    if isinstance(event, RollAwaited):
        return event.owner == author
    if isinstance(event, VoteCalled):
        return event.by == author
    return commit.author == author and not found


def _lines(table: Table, seq: int) -> list[Line]:
    return [table.journal.entries[at].line for at in table.journal.from_commit(seq)]


def reword(
    table: Table, commits: Sequence[Commit[Event]], rewording: Rewording
) -> tuple[Table, list[Commit[Event]], Reworded]:
    """The table as it would have been, the commits to overwrite, and the event that says so."""
    changed = _rewritten(commits, rewording)
    if not changed and rewording.old not in (None, rewording.new):
        raise Refused("That line holds no words of yours.")
    fresh = Table.replay([changed.get(commit.seq, commit) for commit in commits])
    places = [
        (seq, place)
        for seq in range(min(changed, default=table.length), table.length)
        for place, (old, new) in enumerate(zip(_lines(table, seq), _lines(fresh, seq), strict=True))
        if (old.text, old.quote) != (new.text, new.quote)
    ]
    return fresh, list(changed.values()), Reworded(tuple(places))
