"""What most games' packs need: a type for names, and the commonest `pack_faults`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta

from crosscut import limits
from crosscut.engine.text import BLANK, listed, shortened

Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]


def repeated(path: str, names: Iterable[str], what: str = "id") -> Iterator[str]:
    for name, count in Counter(names).items():
        if count > 1:
            yield f"{path}: the {what} “{name}” is used {count} times."


def unknown(path: str, used: Iterable[str], known: Iterable[str], what: str) -> Iterator[str]:
    """An empty name refers to nothing, and is no mistake."""
    for name in sorted(set(used) - {*known, ""}):
        yield f"{path}: there is no {what} “{shortened(name, 40)}”."


def odd_blanks(path: str, texts: Iterable[str], *allowed: str) -> Iterator[str]:
    for blank in sorted({blank for text in texts for blank in BLANK.findall(text)} - set(allowed)):
        yield f"{path}: {{{blank}}} is not a blank. Use {listed((f'{{{each}}}' for each in allowed), 'or')}."
