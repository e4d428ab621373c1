"""Rule 9: the squad musters from the pack's archetypes, and can be remade between missions."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer, today
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.errors import Refused
from crosscut.games.team_play.pack import Item, Rival
from crosscut.games.team_play.state import START_BOND, Character, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import member_options, standing_in_league


def muster(step: Step[State]) -> None:
    pack, size = step.state.pack, step.state.size
    squad = tuple(
        Character(str(n), recruit.name, by_id(pack.archetypes, recruit.archetype), (START_BOND,) * size)
        for n, recruit in enumerate(pack.squad[:size])
    )
    known = tuple(move.id for move in pack.team_moves if move.starting)
    step.emit(Mustered(squad, known, int(len(known) < len(pack.team_moves)), pack.items, pack.rivals))


class Mustered(GameEvent, frozen=True, tag="mustered.1"):
    squad: tuple[Character, ...]
    moves: tuple[str, ...]
    picks: int
    items: tuple[Item, ...]
    rivals: tuple[Rival, ...]

    def apply(self, state: State) -> State:
        state = state.with_team(items=tuple(enumerate(self.items)), items_ever=len(self.items))
        return replace(state.with_team(moves=self.moves, picks=self.picks, rivals=self.rivals), squad=self.squad)

    def lines(self, state: State) -> Iterator[Line]:
        team, roll_call = state.team.name, listed(f"{who.name} the {who.archetype.name}" for who in self.squad)
        yield Line(
            f"{team} musters, {standing_in_league(state.team)}.", story=f"On the books of {team} were {roll_call}."
        )


def remakeable(view: View) -> list[Character]:
    """Between missions, a player may remake any character who is theirs or nobody's."""
    if view.phase != "base" or not view.taking_part:
        return []
    return [who for who in view.squad if not view.playing or view.cast[who.id].owner in (None, view.you)]


class Retrain(Move, tag="retrain"):
    rule = 9
    who: str
    name: str
    archetype: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if mine := remakeable(view):
            kinds = Option("", "As they are"), *(Option(each.id, each.name) for each in view.archetypes)
            fields = Text("name", "Name", optional=True), Choice("archetype", "Archetype", kinds)
            edits = tuple(today({"who": who.id}, name=who.name, archetype=who.archetype.id) for who in mine)
            yield cls.offer(
                "Rename or retrain someone", Choice("who", "Who", member_options(mine)), *fields, edits=edits
            )

    def decide(self, step: Step[State]) -> None:
        was = step.state.character(self.who)
        kind = by_id(step.state.pack.archetypes, self.archetype) if self.archetype else was.archetype
        now = replace(was, name=self.name or was.name, archetype=kind)
        if now == was:
            raise Refused("Give a new name or another archetype.")
        others = (other.name for other in step.state.squad if other.id != self.who)
        check_unlike(now.name, others, "someone in the squad", was=was.name)
        step.emit(Retrained(was.name, now))


class Retrained(GameEvent, frozen=True, tag="retrained.1"):
    was: str
    character: Character

    def apply(self, state: State) -> State:
        return state.with_character(self.character.id, name=self.character.name, archetype=self.character.archetype)

    def lines(self, state: State) -> Iterator[Line]:
        name, kind = self.character.name, self.character.archetype.name
        story = f"retrained as the team’s {kind}" if self.was == name else f"made way for {name} the {kind}"
        yield Line(f"{self.was} is now {name} the {kind}.", story=f"{self.was} {story}.")
