"""Scenes, breaks and sessions."""

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.events.base import PartyEvent, SceneEvent, counting, with_scene, with_sheets
from crosscut.games.way_of_the_earth.pack import Length, Pace, Purpose
from crosscut.games.way_of_the_earth.state import Character, Frame, Outcome, Scene, State, Travel

FRAMES_KEPT = 24


def _last_frame(state: State, **changes: object) -> State:
    return replace(state, strip=(*state.strip[:-1], replace(state.strip[-1], **changes)))


class AdventureBegan(PartyEvent, frozen=True, tag="adventure-began.1"):
    title: str
    opening: str


class SceneOpened(PartyEvent, frozen=True, tag="scene-opened.1"):
    scene: Scene
    words: Words = ""

    def apply(self, state: State) -> State:
        scene = replace(self.scene, setting=self.words or self.scene.setting, details=state.advantages)
        frame = Frame(scene.number, scene.title, scene.purpose, state.session)
        state = with_sheets(state, lambda who: replace(who, spot=0, acts=0, may_heal=0, pondering=False))
        return replace(
            state,
            stage="scene",
            scene=scene,
            strip=(*state.strip[1 - FRAMES_KEPT :], frame),
            next_script=state.next_script if scene.script is None else scene.script + 1,
            rolls=(),
            advantages=(),
            late=False,
            weaving=False,
            interval=False,
        )


class ScriptSkipped(PartyEvent, frozen=True, tag="script-skipped.1"):
    by: SeatId

    def apply(self, state: State) -> State:
        return replace(state, next_script=state.next_script + 1, late=False)


class PurposeChanged(SceneEvent, frozen=True, tag="purpose-changed.1"):
    purpose: Purpose

    def apply(self, state: State) -> State:
        return _last_frame(with_scene(state, purpose=self.purpose), purpose=self.purpose)


class ChallengeSet(SceneEvent, frozen=True, tag="challenge-set.1"):
    challenge: int

    def apply(self, state: State) -> State:
        return with_scene(state, challenge=self.challenge)


class AimSet(SceneEvent, frozen=True, tag="aim-set.1"):
    by: SeatId
    aim: str
    # Successes so far, and the number needed.
    before: tuple[int, int]
    after: tuple[int, int]

    def apply(self, state: State) -> State:
        return with_scene(state, aim=self.aim, progress=self.after[0], goal=self.after[1])


class PlayedOn(SceneEvent, frozen=True, tag="played-on.1"):
    length: int

    def apply(self, state: State) -> State:
        return with_scene(state, length=self.length, played_on=True)


class SceneEnded(PartyEvent, frozen=True, tag="scene-ended.1"):
    outcome: Outcome
    interval: bool = False
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        state = with_sheets(state, lambda who: replace(who, channel="", used_in_scene=()))
        state = replace(state, stage="cut", foes=(), rolls=(), threat=None, interval=self.interval)
        state = replace(state, ending=self.words or self.text)
        return counting(_last_frame(state, outcome=self.outcome), scenes=1, scenes_won=self.outcome == "won")


class TravelPut(PartyEvent, frozen=True, tag="travel-put.1"):
    travel: Travel
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state, stage="travel", travel=replace(self.travel, stakes=self.words or self.travel.stakes))


class BreakTaken(PartyEvent, frozen=True, tag="break-taken.1"):
    length: Length
    pace: Pace
    heals: int
    reequips: bool
    weaves: bool
    # The player who chose the pace, when it was put to them.
    chosen_by: SeatId | None = None

    def apply(self, state: State) -> State:
        def rested(who: Character) -> Character:
            equipped = who.equipped or self.reequips
            return replace(who, risk=0, may_heal=self.heals, equipped=equipped, pondering=self.weaves)

        late = state.travel is not None and self.pace == "casual"
        state = replace(with_sheets(state, rested), stage="between", travel=None, late=late, weaving=self.weaves)
        return _last_frame(state, then=self.length)


class SessionEnded(PartyEvent, frozen=True, tag="session-ended.1"):
    insight: int

    def apply(self, state: State) -> State:
        def refreshed(who: Character) -> Character:
            threads = tuple(replace(each, woven=False) for each in who.threads)
            return replace(who, insight=who.insight + self.insight, used_in_session=(), threads=threads)

        return replace(with_sheets(state, refreshed), recess=True, interval=False)


class SessionBegan(PartyEvent, frozen=True, tag="session-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, recess=False, session=state.session + 1)


class StoryClosed(PartyEvent, frozen=True, tag="story-closed.1"):
    words: Words = ""
