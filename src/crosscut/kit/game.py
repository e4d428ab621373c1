"""A game with a default for all that a small one leaves out."""

import inspect
import sys
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from random import Random
from statistics import fmean
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine import game as engine
from crosscut.engine.board import Region
from crosscut.engine.bots import Decision, Policy, at_random
from crosscut.engine.fields import AnyField, Args
from crosscut.engine.offers import Offer
from crosscut.engine.rulebook import Rule, Rulebook, Section
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Stage
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised
from crosscut.kit import board, corrections, look, stage, telling
from crosscut.kit.state import State, numbers_of


class NoPack(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Game(engine.Game[Any, Any, Any]):
    """Its docstring is the primer, and each move's docstring is a rule."""

    state: ClassVar[type[State]]
    # What the host chooses when opening a table. Each sets the state's value of the same name.
    settings: ClassVar[tuple[AnyField, ...]] = ()
    credit: ClassVar[str] = ""
    content_notes: ClassVar[str] = "This game gives none. Agree together on what to leave out."
    duration = "Under an hour"
    min_seats = 2
    max_seats = 6
    has_gm = False
    pack_type = NoPack

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if corrections not in cls.rules:
            cls.rules = (*(cls.rules or [sys.modules[cls.__module__]]), corrections, telling)
        if not hasattr(cls, "trial"):
            cls.trial = engine.Trial(max(cls.min_seats, min(3, cls.max_seats)))
        if hasattr(cls, "state") and not hasattr(cls, "metric_labels"):
            each = " of one player"
            cls.metric_labels = {v.name: f"{v.label}{each * v.each_seat} at the end" for v in numbers_of(cls.state)}

    def options(self, pack: Any) -> tuple[AnyField, ...]:
        return self.settings

    def initial(self, options: Args, pack: Any) -> State:
        return self.state(**options)

    def start(self, step: Step[Any]) -> None:
        """Deals, and does whatever else comes before the first move."""

    def as_known_to(self, state: State, viewer: SeatId | None) -> State:
        return state.as_known_to(viewer)

    def view(self, state: State, viewer: SeatId | None) -> State:
        return replace(state.as_known_to(viewer), you=viewer)

    def waiting(self, state: State) -> Sequence[engine.Waiting]:
        """Each seat that is present and has a move, or else any that has one."""
        waits = []
        for seat in state.seats.ever:
            if offer := next(iter(self.open_offers(self.view(state, seat.id))), None):
                waits.append(engine.Waiting(seat.id, offer.label[:1].lower() + offer.label[1:]))
        return [each for each in waits if state.seats[each.seat].present] or waits

    def board(self, view: State, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: State) -> Stage:
        return stage.stage(view)

    def sheets(self, view: State | None) -> object:
        return [board.blank_sheet(self.state)] * self.max_seats if view is None else list(board.sheets(view).values())

    def choose(self, view: Any, offers: Sequence[Offer], random: Random) -> Decision:
        """What a sensible bot does: one of the offers, and any arguments that differ from its defaults."""
        return at_random(view, offers, random)

    def policy(self, name: str, settings: Args) -> Policy:
        return self.choose if name == "sensible" else at_random

    def metrics(self, state: State) -> Mapping[str, float]:
        held = ((value, getattr(state, value.name)) for value in numbers_of(self.state))
        return {value.name: fmean(now.values()) if value.each_seat else now for value, now in held if now != {}}

    @cached_property
    def pack_text(self) -> str:
        return super().pack_text if self.file("pack.toml") else f'format = 1\ngame = "{self.id}"\n'

    @cached_property
    def assets(self) -> Mapping[str, bytes]:
        own = super().assets
        # A game's own stylesheet comes after ours, so that it need say only what differs.
        return {
            "cover.svg": look.cover(self.id),
            "stage.svg": look.backdrop(self.id),
            **own,
            "stage.css": look.stage_tokens(self.id) + own.get("stage.css", b""),
            "board.css": look.stylesheet(self.id) + own.get("board.css", b""),
        }

    @cached_property
    def rulebook(self) -> Rulebook:
        if self.file("rules.toml"):
            return super().rulebook
        told = [move for move in self.moves if move.__doc__]
        rules = tuple(
            Rule(number, "text", capitalised(move.named().replace("_", " ")), inspect.cleandoc(move.__doc__ or ""))
            for number, move in enumerate(told, 1)
        )
        primer = inspect.cleandoc(type(self).__doc__ or self.pitch)
        return Rulebook(self.credit, primer, self.content_notes, (Section("Moves", rules),) if rules else ())
