"""Options and values that many offers share."""

from collections.abc import Iterable, Iterator

from crosscut.engine.editing import row
from crosscut.engine.fields import Option
from crosscut.engine.offers import Today
from crosscut.engine.text import counted
from crosscut.games.team_play.state import Character, Foe


def member_options(members: Iterable[Character]) -> tuple[Option, ...]:
    return tuple(Option(who.id, who.name) for who in members)


def bonds_today(members: Iterable[Character]) -> Iterator[Today]:
    for who in members:
        others = [(str(n), bond) for n, bond in enumerate(who.bonds) if str(n) != who.id]
        yield from row(("who", who.id), "toward", "bond", *others)


def foe_options(foes: Iterable[Foe]) -> tuple[Option, ...]:
    return tuple(Option(foe.number, foe.name, f"{counted(foe.left, 'wound')} left") for foe in foes)
