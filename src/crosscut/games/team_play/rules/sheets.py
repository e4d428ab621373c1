"""Rules 8 and 9: a character's Harm, Stress, Ammo and Forward."""

from collections.abc import Iterator
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import capitalised, filled, signed
from crosscut.errors import Refused
from crosscut.games.team_play.chronicle import Offered
from crosscut.games.team_play.state import SHAKEN_AT, TRACKS, Change, Foe, Forward, State, Track
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import corrected, member_options, told

# For a cause that the pack says nothing of, which may be a foe, a fire or a fall.
_HURT = (
    "{name} was hurt by {cause}.",
    "{cause} left a mark on {name}.",
    "{name} came off worse against {cause}.",
    "{name} had {cause} to thank for a new scar.",
    "It cost {name} some blood, thanks to {cause}.",
)
_OUT = ("{cause} put {name} out of action.", "{name} was down, and {cause} had done it.")
_EMPTY = (
    "{name} had nothing left to shoot with.",
    "{name} reached for a magazine, and there was none.",
    "That was the last of {name}’s ammunition.",
    "{name}’s gun clicked on nothing.",
)
_STEADY = ("{name}’s hands were steady again.", "{name} got a breath, and a grip.")
_SHAKEN = ("{name}’s hands had begun to shake.", "It was getting to {name}.", "{name} had gone very quiet.")
_PATCHED = ("{cause} patched {name} up.", "{cause} got a dressing on {name}.", "{name} held still for {cause}, mostly.")
_WHICH = Choice("track", "Which", tuple(Option(track, track.title()) for track in (*TRACKS, "forward")))


def through(armour: int, damage: int) -> int:
    return max(1, damage - armour)


def hurt(step: Step[State], id: str, damage: int, cause: str) -> None:
    mark(step, id, "harm", through(step.state.character(id).archetype.armour, damage), cause)


def hit(step: Step[State], id: str, foe: Foe, more: int = 0) -> None:
    """A foe does its damage, in its own way if the pack gives it one."""
    state, who = step.state, step.state.character(id)
    ways = next((kind.harms for kind in state.pack.foes if kind.name == foe.kind), ())
    if not ways or who.out:
        hurt(step, id, foe.damage + more, foe.name)
        return
    after = min(who.harm + through(who.archetype.armour, foe.damage + more), TRACKS["harm"])
    way = filled(ways[state.tally.hits % len(ways)], name=who.name, foe=foe.told or foe.name)
    step.emit(Struck(id, "harm", who.harm, after, foe.name, way=capitalised(way)))


def mark(step: Step[State], id: str, track: Track, change: int, cause: str = "") -> None:
    before = step.state.character(id).track(track)
    after = min(max(before + change, 0), TRACKS[track])
    if after != before:
        step.emit(Marked(id, track, before, after, cause))


