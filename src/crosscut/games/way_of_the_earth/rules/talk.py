"""Rule 25: in talk nobody is hurt. The others come round, or the party gives ground."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth.pack import Ability, Purpose
from crosscut.games.way_of_the_earth.rules.base import SceneEvent
from crosscut.games.way_of_the_earth.state import State, is_talk

_VOICE = Ability("A voice", range="near")


def voiced(ability: Ability | None) -> Ability:
    """How far something reaches in talk: a strike as it always does, and anything else as far as a voice."""
    return ability if ability and ability.kind == "strike" else _VOICE


def give_ground(step: Step[State]) -> None:
    state = step.state
    if state.ground < state.most_ground:
        step.emit(GroundGiven(state.ground + 1, state.most_ground))


class GroundGiven(SceneEvent, frozen=True, tag="ground-given.1"):
    ground: int
    most: int

    def apply(self, state: State) -> State:
        return replace(state, ground=self.ground)

    def lines(self, state: State) -> Iterator[Line]:
        if self.ground < self.most:
            yield Line(f"The party gives ground ({self.ground} of {self.most}).", rule=25)
        else:
            yield Line("The party has no more ground to give.", "moment", rule=25, story="They had no more to give.")


def turn(step: Step[State], was: Purpose) -> None:
    """When talk comes to blows, doubts are no wounds, and the other way about."""
    if step.state.options.motives:
        step.emit(TalkTurned(was))


class TalkTurned(SceneEvent, frozen=True, tag="talk-turned.1"):
    was: Purpose

    def apply(self, state: State) -> State:
        foes = (
            replace(foe, marks=min(foe.marks_aside, foe.falls_at - 1), marks_aside=foe.marks)
            if foe.standing and is_talk(self.was, foe.kind) != state.talks(foe)
            else foe
            for foe in state.foes
        )
        return replace(state, foes=tuple(foes))
