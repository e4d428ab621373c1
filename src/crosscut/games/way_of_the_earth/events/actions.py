"""Calls, actions and rolls."""

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.events.base import (
    ActionEvent,
    PartyEvent,
    SceneEvent,
    SheetEvent,
    counting,
    with_foe,
    with_roll,
    with_scene,
)
from crosscut.games.way_of_the_earth.state import Call, Detail, Roll, State, Threat


def _with_rolls(state: State, *rolls: Roll) -> State:
    rolling = {roll.character for roll in rolls}
    return replace(state, rolls=(*(each for each in state.rolls if each.character not in rolling), *rolls))


def _telling(state: State, character: str, text: str) -> State:
    return with_roll(state, character, told=(*state.roll(character).told, text)) if text else state


def _lapsed(state: State, *characters: str) -> State:
    return with_scene(state, unjudged=tuple(id for id in state.now.unjudged if id not in characters))


class Called(SceneEvent, frozen=True, tag="called.1"):
    call: Call
    # Truth or an action with no roll moved it, and not the GM.
    in_turn: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, call=self.call)
        if self.in_turn and self.call.kind == "round":
            return counting(state, calls=1, calls_held=self.call.side == "players")
        return state


class Acting(ActionEvent, frozen=True):
    def _acted(self, state: State) -> State:
        scene = state.now
        state = with_scene(_lapsed(state, self.character), beats=scene.beats + 1, since_threat=scene.since_threat + 1)
        others = tuple(roll for roll in state.rolls if roll.character != self.character)
        return self._sheet(replace(state, rolls=others), acts=state.character(self.character).acts + 1)


class ActedPlainly(Acting, frozen=True, tag="acted-plainly.1"):
    ability: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        return self._acted(state)


class ActionRolled(Acting, frozen=True, tag="action-rolled.1"):
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        return _with_rolls(self._acted(state), self.roll)


class Threatened(PartyEvent, frozen=True, tag="threatened.1"):
    threat: Threat
    saves: tuple[Roll, ...]
    # The adventure's description of a hazard.
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        scene = state.now
        state = _lapsed(state, *self.threat.characters)
        state = with_scene(state, beats=scene.beats + 1, threats=scene.threats + 1, since_threat=0)
        if foe := state.foe(self.threat.foe):
            state = with_foe(state, foe.id, acts=foe.acts + 1)
        threat = replace(self.threat, text=self.words or self.text)
        return _with_rolls(replace(state, threat=threat), *self.saves)


class SaveRolled(SheetEvent, frozen=True, tag="save-rolled.1"):
    label: str
    bonus: int
    faces: tuple[int, ...]

    def apply(self, state: State) -> State:
        rolled = replace(state.roll(self.character), label=self.label, bonus=self.bonus, faces=self.faces)
        return _with_rolls(state, rolled)


class WeaveRolled(SheetEvent, frozen=True, tag="weave-rolled.1"):
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        return _with_rolls(state, replace(self.roll, advantage=self.words or self.roll.advantage))


class Assigned(ActionEvent, frozen=True, tag="assigned.1"):
    # Which of the two dice is Light.
    light: int
    success: bool
    innocent: bool
    # It awaits the GM's choice of guilt or innocence.
    unjudged: bool = False

    def apply(self, state: State) -> State:
        roll = replace(state.roll(self.character), light=self.light, success=self.success, innocent=self.innocent)
        state = counting(_with_rolls(state, roll), rolls=1, successes=self.success)
        return with_scene(state, unjudged=(*state.now.unjudged, self.character)) if self.unjudged else state


class ThreatEnded(SceneEvent, frozen=True, tag="threat-ended.1"):
    characters: tuple[str, ...]
    innocences: int
    guilts: int
    innocent: bool

    def apply(self, state: State) -> State:
        savers = self.innocences + self.guilts
        kind = "group_saves" if savers > 1 else "lone_saves"
        counts = {kind: 1, f"{kind}_innocent": int(self.innocent)} if savers else {}
        return counting(replace(state, threat=None), **counts)


class RollsDropped(PartyEvent, frozen=True, tag="rolls-dropped.1"):
    characters: tuple[str, ...]
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        return replace(state, rolls=tuple(each for each in state.rolls if each.character not in self.characters))


class Progressed(ActionEvent, frozen=True, tag="progressed.1"):
    progress: int
    text: str = ""

    def apply(self, state: State) -> State:
        return with_scene(_telling(state, self.character, self.text), progress=self.progress)


class Judged(ActionEvent, frozen=True, tag="judged.1"):
    kind: str
    innocent: bool
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        state = _telling(state, self.character, self.words or self.text)
        return with_scene(_lapsed(state, self.character), judged=(*state.now.judged, self.kind))


class OpeningTaken(ActionEvent, frozen=True, tag="opening-taken.1"):
    text: str
    bonus: int

    def apply(self, state: State) -> State:
        detail = Detail(state.details_made + 1, self.text, self.bonus)
        return with_scene(replace(state, details_made=detail.number), details=(*state.now.details, detail))


class AdvantageWoven(ActionEvent, frozen=True, tag="advantage-woven.1"):
    bonus: int

    def apply(self, state: State) -> State:
        detail = Detail(state.details_made + 1, state.roll(self.character).advantage, self.bonus)
        return replace(state, details_made=detail.number, advantages=(*state.advantages, detail))
