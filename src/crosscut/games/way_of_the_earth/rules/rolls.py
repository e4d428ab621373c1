"""What actions, saves and weaves have in common: the ways to roll, and the dice on the table."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.lab import odds_in_words
from crosscut.games.way_of_the_earth.state import Character, Roll, State
from crosscut.games.way_of_the_earth.view import View


def way(value: str, label: str, bonus: int, challenge: int, note: str = "") -> Option:
    hint = wording.light_needed(bonus, challenge) + (f" · {note}" if note else "")
    return Option(value, label, hint, odds_in_words(challenge - bonus))


class Way(Struct, frozen=True):
    """One way to make a roll in a scene."""

    value: str
    label: str
    bonus: int
    challenge: int
    note: str = ""

    def option(self, view: View, helped: int = 0) -> Option:
        hindrance = view.now.hindrance(view.volunteered)
        bonus = self.bonus + helped + (hindrance.bonus if hindrance else 0)
        return way(self.value, self.label, bonus, self.challenge, self.note)


def throw(step: Step[State], who: Character) -> tuple[int, ...]:
    faces = step.roll(2, 6, step.seat, who.name)
    cast.pick_up(step, who.id)
    return faces


def openly_talk(state: State, roll: Roll) -> bool:
    """Whether everyone can tell that this roll is talk."""
    foe = state.foe(roll.foes[0]) if roll.foes else None
    return roll.kind != "weave" and state.talks(foe if foe and foe.known_to_all else None)


def rolled(state: State, roll: Roll, doing: str, words: str = "") -> Line:
    name = state.name_of(roll.character)
    line = Line(f"{name} {doing}, and rolls {listed(roll.faces)}.", hands=(Hand(roll.faces, 6),))
    return replace(line, quote=words, voice=roll.character, detail=Beat(speaker=name)) if words else line


def with_rolls(state: State, *rolls: Roll) -> State:
    rolling = {roll.character for roll in rolls}
    return replace(state, rolls=(*[each for each in state.rolls if each.character not in rolling], *rolls))


def with_roll(state: State, character: str, **changes: object) -> State:
    return replace(state, rolls=tuple(replace(r, **changes) if r.character == character else r for r in state.rolls))


def telling(state: State, character: str, text: str) -> State:
    rolls = (replace(r, told=(*r.told, text)) if r.character == character else r for r in state.rolls)
    return replace(state, rolls=tuple(rolls)) if text else state


def lapsed(state: State, *characters: str) -> tuple[str, ...]:
    """Whose Truths the GM may still judge, once the moment has passed for these."""
    return tuple([id for id in state.now.unjudged if id not in characters])


class RollsDropped(GameEvent, frozen=True, tag="rolls-dropped.1"):
    characters: tuple[str, ...]
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        return replace(state, rolls=tuple(each for each in state.rolls if each.character not in self.characters))

    def lines(self, state: State) -> Iterator[Line]:
        names = listed(map(state.name_of, self.characters))
        yield Line(f"{state.seats.name(self.by) if self.by else 'The table'} drops the roll for {names}.", "note")
