"""Rule 12: a die that shows your number earns a question, which the pack or the GM answers truthfully."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import OperativeEvent, Radioed
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

QUESTIONS = {
    "further": "What lies further on?",
    "weakness": "What is their weakness?",
    "truth": "What is really going on?",
    "missed": "What have we missed?",
}


class Ask(Order, tag="ask"):
    rule = 12
    question: str

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        if not op.questions:
            return None
        # The pack knows nothing of a case that the GM is improvising.
        stock = ["truth", "missed"] if view.shadow and view.shadow.leads else []
        if view.spotlight == "skirmish":
            hidden = any(spot is None or spot.secret for spot in view.field.spots)
            stock = ["weakness"] * (view.field.alien is not None) + ["further"] * hidden
        choice = Choice("question", "Ask", tuple([Option(q, QUESTIONS[q]) for q in stock if q not in view.lit.asked]))
        when = view.moment, op.questions
        return cls.order(view, op, "Ask a question", choice, when=when) if choice.options else None

    def decide(self, step: Step[State]) -> None:
        state, answer = step.state, partial(Answered, self.who, self.question)
        if self.question == "further":
            near = distances(state.field.links, len(state.field.links) - 1)
            shown = next(n for n in near if n not in state.field.seen)
            place = state.field.map.places[shown]
            step.emit(answer(f"{place.name}: Threat {place.threat}, Cover {place.cover}.", False, shows=shown))
        elif self.question == "weakness":
            step.emit(answer(state.field.alien.weakness, True, tuple(each.id for each in state.field.active)))
        elif self.question == "truth":
            step.emit(answer(state.inquiry.case.truth, True, (self.who,)))
        elif unfound := state.inquiry.case.leads[state.inquiry.opened :]:
            step.emit(answer(f"Another lead: {unfound[0].name}.", False, shows=state.inquiry.opened + 1))
        else:
            step.emit(answer("Nothing. Every lead is in front of you.", True))


class Answered(OperativeEvent, frozen=True, tag="answered.1"):
    question: str
    answer: str
    exhausted: bool
    prepares: tuple[str, ...] = ()
    # A location revealed, or the count of leads now open.
    shows: int | None = None

    def record(self, state: State) -> State:
        front, mission, asker = state.posting(self.who)
        state = state.with_operative(self.who, questions=asker.questions - 1)
        state = state.with_operative(*self.prepares, prepared=True)
        if self.exhausted:
            state = state.with_mission(front, asked=(*mission.asked, self.question))
        if self.shows is None:
            return state
        if front == "skirmish":
            return state.with_mission(front, seen=state.field.seen | {self.shows})
        return state.with_mission(front, opened=self.shows)

    def dispatch(self, state: State) -> Dispatch:
        name = state.name_of(self.who)
        ready = f" Now prepared: {state.names(self.prepares)}." if self.prepares else ""
        return Dispatch(f"{name} asks: {QUESTIONS[self.question]} {self.answer}{ready}", 12)

    def story(self, state: State) -> Stock | None:
        return stock(phrases.LEARNED, name=state.name_of(self.who), answer=self.answer) if self.prepares else None

    def discloses(self, state: State) -> bool:
        return True


class AskGm(Move, tag="ask_gm"):
    rule = 12
    who: str
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for op in view.on_stage if view.plays and view.seats.gm and view.seats[view.seats.gm].in_person else ():
            if op.questions and view.player(op.id) in (view.you, None):
                name = view.who(op.id).name
                words = Text("text", f"{name}’s question", long=True)
                yield cls.offer(f"{name}: ask the GM anything", words, about={"who": op.id}, when=op.questions)

    def decide(self, step: Step[State]) -> None:
        step.emit(Asked(self.who, self.text))


class Asked(OperativeEvent, frozen=True, tag="asked.1"):
    text: Words

    def record(self, state: State) -> State:
        state = state.with_operative(self.who, questions=state.operative(self.who).questions - 1)
        return replace(state, questions=(*state.questions, (self.who, self.text)))

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.name_of(self.who)} asks:", 12, quote=self.text, by=state.name_of(self.who))


class Answer(Move, tag="answer"):
    rule = 12
    who: str
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for id, question in view.screen.questions[:1] if view.screen else ():
            words = Text("text", "Your honest answer", long=True)
            yield cls.offer(f"Answer {view.who(id).name}", words, about={"who": id}, hint=question)

    def decide(self, step: Step[State]) -> None:
        step.emit(Replied(self.who, self.text))


class Replied(Radioed, frozen=True, tag="replied.1"):
    who: str
    text: Words

    def record(self, state: State) -> State:
        return replace(state, questions=state.questions[1:])

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"The GM answers {state.name_of(self.who)}:", 12, quote=self.text)

    def discloses(self, state: State) -> bool:
        return True
