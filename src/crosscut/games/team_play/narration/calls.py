"""Team moves."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.records import by_id
from crosscut.engine.text import capitalised, filled, listed
from crosscut.games.team_play.chronicle import Break
from crosscut.games.team_play.events.calls import (
    AmmoSaved,
    Answered,
    AnsweringClosed,
    Called,
    CallEnded,
    Declined,
    HoldSpent,
    StandingSet,
)
from crosscut.games.team_play.offers.team_moves import STANDING
from crosscut.games.team_play.state import Call, State
from crosscut.games.team_play.wording import dice, one_of, told

_CALLED = ("“{shout}” called {caller}.", "{caller} gave the word: “{shout}”", "“{shout}” That was {caller}.")
_BOUGHT = (
    "{good} bought {caller} a moment",
    "{good} answered at once",
    "{caller} had {good} to count on",
    "{good} made an opening for {caller}",
)


def _answered(state: State, event: Answered) -> Line:
    answer, roll = event.answer, event.answer.roll
    name = (
        state.character(answer.who).name + f", by {state.seats.name(answer.seat)}’s standing answer," * answer.standing
    )
    text = f"{name} answers without a roll."
    if roll:
        earned = f"for {answer.hold} Hold" if answer.hold else "a miss"
        text = f"{name} answers with {answer.support}: {roll.total}, {earned} ({roll.working})."
    return Line(text + " That will cost 1 Ammo." * answer.owes, hands=dice(roll) if roll else (), rule=13)


def _in_progress(state: State, call: Call, event: Event) -> Iterator[Line]:
    move, caller = state.team_move(call.move), state.character(call.caller).name
    match event:
        case Called():
            shout = move.name if move.name.endswith("!") else f"{move.name}!"
            story = one_of(_CALLED, call.number - 1, shout=shout, caller=caller)
            yield Line(f"{caller} calls: {shout}", "moment", rule=12, story=story, detail=Break.PARAGRAPH)
        case Answered():
            yield _answered(state, event)
        case Declined():
            yield Line(f"{state.seats.name(event.seat)} passes on the call.", "note")
        case AnsweringClosed():
            good = listed(state.character(answer.who).name for answer in call.answers if answer.hold)
            late = listed(state.character(id).name for id in call.missed)
            story = one_of(_BOUGHT, call.number - 1, good=good, caller=caller) + f", though {late} came late" * bool(
                late
            )
            story = f"{story}." if good else "The answer came, ragged and late."
            yield Line(f"{caller} has {call.hold} Hold.", "moment", rule=15, story=story)
        case HoldSpent():
            purchase = by_id(move.menu, event.purchase)
            fact = capitalised(filled(purchase.fact, caller=caller, target=told(state, event.target)))
            fact = fact or f"{caller} made it count: {purchase.name}." * (purchase.effect == "fact")
            whom = f" ({event.target})" * bool(event.target and event.target not in fact)
            yield Line(f"{caller} spends 1 Hold: {purchase.name}{whom}. {fact}".strip(), rule=15, story=fact)
        case AmmoSaved():
            yield Line(f"{caller} ignores the Ammo cost.", rule=15)


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case CallEnded(answered=False):
            yield Line("The call comes to nothing.", rule=11, story="Nothing came of it.")
        case CallEnded() if event.lapsed:
            yield Line(f"The team move ends, and {event.lapsed} Hold lapses.", "note", rule=15)
        case StandingSet():
            order = next(option.label for option in STANDING if option.value == event.standing)
            yield Line(f"{state.seats.name(event.seat)}’s standing answer: “{order}”.", "note", rule=18)
        case _ if state.call:
            yield from _in_progress(state, state.call, event)
