"""Putting things right on a mission: a location, a position or a clock."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Flag, Number, Option
from crosscut.engine.lines import Line, only
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.earth_resists.rules.corrections import Corrected
from crosscut.games.earth_resists.state import Front, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import titled

_RATINGS = ("threat", "cover", "aliens")
_CLOCKS: dict[str, tuple[Front, str, str]] = {
    "skirmish.progress": ("skirmish", "progress", "Objective"),
    "skirmish.round": ("skirmish", "round", "Round"),
    "shadow.progress": ("shadow", "progress", "Case progress"),
    "shadow.exposure": ("shadow", "exposure", "Exposure"),
}


def _where(view: View) -> Choice:
    return Choice("place", "Where", tuple(Option(n, spot.name) for n, spot in enumerate(view.field.spots) if spot))


class CorrectLocation(Move, tag="correct_location"):
    place: int
    what: str
    to: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.skirmish in view.running:
            known = {n: (s.threat, s.cover, len(s.aliens)) for n, s in enumerate(view.field.spots) if s}
            what, most = Choice("what", "What", titled(*_RATINGS)), max(6, *map(max, known.values()))
            edits = [today({"place": n, "what": r}, to=known[n][i]) for n in known for i, r in enumerate(_RATINGS)]
            yield cls.offer("Correct a location", _where(view), what, Number("to", "To", 0, most), edits=tuple(edits))

    def decide(self, step: Step[State]) -> None:
        now, place = step.state.field, self.place
        before = len(now.aliens[place]) if self.what == "aliens" else getattr(now.map.places[place], self.what)
        step.emit(PlaceCorrected(step.seat, before, self.to, place, self.what, place not in now.seen))


class PlaceCorrected(Corrected, frozen=True, tag="place-corrected.1"):
    place: int
    what: str
    # Whether only the GM knows the location.
    hidden: bool

    def apply(self, state: State) -> State:
        if self.what == "aliens":
            return state.with_aliens(self.place, (state.field.toughness,) * self.after)
        return state.with_place(self.place, **{self.what: self.after})

    def lines(self, state: State) -> Iterator[Line]:
        line = self.line(state, f"the {self.what.title()} at {state.field.the(self.place)}")
        yield replace(line, style="private", only=only(state.seats.gm)) if self.hidden else line

    def touches(self, state: State) -> frozenset[str]:
        return frozenset() if self.hidden else state.everything()

    def discloses(self, state: State) -> bool:
        # It touches nothing, so nothing would stop its undo after the squad had seen the place.
        return self.hidden


class CorrectPosition(Move, tag="correct_position"):
    who: str
    place: int
    cover: bool

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.skirmish in view.running and (squad := view.field.active):
            who = Choice("who", "Who", view.options(op.id for op in squad))
            edits = tuple(today({"who": op.id}, place=op.place, cover=op.cover) for op in squad)
            yield cls.offer("Correct a position", who, _where(view), Flag("cover", "In cover"), edits=edits)

    def decide(self, step: Step[State]) -> None:
        step.emit(PositionCorrected(step.seat, step.state.operative(self.who).place, self.place, self.who, self.cover))


class PositionCorrected(Corrected, frozen=True, tag="position-corrected.1"):
    who: str
    cover: bool

    def apply(self, state: State) -> State:
        state = state.with_operative(self.who, place=self.after, cover=self.cover, heading=None)
        return state.with_field(seen=state.field.seen_from(self.after))

    def lines(self, state: State) -> Iterator[Line]:
        the, cover = state.field.the, "in cover" if self.cover else "in the open"
        change = f"{the(self.before)} to {the(self.after)}, {cover}"
        yield self.line(state, f"{state.name_of(self.who)}’s position", change)

    def discloses(self, state: State) -> bool:
        return state.field.seen_from(self.after) != state.field.seen


class CorrectClock(Move, tag="correct_clock"):
    clock: str
    to: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        missions = {"skirmish": view.skirmish, "shadow": view.shadow}
        if clocks := [(id, *clock) for id, clock in _CLOCKS.items() if missions[clock[0]] in view.running]:
            which = Choice("clock", "Which", tuple(Option(id, label) for id, _, _, label in clocks))
            edits = tuple(today({"clock": id}, to=getattr(missions[front], what)) for id, front, what, _ in clocks)
            yield cls.offer("Correct a clock", which, Number("to", "To", 0, 36), edits=edits)

    def decide(self, step: Step[State]) -> None:
        front, what, _ = _CLOCKS[self.clock]
        mission, numbers = step.state.under_way(front), step.state.pack.numbers
        low, high = {"round": (1, numbers.rounds), "exposure": (0, numbers.exposure)}.get(what, (0, mission.needed))
        if not low <= self.to <= high:
            raise Refused(f"That clock runs from {low} to {high}.")
        step.emit(ClockCorrected(step.seat, getattr(mission, what), self.to, front, what))


class ClockCorrected(Corrected, frozen=True, tag="clock-corrected.1"):
    front: Front
    what: str

    def apply(self, state: State) -> State:
        return state.with_mission(self.front, **{self.what: self.after})

    def lines(self, state: State) -> Iterator[Line]:
        yield self.line(state, f"the {'skirmish' if self.front == 'skirmish' else 'case'}’s {self.what}")
