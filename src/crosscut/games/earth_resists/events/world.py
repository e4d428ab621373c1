"""What can happen to the world and the roster, and how each thing is recorded."""

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.records import tallied
from crosscut.engine.seats import SeatId
from crosscut.games.earth_resists.state import Character, Draft, Ending, Front, Incident, Order, Outcome, State


def with_character(state: State, id: str, **changes: object) -> State:
    characters = list(state.characters)
    characters[int(id)] = replace(characters[int(id)], **changes)
    return replace(state, characters=tuple(characters))


def _with_threat(state: State, region: int, threat: int) -> State:
    return replace(state, threats=(*state.threats[:region], threat, *state.threats[region + 1 :]))


class Recruited(Event, frozen=True, tag="recruited.1"):
    who: Character
    faces: tuple[int, ...]
    reserve: int

    def apply(self, state: State) -> State:
        return replace(state, characters=(*state.characters, self.who), reserve=self.reserve)


class Rewritten(Event, frozen=True, tag="rewritten.1"):
    who: str
    was: str
    name: str
    number: int
    skills: tuple[str, ...]

    def apply(self, state: State) -> State:
        return with_character(state, self.who, name=self.name, number=self.number, skills=self.skills)


class WeekBegan(Event, frozen=True, tag="week-began.1"):
    week: int
    finale: bool
    reserve: int
    rested: tuple[tuple[str, int], ...]
    healed: tuple[str, ...]

    def apply(self, state: State) -> State:
        for id, morale in self.rested:
            state = with_character(state, id, morale=morale)
        for id in self.healed:
            state = with_character(state, id, wound=0)
        state = replace(state, squad=None, agents=None, skirmish=None, shadow=None, incidents=(), outcomes=())
        return replace(state, phase="squad", week=self.week, finale=self.finale, reserve=self.reserve)


class ThreatGrew(Event, frozen=True, tag="threat-grew.1"):
    regions: tuple[tuple[int, int], ...]

    def apply(self, state: State) -> State:
        for region, threat in self.regions:
            state = _with_threat(state, region, threat)
        return state


class IncidentStruck(Event, frozen=True, tag="incident-struck.1"):
    incident: Incident
    occupies: bool = False

    def apply(self, state: State) -> State:
        occupied = state.occupied | {self.incident.region} if self.occupies else state.occupied
        return replace(state, incidents=(*state.incidents, self.incident), occupied=occupied)


class CellsChanged(Event, frozen=True, tag="cells-changed.1"):
    cells: bool

    def apply(self, state: State) -> State:
        return replace(state, cells=self.cells, tally=replace(state.tally, split=state.tally.split or self.cells))


class FundingChanged(Event, frozen=True, tag="funding-changed.1"):
    funded: bool

    def apply(self, state: State) -> State:
        return replace(state, funded=self.funded)


class WoundChecked(Event, frozen=True, tag="wound-checked.1"):
    who: str
    face: int
    weeks: int
    wound: int
    healed: bool

    def apply(self, state: State) -> State:
        return with_character(state, self.who, checked_in=state.week, wound=0 if self.healed else self.wound)


class TeamSent(Event, frozen=True, tag="team-sent.1"):
    front: Front
    order: Order | None
    short_handed: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, tally=tallied(state.tally, shortages=self.short_handed))
        if self.front == "skirmish":
            return replace(state, squad=self.order, phase="agents")
        return replace(state, agents=self.order, phase="brief")


class IncidentClosed(Event, frozen=True, tag="incident-closed.1"):
    incident: int
    outcome: Outcome
    threat: int
    intel: int
    face: int = 0

    def apply(self, state: State) -> State:
        state = _with_threat(state, state.incidents[self.incident].region, self.threat)
        return replace(state, intel=self.intel, outcomes=(*state.outcomes, (self.incident, self.outcome)))


class WeekEnded(Event, frozen=True, tag="week-ended.1"):
    def apply(self, state: State) -> State:
        return replace(state, phase="debrief")


class WarEnded(Event, frozen=True, tag="war-ended.1"):
    ending: Ending

    def apply(self, state: State) -> State:
        return replace(state, phase="ended", ending=self.ending)


class Described(Event, frozen=True, tag="described.1"):
    text: Words


class Drafted(Event, frozen=True, tag="drafted.1"):
    """Only the GM learns of it."""

    draft: Draft | None

    def apply(self, state: State) -> State:
        return replace(state, draft=self.draft)


class Skipped(Event, frozen=True, tag="skipped.1"):
    by: SeatId
    step: str


class Corrected(Event, frozen=True):
    by: SeatId
    before: int
    after: int


class ThreatCorrected(Corrected, frozen=True, tag="threat-corrected.1"):
    region: int

    def apply(self, state: State) -> State:
        return _with_threat(state, self.region, self.after)


class StoresCorrected(Corrected, frozen=True, tag="stores-corrected.1"):
    what: str

    def apply(self, state: State) -> State:
        return replace(state, **{self.what: bool(self.after) if self.what == "funded" else self.after})


class CharacterCorrected(Corrected, frozen=True, tag="character-corrected.1"):
    who: str
    what: str

    def apply(self, state: State) -> State:
        if self.what == "wound":
            return with_character(state, self.who, wound=self.after, wounded_in=state.week, dead=False)
        return with_character(state, self.who, **{self.what: self.after})
