"""Rules 7 to 9: the break between two scenes, the choice of how to travel, and healing."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Flag, Option, Picks
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import counted
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import NARRATED, PARAGRAPH
from crosscut.games.way_of_the_earth.pack import Break, Condition, Length, Pace
from crosscut.games.way_of_the_earth.rules.base import Awaited, GmMove, SheetEvent, about, with_sheets
from crosscut.games.way_of_the_earth.rules.scenes import last_frame
from crosscut.games.way_of_the_earth.rules.weaving import Weave, WeaveDeclined, resting
from crosscut.games.way_of_the_earth.state import Character, State, Travel
from crosscut.games.way_of_the_earth.view import View

HEALS: dict[Length, int] = {"quick": 0, "short": 2, "long": 4}
_LENGTHS = (
    Option("quick", "Quick cut", "moments"),
    Option("short", "Short", "20 min to 2 hours"),
    Option("long", "Long", "over 4 hours"),
)
_PACES = (*fields.options(wording.PACES), Option("ask", "Let them choose", "casual or hard"))
_SPANS = {"short": "for an hour or so", "long": "for many hours"}
_SPENT = {
    "rest": ("They rested {span}.", "{span} nobody stirred.", "They lay up {span}, and said little."),
    "casual": ("They took the road gently {span}.", "{span} they walked, in no hurry."),
    "hard": ("They travelled hard {span}.", "{span} they did not stop."),
    "watch": ("They kept watch {span}.", "{span} they took turns to stay awake."),
}
_HEALED = ("{name}’s hurts eased.", "{name} was the better for it.", "Some strength came back to {name}.")
_FADED = ("In time, {name}’s deeper marks faded.", "The days did what they could for {name}.")


class TakeBreak(GmMove, Awaited, tag="take_break"):
    rule, during = 7, ("break",)
    length: Length
    pace: Pace
    possessions: bool
    stakes: str

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.stage == "cut" and view.due != "session":
            usual = view.gm.script.then if view.gm.script else Break()
            length = Choice("length", "How long?", _LENGTHS, usual.length)
            pace = Choice("pace", "How is it spent?", _PACES, usual.pace)
            possessions = Flag("possessions", "They can get at their possessions", True)
            stakes = fields.words("What is at stake", usual.stakes, "stakes")
            yield cls.offer("Take the break", length, pace, possessions, stakes, when=view.now.number)

    def decide(self, step: Step[State]) -> None:
        if self.pace == "ask" and self.length != "quick":
            stakes = step.state.script.then.stakes if step.state.script else ""
            step.emit(TravelPut(Travel(self.length, self.possessions, stakes), self.stakes))
        else:
            take_break(step, self.length, self.pace, self.possessions)


class TravelPut(GameEvent, frozen=True, tag="travel-put.1"):
    travel: Travel
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state, stage="travel", travel=replace(self.travel, stakes=self.words or self.travel.stakes))

    def lines(self, state: State) -> Iterator[Line]:
        stakes = "" if self.words else self.travel.stakes
        yield Line(f"Casual travel, or hard? {stakes}".strip(), quote=self.words, rule=9, story=stakes, detail=NARRATED)


class SetOut(Awaited, tag="travel"):
    rule, during = 9, ("play", "travel")
    pace: Pace

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        # It is the GM's only when no player is there to choose.
        if view.travel and view.due != "session" and not (view.chair and any(s.present for s in view.seats.players)):
            gear = ", and re-equip" * view.travel.possessions
            casual = Option("casual", "Casual travel", f"Arrive later. Heal up to {HEALS[view.travel.length]}{gear}.")
            hard = Option("hard", "Hard travel", "Arrive sooner. No healing, and no re-equipping.")
            pace = Choice("pace", "How do you travel?", (casual, hard))
            hint = "Talk it over. One tap answers for the whole party."
            yield cls.offer("Set out", pace, when=view.now.number, hint=hint)

    def decide(self, step: Step[State]) -> None:
        assert step.state.travel
        take_break(step, step.state.travel.length, self.pace, step.state.travel.possessions, step.seat)


def take_break(step: Step[State], length: Length, pace: Pace, possessions: bool, by: SeatId | None = None) -> None:
    heals = HEALS[length] if pace in ("rest", "casual") else 0
    reequips = length != "quick" and pace != "hard" and possessions
    step.emit(BreakTaken(length, pace, heals, reequips, length == "long", by))


class BreakTaken(GameEvent, frozen=True, tag="break-taken.1"):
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
        return last_frame(state, then=self.length)

    def lines(self, state: State) -> Iterator[Line]:
        if self.chosen_by:
            yield Line(f"{state.seats.name(self.chosen_by)} answers for the party.", "note")
        if self.length == "quick":
            yield Line("A quick cut. All risk clears.", "moment", rule=7)
            return
        effects = [
            "All risk clears.",
            f"Each may heal {self.heals}." if self.heals else "Nobody heals.",
            "Everyone is equipped." if self.reequips else "Nobody re-equips.",
            *["Threads may be woven."] * self.weaves,
        ]
        text = f"{wording.LENGTHS[self.length]}: {wording.PACES[self.pace].lower()}. {' '.join(effects)}"
        told = stock(_SPENT[self.pace], span=_SPANS[self.length])
        yield Line(text, "moment", rule=7, bare="", detail=PARAGRAPH).telling(told)


class Heal(Move, tag="heal"):
    rule, during = 8, ("play",)
    character: str
    conditions: tuple[int, ...]

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        """Each character heals first, and is then asked about weaving."""
        for who in resting(view):
            if who.healable:
                options = tuple(Option(at, who.conditions[at].title()) for at in who.healable)
                most, label = min(who.may_heal, len(options)), f"Remove up to {counted(who.may_heal, 'condition')}"
                picks = Picks("conditions", label, options, 0, most, tuple(who.healable[:most]))
                yield cls.offer(
                    f"Heal {who.name}", picks, about=about(who), when=(view.now.number, len(who.conditions))
                )
            elif who.pondering:
                yield from Weave.by(view, who)

    def decide(self, step: Step[State]) -> None:
        heal(step, step.state.character(self.character), self.conditions)


def heal(step: Step[State], who: Character, places: Collection[int], *, between_sessions: bool = False) -> None:
    removed = tuple(each for at, each in enumerate(who.conditions) if at in places)
    left = tuple(each for at, each in enumerate(who.conditions) if at not in places)
    step.emit(Healed(who.id, removed, left, between_sessions))


def finish_resting(step: Step[State]) -> None:
    """Nobody loses their healing because the GM moved on first."""
    for who in step.state.characters:
        if who.healable and not who.retired:
            heal(step, who, who.healable[: who.may_heal])
        if who.pondering:
            step.emit(WeaveDeclined(who.id))


class Healed(SheetEvent, frozen=True, tag="healed.1"):
    removed: tuple[Condition, ...]
    left: tuple[Condition, ...]
    between_sessions: bool = False

    def apply(self, state: State) -> State:
        state = self._sheet(state, conditions=self.left)
        return state if self.between_sessions else self._sheet(state, may_heal=0)

    def lines(self, state: State) -> Iterator[Line]:
        if self.removed:
            name = self._name(state)
            line = Line(f"{name} heals {wording.conditions_in_words(self.removed)}.", rule=8, bare="")
            yield line.telling(stock(_FADED if self.between_sessions else _HEALED, name=name))
