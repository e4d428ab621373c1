"""Names that people give to characters and things, and later pick them by."""

from collections.abc import Iterable, Iterator

from crosscut.engine.text import alike_key
from crosscut.errors import Refused


def check_visible(name: str) -> None:
    if not alike_key(name):
        raise Refused("That name has nothing in it that can be seen. Give another.")


def check_unlike(name: str, others: Iterable[str], what: str, *, was: str = "") -> None:
    """Refuses a new name that could be taken for one of the others. `what` is such as "a character"."""
    if name == was:
        return
    check_visible(name)
    key = alike_key(name)
    for other in others:
        if alike_key(other) == key:
            alike = "" if other == name else f", and “{name}” looks too like it"
            raise Refused(f"There is already {what} called “{other}”{alike}. Give another name.")


def told_apart(names: Iterable[str]) -> Iterator[str]:
    """Each name, with a number after it if it looks like an earlier one."""
    taken = set[str]()
    for name in names:
        free, number = name, 1
        while (key := alike_key(free)) in taken:
            number += 1
            free = f"{name} {number}"
        taken.add(key)
        yield free
