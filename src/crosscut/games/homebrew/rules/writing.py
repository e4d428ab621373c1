"""The names and lines of text that people write on sheets."""

from collections.abc import Hashable, Iterator
from typing import Any

from msgspec.structs import replace

from crosscut import limits
from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, Today
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key, shortened
from crosscut.errors import Refused
from crosscut.games.homebrew.language.meaning import Held
from crosscut.games.homebrew.loading.values import Slot, as_tags
from crosscut.games.homebrew.pack import LONGEST_TEXT
from crosscut.games.homebrew.rules.by_hand import Adjusted, adjustable
from crosscut.games.homebrew.rules.events import with_changes
from crosscut.games.homebrew.state import Change, Person, State
from crosscut.games.homebrew.view import View, sight


def field_for(slot: Slot, now: object) -> AnyField:
    if slot.written:
        return Text(slot.key, slot.label, str(now)[:LONGEST_TEXT], True, max=LONGEST_TEXT, help=slot.spec.text)
    options = tuple(Option(option, str(option)) for option in slot.options)
    if slot.kind == "tags":
        count = slot.spec.count
        return Picks(slot.key, f"{slot.label}: choose {count}", options, count, count, help=slot.spec.text)
    return Choice(slot.key, slot.label, options, now if now in slot.options else None, help=slot.spec.text)


def renamed(state: State, who: str, name: str) -> Person:
    others = (state.name_of(each) for each in state.people if each != who)
    if name != state.name_of(who) and (not alike_key(name) or alike_key(name) in map(alike_key, others)):
        raise Refused("Another character has that name. Choose one that tells them apart.")
    return state.people[who] if name == state.name_of(who) else replace(state.people[who], name=name)


def write(step: Step[State], who: str, texts: Args) -> None:
    for key, text in texts.items():
        if text != step.state.held(who, key):
            step.emit(Written(who, key, text))


def _by_hand(slot: Slot, held: Held) -> tuple[AnyField, Hashable]:
    """At an open table: its field, and what that holds now."""
    if slot.kind == "number":
        return Number(slot.key, slot.label, slot.low, slot.high), held
    if isinstance(held, tuple):
        help = "Put commas between them."
        return Text(slot.key, slot.label, optional=True, max=limits.TEXT, help=help), ", ".join(map(str, held))
    return Flag(slot.key, slot.label), held


class Rewrite(Move, tag="rewrite"):
    """A character's name and lines of text, or with no `who` the table's. At an open table, any other value too."""

    who: str
    given: dict[str, Any]

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.you is None or view.finale:
            return
        seen, open_ = view.sight, view.rules.open
        shown = (who for who in view.people if who in seen.knows or (open_ and who in view.roster.in_play))
        for who in (*(who for who in shown if not view.people[who].needs), ""):
            slots = (view.rules.values.sheet if who else view.rules.values.shared).values()
            held, own = view.sheets[who] if who else view.shared, not who or who in seen.knows
            texts = [slot for slot in slots if own and slot.written and seen.sees(who, slot.key)]
            blanks: list[tuple[AnyField, Hashable]] = [(Text("name", "Name"), view.name_of(who))] * bool(who and own)
            blanks += [(field_for(s, ""), held[s.key]) for s in texts if len(str(held[s.key])) <= LONGEST_TEXT]
            blanks += [_by_hand(slot, held[slot.key]) for slot in adjustable(view, who)]
            if blanks:
                label = f"Edit {shortened(view.name_of(who), 30)}" if who else "Edit the table"
                edits = (Today((), tuple((field.name, now) for field, now in blanks)),)
                fields, secret = [field for field, _ in blanks], any(slot.secret for slot in texts)
                yield cls.offer(label, *fields, about={"@who": who}, edits=edits, secret=secret)

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"who": values.pop("@who"), "given": values}

    def decide(self, step: Step[State]) -> None:
        state, given, changes = step.state, dict(self.given), []
        if (
            self.who
            and "name" in given
            and (person := renamed(state, self.who, given.pop("name"))) != state.people[self.who]
        ):
            step.emit(Renamed(self.who, state.name_of(self.who), person.name))
        slots = state.rules.values.sheet if self.who else state.rules.values.shared
        for key in [key for key in given if not slots[key].written]:
            value, was = given.pop(key), state.held(self.who, key)
            if isinstance(was, tuple):
                # Left as it was, it is not split again: a tag may have a comma in it.
                value = was if value == ", ".join(map(str, was)) else as_tags(value)
            changes += [Change(self.who, key, was, slots[key].fitted(value))] * (value != was)
        if changes:
            step.emit(Adjusted(step.seat, tuple(changes)))
        write(step, self.who, given)


class Renamed(GameEvent, frozen=True, tag="homebrew.renamed.1"):
    who: str
    was: str
    name: str

    def apply(self, state: State) -> State:
        return replace(state, people={**state.people, self.who: replace(state.people[self.who], name=self.name)})

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self.was} is now called {self.name}.", "note")


class Written(GameEvent, frozen=True, tag="homebrew.written.1"):
    who: str
    key: str
    text: Words

    def apply(self, state: State) -> State:
        return replace(state, **with_changes(state, [Change(self.who, self.key, "", self.text)]))

    def lines(self, state: State) -> Iterator[Line]:
        slot = state.rules.values.at(self.who, self.key)
        label = slot.label if slot else self.key
        text = f"{state.name_of(self.who)}’s {label}" if self.who else label
        seers = frozenset(seat for seat in state.seats.names if sight(state, seat).sees(self.who, self.key))
        only = seers if slot and slot.secret else None
        yield Line(f"{text}:" if self.text else f"{text} is rubbed out.", "note", self.text, only=only)

    def touches(self, state: State) -> frozenset[str]:
        slot = state.rules.values.at(self.who, self.key)
        return frozenset({f"{self.who}.{self.key}"}) if slot and slot.secret else state.everything()
