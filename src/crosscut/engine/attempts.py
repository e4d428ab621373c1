"""Something else: a player tries what no move lists, and the GM answers yes, no, or with the game's own roll.

A game lists this module among its `rules`, keeps `attempts` in its state and its view, and subclasses `Try` and
`Ruling`. Its `waiting` starts with `awaited`, and its `policy` is wrapped in `answering`.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.bots import Decision, Policy
from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.game import Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.voices import Voice

Answer = Literal["roll", "yes", "no"]
# "costs" is a success with a price, for a game whose roll has one.
Result = Literal["works", "costs", "fails"]

NOTHING = Option("story", "Only the story changes")

_RULED = {
    "yes": ("And so it was.", "Nothing stood in the way.", "It was as simple as that."),
    "no": ("It was not to be.", "There was no way to do it.", "That came to nothing."),
}
_CAME_OUT = {
    "works": ("It worked.", "It came off.", "It could hardly have gone better."),
    "costs": ("It worked, at a price.", "It was done, but not cleanly.", "It came off, and it cost them."),
    "fails": ("It went wrong.", "It did not go that way.", "It was a mistake."),
}


class Attempt(Struct, frozen=True):
    number: int
    seat: SeatId
    who: Voice
    text: str


class Attempts(Struct, frozen=True):
    """Those that wait for the GM, oldest first, and at most one for a seat."""

    open: tuple[Attempt, ...] = ()
    made: int = 0

    def of(self, seat: SeatId | None) -> Attempt | None:
        return next((each for each in self.open if each.seat == seat), None)

    def without(self, seat: SeatId) -> "Attempts":
        return replace(self, open=tuple(each for each in self.open if each.seat != seat))


class Terms(Struct, frozen=True):
    """What the GM may choose from. The first of each, and each field's default, make a fair roll."""

    # The blanks of the game's own roll, or None if this character cannot roll just now.
    roll: tuple[AnyField, ...] | None = ()
    # The game's own effects, with strings for values. `NOTHING` is added last.
    gains: tuple[Option, ...] = ()
    losses: tuple[Option, ...] = ()


class Try(Move):
    """Tag it "attempt"."""

    text: str
    who: str

    @classmethod
    def able(cls, view: Any) -> tuple[SeatId, Sequence[Voice]] | None:
        """The viewer, and those of their characters who could act now."""
        raise NotImplementedError

    @classmethod
    def voice(cls, state: Any, key: str) -> Voice:
        raise NotImplementedError

    @classmethod
    def asides(cls, view: Any) -> Iterator[Offer]:
        seat, able = cls.able(view) or (None, ())
        if able:
            who = Choice("who", "Who tries it", tuple(Option(each.key, each.name) for each in able))
            blocked = "The GM has yet to answer your last." if view.attempts.of(seat) else None
            yield cls.offer("Something else", Text("text", "What do you try?", long=True), who, blocked=blocked)

    def decide(self, step: Step[Any]) -> None:
        step.emit(Attempted(step.seat, step.state.attempts.made + 1, self.voice(step.state, self.who), self.text))


class Ruling(Move):
    """Tag it "answer_attempt", list it before the game's other moves, and give it the attributes of its roll."""

    seat: SeatId
    answer: Answer
    words: str
    gain: str
    loss: str

    @classmethod
    def terms(cls, view: Any, attempt: Attempt) -> Terms | None:
        """None unless the viewer is the GM. Play may have moved on since, and the character may be gone."""
        raise NotImplementedError

    def roll(self, step: Step[Any], attempt: Attempt) -> Result:
        """Rolls `by` the attempt's seat, and emits an event that shows the dice."""
        raise NotImplementedError

    def befall(self, step: Step[Any], attempt: Attempt, effect: str) -> None:
        """Brings about one of the gains or losses."""
        raise NotImplementedError

    @classmethod
    def offers(cls, view: Any) -> Iterator[Offer]:
        for attempt in view.attempts.open[:1]:
            if terms := cls.terms(view, attempt):
                answers = (Option("roll", "Roll for it"), Option("yes", "Yes"), Option("no", "No"))
                yield cls.offer(
                    f"{attempt.who.name} tries something",
                    Text("words", "What happens, or what is at stake", optional=True, long=True),
                    Choice("gain", "If it works", (*terms.gains, NOTHING)),
                    Choice("loss", "If it goes wrong", (*terms.losses, NOTHING)),
                    *terms.roll or (),
                    Choice("answer", "Your answer", answers[terms.roll is None :]),
                    about={"seat": attempt.seat},
                    when=attempt.number,
                    hint=attempt.text,
                )

    def decide(self, step: Step[Any]) -> None:
        attempt = step.state.attempts.of(self.seat)
        step.emit(Answered(self.seat, attempt.who, self.answer, self.words))
        if self.answer == "no":
            return
        result: Result = "works"
        if self.answer == "roll":
            result = self.roll(step, attempt)
            step.emit(Resolved(attempt.who, result))
        for effect in {"works": [self.gain], "costs": [self.gain, self.loss], "fails": [self.loss]}[result]:
            if effect != NOTHING.value:
                self.befall(step, attempt, effect)


def awaited(state: Any) -> list[Waiting]:
    return [Waiting(state.seats.gm, f"answer {each.who.name}") for each in state.attempts.open[:1]]


def answering(policy: Policy) -> Policy:
    """A bot GM answers first, and with a fair roll."""

    def decide(view: Any, offers: Sequence[Offer], random: Random) -> Decision:
        if view.attempts.open and (rulings := Ruling.among(offers)):
            return rulings[0], {}
        return policy(view, offers, random)

    return decide


class Attempted(GameEvent, frozen=True, tag="attempt.made.1"):
    seat: SeatId
    number: int
    who: Voice
    text: Words

    def apply(self, state: Any) -> Any:
        attempt = Attempt(self.number, self.seat, self.who, self.text)
        return replace(state, attempts=Attempts((*state.attempts.open, attempt), self.number))

    def lines(self, state: Any) -> Iterator[Line]:
        yield Line(f"{self.who.name} tries:", "voice", self.text, detail=self.who.name, voice=self.who.key)


class Answered(GameEvent, frozen=True, tag="attempt.answered.1"):
    seat: SeatId
    who: Voice
    answer: Answer
    words: Words = ""

    def apply(self, state: Any) -> Any:
        return replace(state, attempts=state.attempts.without(self.seat))

    def lines(self, state: Any) -> Iterator[Line]:
        name = self.who.name
        said = {"roll": f"{name} must roll for it.", "yes": f"Yes: {name} does it.", "no": f"No: {name} cannot."}
        told = stock(_RULED[self.answer]) if self.answer in _RULED and not self.words else None
        yield Line(said[self.answer], "voice" if self.words else "plain", self.words, voice=self.who.key).telling(told)


class Resolved(GameEvent, frozen=True, tag="attempt.resolved.1"):
    who: Voice
    result: Result

    def lines(self, state: Any) -> Iterator[Line]:
        now = {"works": "It works.", "costs": "It works, at a price.", "fails": "It goes wrong."}[self.result]
        yield Line(now, "moment", voice=self.who.key).telling(stock(_CAME_OUT[self.result]))
