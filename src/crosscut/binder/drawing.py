"""Rolling on a list, and on whatever its entry calls for."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from crosscut import limits
from crosscut.binder import list_dice
from crosscut.binder.contents import ListText
from crosscut.dice import notation
from crosscut.dice.rolling import rolled
from crosscut.dice.sources import Dice
from crosscut.dice.terms import pools
from crosscut.errors import Invalid, Refused, TooLarge

# Of dice and of other lists, for one result.
_MOST_ROLLS = 200
_POOL = r"(?:[0-9]{1,4}[dD]|d)(?:[0-9]{1,7}|%)(?:k[hl][0-9]{0,3})?"
_AMOUNT = r"[0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,7}"
_CALL = re.compile(
    r"`[^`]{1,500}`|https?://\S+|\[\[(?P<inside>[^\[\]]{1,500})\]\]"
    rf"|(?<!\w)(?P<dice>{_POOL}(?:(?:[-+−]| [+−] | ?[x×*] ?)(?:{_POOL}|{_AMOUNT})){{0,9}})(?:(?!\w)|(?=[cseg]p\b|pp\b))"
)


class Drawn(NamedTuple):
    at: int
    text: str
    # What the list's own die showed. Where its dice differ, as in d8+d12, `sides` is the largest's.
    faces: tuple[int, ...] = ()
    sides: int = 0


def roll_on(
    listed: ListText, dice: Dice, find: Callable[[str], ListText | None], among: Sequence[int] | None = None
) -> Drawn:
    """`among` is the entries left in a deck, which are equally likely."""
    if among is None:
        drawn = _pick(listed, dice)
    elif among:
        at = among[dice.roll(1, len(among))[0] - 1]
        drawn = Drawn(at, listed.entries[at].text)
    else:
        raise Refused(f"Nothing is left in “{listed.title}”. Shuffle it to draw again.")
    return drawn._replace(text=_Filling(dice, find).filled(drawn.text, (listed.title,)))


def _pick(listed: ListText, dice: Dice) -> Drawn:
    if not listed.die:
        reach = list(accumulate(entry.weight for entry in listed.entries))
        at = bisect_left(reach, dice.roll(1, reach[-1])[0])
        return Drawn(at, listed.entries[at].text)
    die = list_dice.named(listed.die)
    faces = tuple(dice.roll(1, sides)[0] for sides in die.sides)
    total = die.total(faces)
    at = next(at for at, entry in enumerate(listed.entries) if entry.span and entry.span[0] <= total <= entry.span[1])
    return Drawn(at, listed.entries[at].text, faces, max(die.sides))


class _Filling:
    def __init__(self, dice: Dice, find: Callable[[str], ListText | None]) -> None:
        self.dice = dice
        self.find = cache(find)
        self.rolls = 0
        self.length = 0

    def filled(self, text: str, path: tuple[str, ...]) -> str:
        """`path` is the titles of the lists that led here."""
        parts, done = [], 0
        for call in _CALL.finditer(text):
            parts += [self._kept(text[done : call.start()], path), self._answer(call, path)]
            done = call.end()
        return "".join([*parts, self._kept(text[done:], path)])

    def _kept(self, text: str, path: tuple[str, ...]) -> str:
        self.length += len(text)
        if self.length > limits.TEXT:
            raise _circle(path) or TooLarge(f"This roll on “{path[0]}” comes to more than {limits.TEXT:,} characters.")
        return text

    def _count(self, path: tuple[str, ...]) -> None:
        self.rolls += 1
        if self.rolls > _MOST_ROLLS:
            raise _circle(path) or TooLarge(f"This roll on “{path[0]}” calls for more than {_MOST_ROLLS} others.")

    def _answer(self, call: re.Match[str], path: tuple[str, ...]) -> str:
        inside = (call["inside"] or "").strip()
        if inside and (other := self.find(inside) or self.find(inside.partition("|")[0].strip())):
            path = (*path, other.title)
            if len(path) > limits.LIST_DEPTH + 1:
                deep = f"Lists may roll on each other {limits.LIST_DEPTH} deep, and “{path[0]}” goes deeper."
                raise _circle(path) or TooLarge(deep)
            self._count(path)
            return self.filled(_pick(other, self.dice).text, path)
        written = inside or (call["dice"] or "").replace(",", "").replace("x", "*")
        if not _is_dice(written):
            return self._kept(call[0], path)
        self._count(path)
        if written.lower() in ("d66", "1d66"):
            return self._kept(str(list_dice.named(written).total(self.dice.roll(2, 6))), path)
        return self._kept(str(rolled(written, self.dice).total), path)


def _is_dice(written: str) -> bool:
    """A title such as "d6 rumours" is not."""
    if not re.search(r"d ?[0-9%f]", written, re.IGNORECASE):
        return False
    try:
        term, label = notation.read(written)
    except Invalid:
        return False
    return not label and any(pools(term))


def _circle(path: tuple[str, ...]) -> Invalid | None:
    for at, title in enumerate(path):
        if title in path[:at]:
            circle = " → ".join(f"“{each}”" for each in path[path.index(title) : at + 1])
            return Invalid(f"These lists roll on each other in a circle: {circle}. Change an entry so that it ends.")
    return None
