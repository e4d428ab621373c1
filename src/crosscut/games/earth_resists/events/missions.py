"""What can happen on either kind of mission, and in the Shadow War alone."""

from typing import Any

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.records import tallied
from crosscut.games.earth_resists.events.world import Corrected, with_character
from crosscut.games.earth_resists.pack import Case
from crosscut.games.earth_resists.rolls import Roll
from crosscut.games.earth_resists.state import Fate, Front, Mission, Operative, Shadow, State, Tour

FEED_KEPT = 12


def with_mission(state: State, front: Front, told: Event | None = None, **changes: Any) -> State:
    mission = state.mission(front)
    assert mission
    if told:
        changes["feed"] = (*mission.feed[1 - FEED_KEPT :], told)
    return replace(state, **{front: replace(mission, **changes)})


def with_operative(state: State, id: str, told: Event | None = None, **changes: object) -> State:
    front, mission, _ = state.posting(id)
    team = tuple([replace(each, **changes) if each.id == id else each for each in mission.team])
    return with_mission(state, front, told, team=team)


class Radioed(Event, frozen=True):
    """Everyone sees these, and the board tells the latest of them."""


class Rolled(Radioed, frozen=True):
    who: str
    roll: Roll

    def _spent(self, state: State, **changes: object) -> State:
        questions = state.posting(self.who)[2].questions + self.roll.insights
        spent = {"prepared": False, "intel": False, "claimed": ""}
        state = replace(state, tally=tallied(state.tally, rolls=1, shaken_rolls=self.roll.pool.shaken))
        return with_operative(state, self.who, self, questions=questions, **spent, **changes)


class Improvised(Rolled, frozen=True, tag="improvised.1"):
    text: Words = ""

    def apply(self, state: State) -> State:
        return self._spent(state)


class Prepared(Radioed, frozen=True, tag="prepared.1"):
    who: str

    def apply(self, state: State) -> State:
        return with_operative(state, self.who, self, prepared=True, has_prepared=True, acted=True)


class IntelSpent(Radioed, frozen=True, tag="intel-spent.1"):
    who: str
    left: int

    def apply(self, state: State) -> State:
        return replace(with_operative(state, self.who, intel=True), intel=self.left)


class SkillClaimed(Radioed, frozen=True, tag="skill-claimed.1"):
    who: str
    skill: str

    def apply(self, state: State) -> State:
        return with_operative(state, self.who, self, claimed=self.skill)


class MoraleChecked(Radioed, frozen=True, tag="morale-checked.1"):
    # Each character, their die, and their morale before and after.
    checks: tuple[tuple[str, int, int, int], ...]

    def apply(self, state: State) -> State:
        for id, _, _, morale in self.checks:
            state = with_character(state, id, morale=morale)
        return with_mission(state, state.posting(self.checks[0][0])[0], self)


class Fell(Radioed, frozen=True, tag="fell.1"):
    """A character is wounded, killed or broken, and leaves the mission."""

    who: str
    fate: Fate
    face: int = 0

    def apply(self, state: State) -> State:
        state = with_operative(state, self.who, self, fate=self.fate, heading=None, cover=False)
        if state.skirmish and state.posting(self.who)[0] == "skirmish":
            state = with_mission(state, "skirmish", gaps=(*state.skirmish.gaps, self.who))
            state = replace(state, tally=tallied(state.tally, shortages=not (state.reserve or state.at_base)))
        if self.fate == "broken":
            return replace(state, tally=tallied(state.tally, broken=1))
        dead = self.fate == "killed"
        state = with_character(state, self.who, dead=dead, wound=0 if dead else self.face, wounded_in=state.week)
        return replace(state, tally=tallied(state.tally, casualties=1, deaths=dead))


class Answered(Radioed, frozen=True, tag="answered.1"):
    """A stock question, which the rules answer from the pack."""

    who: str
    question: str
    answer: str
    exhausted: bool
    prepares: tuple[str, ...] = ()
    # A location revealed, or the count of leads now open.
    shows: int | None = None

    def apply(self, state: State) -> State:
        front, mission, asker = state.posting(self.who)
        state = with_operative(state, self.who, self, questions=asker.questions - 1)
        for id in self.prepares:
            state = with_operative(state, id, prepared=True)
        if self.exhausted:
            state = with_mission(state, front, asked=mission.asked | {self.question})
        if self.shows is None:
            return state
        if front == "skirmish" and state.skirmish:
            return with_mission(state, front, seen=state.skirmish.seen | {self.shows})
        return with_mission(state, front, opened=self.shows)


class Asked(Radioed, frozen=True, tag="asked.1"):
    who: str
    text: Words

    def apply(self, state: State) -> State:
        state = with_operative(state, self.who, self, questions=state.posting(self.who)[2].questions - 1)
        return replace(state, questions=(*state.questions, (self.who, self.text)))


class Replied(Radioed, frozen=True, tag="replied.1"):
    who: str
    text: Words

    def apply(self, state: State) -> State:
        state = replace(state, questions=state.questions[1:])
        return with_mission(state, state.spotlight, self) if state.phase == "missions" else state


class CaseOpened(Radioed, frozen=True, tag="case-opened.1"):
    incident: int
    case: Case
    team: tuple[str, ...]
    needed: int

    def apply(self, state: State) -> State:
        team = tuple(map(Operative, self.team))
        shadow = Shadow(incident=self.incident, team=team, needed=self.needed, case=self.case, feed=(self,))
        played, spotlight = (*state.played, self.case.id), "skirmish" if state.skirmish else "shadow"
        return replace(state, phase="missions", shadow=shadow, played=played, spotlight=spotlight)


class LeadFollowed(Rolled, frozen=True, tag="lead-followed.1"):
    lead: int
    progress: int
    exposure: int
    opened: int
    # What was learnt, or what went wrong.
    text: str

    def apply(self, state: State) -> State:
        shadow = state.shadow
        assert shadow
        return with_mission(
            self._spent(state),
            "shadow",
            progress=self.progress,
            exposure=self.exposure,
            opened=self.opened,
            followed=shadow.followed | {self.lead} if self.roll.successes else shadow.followed,
            last_agent=self.who,
            tries=shadow.tries + 1,
            scene=shadow.scene + 1,
            beat=True,
        )


class SceneWentOn(Event, frozen=True, tag="scene-went-on.1"):
    last_agent: str

    def apply(self, state: State) -> State:
        return with_mission(state, "shadow", beat=False, last_agent=self.last_agent)


class Cut(Event, frozen=True, tag="cut.1"):
    to: Front
    waived: bool = False

    def apply(self, state: State) -> State:
        return replace(with_mission(state, "shadow", scene=0, beat=False), spotlight=self.to)


class MissionEnded(Radioed, frozen=True, tag="mission-ended.1"):
    front: Front
    won: bool
    why: str
    name: str
    text: str

    def apply(self, state: State) -> State:
        mission: Mission | None = state.mission(self.front)
        assert mission
        for each in mission.team:
            tour = Tour(state.week, self.name, state.incidents[mission.incident].city, self.won, each.fate)
            state = with_character(state, each.id, record=(*state.who(each.id).record, tour))
        kind = "skirmishes" if self.front == "skirmish" else "cases"
        tally = tallied(state.tally, **{kind: 1, f"{kind}_won": self.won})
        return replace(with_mission(state, self.front, self, won=self.won), tally=tally)


class ClockCorrected(Corrected, frozen=True, tag="clock-corrected.1"):
    front: Front
    what: str

    def apply(self, state: State) -> State:
        return with_mission(state, self.front, None, **{self.what: self.after})
