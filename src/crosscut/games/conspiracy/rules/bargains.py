"""Rule 11: a private offer of one promise for another, for today. It binds nobody, and is told at the end."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, only
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.conspiracy.promises import Bargain, Deed, Promise, Verdict, posts_in
from crosscut.games.conspiracy.rules.phases import Irrevocable
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View

_HOURS = ("search", "show", "dusk", "plan", "ballot")
_AT_A_POST: tuple[Deed, ...] = ("guard", "back", "strike")
_NOTE_LIMIT = 500
_NOTE = Text("words", "A note, if you like", optional=True, long=True, max=_NOTE_LIMIT)
_ANSWER = Choice("answer", "Your answer", (Option("yes", "Shake on it"), Option("no", "Refuse")))
_FINDING = Choice("verdict", "Was it kept?", (Option("kept", "It was kept"), Option("broken", "It was broken")))


def promisable(view: View) -> dict[str, Promise]:
    """The same for everyone, so that no offer can prove a side. A protector may promise a strike, and lie."""
    if not view.billing.bargains or view.phase not in _HOURS:
        return {}
    promises = [Promise(deed, post.stake) for deed in _AT_A_POST for post in view.posts if not post.fate]
    promises += [Promise("show")] * (view.phase in ("search", "show"))
    return {promise.key: promise for promise in (*promises, Promise("note"))}


def stands(view: View, bargain: Bargain) -> bool:
    """Whether it can still be answered. An offer lapses once it is too late for either promise."""
    if bargain.answer != "open" or bargain.day != view.day:
        return False
    return promisable(view).keys() >= {bargain.gives.key, bargain.asks.key}


def _promise(key: str) -> Promise:
    deed, _, stake = key.partition("-")
    return convert({"deed": deed, "stake": stake or None}, Promise)


class _Private(Irrevocable, frozen=True):
    def touches(self, state: State) -> frozenset[str]:
        return frozenset()


def _between(state: State, bargain: Bargain, text: str, quote: str, speaker: int) -> Line:
    both = only(state.players[bargain.by].seat, state.players[bargain.to].seat)
    return Line(text, "private", quote, rule=11, only=both, seat=state.players[speaker].seat)


class OfferBargain(Move, tag="offer_bargain"):
    rule = 11
    to: SeatId
    gives: str
    asks: str
    words: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        own = view.dossier
        if not own or not (promises := promisable(view)):
            return
        if any(each.day == view.day and each.by == own.player for each in view.bargains):
            return
        gives, asks = (
            tuple([Option(key, promise.worded(view.billing.posts, whom)) for key, promise in promises.items()])
            for whom in ("you", "me")
        )
        backing = [key for key, promise in promises.items() if promise.deed == "back"]
        yield cls.offer(
            "Make the offer",
            Choice("to", "To", view.options(but=own.player)),
            Choice("gives", "I will", gives),
            Choice("asks", "if you will", asks, backing[-1]),
            _NOTE,
            when=(view.deal, view.day),
            secret=True,
            whom="to",
        )

    def decide(self, step: Step[State]) -> None:
        state, gives, asks = step.state, _promise(self.gives), _promise(self.asks)
        if "note" in (gives.deed, asks.deed) and not self.words:
            raise Refused("Write the note, to say what is promised.")
        step.emit(BargainOffered(state.place(step.seat), state.place(self.to), gives, asks, self.words))


class BargainOffered(_Private, frozen=True, tag="bargain-offered.1"):
    by: int
    to: int
    gives: Promise
    asks: Promise
    note: Words = ""

    def apply(self, state: State) -> State:
        bargain = Bargain(state.day, self.by, self.to, self.gives, self.asks, self.note)
        return replace(state, bargains=(*state.bargains, bargain))

    def lines(self, state: State) -> Iterator[Line]:
        bargain, by, to = state.bargains[-1], state.name(self.by), state.name(self.to)
        text = f"{by} offers {to} a bargain: {bargain.terms(posts_in(state.scenario), by, to)}."
        yield _between(state, bargain, text, self.note, self.by)


class AnswerBargain(Move, tag="answer_bargain"):
    rule = 11
    by: int
    answer: str
    words: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for each in view.bargains:
            if view.people[each.to].seat == view.you and stands(view, each):
                label, reply = f"Answer {view.names[each.by]}", replace(_NOTE, label="A reply, if you like")
                yield cls.offer(label, _ANSWER, reply, about={"by": each.by}, when=(view.deal, view.day), secret=True)

    def decide(self, step: Step[State]) -> None:
        answer(step, self.by, self.answer == "yes", self.words)


def answer(step: Step[State], by: int, accepted: bool, reply: str = "") -> None:
    """A plan that is being voted on was named before the bargain, so only the votes on it are bound."""
    plans = len(step.state.plans)
    step.emit(BargainAnswered(by, accepted, plans - (step.state.phase == "ballot"), plans, reply))


class BargainAnswered(_Private, frozen=True, tag="bargain-answered.1"):
    by: int
    accepted: bool
    votes_from: int
    plans_from: int
    reply: Words = ""

    def apply(self, state: State) -> State:
        said = "accepted" if self.accepted else "declined"
        state = state.with_bargain(state.day, self.by, answer=said, reply=self.reply)
        return state.with_bargain(state.day, self.by, votes_from=self.votes_from, plans_from=self.plans_from)

    def lines(self, state: State) -> Iterator[Line]:
        bargain = state.bargain(state.day, self.by)
        text = f"{state.name(bargain.to)} {'accepts' if self.accepted else 'refuses'} {state.name(self.by)}’s bargain."
        yield _between(state, bargain, text, self.reply, bargain.to)


def weigh_promises(step: Step[State]) -> None:
    """Once the night is over."""
    state = step.state
    for each in state.bargains:
        if each.day == state.day and each.answer == "accepted":
            gives, asks = (_verdict(state, each, *side) for side in each.sides)
            step.emit(PromisesWeighed(each.by, (gives, asks)))


def _verdict(state: State, bargain: Bargain, who: int, promise: Promise, whom: int) -> Verdict:
    tests = list(_tests(state, bargain, who, promise, whom))
    return "untested" if not tests else "kept" if all(tests) else "broken"


def _tests(state: State, bargain: Bargain, who: int, promise: Promise, whom: int) -> Iterator[bool]:
    """Whether they kept their word, at each chance to break it."""
    if promise.deed == "show":
        yield any(each.day == bargain.day and each.by == who and each.to in (whom, None) for each in state.showings)
    elif promise.deed == "back":
        for at, plan in enumerate(state.plans):
            watch = next((watch for watch in plan.watches if watch.stake == promise.stake), None)
            if watch and at >= bargain.plans_from and plan.leader == who:
                yield whom in watch.players
            if watch and at >= bargain.votes_from and whom in watch.players and who in plan.ayes + plan.noes:
                yield who in plan.ayes
    elif any(watch.stake == promise.stake and who in watch.players for watch in state.plans[-1].watches):
        yield ((bargain.day, promise.stake) in state.players[who].strikes) == (promise.deed == "strike")


class PromisesWeighed(_Private, frozen=True, tag="promises-weighed.1"):
    by: int
    verdicts: tuple[Verdict, Verdict]

    def apply(self, state: State) -> State:
        return state.with_bargain(state.day, self.by, verdicts=self.verdicts)


class JudgePromise(Move, tag="judge_promise"):
    """The table cannot tell whether a promise in a note was kept, so whoever it was made to says, at the end."""

    rule = 11
    day: int
    by: int
    side: int
    verdict: Verdict

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for each in view.bargains if view.unmasked else ():
            for side, (who, promise, whom) in enumerate(each.sides):
                unjudged = each.answer == "accepted" and promise.deed == "note" and each.verdicts[side] == "untested"
                if unjudged and view.people[whom].seat == view.you:
                    label = f"Did {view.names[who]} do as the note said, on day {each.day}?"
                    about = {"day": each.day, "by": each.by, "side": side}
                    yield cls.offer(label, _FINDING, about=about, hint=each.note)

    def decide(self, step: Step[State]) -> None:
        step.emit(PromiseJudged(self.day, self.by, self.side, self.verdict))


class PromiseJudged(GameEvent, frozen=True, tag="promise-judged.1"):
    day: int
    by: int
    side: int
    verdict: Verdict

    def apply(self, state: State) -> State:
        gives, asks = state.bargain(self.day, self.by).verdicts
        return state.with_bargain(
            self.day, self.by, verdicts=(gives, self.verdict) if self.side else (self.verdict, asks)
        )

    def lines(self, state: State) -> Iterator[Line]:
        who, _, whom = state.bargain(self.day, self.by).sides[self.side]
        yield Line(f"{state.name(whom)} finds {state.name(who)}’s promise of day {self.day} {self.verdict}.", rule=11)
