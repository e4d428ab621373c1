"""Putting right a value that everyone sees."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut import limits
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.language.meaning import Held
from crosscut.games.homebrew.loading.values import Slot, as_tags
from crosscut.games.homebrew.pack import LARGEST
from crosscut.games.homebrew.rules.events import with_changes
from crosscut.games.homebrew.state import Change, State
from crosscut.games.homebrew.view import View


def _open_values(view: View | State) -> dict[str, tuple[str, Slot, Held]]:
    """Those that everyone sees, by the value that picks each in a form."""
    found = {}
    for who in ("", *view.roster.in_play):
        held = view.sheets[who] if who else view.shared
        for slot in (view.rules.values.sheet if who else view.rules.values.shared).values():
            if not (slot.secret or slot.equals or slot.key == "playbook") and slot.key in held:
                found[f"{who}.{slot.key}".lstrip(".")] = who, slot, held[slot.key]
    return found


class Correct(Move):
    """For one kind of value."""

    which: str
    to: int | bool | str

    @classmethod
    def _offer(cls, view: View, kinds: tuple[str, ...], label: str, field: AnyField) -> Iterator[Offer]:
        values = {key: each for key, each in _open_values(view).items() if each[1].kind in kinds}
        called = {
            key: f"{view.name_of(who)}’s {slot.label}" if who else slot.label for key, (who, slot, _) in values.items()
        }
        now = {
            key: ", ".join(map(str, held)) if isinstance(held, tuple) else held for key, (_, _, held) in values.items()
        }
        if values:
            which = Choice("which", "Which", tuple(Option(key, name) for key, name in called.items()))
            yield cls.offer(label, which, field, edits=tuple(today({"which": key}, to=now[key]) for key in values))

    def _meant(self, slot: Slot) -> Held:
        return self.to

    def before_vote(self, state: State) -> None:
        slot = _open_values(state)[self.which][1]
        if slot.kind == "number" and slot.fitted(self.to) != self.to:
            raise Refused(f"{slot.label} runs from {slot.low:,} to {slot.high:,}.")

    def decide(self, step: Step[State]) -> None:
        self.before_vote(step.state)
        who, slot, was = _open_values(step.state)[self.which]
        step.emit(Corrected(step.seat, Change(who, slot.key, was, slot.fitted(self._meant(slot)))))


class CorrectNumber(Correct, tag="correct_number"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        return cls._offer(view, ("number",), "Correct a number", Number("to", "To", -LARGEST, LARGEST, 0))


class CorrectFlag(Correct, tag="correct_flag"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        return cls._offer(view, ("flag",), "Correct a yes or no", Flag("to", "Yes"))


class CorrectText(Correct, tag="correct_text"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        field = Text("to", "To", optional=True, max=limits.TEXT, help="Put commas between tags.")
        return cls._offer(view, ("text", "tags"), "Correct text or tags", field)

    def _meant(self, slot: Slot) -> Held:
        return as_tags(str(self.to)) if slot.kind == "tags" else self.to


class CorrectCharacter(Correct, tag="correct_character"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        options = (Option("", "Nobody"), *(Option(who, view.name_of(who)) for who in view.people))
        return cls._offer(view, ("character",), "Correct who it is", Choice("to", "To", options))


class Corrected(GameEvent, frozen=True, tag="homebrew.corrected.1"):
    by: SeatId
    change: Change

    def apply(self, state: State) -> State:
        return replace(state, idle=0, **with_changes(state, [self.change]))

    def lines(self, state: State) -> Iterator[Line]:
        now = telling.sentence(telling.shown(self.change, state.rules, state.name_of))
        yield Line(f"{state.seats.name(self.by)} corrects {now}", "note")
