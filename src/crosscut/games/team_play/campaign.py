"""What lasts from one mission to the next: the squad, its bonds and the team sheet."""

from msgspec.structs import replace

from crosscut.engine.names import check_unlike
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play.events.squad import BondSet, Mustered, Retrained
from crosscut.games.team_play.events.team_sheet import ItemStruck, ItemWritten, MovesEarned, Rated
from crosscut.games.team_play.pack import MOST_POINTS
from crosscut.games.team_play.state import START_AMMO, START_BOND, Character, Review, State


def muster(step: Step[State]) -> None:
    pack, size = step.state.pack, step.state.size
    squad = tuple(
        Character(str(n), recruit.name, by_id(pack.archetypes, recruit.archetype), (START_BOND,) * size)
        for n, recruit in enumerate(pack.squad[:size])
    )
    known = tuple(move.id for move in pack.team_moves if move.starting)
    step.emit(Mustered(squad, known, int(len(known) < len(pack.team_moves)), pack.items, pack.rivals))


def fair_rating(state: State) -> int:
    """The client's view: the job done, everyone on their feet, and time in hand."""
    mission = state.mission
    assert mission
    whole = not any(who.out for who in state.squad)
    return 3 + whole + (2 * mission.ticks <= mission.clock) if mission.success else 1 + whole


def rate(step: Step[State], rating: int, words: str = "") -> None:
    state, team = step.state, step.state.team
    assert state.mission
    review = Review(state.mission.name, state.mission.plan, state.mission.success, rating, "")
    review = review if words else replace(review, text=state.pack.reviews[rating - 1])
    rivals = tuple(replace(rival, points=min(rival.points + rival.form, MOST_POINTS)) for rival in team.rivals)
    step.emit(Rated(review, rivals, START_AMMO, words))
    advance(step)


def advance(step: Step[State]) -> None:
    state, team = step.state, step.state.team
    count = min(team.points // state.pack.move_cost - team.earned, len(state.unlearned) - team.picks)
    if count > 0:
        step.emit(MovesEarned(count))


def retrain(step: Step[State], who: str, name: str, archetype: str) -> None:
    was = step.state.character(who)
    kind = by_id(step.state.pack.archetypes, archetype) if archetype else was.archetype
    if (name or was.name, kind) == (was.name, was.archetype):
        raise Refused("Give a new name or another archetype.")
    others = (other.name for other in step.state.squad if other.id != who)
    check_unlike(name or was.name, others, "someone in the squad", was=was.name)
    step.emit(Retrained(was.name, replace(was, name=name or was.name, archetype=kind)))


def set_bond(step: Step[State], who: str, toward: str, bond: int) -> None:
    if who == toward:
        raise Refused("A bond is toward someone else.")
    step.emit(BondSet(who, toward, step.state.character(who).bonds[int(toward)], bond, step.seat))


def change_item(step: Step[State], item: int, amount: int) -> None:
    was = dict(step.state.team.items)[item]
    if amount:
        step.emit(ItemWritten(item, replace(was, amount=amount), step.seat, was.amount))
    else:
        step.emit(ItemStruck(item, was, step.seat))
