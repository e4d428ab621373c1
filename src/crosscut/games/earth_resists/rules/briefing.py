"""Rule 3: the GM begins both missions, and the event's stage sets their difficulty."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Text
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.pack import MOST_PROSE, Alien, Case, Kind, Links, Map, links
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import Front, Operative, Shadow, Skirmish, State, Team
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, verb


class Brief(Move, tag="brief"):
    rule, during = 3, ("brief",)
    # By position in the pack, and as dealt unless named.
    map: int | None = None
    case: int | None = None
    # With either of these, the GM improvises the case, and every lead is an agent's own idea.
    own_case: str = ""
    briefing: str = ""

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if screen := view.screen:
            choices = Choice("map", "The map", screen.maps), Choice("case", "The case", screen.cases)
            fields: list[AnyField] = [each for each in choices if each.options]
            if screen.cases and view.world.open_cases:
                help = "It has no written leads. The agents follow their own ideas, and you tell what they find."
                fields.append(Text("own_case", "Its name", optional=True, help=help))
                fields.append(Text("briefing", "What the agents are told", optional=True, long=True, max=MOST_PROSE))
            yield cls.offer("Begin the missions", *fields, when=view.world.week)

    def decide(self, step: Step[State]) -> None:
        state, pack, numbers = step.state, step.state.pack, step.state.pack.numbers
        if squad := state.squad:
            it = state.incidents[squad.incident]
            map = by_id(pack.maps, it.map) if self.map is None else state.map_at(self.map)
            alien, toughness = by_id(pack.aliens, map.alien), numbers.alien[it.stage - 1]
            needed = state.swing + numbers.finale_objective if state.finale else numbers.objective[it.stage - 1]
            step.emit(SquadLanded(squad.incident, map, links(map.places), alien, _fit(state, squad), toughness, needed))
        if agents := state.agents:
            it = state.incidents[agents.incident]
            case = by_id(pack.cases, it.case) if self.case is None else pack.cases[self.case]
            needed = state.swing + numbers.finale_clock if state.finale else numbers.clock[it.stage - 1]
            team = _fit(state, agents)
            if self.own_case or self.briefing:
                step.emit(CaseImprovised(agents.incident, self.own_case, case.kind, team, needed, self.briefing))
            else:
                step.emit(CaseOpened(agents.incident, case, team, needed))


def _fit(state: State, sent: Team) -> tuple[str, ...]:
    """Someone may have been hurt since they were picked."""
    return tuple(id for id in sent.team if state.who(id).fit)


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
        team, there = (
            state.names(self.team) or "Nobody",
            f"{state.incidents[self.incident].city}. {self.map.briefing}".strip(),
        )
        return Dispatch(f"{team} {verb(self.team, 'land')} in {there}", 23)

    def story(self, state: State) -> Stock | None:
        team, city = state.names(self.team) or "Nobody", state.incidents[self.incident].city
        return stock(phrases.FLEW, team=team, city=city, briefing=self.map.briefing)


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
        team, there = state.names(self.team) or "Nobody", f"{state.incidents[self.incident].city}. {self.case.briefing}"
        return Dispatch(f"{team} {verb(self.team, 'arrive')} in {there}", 24)

    def story(self, state: State) -> Stock | None:
        team, city = state.names(self.team) or "Nobody", state.incidents[self.incident].city
        return stock(phrases.ARRIVED, team=team, city=city, briefing=self.case.briefing)


class CaseImprovised(Briefed, frozen=True, tag="case-improvised.1"):
    name: Words
    kind: Kind
    team: tuple[str, ...]
    needed: int
    briefing: Words = ""

    def where(self, state: State) -> Front:
        return "shadow"

    def _opened(self) -> CaseOpened:
        case = Case("", self.name or self.kind.title(), self.kind, (), "", "", "", "", ())
        return CaseOpened(self.incident, case, self.team, self.needed)

    def record(self, state: State) -> State:
        return self._opened().record(state).with_mission("shadow", opened=0)

    def dispatch(self, state: State) -> Dispatch:
        told = self._opened().dispatch(state)
        return replace(told, text=told.text.strip(), quote=self.briefing)

    def story(self, state: State) -> Stock | None:
        return self._opened().story(state)

    def lines(self, state: State) -> Iterator[Line]:
        """The agents arrive before they are briefed."""
        for line in super().lines(state):
            yield replace(line, quote="")
            if self.briefing:
                yield replace(line, text="The briefing:", story="")
