"""Rules 3, 4 and 6: what comes of a mission, and of an event that nobody answered."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line
from crosscut.engine.step import Step, Throw
from crosscut.engine.stock import stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.pack import Case, Map
from crosscut.games.earth_resists.rules.cells import stand_alone
from crosscut.games.earth_resists.rules.comrades import bond
from crosscut.games.earth_resists.rules.devices import discover
from crosscut.games.earth_resists.rules.kinds import reward
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import MAX_THREAT, Front, Outcome, State, Tour
from crosscut.games.earth_resists.wording import Dispatch, Feed, last_word

IGNORED_WORSENS = 3

_WHY = {
    "time": "Time has run out.",
    "retreat": "The squad has withdrawn.",
    "nobody": "Nobody is left.",
    "exposed": "The agents are exposed.",
}


def end_mission(step: Step[State], front: Front, won: bool, why: str) -> None:
    state, mission = step.state, step.state.under_way(front)
    written = mission.written
    step.emit(MissionEnded(front, won, why, written.name, written.won if won else written.lost))
    if state.finale:
        return
    _close(step, mission.incident, "won" if won else "lost")
    if won and isinstance(written, Case) and state.open_cases and mission.team:
        reward(step)
    elif won and isinstance(written, Map) and written.objective == "recover" and mission.active:
        discover(step, mission.active[0].id, front)
    bond(step, front)
    if isinstance(written, Case) and written.kind == "diplomacy" and won != state.funded:
        step.emit(FundingChanged(won))


class MissionEnded(Radioed, frozen=True, tag="mission-ended.1"):
    front: Front
    won: bool
    why: str
    name: str
    text: str

    def where(self, state: State) -> Front:
        return self.front

    def record(self, state: State) -> State:
        mission, kind = state.under_way(self.front), "skirmishes" if self.front == "skirmish" else "cases"
        for each in mission.team:
            tour = Tour(state.week, self.name, state.incidents[mission.incident].city, self.won, each.fate)
            state = state.with_character(each.id, record=(*state.who(each.id).record, tour))
        return state.with_mission(self.front, won=self.won).tallying(**{kind: 1, f"{kind}_won": self.won})

    def dispatch(self, state: State) -> Dispatch:
        result = "success" if self.won else "failure"
        text = " ".join(filter(None, (f"{self.name}: {result}.", _WHY.get(self.why), self.text)))
        return Dispatch(text, 3, story=self.text or f"{self.name} ended in {result}.", grave=True, bare=self.text)

    def added_to(self, feed: Feed, state: State) -> Feed:
        """An ending is all that is left on the board, and shows the dice that brought it about."""
        line, last = self.dispatch(state), last_word(feed)
        by_a_roll = last.roll and self.why in ("objective", "solved", "exposed")
        return (replace(line, hands=last.hands, roll=last.roll) if by_a_roll else line,)


def end_week(step: Step[State]) -> None:
    state = step.state
    ignored, busy = list[int](), list[str]()
    for incident in (n for n in range(len(state.incidents)) if n not in dict(state.outcomes)):
        if state.apart and (outcome := stand_alone(step, incident, busy)):
            _close(step, incident, outcome)
        else:
            ignored.append(incident)
    thrown = step.throw(*(Throw(1, 6, state.seats.gm, f"ignoring {state.incidents[n].city}") for n in ignored))
    for incident, (face,) in zip(ignored, thrown, strict=True):
        _close(step, incident, "worse" if face >= IGNORED_WORSENS else "quiet", face)
    if state.funded and not (state.squad or state.agents):
        step.emit(FundingChanged(False))
    step.emit(WeekEnded())


def _close(step: Step[State], incident: int, outcome: Outcome, face: int = 0) -> None:
    state = step.state
    threat = state.threats[state.incidents[incident].region] + {"won": -1, "quiet": 0}.get(outcome, 1)
    step.emit(
        IncidentClosed(incident, outcome, min(max(threat, 0), MAX_THREAT), state.intel + (outcome == "won"), face)
    )


class IncidentClosed(GameEvent, frozen=True, tag="incident-closed.1"):
    incident: int
    outcome: Outcome
    threat: int
    intel: int
    face: int = 0

    def apply(self, state: State) -> State:
        state = state.with_threats((state.incidents[self.incident].region, self.threat))
        return replace(state, intel=self.intel, outcomes=(*state.outcomes, (self.incident, self.outcome)))

    def lines(self, state: State) -> Iterator[Line]:
        it = state.incidents[self.incident]
        threat = f"Threat in {state.pack.regions[it.region].name} is {self.threat}."
        if self.face:
            told = stock(phrases.WORSE if self.outcome == "worse" else phrases.HELD, city=it.city)
            yield Line(f"{it.city} went unanswered. {threat}", hands=(Hand((self.face,), 6),), rule=4).telling(told)
        else:
            yield Line(f"{threat} Intel is {self.intel}." if self.outcome == "won" else threat, rule=3)


class FundingChanged(GameEvent, frozen=True, tag="funding-changed.1"):
    funded: bool

    def apply(self, state: State) -> State:
        return replace(state, funded=self.funded)

    def lines(self, state: State) -> Iterator[Line]:
        text, story = ("is restored", "The money came back.") if self.funded else ("ends", "The money stopped.")
        yield Line(f"Funding {text}.", "moment", rule=6, story=story)


class WeekEnded(GameEvent, frozen=True, tag="week-ended.1"):
    def apply(self, state: State) -> State:
        pack = replace(state.pack, numbers=state.coming) if state.coming else state.pack
        return replace(state, phase="debrief", pack=pack, coming=None)
