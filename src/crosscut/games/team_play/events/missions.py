"""Missions, scenes and the GM's moves."""

from typing import Literal

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.events.base import (
    counting,
    noting,
    with_mission,
    with_outcome,
    with_scene,
)
from crosscut.games.team_play.pack import FoeKind
from crosscut.games.team_play.state import (
    Change,
    Foe,
    Mission,
    Opening,
    Scene,
    State,
)


class OpeningGiven(Event, frozen=True, tag="opening-given.1"):
    missed: tuple[str, ...]
    in_team_move: bool = False

    def apply(self, state: State) -> State:
        state = counting(state, openings=1)
        return replace(state, openings=(*state.openings, Opening(state.tally.openings, self.missed, self.in_team_move)))


class GmMoved(Event, frozen=True, tag="gm-moved.1"):
    # Whether this answers the oldest opening.
    owed: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(with_outcome(state, None, words=self.words), openings=state.openings[self.owed :])


class FoeInvented(Event, frozen=True, tag="foe-invented.1"):
    kind: FoeKind

    def apply(self, state: State) -> State:
        return replace(state, own_foes=(self.kind, *(kind for kind in state.own_foes if kind.name != self.kind.name)))


class FoeArrived(Event, frozen=True, tag="foe-arrived.1"):
    foe: Foe

    def apply(self, state: State) -> State:
        assert state.scene
        return noting(with_scene(state, foes=(*state.scene.foes, self.foe)), Change("arrival", name=self.foe.name))


class ClockChanged(Event, frozen=True, tag="clock-changed.1"):
    before: int
    after: int
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        state = state if self.by else noting(state, Change("clock", self.after - self.before))
        return with_mission(state, ticks=self.after)


class MissionBegan(Event, frozen=True, tag="mission-began.1"):
    mission: Mission
    words: Words = ""

    def apply(self, state: State) -> State:
        mission = replace(self.mission, briefing=self.words or self.mission.briefing)
        return replace(state, phase="mission", mission=mission, scene=None, acted=())


class SceneBegan(Event, frozen=True, tag="scene-began.1"):
    scene: Scene
    planned: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        assert state.mission
        state = counting(with_mission(state, scenes_played=state.mission.scenes_played + self.planned), scenes=1)
        # Foes are numbered afresh, so a Forward against one of the old must not find a new one.
        squad = tuple(replace(c, forwards=tuple(f for f in c.forwards if f.against is None)) for c in state.squad)
        scene = replace(self.scene, text=self.words or self.scene.text)
        return replace(state, scene=scene, squad=squad, openings=(), outcomes=(), fresh=True)


class MissionEnded(Event, frozen=True, tag="mission-ended.1"):
    outcome: Literal["success", "failure", "late", "wiped-out"]

    def apply(self, state: State) -> State:
        state = with_mission(state, success=self.outcome == "success")
        return replace(state, phase="debrief", scene=None, openings=(), outcomes=(), chosen={})


class Skipped(Event, frozen=True, tag="skipped.1"):
    what: str
    by: SeatId
