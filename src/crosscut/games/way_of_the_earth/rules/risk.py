"""Rule 4: a failed save adds risk and may mark a condition, and a success marks one on a foe."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from crosscut.engine.editing import editing
from crosscut.engine.fields import Number, Part, Spread
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Hand, Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import TOUGHEST, Condition, Harm
from crosscut.games.way_of_the_earth.rules.base import SceneEvent, SheetEvent, SheetMove, counting
from crosscut.games.way_of_the_earth.rules.foes import FoeEvent, FoeTool, veiled, with_foe
from crosscut.games.way_of_the_earth.rules.rolls import with_roll
from crosscut.games.way_of_the_earth.rules.talk import give_ground
from crosscut.games.way_of_the_earth.state import (
    CONDITIONS,
    MAX_RISK,
    MOST_CONDITIONS,
    Character,
    Foe,
    State,
    Tally,
    is_talk,
)
from crosscut.games.way_of_the_earth.view import FoeView, View

_MARKED = {
    "bashing": (
        "{name} came away bruised and winded.",
        "{name} would ache for it.",
        "It knocked the breath out of {name}.",
        "{name} got up slowly.",
    ),
    "lethal": ("{name} was bleeding now.", "{name} took a deep wound.", "The blood on the ground was {name}’s."),
    "scar": ("It left a scar on {name} that no rest would mend.", "{name} would carry the mark of it."),
    "chaos": (
        "Something in {name} came loose from the order of things.",
        "For {name}, the world slipped a little out of true.",
        "{name} lost hold of what hour it was.",
    ),
}
_STUNG = ("{name} came away shaken.", "It stung {name} more than a blow would have.", "{name} lost face.")
_HURT = ("{name} was hurt.", "It cost {name} something.", "{name} did not come off lightly.")
_FALLS = {
    "stealth": ("{name} left {foe} watching nothing.", "{foe} never saw {name} go by."),
    "chase": ("{name} ran {foe} out of the chase.", "{foe} could not keep up with {name}."),
}
_WON_OVER = (
    "{foe} came round to {name}.",
    "It was {name} who talked {foe} round.",
    "In the end {foe} gave way to {name}.",
)
_FELLED = (
    "{name} brought {foe} down with {how}.",
    "{foe} fell to {name}.",
    "{name} struck once more, and {foe} did not get up.",
    "It was {name} who made an end of {foe}.",
    "{name}’s {how} finished {foe}.",
    "{foe} went down at {name}’s feet.",
)
_YIELDED = ("{foe} was won over.", "{foe} gave in.")
_OUT = ("{foe} was out of it.", "That was the end of {foe}.", "{foe} troubled them no more.")


def take_risk(step: Step[State], who: Character, harm: Harm) -> None:
    if harm == "none":
        give_ground(step)
    if harm == "none" or step.state.by_hand:
        return
    risk = min(who.risk + 1, MAX_RISK)
    (face,) = step.roll(1, 6, step.seat, f"{who.name}’s risk")
    marked = face <= risk and len(who.conditions) < MOST_CONDITIONS
    step.emit(RiskTaken(who.id, risk, face, harm if marked else None))


class RiskTaken(SheetEvent, frozen=True, tag="risk-taken.1"):
    risk: int
    face: int
    marked: Condition | None = None

    def apply(self, state: State) -> State:
        marked = (self.marked,) if self.marked else ()
        conditions = state.character(self.character).conditions + marked
        state = with_roll(state, self.character, risk_die=self.face, marked=self.marked)
        return counting(self._sheet(state, risk=self.risk, conditions=conditions), conditions=len(marked))

    def lines(self, state: State) -> Iterator[Line]:
        name, marked = self._name(state), self.marked
        result = f"marks {wording.a_condition(marked)}" if marked else "marks nothing"
        text = f"{name}’s risk is {self.risk}. The risk die shows {self.face}, and {result}."
        in_words = marked == "bashing" and state.now.purpose == "social"
        hands, beat = (Hand((self.face,), 6),), Beat((name, marked))
        line = Line(text, "moment" if marked else "plain", hands=hands, rule=4, bare="", detail=beat)
        bare = ("{name} was shaken.",) if in_words else ("{name} was scarred.",) if marked == "scar" else _HURT
        yield line.telling(stock(_STUNG if in_words else _MARKED[marked], bare=bare, name=name)) if marked else line


def hit(step: Step[State], character: str, foes: Iterable[str], marks: int) -> None:
    for foe in map(step.state.foe, foes):
        if foe and foe.standing and not step.state.by_hand:
            step.emit(FoeHit(character, foe.id, min(foe.marks + marks, foe.falls_at)))


class FoeHit(SceneEvent, frozen=True, tag="foe-hit.1"):
    character: str
    foe: str
    marks: int

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, marks=self.marks, won_over=state.talks(state.foe(self.foe)))

    def lines(self, state: State) -> Iterator[Line]:
        if foe := state.foe(self.foe):
            yield from veiled(state, foe, self._line(state, foe))

    def _line(self, state: State, foe: Foe) -> Line:
        talk, count = state.talks(foe), f"{foe.marks} of {foe.falls_at}"
        if foe.standing and talk:
            return Line(f"{foe.name} is coming round ({count}).", rule=25)
        if foe.standing:
            return Line(f"{foe.name} has {count} conditions.", rule=4)
        ways = _WON_OVER if talk else _FALLS.get(state.now.purpose, _FELLED)
        how = next((roll.label for roll in state.rolls if roll.character == self.character), "")
        plain, name = _YIELDED if talk else _OUT, state.name_of(self.character)
        told = stock(ways if how else plain, bare=plain, name=name, foe=foe.told, how=how)
        return Line(f"{foe.name} {'is won over' if talk else 'falls'}.", "moment").telling(told)


class Tallying(SheetMove):
    risk: int
    conditions: dict[Condition, int]
    insight: int

    @classmethod
    def drawn(cls, id: str, tally: Tally, label: str) -> Iterator[Offer]:
        parts = tuple(Part(kind, kind.title(), MOST_CONDITIONS) for kind in CONDITIONS)
        counts = tuple(map(tally.conditions.count, CONDITIONS))
        marked = Spread("conditions", "Conditions", parts, 0, MOST_CONDITIONS, counts)
        risk = Number("risk", "Risk", 0, MAX_RISK, tally.risk)
        insight = Number("insight", "Insight", 0, max(99, tally.insight), tally.insight)
        yield editing(cls.offer(label, risk, marked, insight, about={"character": id}))

    def take(self, step: Step[State], who: Character) -> None:
        conditions = tuple(kind for kind in CONDITIONS for _ in range(self.conditions[kind]))
        step.emit(Tallied(who.id, step.seat, who.tally, Tally(self.risk, conditions, self.insight)))


class SetTally(Tallying, tag="tally"):
    rule = 4

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return lasting(cls.drawn, who.id, who.tally, "Set risk and conditions") if view.chair or view.by_hand else ()


class CorrectSheet(Tallying, tag="correct_sheet"):
    @classmethod
    def corrections(cls, view: View) -> Iterable[Offer]:
        return [o for who in view.characters for o in lasting(cls.drawn, who.id, who.tally, f"Correct {who.name}")]


class Tallied(SheetEvent, frozen=True, tag="tallied.1"):
    by: SeatId
    before: Tally
    after: Tally

    def apply(self, state: State) -> State:
        return self._sheet(state, **asdict(self.after))

    def lines(self, state: State) -> Iterator[Line]:
        old, new = (
            [("risk", t.risk), ("conditions", wording.conditions_in_words(t.conditions)), ("insight", t.insight)]
            for t in (self.before, self.after)
        )
        changed = wording.changes(old, new)
        yield Line(f"{state.seats.name(self.by)} sets {self._name(state)}’s sheet: {changed}.", rule=4)


class FoeTallying(FoeTool):
    marks: int
    falls_at: int

    @classmethod
    def form(cls, foe: Foe | FoeView, label: str, talk: bool, rule: int | None = None) -> Offer:
        marks = Number("marks", "Come round by" if talk else "Conditions", 0, TOUGHEST, min(foe.marks, foe.falls_at))
        falls_at = Number("falls_at", "Won over at" if talk else "Falls at", 1, TOUGHEST, foe.falls_at)
        return editing(cls.offer(label, marks, falls_at, about={"foe": foe.id}, rule=rule))

    def take(self, step: Step[State], foe: Foe) -> None:
        after = min(self.marks, self.falls_at), self.falls_at
        step.emit(FoeTallied(foe.id, step.seat, (foe.marks, foe.falls_at), after))


class TallyFoe(FoeTallying, tag="tally_foe"):
    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        talk = is_talk(view.now.purpose, foe.kind)
        yield cls.form(foe, "Set how far they have come" if talk else "Set its conditions", talk, rule=4)


class CorrectFoe(FoeTallying, tag="correct_foe"):
    @classmethod
    def corrections(cls, view: View) -> Iterable[Offer]:
        # The table may vote on a correction aloud, so none names a hidden foe.
        return [
            cls.form(foe, f"Correct {foe.name}", foe.talk) for foe in view.foes if foe.known_to_all and view.playing
        ]


class FoeTallied(FoeEvent, frozen=True, tag="foe-tallied.1"):
    by: SeatId
    # Conditions, and the number at which it falls.
    before: tuple[int, int]
    after: tuple[int, int]

    def apply(self, state: State) -> State:
        foe = state.foe(self.foe)
        talk = foe is not None and state.talks(foe)
        return with_foe(state, self.foe, marks=self.after[0], falls_at=self.after[1], won_over=talk)

    def line(self, state: State, foe: Foe) -> Line:
        counts = "from {} of {} to {} of {}".format(*self.before, *self.after)
        what = f"how far {foe.name} has come round" if state.talks(foe) else f"{foe.name}’s conditions"
        return Line(f"{state.seats.name(self.by)} sets {what} {counts}.", rule=4)
