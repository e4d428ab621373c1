"""Rules 11 to 15: the open call, the round and the strong call, and where each goes after an action."""

from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import PARAGRAPH, Beat
from crosscut.games.way_of_the_earth.pack import Opening, Purpose, Side
from crosscut.games.way_of_the_earth.rules.base import Aside, Awaited, SceneEvent, SceneTool, counting
from crosscut.games.way_of_the_earth.state import CONFLICTS, OTHER, Call, State
from crosscut.games.way_of_the_earth.view import View

OPENINGS = {
    "open": Opening("open"),
    "round-players": Opening("round", "players"),
    "round-foes": Opening("round", "foes"),
    "strong-players": Opening("strong", "players", 2),
    "strong-foes": Opening("strong", "foes", 2),
}
CALLS = (
    Option("open", "Open call", "anyone acts"),
    Option("round-players", "Round", "players open"),
    Option("round-foes", "Round", "enemy opens"),
    Option("strong-players", "Strong call", "for the players"),
    Option("strong-foes", "Strong call", "for the enemy"),
)
_SURPRISE = Beat("surprise", opens_paragraph=True)


def usual_opening(purpose: Purpose) -> Opening:
    return Opening("round" if purpose in CONFLICTS else "open")


def majority_innocent(truths: Sequence[bool]) -> bool:
    """A tie is guilt."""
    return 2 * sum(truths) > len(truths)


def after_no_roll(call: Call) -> Side:
    """The side opposite the one that held the previous call. With no previous call, it passes."""
    return OTHER[call.previous or call.side]


def with_no_roll(view: View) -> str:
    """Where the call would go, and why."""
    call, talk = view.call, view.talks()
    if call.kind != "round":
        return ""
    why = f"the one before this was with {wording.side(call.previous, talk)}" if call.previous else "this is the first"
    return f"The next call goes to {wording.side(after_no_roll(call), talk)}, since {why}."


def set_call(step: Step[State], opening: Opening, *, first: bool = False) -> None:
    """A scene's `first` call owes nothing to the scene before."""
    state, call = step.state, Call(opening.call, opening.side, number=step.state.call.number + 1)
    if call.kind == "strong":
        actors = len(state.party) if call.side == "players" else sum(foe.standing for foe in state.foes)
        call = replace(call, left=opening.actions if actors > 1 else 1)
    elif call.kind == "round" and not first:
        # Whoever last acted on a call still held the previous one, though the GM has stepped in since.
        call = replace(call, previous=state.call.previous)
    step.emit(Called(call))


def pass_on(step: Step[State], actor: str, near: int | None, innocent: bool | None) -> None:
    """Moves the call on after an action. `innocent` is its Truth, or None if nobody rolled."""
    call = step.state.call
    favoured: Side | None = None if innocent is None else "players" if innocent else "foes"
    after = replace(call, near=near, last=(actor,) if actor else (), favoured=favoured, number=call.number + 1)
    if call.kind == "strong":
        step.emit(Called(replace(after, left=max(0, call.left - 1), previous=call.side), in_turn=True))
    elif call.kind == "round":
        step.emit(Called(replace(after, side=favoured or after_no_roll(call), previous=call.side), in_turn=True))


class Calling(Aside):
    rule = 15
    call: str
    actions: int

    @classmethod
    def form(cls, view: View, label: str) -> Offer:
        call = view.call
        # A strong call that is spent leaves nothing to edit, so the form suggests what follows it.
        spent = call.kind == "strong" and not call.left
        now = "open" if call.kind == "open" else f"{call.kind}-{call.side}"
        which = Choice("call", "Which call?", CALLS, f"round-{call.favoured or OTHER[call.side]}" if spent else now)
        actions = Number("actions", "Actions in a strong call", 1, 3, call.left or 2)
        offer = cls.offer(label, which, actions, when=view.now.number)
        return offer if spent else editing(offer)

    def decide(self, step: Step[State]) -> None:
        set_call(step, replace(OPENINGS[self.call], actions=self.actions))


class SetCall(Calling, SceneTool, Awaited, tag="set_call"):
    during = ("follow",)

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        yield cls.form(view, "Change the call")


class CorrectCall(Calling, tag="correct_call"):
    @classmethod
    def corrections(cls, view: View) -> Iterable[Offer]:
        return [cls.form(view, "Correct the call")] if view.playing else ()


class Called(SceneEvent, frozen=True, tag="called.1"):
    call: Call
    # Truth or an action with no roll moved it, and not the GM.
    in_turn: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, call=self.call)
        if self.in_turn and self.call.kind == "round":
            return counting(state, calls=1, calls_held=self.call.side == "players")
        return state

    def lines(self, state: State) -> Iterator[Line]:
        call, side = self.call, wording.side(self.call.side, state.talks(None))
        if call.kind == "open":
            yield Line("An open call: anyone may act.", "note", rule=11, detail=PARAGRAPH)
        elif call.kind == "round" and self.in_turn:
            text = f"The call {'stays with' if call.side == call.previous else 'passes to'} {side}."
            yield Line(text, "note", rule=12 if call.favoured else 14)
        elif call.kind == "round":
            yield Line(f"A round of calls. The call is with {side}.", "moment", rule=12, detail=PARAGRAPH)
        elif not call.left:
            yield Line("The strong call is spent.", "note", rule=15)
        elif call.side == "players" and not self.in_turn:
            text = f"A strong call: the players have {counted(call.left, 'action')}."
            yield Line(text, "moment", rule=15, story="Surprise was on their side.", detail=PARAGRAPH)
        elif not self.in_turn:
            story = "They were taken by surprise."
            yield Line(f"A strong call for {side}.", "moment", rule=15, story=story, detail=_SURPRISE)
            yield Line(f"It is for {counted(call.left, 'action')}.", "private", only=only(state.seats.gm))