class Marked(GameEvent, frozen=True, tag="marked.1"):
    who: str
    track: Track
    before: int
    after: int
    cause: str = ""
    # Who corrected it, if this is a correction.
    by: SeatId | None = None

    def _way(self) -> str:
        return ""

    def apply(self, state: State) -> State:
        change = self.after - self.before
        harmed = self.track == "harm" and change > 0
        if harmed:
            state = state.counting(harm=change, hits=1, casualties=self.after == TRACKS["harm"])
        if harmed and self.cause and (self.who, self.cause) not in state.injuries:
            state = replace(state, injuries=(*state.injuries, (self.who, self.cause)))
        if self.track == "harm" and not self.after:
            state = replace(state, injuries=tuple(each for each in state.injuries if each[0] != self.who))
        if self.track == "ammo" and change < 0:
            state = state.counting(ammo=-change)
        if not self.by:
            state = state.noting(Change(self.track, change, state.name_of(self.who), self.cause * harmed), self._way())
        return state.with_character(self.who, **{self.track: self.after})

    def lines(self, state: State) -> Iterator[Line]:
        name, after, change, cause = state.name_of(self.who), self.after, self.after - self.before, self.cause
        if self.by:
            yield corrected(state, self.by, f"{name}’s {self.track.title()}", self.before, after)
        elif self.track == "ammo" and change > 0:
            yield Line(f"{name} is up to {after} Ammo.", rule=9)
        elif self.track == "ammo":
            text = f"{name} is down to {after} Ammo{f', for {cause}' if cause else ''}."
            empty = None if after or cause else stock(_EMPTY, "empty", name=name)
            yield Line(text, rule=14 if cause else 9).telling(empty)
        elif self.track == "stress" and change < 0:
            steady = stock(_STEADY, name=name) if after < SHAKEN_AT <= self.before else None
            yield Line(f"{name} sheds {-change} Stress, and is at {after}.", rule=9).telling(steady)
        elif self.track == "stress":
            shaken = self.before < SHAKEN_AT <= after
            text = f"{name} takes {change} Stress{', and is shaken: −1 to every roll' * shaken}."
            yield Line(text, rule=9).telling(stock(_SHAKEN, name=name) if shaken else None)
        elif change < 0:
            mended = stock(("{name} saw to it alone.",) if cause == name else _PATCHED, name=name, cause=cause)
            yield Line(f"{name} recovers {-change} Harm, and is at {after}.").telling(mended if cause else None)
        else:
            yield self._harm(state, name)

    def _harm(self, state: State, name: str) -> Line:
        out, last, cause = self.after == TRACKS["harm"], state.outcome, told(state, self.cause)
        text = f"{name} takes {self.after - self.before} Harm{f' from {self.cause}' if cause else ''}"
        text += ", and is out of action." if out else f", and is at {self.after}."
        facts = (_OUT if out else _HURT) if cause else ("{name} was out of action.",) if out else ("{name} was hurt.",)
        ways = ("{way} {name} did not get up." if out else "{way}",) if self._way() else facts
        # The GM's words tell the harm itself. A player's were written before the dice fell.
        bare = ("",) if last and last.seat is None and not out else facts
        detail = Offered(last.number) if last and self._way() else None
        line = Line(text, "moment" if out else "plain", rule=9, detail=detail)
        return line.telling(stock(ways, bare=bare, name=name, cause=cause, way=self._way()))


class Struck(Marked, frozen=True, tag="struck.1"):
    """Harm from a foe, with the pack's line for it."""

    way: str = ""

    def _way(self) -> str:
        return self.way


class ForwardGained(GameEvent, frozen=True, tag="forward-gained.1"):
    who: str
    forward: Forward

    def apply(self, state: State) -> State:
        who = state.character(self.who)
        state = state.noting(Change("forward", self.forward.amount, who.name))
        return state.with_character(self.who, forwards=(*who.forwards, self.forward))

    def lines(self, state: State) -> Iterator[Line]:
        if not state.call or state.call.stage == "acting":
            yield Line(f"{state.name_of(self.who)} takes {signed(self.forward.amount)} Forward.", rule=8)


class CorrectSheet(Move, tag="correct_sheet"):
    who: str
    track: Track | Literal["forward"]
    value: int

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        forwards = [who.forward for who in view.squad]
        edits = [
            today({"who": who.id, "track": track}, value=value)
            for who, forward in zip(view.squad, forwards, strict=True)
            for track, value in (("harm", who.harm), ("stress", who.stress), ("ammo", who.ammo), ("forward", forward))
        ]
        whose = Choice("who", "Whose", member_options(view.squad))
        number = Number("value", "To", min(-3, *forwards), max(6, *forwards))
        yield cls.offer("Correct a sheet", whose, _WHICH, number, edits=tuple(edits))

    def decide(self, step: Step[State]) -> None:
        who = step.state.character(self.who)
        if self.track == "forward":
            step.emit(ForwardCorrected(self.who, who.forward, self.value, step.seat))
        elif 0 <= self.value <= TRACKS[self.track]:
            step.emit(Marked(self.who, self.track, who.track(self.track), self.value, by=step.seat))
        else:
            raise Refused(f"{self.track.title()} runs from 0 to {TRACKS[self.track]}.")


class ForwardCorrected(GameEvent, frozen=True, tag="forward-corrected.1"):
    who: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        return state.with_character(self.who, forwards=(Forward(self.after),) if self.after else ())

    def lines(self, state: State) -> Iterator[Line]:
        yield corrected(state, self.by, f"{state.name_of(self.who)}’s Forward", self.before, self.after)
