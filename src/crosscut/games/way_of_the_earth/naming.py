"""Ids, and names for foes of one kind."""

from collections.abc import Collection, Iterator
from hashlib import blake2s
from itertools import count


def id_from(name: str) -> str:
    return "n" + blake2s(name.encode(), digest_size=6).hexdigest()


def free_names(name: str, taken: Collection[str], *, alone: bool) -> Iterator[str]:
    """One alone is “Guard”, and the next “Guard 2”. A group starts at “Guard 1”."""
    first = f"{name} 1"
    if name not in taken and first not in taken:
        yield name if alone else first
    yield from (each for each in (f"{name} {number}" for number in count(2)) if each not in taken)
