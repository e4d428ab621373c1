"""Rule 6: the leader names a watch for each open stake, everyone votes on the plan, and the lead moves on."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice, Option, Picks
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, PhaseBegan, SealedMove, ask_everyone
from crosscut.games.conspiracy.state import Plan, Sealed, State, Watch
from crosscut.games.conspiracy.view import View

REJECTIONS_ALLOWED = 3

_ANSWER = Choice("answer", "Your vote", (Option("yes", "Approve"), Option("no", "Reject")))
_CARRIED = (
    "{leader}’s plan carried over the objections of {noes}. {stood}",
    "{noes} argued, but {leader} had the votes. {stood}",
    "It was settled {leader}’s way, whatever {noes} might say. {stood}",
    "{leader} named the watch, and only {noes} spoke against it. {stood}",
)
_AGREED = (
    "{leader}’s plan carried, and nobody objected. {stood}",
    "Every hand went up for {leader}. {stood}",
    "There was no argument, and they did as {leader} said. {stood}",
    "They left it to {leader}. {stood}",
)
_STOOD = (("watched", "took"), ("sat up at", "guarded"), ("had", "kept an eye on"), ("stood guard at", "covered"))
# By how many plans have failed that day.
_DEFEATS = (
    (
        "{leader} put forward a watch, and was voted down.",
        "They would not have {leader}’s plan.",
        "{leader} spoke first, and convinced too few.",
    ),
    ("{leader} fared no better.", "Nor would they listen to {leader}."),
    ("{leader} tried a third plan, and lost that too.", "A third, from {leader}, went the same way."),
)


class Propose(Move, tag="propose"):
    rule, during, waits_to = 6, ("plan",), "name the watch"
    watchers: dict[StakeId, list[SeatId]]

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        """A stand-in may see this, so even its defaults are made of public things."""
        if view.people[view.leader].seat == view.you:
            people, size = view.options(), view.watch_size
            preset = tuple(option.value for option in (people[view.leader :] + people)[:size])
            fields = (Picks(post.stake, post.post, people, size, size, preset) for post in view.posts if not post.fate)
            label = "Post the watch" if view.rejections >= REJECTIONS_ALLOWED else "Put it to the vote"
            yield cls.offer(label, *fields, when=view.beat, hint=f"Pick {size} for each watch.")

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"watchers": values}

    def decide(self, step: Step[State]) -> None:
        state, imposed = step.state, step.state.rejections >= REJECTIONS_ALLOWED
        watches = (Watch(stake, tuple(sorted(map(state.place, self.watchers[stake])))) for stake in state.open_stakes)
        step.emit(Proposed(tuple(watches), imposed))
        if imposed:
            _post_watches(step)
        else:
            ask_everyone(step, "ballot")


class Proposed(GameEvent, frozen=True, tag="proposed.1"):
    watches: tuple[Watch, ...]
    imposed: bool = False

    def apply(self, state: State) -> State:
        plan = Plan(state.day, state.leader, self.watches, "imposed" if self.imposed else "open")
        return replace(state, plans=(*state.plans, plan))

    def lines(self, state: State) -> Iterator[Line]:
        leader, mark = state.name(state.leader), Mark("plan", state.day)
        postings = ", with ".join(f"{state.names(watch.players)} at {_post(state, watch)}" for watch in self.watches)
        if self.imposed:
            story = f"With the light gone and nothing agreed, {leader} simply gave orders. {_who_stood(state)}"
            text, bare = f"After three rejections, {leader} posts {postings}.", _who_stood(state)
            yield Line(text, rule=6, story=story, bare=bare, detail=mark)
        else:
            yield Line(f"{leader} proposes {postings}.", rule=6, detail=mark)


class Ballot(SealedMove, tag="ballot"):
    rule, during, waits_to = 6, ("ballot",), "vote on the plan"
    answer: str

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        return cls.offer("Vote on the plan", _ANSWER, when=view.beat, secret=True)

    def sealed(self, state: State) -> Sealed:
        return Sealed(self.answer)


def count_votes(step: Step[State]) -> None:
    votes = {slot[0]: choice.pick for slot, choice in step.state.sealed.items()}
    ayes, noes = (tuple(sorted(at for at, vote in votes.items() if vote == side)) for side in ("yes", "no"))
    passed = len(ayes) > len(noes)
    step.emit(Counted(ayes, noes, passed))
    if passed:
        _post_watches(step)
    else:
        pass_the_lead(step)
        step.emit(PhaseBegan("plan"))


class Counted(Irrevocable, frozen=True, tag="counted.1"):
    ayes: tuple[int, ...]
    noes: tuple[int, ...]
    passed: bool

    def apply(self, state: State) -> State:
        return state.with_plan(ayes=self.ayes, noes=self.noes, result="passed" if self.passed else "rejected")

    def lines(self, state: State) -> Iterator[Line]:
        leader, ayes, noes = state.name(state.plans[-1].leader), state.names(self.ayes), state.names(self.noes)
        if self.passed:
            told = stock(_CARRIED if self.noes else _AGREED, leader=leader, noes=noes, stood=_who_stood(state))
        else:
            told = stock(_DEFEATS[min(state.rejections, len(_DEFEATS)) - 1], leader=leader)
        result = "approved" if self.passed else "rejected"
        yield Line(f"The plan is {result}. For: {ayes}. Against: {noes}.", rule=6).telling(told)


def _post_watches(step: Step[State]) -> None:
    watches = step.state.plans[-1].watches
    step.emit(PhaseBegan("night", tuple((at, watch.stake) for watch in watches for at in watch.players)))


def _post(state: State, watch: Watch) -> str:
    return mid_sentence(state.scenario.stake(watch.stake).post)


def _who_stood(state: State) -> str:
    """Leaders often post themselves, so the story keeps who chose and who stood in separate sentences."""
    first, *rest = state.plans[-1].watches
    watched, took = _STOOD[(state.day - 1) % len(_STOOD)]
    stood = f"{state.names(first.players)} {watched} {_post(state, first)}"
    for watch in rest:
        stood += " and" if set(watch.players) == set(first.players) else f", while {state.names(watch.players)} {took}"
        stood += f" {_post(state, watch)}"
    return f"{stood}."


def pass_the_lead(step: Step[State]) -> None:
    """To the next player who is present, if any is."""
    state = step.state
    for offset in range(1, len(state.players)):
        at = (state.leader + offset) % len(state.players)
        if state.players[at].seat not in state.seats.absent:
            step.emit(LeadPassed(at))
            return


class LeadPassed(Irrevocable, frozen=True, tag="lead-passed.1"):
    leader: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.leader)


class CorrectLeader(Move, tag="correct_leader"):
    seat: SeatId

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        edits = (today({}, seat=view.people[view.leader].seat),)
        yield cls.offer("Change the leader", Choice("seat", "Leader", view.options()), when=view.deal, edits=edits)

    def decide(self, step: Step[State]) -> None:
        step.emit(LeaderCorrected(step.seat, step.state.leader, step.state.place(self.seat)))


class LeaderCorrected(Irrevocable, frozen=True, tag="leader-corrected.1"):
    by: SeatId
    before: int
    after: int

    def apply(self, state: State) -> State:
        return replace(state, leader=self.after)

    def lines(self, state: State) -> Iterator[Line]:
        before, after = state.name(self.before), state.name(self.after)
        yield Line(f"{state.seats.name(self.by)} moves the lead from {before} to {after}.", "note")
