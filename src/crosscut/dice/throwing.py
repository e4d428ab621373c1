"""Throwing the dice of a term."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Protocol, TypeAlias

from crosscut.dice import wording
from crosscut.dice.bounds import MOST_EXPLOSIONS
from crosscut.dice.terms import OF_ONE, OF_TWO, Group, Pool, Sized, Term, passes, pools, steps, within

# After this many, a die is rolled among the faces that would stay, which comes to the same.
MOST_REROLLS = 20
# A handful that can fall in so few ways is worked out once for each, since a playtest throws it thousands of times.
_FEW_WAYS = 1296


@dataclass(frozen=True)
class Die:
    # A Fudge die has 3 sides, and shows -1, 0 or 1.
    sides: int
    face: int
    kept: bool = True
    fudge: bool = False


class Source(Protocol):
    def faces(self, pool: Pool, count: int) -> list[int]: ...

    def staying(self, pool: Pool, count: int) -> list[int]:
        """The next faces for dice that have been rerolled many times."""


class Numbered:
    """Faces from anything that rolls numbers from 1 up."""

    def __init__(self, roll: Callable[[int, int], Sequence[int]]) -> None:
        self.roll = roll

    def faces(self, pool: Pool, count: int) -> list[int]:
        rolled = self.roll(count, pool.sides)
        return [pool.faces[face - 1] for face in rolled] if pool.custom or pool.fudge else list(rolled)

    def staying(self, pool: Pool, count: int) -> list[int]:
        left = [face for face in pool.faces if not (pool.reroll and passes(face, pool.reroll.test))]
        return [left[at - 1] for at in self.roll(count, len(left))]


class _Thrown:
    __slots__ = ("face", "kept", "pool")

    def __init__(self, pool: Pool, face: int) -> None:
        self.pool, self.face, self.kept = pool, face, True


# What stands at one place in line: its value, and the dice that made it.
_Entry: TypeAlias = tuple[int, list[_Thrown]]
_Shown: TypeAlias = Callable[[], str]


def _drop(dice: list[_Thrown]) -> None:
    for die in dice:
        die.kept = False


def _keep(line: list[_Entry], rule: Pool | Group) -> list[int]:
    """The kept places, highest first. The dice of the others are dropped."""
    order = sorted(range(len(line)), key=lambda at: -line[at][0])
    if not rule.keeps:
        return order
    kept = rule.kept(len(line))
    for at in order[: kept.start] + order[kept.stop :]:
        _drop(line[at][1])
    return order[kept.start : kept.stop]


def _counted(shown: str, rule: Pool | Group, total: int) -> str:
    return f"{shown}: {total} success{'es' * (total != 1)}" if rule.success else shown


def _faces_shown(dice: list[_Thrown], line: list[_Entry]) -> str:
    """In the order rolled, but with each compounded die in one piece."""
    parts = {each[0]: each for _, each in line}
    later = {die for _, each in line for die in each[1:]}
    shown = (("+".join(str(part.face) for part in parts.get(die, [die])), die) for die in dice if die not in later)
    return ", ".join(text if die.kept else f"({text})" for text, die in shown) or "no dice"


class Throw:
    """A term, thrown."""

    def __init__(self, term: Term, source: Source) -> None:
        self._term, self._source = term, source
        self._dice: list[_Thrown] = []
        self._shown: list[_Shown] = []
        self._faces: list[int] = []
        self.total = self._total(term)

    @cached_property
    def faces(self) -> tuple[int, ...]:
        """What the kept dice show, highest first. In a group of totals, each total is one."""
        return tuple(sorted(self._faces, reverse=True))

    @cached_property
    def dice(self) -> tuple[Die, ...]:
        return tuple(Die(die.pool.sides, die.face, die.kept, die.pool.fudge) for die in self._dice)

    @cached_property
    def shown(self) -> tuple[tuple[int, int, bool], ...]:
        """Each die's sides and face, and whether it was kept."""
        return tuple([(die.pool.sides, die.face, die.kept) for die in self._dice])

    @property
    def working(self) -> str:
        shown = iter(self._shown)
        return wording.spelt(self._term, lambda handful: next(shown)())

    def _total(self, term: Term) -> int:
        if isinstance(term, int):
            return term
        if isinstance(term, Pool):
            return self._pool(term)
        if isinstance(term, Sized):
            return self._sized(term)
        if isinstance(term, Group):
            return self._group(term)
        first, rest, last = steps(term)
        total = self._total(first)
        for sign, each in rest:
            total = OF_TWO[sign](total, self._total(each))
        if last:
            total = OF_ONE[last](total)
        return total

    def _apart(self, term: Term) -> "Throw":
        """A part whose total is all that counts."""
        part = Throw(term, self._source)
        self._dice += part._dice
        return part

    def _throw(self, pool: Pool, count: int) -> list[_Thrown]:
        """So many dice, after any rerolls."""
        dice = [_Thrown(pool, face) for face in self._source.faces(pool, count)] if count else []
        self._dice += dice
        rounds = 0
        while pool.reroll and (again := [at for at, die in enumerate(dice) if passes(die.face, pool.reroll.test)]):
            faces = self._source.faces if rounds < MOST_REROLLS else self._source.staying
            for at, face in zip(again, faces(pool, len(again)), strict=True):
                dice[at].kept, dice[at] = False, _Thrown(pool, face)
                self._dice.append(dice[at])
            if pool.reroll.once:
                break
            rounds += 1
        return dice

    def _line(self, pool: Pool) -> list[_Entry]:
        """Explosions come after the dice that set them off, as on a table."""
        line = latest = [[die] for die in self._throw(pool, pool.size)]
        if not pool.open_ended:
            return [(dice[0].face, dice) for dice in line]
        top = pool.top
        for _ in range(MOST_EXPLOSIONS):
            if not (latest := [dice for dice in latest if dice[-1].face == top]):
                break
            if pool.explodes:
                latest = [[] for _ in latest]
                line = line + latest
            for dice, die in zip(latest, self._throw(pool, len(latest)), strict=True):
                dice.append(die)
        return [(sum(die.face for die in dice), dice) for dice in line]

    def _pool(self, pool: Pool) -> int:
        first, line = len(self._dice), self._line(pool)
        faces = [line[at][0] for at in _keep(line, pool)]
        total = sum(map(pool.worth, faces) if pool.success else faces)
        if pool.edge:
            second, other_line = len(self._dice), self._line(pool)
            others = [other_line[at][0] for at in _keep(other_line, pool)]
            other, line = sum(map(pool.worth, others)), line + other_line
            if other > total if pool.edge == "adv" else other < total:
                _drop(self._dice[first:second])
                total, faces = other, others
            else:
                _drop(self._dice[second:])
        dice = self._dice[first:]
        self._faces += faces
        self._shown.append(lambda: f"[{_counted(_faces_shown(dice, line), pool, total)}]")
        return total

    def _size(self, term: Sized) -> tuple[Pool, list["Throw"]]:
        parts = [self._apart(each) for each in (term.number, term.sides) if each is not None]
        return term.of(parts[0].total, parts[1].total if parts[1:] else None), parts

    def _sized(self, term: Sized) -> int:
        pool, parts = self._size(term)
        total = self._pool(pool if pool.sides > 0 else Pool(0, 1))
        if len(list(pools(term))) > 1:
            faces = self._shown.pop()
            size = [f"({part.working})" if part._dice else str(part.total) for part in parts]
            self._shown.append(lambda: f"{size[0]}d{size[1] if size[1:] else wording.die_name(pool)} {faces()}")
        return total

    def _group(self, term: Group) -> int:
        first, line, parts = len(self._dice), list[_Entry](), list[Throw]()
        for member in term.members:
            if not term.mixed:
                parts.append(self._apart(member))
                line.append((parts[-1].total, parts[-1]._dice))
            elif isinstance(member, Pool | Sized):
                line += self._line(member if isinstance(member, Pool) else self._size(member)[0])
        # Before any are dropped, so that a dropped member is in one pair of brackets.
        workings, dice = [part.working for part in parts], self._dice[first:]
        kept = _keep(line, term)
        total = sum(term.worth(line[at][0]) for at in kept)
        self._faces += [line[at][0] for at in kept]
        if term.mixed:
            self._shown.append(lambda: f"[{_counted(_faces_shown(dice, line), term, total)}]")
        else:
            shown = ", ".join(text if at in kept else f"({text})" for at, text in enumerate(workings))
            self._shown.append(lambda: f"{{{_counted(shown, term, total)}}}")
        return total


@lru_cache(maxsize=512)
def _only_throw(term: Term) -> tuple[int, int] | None:
    """The count and sides, where one small handful is all that is ever thrown."""
    found = [each for each in within(term) if isinstance(each, Pool | Sized)]
    if len(found) != 1 or not isinstance(pool := found[0], Pool) or pool.reroll or pool.open_ended or pool.edge:
        return None
    return (pool.size, pool.sides) if 0 < pool.size <= 10 and pool.sides**pool.size <= _FEW_WAYS else None


@lru_cache(maxsize=2048)
def _fallen(term: Term, faces: tuple[int, ...]) -> Throw:
    return Throw(term, Numbered(lambda count, sides: faces))


def thrown(term: Term, roll: Callable[[int, int], Sequence[int]]) -> Throw:
    """`roll(count, sides)` gives that many numbers from 1 to `sides`."""
    if only := _only_throw(term):
        return _fallen(term, tuple(roll(*only)))
    return Throw(term, Numbered(roll))
