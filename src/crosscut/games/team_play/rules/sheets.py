"""Rules 8 and 9: a character's Harm, Stress, Ammo and Forward."""

from collections.abc import Iterator
from typing import Literal

from crosscut.engine.fields import Choice, Number, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.errors import Refused
from crosscut.games.team_play.state import SHAKEN_AT, TRACKS, Change, Forward, State, Track
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import corrected, member_options, one_of, told

_HIT = (
    "{foe} got a round into {name}.",
    "{name} was hit by {foe}, and kept going.",
    "{foe} caught {name} in the open.",
    "{name} was a second too slow for {foe}.",
    "a shot from {foe} knocked {name} flat.",
)
_WHICH = Choice("track", "Which", tuple(Option(track, track.title()) for track in (*TRACKS, "forward")))


def through(armour: int, damage: int) -> int:
    return max(1, damage - armour)


def hurt(step: Step[State], id: str, damage: int, cause: str) -> None:
    mark(step, id, "harm", through(step.state.character(id).archetype.armour, damage), cause)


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

    def apply(self, state: State) -> State:
        change = self.after - self.before
        if self.track == "harm" and change > 0:
            state = state.counting(harm=change, casualties=self.after == TRACKS["harm"])
        if self.track == "ammo" and change < 0:
            state = state.counting(ammo=-change)
        if not self.by:
            state = state.noting(Change(self.track, change, state.name_of(self.who)))
        return state.with_character(self.who, **{self.track: self.after})

    def lines(self, state: State) -> Iterator[Line]:
        name, after, change, cause = state.name_of(self.who), self.after, self.after - self.before, self.cause
        harmed = f"{name} takes {change} Harm{f' from {cause}' if cause else ''}"
        if self.by:
            yield corrected(state, self.by, f"{name}’s {self.track.title()}", self.before, after)
        elif self.track == "ammo":
            text = f"{name} is down to {after} Ammo{f', for {cause}' if cause else ''}."
            yield Line(text, rule=14 if cause else 9, story=f"{name}’s last magazine ran dry." * (not (after or cause)))
        elif self.track == "stress":
            shaken = self.before < SHAKEN_AT <= after
            text = f"{name} takes {change} Stress{', and is shaken: −1 to every roll' * shaken}."
            yield Line(text, rule=9, story=f"{name}’s hands had begun to shake." * shaken)
        elif change < 0:
            story = f"{name} tied off the wound alone." if cause == name else f"{cause} patched {name} up."
            yield Line(f"{name} recovers {-change} Harm, and is at {after}.", story=story * bool(cause))
        elif after == TRACKS["harm"]:
            yield Line(f"{harmed}, and is out of action.", "moment", rule=9, story=f"{name} went down hard.")
        else:
            story = one_of(_HIT, state.tally.harm, name=name, foe=told(state, cause)) if cause else f"{name} was hurt."
            yield Line(f"{harmed}, and is at {after}.", rule=9, story=story)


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
