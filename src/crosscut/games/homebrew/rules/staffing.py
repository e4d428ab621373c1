"""Bringing characters in, and handing them out."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, Literal

from msgspec.structs import replace

from crosscut.cast import moves as casting
from crosscut.cast import state as cast
from crosscut.dice.sources import ScriptedDice
from crosscut.engine.events import Event
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.step import Step
from crosscut.games.homebrew.loading.rulemaking import characters_for
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.rules.dealing import Dealer, Dealt
from crosscut.games.homebrew.state import Person, Sheet, State
from crosscut.games.homebrew.view import View


@lru_cache(maxsize=256)
def _same(value: Any) -> Any:
    """One object for equal values. They are the keys of what is kept, which is then found without comparing them."""
    return value


def needed(state: State) -> int:
    """A rotating GM has a character too."""
    players = state.seats.seated if state.pack.gm == "rotating" else state.seats.players
    return characters_for(state.pack, len(players))


def details(rules: Rules, given: set[str]) -> list[Slot]:
    slots = rules.values.sheet.values()
    theirs = (slot for slot in slots if slot.spec.seen_by not in ("gm", "nobody") and slot.key not in given)
    return [slot for slot in theirs if slot.written or (slot.options and (slot.kind != "tags" or slot.spec.count))]


def still_needs(rules: Rules, given: set[str]) -> Literal["details", ""]:
    return "details" if rules.pack.points or details(rules, given) else ""


def settled_for(rules: Rules, who: str, playbook: object) -> set[str]:
    """What a playbook or a ready-made character has settled, tags aside."""
    ready = rules.characters[int(who[1:]) - 1 : int(who[1:])]
    starts = (rules.playbooks.get(str(playbook), {}), *ready)
    return {key for each in starts for key in each if rules.values.sheet[key].kind != "tags"}


def _bring_in(step: Step[State], everyone: tuple[str, ...], seat: SeatId | None) -> None:
    rules, number = step.state.rules, len(step.state.sheets)
    who, ready = everyone[number], rules.pack.characters[number : number + 1]
    playbook = ready[0].playbook if ready else ""
    starts = {**rules.playbooks.get(playbook, {}), **(rules.characters[number] if ready else {}), "playbook": playbook}
    dealer = Dealer(step, everyone)
    values = dealer.starts(who, rules.values.sheet.values(), starts)
    name = ready[0].name if ready else "" if seat else f"Character {number + 1}"
    needs: Any = rules.kept.get(("needs", who))
    if needs is None:
        unchosen = rules.playbooks and not playbook
        needs = "playbook" if unchosen else still_needs(rules, settled_for(rules, who, playbook))
        rules.kept["needs", who] = needs
    step.emit(Joined(who, Person(name, seat or "", needs), values, dealer.dealt))


@cache
def ids(count: int) -> tuple[str, ...]:
    return tuple(f"c{number + 1}" for number in range(count))


@lru_cache(maxsize=256)
def _handed_out(now: cast.Cast, seats: Seats, count: int, *, rotating: bool) -> tuple[Event, ...]:
    """What brings the cast in line with the seats, which after nearly every move is nothing."""
    trial = Step(cast.CastState(cast=now, seats=replace(seats, gm=None) if rotating else seats), "", ScriptedDice())
    casting.restaff(trial, ids(count))
    return tuple(trial.events)


def staff(step: Step[State]) -> None:
    state, rotating = step.state, step.state.pack.gm == "rotating"
    # After nearly every move, all is as it was when last there was nothing to do.
    if (kept := state.rules.kept).get("staffed") == (now := (state.cast, state.seats, len(state.sheets))):
        return
    if (count := max(needed(state), len(state.sheets))) > len(state.sheets):
        seats, owners = state.seats.seated if rotating else state.seats.players, set(state.roster.owners.values())
        bare = [seat.id for seat in seats if seat.id not in owners and state.cast.staffing == "own"]
        # Any who are left without one take over those that leavers had.
        for seat in (*bare, *[None] * count)[: count - len(state.sheets)]:
            _bring_in(step, ids(count), seat)
    for event in _handed_out(step.state.cast, state.seats, count, rotating=rotating):
        step.emit(event)
    if step.state is state:
        kept["staffed"] = now


def awaited(state: State) -> list[SeatId]:
    """Those who have a character to make."""
    for person in state.people.values():
        if person.needs:
            knows, order = state.roster.knows, state.roster.order
            return [seat for seat in order if any(state.people[who].needs for who in knows[seat])]
    return []


class BringOn(Move, tag="bring_on"):
    who: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        benched = [sheet.character for sheet in view.cast.sheets if sheet.owner == view.you and sheet.benched]
        for who in benched if view.you and not (view.pending or view.finale) else ():
            yield cls.offer(f"Bring on {view.name_of(who)}", about={"who": who})

    def decide(self, step: Step[State]) -> None:
        casting.bring_on(step, self.who)


class Laid(GameEvent, frozen=True, tag="homebrew.laid.1"):
    """The table's values, at the start."""

    values: Sheet
    dealt: Dealt = {}

    def apply(self, state: State) -> State:
        return replace(state, seats=_same(state.seats), shared=self.values, dealt=self.dealt)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(state.pack.name, "heading", story=state.pack.pitch)


class Joined(GameEvent, frozen=True, tag="homebrew.joined.1"):
    who: str
    person: Person
    values: Sheet
    dealt: Dealt = {}

    def apply(self, state: State) -> State:
        own = (cast.Sheet(self.who, self.person.first_seat),) if self.person.first_seat else ()
        return replace(
            state,
            cast=_same(replace(state.cast, sheets=state.cast.sheets + own)),
            people={**state.people, self.who: self.person},
            sheets={**state.sheets, self.who: self.values},
            dealt=self.dealt,
            idle=0,
        )
