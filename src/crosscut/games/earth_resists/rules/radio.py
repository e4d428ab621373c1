"""What the rules share about the field: its news, which everyone hears, and the GM's own descriptions."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, Style
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock
from crosscut.games.earth_resists.state import Front, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, Feed, Scene

FEED_KEPT = 12


class Radioed(GameEvent, frozen=True):
    """The journal tells these, and the mission's feed keeps the latest of them for the board."""

    # Whether the board tells it outside a mission too. The table itself shows how an attempt came out.
    is_news: ClassVar[bool] = True

    def record(self, state: State) -> State:
        return state

    def dispatch(self, state: State) -> Dispatch:
        """Given the state just after it."""
        raise NotImplementedError

    def story(self, state: State) -> Stock | None:
        """In place of its dispatch's, where it comes up too often to be told in one way."""
        return None

    def where(self, state: State) -> Front | None:
        """With none, it happens outside the missions."""
        return state.spotlight

    def added_to(self, feed: Feed, state: State) -> Feed:
        return *feed, self.dispatch(state)

    def apply(self, state: State) -> State:
        state = self.record(state)
        front = self.where(state)
        if not front or state.phase != "missions" or not (mission := state.mission(front)):
            return replace(state, feed=(*state.feed, self.dispatch(state))[-FEED_KEPT:]) if self.is_news else state
        return state.with_mission(front, feed=self.added_to(mission.feed, state)[-FEED_KEPT:])

    def lines(self, state: State) -> Iterator[Line]:
        told = self.dispatch(state)
        style: Style = "moment" if told.grave else "plain"
        filed = scene(state, self.where(state), told.by)
        line = Line(told.text, style, told.quote, told.hands, told.rule, told.story, detail=filed, bare=told.bare)
        yield line.telling(self.story(state))


class OperativeEvent(Radioed, frozen=True):
    who: str

    def where(self, state: State) -> Front | None:
        return state.posting(self.who)[0]


class CharacterEvent(OperativeEvent, frozen=True):
    """About someone who may be in the field, or anywhere else."""

    def where(self, state: State) -> Front | None:
        return state.front_of(self.who)


def scene(state: State, front: Front | None, by: str = "") -> Scene:
    if not front or state.phase != "missions" or not (mission := state.mission(front)):
        return Scene(by=by)
    title, team = f"{state.city(front)}: {mission.written.name}", tuple([each.id for each in mission.team])
    return Scene(title, team, front == state.spotlight, mission.won is not None, by)


class Describe(Move, tag="describe"):
    text: str

    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return [cls.offer("Describe the scene", Text("text", "What happens", long=True))] if view.screen else []

    def decide(self, step: Step[State]) -> None:
        step.emit(Described(self.text))


class Described(GameEvent, frozen=True, tag="described.1"):
    text: Words

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("The GM:", quote=self.text, detail=scene(state, state.spotlight))

    def touches(self, state: State) -> frozenset[str]:
        return frozenset()
