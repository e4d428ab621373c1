"""The names and lines of text that people write on sheets."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Args, Choice, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key, shortened
from crosscut.errors import Refused
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.pack import LONGEST_TEXT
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


class Rewrite(Move, tag="rewrite"):
    """A character's name and lines of text, or with no `who` the table's."""

    who: str
    given: dict[str, str]

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.you is None or view.finale:
            return
        own = [who for who, person in view.people.items() if who in view.sight.knows and not person.needs]
        for who in (*own, ""):
            slots = (view.rules.values.sheet if who else view.rules.values.shared).values()
            held = view.sheets[who] if who else view.shared
            open_ = [
                s for s in slots if s.written and view.sight.sees(who, s.key) and len(str(held[s.key])) <= LONGEST_TEXT
            ]
            now = {"name": view.name_of(who)} if who else {}
            fields = [Text("name", "Name")] * bool(who) + [field_for(slot, "") for slot in open_]
            now |= {slot.key: str(held[slot.key]) for slot in open_}
            if fields:
                label = f"Edit {shortened(view.name_of(who), 30)}" if who else "Edit the table’s notes"
                yield cls.offer(
                    label, *fields, about={"@who": who}, edits=(today({}, **now),), secret=any(s.secret for s in open_)
                )

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"who": values.pop("@who"), "given": values}

    def decide(self, step: Step[State]) -> None:
        given = dict(self.given)
        if self.who and (person := renamed(step.state, self.who, given.pop("name"))) != step.state.people[self.who]:
            step.emit(Renamed(self.who, step.state.name_of(self.who), person.name))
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
