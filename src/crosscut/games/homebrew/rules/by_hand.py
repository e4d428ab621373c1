"""The open table: rolling any dice, and changing a value with a tap."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from crosscut import limits
from crosscut.dice import notation, wording
from crosscut.dice.throwing import thrown
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import shortened
from crosscut.errors import Refused
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.rules.events import Moved, with_changes
from crosscut.games.homebrew.state import Change, Rolled, State
from crosscut.games.homebrew.view import View

_DICE = Text("dice", "Any other dice", "2d6", max=limits.EXPRESSION)
_BY = Choice("by", "By", (Option(1, "One more"), Option(-1, "One less")))
_MOST_KEPT = 100


class ThrowDice(Move, tag="throw_dice"):
    dice: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if (
            view.open_ended
            and view.rules.open
            and view.round
            and not view.pending
            and view.you not in (None, *view.done)
        ):
            yield cls.offer("Roll", _DICE)

    def decide(self, step: Step[State]) -> None:
        (term, label), hand = notation.read(self.dice), step.state.roster.hands[step.seat]
        throw = thrown(term, partial(step.roll, by=step.seat))
        roll = Rolled("roll", throw.total, tuple((die.sides, die.face, die.kept) for die in throw.dice[:_MOST_KEPT]))
        title, who = shortened(wording.notation(term), limits.NAME), hand[0] if len(hand) == 1 else ""
        step.emit(Moved(title, step.seat, who, rolls=(roll,), words=label, number=step.state.moves))


def adjustable(view: View, who: str) -> list[Slot]:
    """The numbers, flags and tags that anyone may change, on this sheet or with no `who` on the table."""
    slots = (view.rules.values.sheet if who else view.rules.values.shared).values() if view.rules.open else ()
    open_ = (slot for slot in slots if not (slot.secret or slot.equals or slot.spec.show == "no"))
    return [slot for slot in open_ if slot.kind in ("number", "flag", "tags")]


class Nudge(Move, tag="nudge"):
    """On the table, or on one's own sheet. Another's is changed by its form."""

    who: str
    key: str
    by: int = 0

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.you is None or view.finale or not view.rules.open:
            return
        for who in ("", *(who for who in view.people if who in view.sight.knows)):
            for slot in adjustable(view, who):
                if slot.kind != "tags":
                    yield cls.offer(slot.label, *[_BY] * (slot.kind == "number"), about={"who": who, "key": slot.key})

    def decide(self, step: Step[State]) -> None:
        slot, was = step.state.rules.values.at(self.who, self.key), step.state.held(self.who, self.key)
        assert slot and isinstance(was, int)
        now = not was if slot.kind == "flag" else slot.fitted(was + self.by)
        if now == was:
            raise Refused(f"{slot.label} goes no {'higher' if self.by > 0 else 'lower'} than {was}.")
        step.emit(Adjusted(step.seat, (Change(self.who, self.key, was, now),)))


class Adjusted(GameEvent, frozen=True, tag="homebrew.adjusted.1"):
    by: SeatId
    changes: tuple[Change, ...]

    def apply(self, state: State) -> State:
        return replace(state, idle=0, **with_changes(state, self.changes))

    def lines(self, state: State) -> Iterator[Line]:
        told = "; ".join(telling.changed(each, state.rules, state.name_of) for each in self.changes)
        own = state.roster.owners.get(self.changes[0].who) == self.by
        yield Line(telling.sentence(told if own else f"{state.seats.name(self.by)}: {told}"), "note")
