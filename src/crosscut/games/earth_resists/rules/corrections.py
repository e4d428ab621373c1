"""Putting things right: a wrong number in the world, or on a character."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Flag, Number, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.earth_resists.rules.comrades import mourn
from crosscut.games.earth_resists.rules.wounds import Fell, RuledOut
from crosscut.games.earth_resists.state import BROKEN, Death, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import titled

_SCORES = {"morale": (0, 6), "wound": (0, 6), "number": (2, 5)}


class Corrected(GameEvent, frozen=True):
    by: SeatId
    before: int
    after: int

    def line(self, state: State, what: str, change: str = "") -> Line:
        return Line(f"{state.seats.name(self.by)} corrects {what} from {change or f'{self.before} to {self.after}'}.")


class CorrectThreat(Move, tag="correct_threat"):
    region: int
    to: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        where = Choice("region", "Where", tuple(Option(n, region[1]) for n, region in enumerate(view.world.regions)))
        edits = tuple(today({"region": n}, to=region[2]) for n, region in enumerate(view.world.regions))
        yield cls.offer("Correct a region’s Threat", where, Number("to", "To", 0, 6), edits=edits)

    def decide(self, step: Step[State]) -> None:
        step.emit(ThreatCorrected(step.seat, step.state.threats[self.region], self.to, self.region))


class ThreatCorrected(Corrected, frozen=True, tag="threat-corrected.1"):
    region: int

    def apply(self, state: State) -> State:
        return state.with_threats((self.region, self.after))

    def lines(self, state: State) -> Iterator[Line]:
        yield self.line(state, f"the Threat in {state.pack.regions[self.region].name}")


class CorrectStores(Move, tag="correct_stores"):
    reserve: int
    intel: int
    funded: bool

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        stores = {"reserve": view.world.reserve, "intel": view.world.intel}
        numbers = (Number(what, what.title(), 0, max(99, count), count) for what, count in stores.items())
        funded, when = Flag("funded", "Funded", view.world.funded), tuple(stores.values())
        yield editing(cls.offer("Correct reserve, intel or funding", *numbers, funded, when=when))

    def decide(self, step: Step[State]) -> None:
        if not (changed := {what: to for what, to in asdict(self).items() if to != getattr(step.state, what)}):
            raise Refused("That changes nothing.")
        for what, to in changed.items():
            step.emit(StoresCorrected(step.seat, int(getattr(step.state, what)), int(to), what))


class StoresCorrected(Corrected, frozen=True, tag="stores-corrected.1"):
    what: str

    def apply(self, state: State) -> State:
        return replace(state, **{self.what: bool(self.after) if self.what == "funded" else self.after})

    def lines(self, state: State) -> Iterator[Line]:
        switched = "off to on" if self.after else "on to off"
        yield self.line(state, "funding", switched) if self.what == "funded" else self.line(state, f"the {self.what}")


class CorrectCharacter(Move, tag="correct_character"):
    who: str
    what: str
    to: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        who = Choice("who", "Who", view.options(each.id for each in view.characters))
        fields = who, Choice("what", "What", titled(*_SCORES)), Number("to", "To", 0, 6)
        edits = tuple([today({"who": c.id, "what": s}, to=getattr(c, s)) for c in view.characters for s in _SCORES])
        yield cls.offer("Correct a character", *fields, hint="Setting a wound also undoes a death.", edits=edits)

    def decide(self, step: Step[State]) -> None:
        state, (low, high) = step.state, _SCORES[self.what]
        if not low <= self.to <= high:
            raise Refused(f"A character’s {self.what} runs from {low} to {high}.")
        step.emit(CharacterCorrected(step.seat, getattr(state.who(self.who), self.what), self.to, self.who, self.what))
        if self.who in state.in_the_field and self.what == "wound" and self.to:
            step.emit(RuledOut(self.who, "wounded", self.to))
        elif self.who in state.in_the_field and self.what == "morale" and self.to <= BROKEN:
            step.emit(Fell(self.who, "broken"))


def _revived(state: State, id: str) -> State:
    """Wherever their death was written down, it becomes a wound."""
    record = tuple(replace(tour, fate="wounded") if tour.fate == "killed" else tour for tour in state.who(id).record)
    if any(op.id == id and op.fate == "killed" for m in (state.skirmish, state.shadow) if m for op in m.team):
        state = state.with_operative(id, fate="wounded")
    return state.with_character(id, dead=False, record=record).with_life(id, death=None)


class CharacterCorrected(Corrected, frozen=True, tag="character-corrected.1"):
    who: str
    what: str

    def apply(self, state: State) -> State:
        if self.what == "wound":
            state = _revived(state, self.who) if state.who(self.who).dead else state
            return state.with_character(self.who, wound=self.after, wounded_in=state.week)
        return state.with_character(self.who, **{self.what: self.after})

    def lines(self, state: State) -> Iterator[Line]:
        yield self.line(state, f"{state.name_of(self.who)}’s {self.what}")


class RuleDeath(Move, tag="rule_death"):
    who: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if living := view.options(view.living):
            hint = "To undo it later, correct their wound."
            yield cls.offer("Rule a death", Choice("who", "Who dies?", living), hint=hint, whom="who")

    def decide(self, step: Step[State]) -> None:
        fielded = self.who in step.state.in_the_field
        step.emit(DeathRuled(step.seat, self.who, fielded))
        if fielded:
            step.emit(RuledOut(self.who, "killed"))
        mourn(step, self.who)


class DeathRuled(GameEvent, frozen=True, tag="death-ruled.1"):
    by: SeatId
    who: str
    # If so, the mission tells of it.
    fielded: bool

    def apply(self, state: State) -> State:
        if self.fielded:
            return state
        return state.with_character(self.who, dead=True, wound=0).with_life(self.who, death=Death(state.week))

    def lines(self, state: State) -> Iterator[Line]:
        name = state.name_of(self.who)
        story = "" if self.fielded else f"{name} died that week."
        yield Line(f"{state.seats.name(self.by)} rules that {name} dies.", story=story)
