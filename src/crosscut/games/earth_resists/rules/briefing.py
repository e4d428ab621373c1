"""Rule 3: the GM begins both missions, and the event's stage sets their difficulty."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.games.earth_resists.pack import Alien, Case, Links, Map, links
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import OWN, Front, Operative, Shadow, Skirmish, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, verb


class Brief(Move, tag="brief"):
    rule, during = 3, ("brief",)
    # By position in the pack, and as dealt unless named.
    map: int | None = None
    case: int | None = None

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if screen := view.screen:
            choices = Choice("map", "The map", screen.maps), Choice("case", "The case", screen.cases)
            yield cls.offer("Begin the missions", *(each for each in choices if each.options), when=view.world.week)

    def decide(self, step: Step[State]) -> None:
        state, pack, numbers = step.state, step.state.pack, step.state.pack.numbers
        if squad := state.squad:
            it = state.incidents[squad.incident]
            map = by_id(pack.maps, it.map) if self.map is None else pack.maps[self.map]
            map = state.draft.map if state.draft and self.map == OWN else map
            alien, toughness = by_id(pack.aliens, map.alien), numbers.alien[it.stage - 1]
            needed = max(state.threats) + numbers.finale_objective if state.finale else numbers.objective[it.stage - 1]
            step.emit(SquadLanded(squad.incident, map, links(map.places), alien, squad.team, toughness, needed))
        if agents := state.agents:
            it = state.incidents[agents.incident]
            case = by_id(pack.cases, it.case) if self.case is None else pack.cases[self.case]
            needed = max(state.threats) + numbers.finale_clock if state.finale else numbers.clock[it.stage - 1]
            step.emit(CaseOpened(agents.incident, case, agents.team, needed))


class Briefed(Radioed, frozen=True):
    incident: int

    def discloses(self, state: State) -> bool:
        return True


class SquadLanded(Briefed, frozen=True, tag="squad-landed.1"):
    map: Map
    links: Links
    alien: Alien
    team: tuple[str, ...]
    toughness: int
    needed: int

    def record(self, state: State) -> State:
        aliens, seen = ((),) * len(self.links), frozenset({0, *self.links[0]})
        ground = self.map, self.links, self.alien, self.toughness, aliens, seen
        skirmish = Skirmish(*ground, incident=self.incident, team=tuple(map(Operative, self.team)), needed=self.needed)
        played = (*state.played, self.map.id)
        return replace(state, phase="missions", skirmish=skirmish, spotlight="skirmish", played=played)

    def dispatch(self, state: State) -> Dispatch:
        team, there = state.names(self.team), f"{state.incidents[self.incident].city}. {self.map.briefing}".strip()
        return Dispatch(f"{team} {verb(self.team, 'land')} in {there}", 23, story=f"{team} flew to {there}")


class CaseOpened(Briefed, frozen=True, tag="case-opened.1"):
    case: Case
    team: tuple[str, ...]
    needed: int

    def where(self, state: State) -> Front:
        return "shadow"

    def record(self, state: State) -> State:
        shadow = Shadow(self.case, incident=self.incident, team=tuple(map(Operative, self.team)), needed=self.needed)
        played, spotlight = (*state.played, self.case.id), "skirmish" if state.skirmish else "shadow"
        return replace(state, phase="missions", shadow=shadow, played=played, spotlight=spotlight)

    def dispatch(self, state: State) -> Dispatch:
        team, there = state.names(self.team), f"{state.incidents[self.incident].city}. {self.case.briefing}"
        return Dispatch(f"{team} {verb(self.team, 'arrive')} in {there}", 24, story=f"{team} went quietly to {there}")
