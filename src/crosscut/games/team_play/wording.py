"""Turns of phrase that several rules share."""

from collections.abc import Iterable

from crosscut.engine.fields import Option
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.text import counted, listed
from crosscut.games.team_play.state import Character, Foe, Situation, State, Team


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def told(state: State, name: str) -> str:
    """What the story calls the foe of this name. Any other name stands as it is."""
    return next((foe.told for foe in (state.scene.foes if state.scene else ()) if foe.name == name), "") or name


def member_options(members: Iterable[Character]) -> tuple[Option, ...]:
    return tuple([Option(who.id, who.name) for who in members])


def harm_of(at: Situation, who: Character) -> str:
    causes = listed(cause for id, cause in at.injuries if id == who.id)
    return f"{who.harm} Harm" + f" from {causes}" * bool(causes and who.harm)


def wounded_options(at: Situation) -> tuple[Option, ...]:
    return tuple([Option(who.id, who.name, harm_of(at, who)) for who in at.wounded])


def foe_options(foes: Iterable[Foe]) -> tuple[Option, ...]:
    return tuple([Option(foe.number, foe.name, f"{counted(foe.left, 'wound')} left") for foe in foes])


def standing_in_league(team: Team) -> str:
    return f"{ordinal(team.place)} of {len(team.rivals) + 1} in the league"


def corrected(state: State, by: SeatId, what: str, before: object, after: object) -> Line:
    return Line(f"{state.seats.name(by)} changes {what} from {before} to {after}.")
