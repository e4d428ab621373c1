"""Rule 11: a roll of Force or Precision, with a die more each for being prepared, skilled and helped."""

from collections.abc import Collection, Iterator
from functools import cache

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Flag, Option, Text
from crosscut.engine.lines import Hand
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted, percent
from crosscut.games.earth_resists import control, rolls
from crosscut.games.earth_resists.pack import Approach
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import CharacterEvent, OperativeEvent
from crosscut.games.earth_resists.state import Character, Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

RESULTS = ("so it goes wrong", "at a cost", "done well", "done superbly")


def fitting_skill(who: Character, op: Operative, skills: Collection[str]) -> str:
    fits = [skill.casefold() for skill in skills]
    return next((skill for skill in who.skills if skill.casefold() in fits), op.claimed)


def _pool(
    who: Character, op: Operative, skills: Collection[str], helped: bool, shaken: int, finale: bool
) -> rolls.Pool:
    skill, veteran = fitting_skill(who, op, skills), finale and who.veteran
    edges = ("prepared" * op.prepared, skill, "helped" * helped, "veteran" * veteran, "intel" * op.intel)
    return rolls.Pool(tuple(filter(None, edges)), who.morale <= shaken)


@cache
def _chances(dice: int, faces: int) -> str:
    none, one, *_ = rolls.binomial(dice, faces)
    return f"{percent(1 - none)} to succeed" + (f", {percent(1 - none - one)} cleanly" if dice > 1 else "")


def preview(view: View, op: Operative, approach: Approach, skills: Collection[str]) -> tuple[str, str, int]:
    """The roll in words, its odds, and the successes to expect, in sixths."""
    who = view.who(op.id)
    pool = _pool(who, op, skills, view.helped(op), view.world.numbers.shaken, view.world.finale)
    dice, faces, why = pool.dice, rolls.good_faces(who.number, approach), (*pool.edges, *["shaken"] * pool.shaken)
    words = f"{rolls.target(who.number, approach)}, {counted(dice, 'die', 'dice')}"
    return words + (f" ({', '.join(why)})" if why else ""), _chances(dice, faces), dice * faces


def roll(step: Step[State], id: str, approach: Approach, skills: Collection[str], helped: bool) -> rolls.Roll:
    state, who = step.state, step.state.who(id)
    op = state.operative(id) if id in state.in_the_field else Operative(id)
    pool = _pool(who, op, skills, helped, state.pack.numbers.shaken, state.finale)
    faces = step.roll(pool.dice, 6, control.roller(step, id), f"{who.name}’s {approach.title()}")
    return rolls.read(faces, who.number, approach, pool)


class Rolled(CharacterEvent, frozen=True):
    roll: rolls.Roll

    def spent(self, state: State, **changes: object) -> State:
        state = state.tallying(rolls=1, shaken_rolls=self.roll.pool.shaken)
        state = state if state.life(self.who).tested else state.with_life(self.who, tested=True)
        if self.who not in state.in_the_field:
            return state
        questions = state.operative(self.who).questions + self.roll.insights
        return state.with_operative(self.who, questions=questions, prepared=False, intel=False, claimed="", **changes)

    def told(self, state: State, does: str, upshot: str, rule: int, story: str, quote: str = "") -> Dispatch:
        roll = self.roll
        count = counted(roll.successes, "success", "successes") if roll.successes else "no success"
        insight = f" {counted(roll.insights, 'question')} earned." if roll.insights and self.where(state) else ""
        text = f"{state.name_of(self.who)} {does}: {count}, {RESULTS[min(roll.successes, 3)]}.{insight}{upshot}"
        hand = Hand(roll.faces, 6, rolls.target(roll.number, roll.approach))
        return Dispatch(text.strip(), rule, (hand,), quote, story, who=self.who, roll=roll)


class Prepare(Order, tag="prepare"):
    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        if view.spotlight == "skirmish":
            return None if op.prepared else cls.order(view, op, "Prepare", hint="+1 die on the next roll.", rule=11)
        done = op.prepared or op.has_prepared
        return None if done else cls.order(view, op, "Do the groundwork", hint="+1 die, free, once a case", rule=24)

    def act(self, step: Step[State]) -> None:
        step.emit(Prepared(self.who))

    def decide(self, step: Step[State]) -> None:
        if step.state.spotlight == "shadow":
            self.act(step)
        else:
            super().decide(step)


class Readied(OperativeEvent, frozen=True):
    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.who})


class Prepared(Readied, frozen=True, tag="prepared.1"):
    def record(self, state: State) -> State:
        return state.with_operative(self.who, prepared=True, has_prepared=True, acted=True)

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.name_of(self.who)} prepares.", 11, aside=True)


class ClaimSkill(Order, tag="claim_skill"):
    rule = 11
    skill: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for id in (op.id for op in view.on_stage if op.id in view.able and not op.claimed):
            skills = Choice("skill", "Which?", tuple(Option(s, s) for s in dict.fromkeys(view.who(id).skills)))
            hint = "If the table agrees that it fits, it adds a die to the next roll."
            yield cls.offer("Say that a skill fits", skills, about={"who": id}, hint=hint)

    def decide(self, step: Step[State]) -> None:
        step.emit(SkillClaimed(self.who, self.skill))


class SkillClaimed(Readied, frozen=True, tag="skill-claimed.1"):
    skill: str

    def record(self, state: State) -> State:
        return state.with_operative(self.who, claimed=self.skill)

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.name_of(self.who)} brings {self.skill} to bear.", 11, aside=True)


class CallRoll(Move, tag="call_roll"):
    rule = 11
    who: str
    approach: Approach
    skill: bool
    helped: bool
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.screen and (people := view.options(view.living)):
            choices = Choice("who", "Who", people), Choice("approach", "Approach", rolls.APPROACHES)
            edges = Flag("skill", "A skill fits"), Flag("helped", "They are helped")
            yield cls.offer("Call for a roll", *choices, *edges, Text("text", "To do what?", optional=True, long=True))

    def decide(self, step: Step[State]) -> None:
        skills = step.state.who(self.who).skills * self.skill
        step.emit(Improvised(self.who, roll(step, self.who, self.approach, skills, self.helped), self.text))


class Improvised(Rolled, frozen=True, tag="improvised.1"):
    text: Words = ""

    def record(self, state: State) -> State:
        return self.spent(state)

    def dispatch(self, state: State) -> Dispatch:
        went = "brought it off" if self.roll.successes else "tried, and it went wrong"
        return self.told(state, "rolls", "", 11, self.text and f"{state.name_of(self.who)} {went}.", self.text)
