"""Options that many offers share."""

from collections.abc import Iterable

from crosscut.engine.fields import Option
from crosscut.engine.text import counted
from crosscut.games.team_play.state import Character, Foe


def member_options(members: Iterable[Character]) -> tuple[Option, ...]:
    return tuple(Option(who.id, who.name) for who in members)


def foe_options(foes: Iterable[Foe]) -> tuple[Option, ...]:
    return tuple(Option(foe.number, foe.name, f"{counted(foe.left, 'wound')} left") for foe in foes)
