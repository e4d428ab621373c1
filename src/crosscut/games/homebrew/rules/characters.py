"""Making a character: a playbook, and then the details."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice, Option, Part, Spread, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.rules.dealing import Dealer
from crosscut.games.homebrew.rules.staffing import details, settled_for, still_needs
from crosscut.games.homebrew.rules.writing import field_for, renamed, write
from crosscut.games.homebrew.state import Person, Sheet, State
from crosscut.games.homebrew.view import View

_THERE = ("{name} was there.", "{name} had come too.", "{name} was not far behind.", "{name} made one more.")


def _unmade(view: View, needs: str) -> list[str]:
    """One at a time."""
    own = view.roster.knows.get(view.you, ())
    first = [who for who, person in view.people.items() if who in own and person.needs][:1]
    return [who for who in first if view.people[who].needs == needs]


class ChoosePlaybook(Move, tag="choose_playbook"):
    who: str
    playbook: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        for who in _unmade(view, "playbook"):
            books = view.rules.pack.playbooks
            options = tuple(Option(key, titled(key, book.name), book.text) for key, book in books.items())
            taken = [values.get("playbook") for values in view.sheets.values()]
            field = Choice("playbook", "Playbook", options, min(books, key=taken.count))
            yield cls.offer(f"Who is {view.name_of(who)}?", field, about={"who": who})

    def decide(self, step: Step[State]) -> None:
        state, rules = step.state, step.state.rules
        settled = settled_for(rules, self.who, "")
        starts = {**rules.playbooks[self.playbook], "playbook": self.playbook}
        slots = [slot for slot in rules.values.sheet.values() if slot.key in starts and slot.key not in settled]
        values = Dealer(step, list(state.sheets)).starts(self.who, slots, starts, state.sheets[self.who])
        person = replace(state.people[self.who], needs=still_needs(rules, settled_for(rules, self.who, self.playbook)))
        step.emit(Made(self.who, person, values))


def _points(rules: Rules, values: Sheet) -> Iterator[Spread]:
    if points := rules.pack.points:
        slots = [rules.values.sheet[key] for key in dict.fromkeys(points.among) if key in values]
        room = [min(points.total, slot.high - int(str(values[slot.key]))) for slot in slots]
        parts = tuple(Part(s.key, s.label, most, f"from {values[s.key]}") for s, most in zip(slots, room, strict=True))
        shares, total = [0] * len(parts), min(points.total, sum(room))
        for _ in range(total):
            shares[min((at for at in range(len(parts)) if shares[at] < room[at]), key=shares.__getitem__)] += 1
        if total:
            yield Spread("points", "Points to share out:", parts, total, total, tuple(shares))


class MakeCharacter(Move, tag="make_character"):
    who: str
    name: str
    given: dict[str, Any]

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        for who in _unmade(view, "details"):
            rules, values = view.rules, view.sheets[who]
            slots = details(rules, settled_for(rules, who, values.get("playbook")))
            fields = [field_for(slot, values.get(slot.key, "")) for slot in slots]
            name, secret = Text("name", "Name", view.name_of(who)), any(slot.secret for slot in slots)
            yield cls.offer(
                "Make your character", name, *fields, *_points(rules, values), about={"@who": who}, secret=secret
            )

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"who": values.pop("@who"), "name": values.pop("name"), "given": values}

    def decide(self, step: Step[State]) -> None:
        state, given = step.state, dict(self.given)
        slots, held, shares = (
            state.rules.values.sheet,
            state.sheets[self.who],
            given.pop("points") if isinstance(given.get("points"), dict) else {},
        )
        values = {key: value for key, value in given.items() if not slots[key].written}
        values |= {key: (*had, *values[key]) for key in values if isinstance(had := held[key], tuple)}
        values |= {key: values.get(key, held[key]) + share for key, share in shares.items()}
        person = replace(renamed(state, self.who, self.name), needs="")
        step.emit(Made(self.who, person, {key: slots[key].fitted(value) for key, value in values.items()}))
        write(step, self.who, {key: text for key, text in given.items() if slots[key].written})


class Made(GameEvent, frozen=True, tag="homebrew.made.1"):
    who: str
    person: Person
    values: Sheet

    def apply(self, state: State) -> State:
        sheets = {**state.sheets, self.who: state.sheets[self.who] | self.values}
        return replace(state, people={**state.people, self.who: self.person}, sheets=sheets)

    def lines(self, state: State) -> Iterator[Line]:
        if not self.person.needs:
            key = str(state.sheets[self.who].get("playbook", ""))
            book = f", {titled(key, state.pack.playbooks[key].name)}," if key in state.pack.playbooks else ""
            name = f"{state.name_of(self.who)}{book}"
            yield Line(f"{name} joins the story.", voice=self.who).telling(stock(_THERE, name=name))
