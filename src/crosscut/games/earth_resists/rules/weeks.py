"""Rules 1, 2, 5 and 7: each week Threat grows and events strike, and the organisation may split."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step, Throw
from crosscut.engine.stock import stock
from crosscut.engine.text import listed
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.pack import STAGES, Case, Map
from crosscut.games.earth_resists.state import BROKEN, CELLS, MAX_MORALE, MAX_THREAT, Incident, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Scene, lowered

M = TypeVar("M", Map, Case)

OCCUPATION = 12


class NextWeek(Move, tag="next_week"):
    rule, during = 2, ("debrief",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.plays and view.may_wait:
            yield cls.offer(f"On to week {view.world.week + 1}", when=view.world.week)

    def decide(self, step: Step[State]) -> None:
        begin_week(step)


def begin_week(step: Step[State], *, finale: bool = False) -> None:
    state, week, deployed = step.state, step.state.week + 1, step.state.deployed
    resting = [w for w in state.characters if state.week and not w.dead and w.id not in deployed]
    rested = tuple((w.id, max(w.morale + 1, BROKEN + 1)) for w in resting if w.morale < MAX_MORALE)
    counted_down = state.characters if state.healing == "weeks" else ()
    healed = tuple(who.id for who in counted_down if who.wound and week - who.wounded_in >= who.wound)
    step.emit(WeekBegan(week, finale, state.reserve + (state.funded and week > 1), rested, healed))
    if finale:
        region = state.threats.index(max(state.threats))
        step.emit(IncidentStruck(_incident(step, region, "The last big swing", 4, diplomacy=False)))
        return
    step.emit(ThreatGrew(tuple((n, min(state.threats[n] + 1, MAX_THREAT)) for n in _regions(step, 2))))
    struck, names = _regions(step, 3), [region.name for region in state.pack.regions]
    thrown = step.throw(*(Throw(1, 6, state.seats.gm, f"the event in {names[n]}") for n in struck))
    for region, (face,) in zip(struck, thrown, strict=True):
        row = face + step.state.threats[region]
        diplomacy = True if not state.funded and region == struck[0] else None
        incident = _incident(step, region, state.pack.events[row - 1], (row + 2) // 3, diplomacy)
        step.emit(IncidentStruck(replace(incident, face=face, row=row), occupies=row == OCCUPATION))
    holding = state.funded or (step.state.reserve and not state.cells_apart)
    cells = not holding or step.state.threats.count(MAX_THREAT) >= 2
    if cells != state.cells:
        step.emit(CellsChanged(cells))


def _regions(step: Step[State], count: int) -> list[int]:
    left = list(range(len(step.state.threats)))
    return [left.pop(step.pick(range(len(left)))) for _ in range(count)]


def freshest(step: Step[State], region: int, missions: Sequence[M], dealt: Sequence[str]) -> M:
    """The least played, then one not yet dealt this week, then one written for this region."""
    played, home = step.state.played, step.state.pack.regions[region].id
    ranked = [((played.count(m.id), m.id in dealt, not m.region), m) for m in missions if m.region in (None, home)]
    best = min(rank for rank, _ in ranked)
    return step.pick([mission for rank, mission in ranked if rank == best])


def _incident(step: Step[State], region: int, title: str, stage: int, diplomacy: bool | None) -> Incident:
    pack, others = step.state.pack, step.state.incidents
    cases = [c for c in pack.cases if diplomacy in (None, c.kind == "diplomacy") and (diplomacy or stage in c.stages)]
    map = freshest(step, region, [m for m in pack.maps if m.stage == stage], [each.map for each in others])
    case = freshest(step, region, cases, [each.case for each in others])
    # A mission written for a region is set in its first city.
    cities = pack.regions[region].cities
    return Incident(
        region, cities[0] if map.region or case.region else step.pick(cities), title, stage, map.id, case.id
    )


class WeekBegan(GameEvent, frozen=True, tag="week-began.1"):
    week: int
    finale: bool
    reserve: int
    rested: tuple[tuple[str, int], ...]
    healed: tuple[str, ...]

    def apply(self, state: State) -> State:
        for id, morale in self.rested:
            state = state.with_character(id, morale=morale)
        for id in self.healed:
            state = state.with_character(id, wound=0)
        state = replace(state, squad=None, agents=None, skirmish=None, shadow=None, incidents=(), outcomes=())
        state = replace(state, feed=(), tried=frozenset())
        return replace(state, phase="squad", week=self.week, finale=self.finale, reserve=self.reserve)

    def lines(self, state: State) -> Iterator[Line]:
        title = "The last big swing" if self.finale else f"Week {self.week}"
        recruits = Scene(recruits=tuple(region.names for region in state.pack.regions))
        yield Line(title, "heading", rule=8 if self.finale else 2, detail=recruits)
        if told := listed(f"{state.name_of(id)} to {morale}" for id, morale in self.rested):
            yield Line(f"Rest restores morale: {told}.", rule=13)
        if back := state.names(self.healed):
            yield Line(f"Fit again: {back}.", rule=14).telling(stock(phrases.FIT, "fit", names=back))


class ThreatGrew(GameEvent, frozen=True, tag="threat-grew.1"):
    regions: tuple[tuple[int, int], ...]

    def apply(self, state: State) -> State:
        return state.with_threats(*self.regions)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"Threat grows: {listed(f'{state.pack.regions[n].name} to {t}' for n, t in self.regions)}.", rule=2)


class IncidentStruck(GameEvent, frozen=True, tag="incident-struck.1"):
    incident: Incident
    occupies: bool = False

    def apply(self, state: State) -> State:
        occupied = state.occupied | {self.incident.region} if self.occupies else state.occupied
        return replace(state, incidents=(*state.incidents, self.incident), occupied=occupied)

    def lines(self, state: State) -> Iterator[Line]:
        it, region = self.incident, state.pack.regions[self.incident.region].name
        if state.finale:
            text = f"Everything rests on {it.city}. The highest Threat is {max(state.threats)}."
            yield Line(text, "moment", rule=8, story=f"Everything that was left was staked on one night in {it.city}.")
            return
        working = f"rolled {it.face} + Threat {it.row - it.face}"
        text = f"{it.city}, {region}: {lowered(it.title)}. {STAGES[it.stage - 1]} ({working})."
        way = phrases.NEWS[(state.week - 1) % len(phrases.NEWS)][min(len(state.incidents), 3) - 1]
        told = stock((way,), city=it.city, what=lowered(it.title), What=it.title)
        yield Line(text, hands=(Hand((it.face,), 6),), rule=1).telling(told)
        if self.occupies:
            yield Line(f"{region} is occupied.", "moment", rule=5, story=f"{region} was lost.")


class CellsChanged(GameEvent, frozen=True, tag="cells-changed.1"):
    cells: bool

    def apply(self, state: State) -> State:
        return replace(state, cells=self.cells, tally=replace(state.tally, split=state.tally.split or self.cells))

    def lines(self, state: State) -> Iterator[Line]:
        if self.cells and state.cells_apart:
            living = [who for who in state.characters if not who.dead]
            people = [[who.name for who in living if state.cell(who.region) == n] for n in range(len(CELLS))]
            cells = "; ".join(
                f"{listed(names) or 'nobody'} in {cell}" for cell, names in zip(CELLS, people, strict=True)
            )
            story = f"The organisation broke apart, and everyone went home to fight on: {cells}."
            yield Line(f"The organisation splits into cells: {cells}.", "moment", rule=32, story=story)
        elif self.cells:
            story = "The organisation broke into cells, and the cells fought on."
            yield Line("The organisation splits into cells: one event a week.", "moment", rule=7, story=story)
        else:
            yield Line("The cells reunite.", "moment", rule=7, story="The cells found each other again.")
