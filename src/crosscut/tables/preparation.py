"""A table's pack and options, which its preparer can change after it is opened."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine import pack_edits
from crosscut.engine.events import Event
from crosscut.engine.fields import Args
from crosscut.engine.game import AnyGame
from crosscut.engine.seats import GameState, SeatId
from crosscut.errors import Invalid
from crosscut.tables.events import OptionsChanged, Prepared


class Preparation(Struct, frozen=True):
    pack: Any
    options: Args
    # How many changes it has had, and who has changed the pack.
    revision: int = 0
    authors: frozenset[SeatId] = frozenset()

    def after(self, event: Prepared | OptionsChanged) -> "Preparation":
        pack, authors = self.pack, self.authors
        if isinstance(event, Prepared):
            pack, authors = pack_edits.applied(pack, event.edits), authors | {event.seat}
        return Preparation(pack, self.options | event.options, self.revision + 1, authors)


class Repacked(Event, frozen=True):
    """What a change of preparation does to the game. It is never stored, but an undo plays it again like the rest."""

    game: AnyGame
    preparation: Preparation

    def apply(self, state: GameState) -> GameState:
        pack, options = self.preparation.pack, self.preparation.options
        fresh: GameState = self.game.with_pack(state, pack) if state.started else self.game.initial(options, pack)
        return fresh if state.started else replace(fresh, seats=state.seats)


def options_following(game: AnyGame, options: Args, old: Any, new: Any, *, started: bool) -> Args:
    """Those that must change with the pack: any that it no longer allows, or that was left at a default of its own."""
    defaults, changes = {field.name: field.default() for field in game.options(old)}, {}
    # An option that is newer than the table stays out, so that the table keeps its rules.
    for field in (field for field in game.options(new) if field.name in options or field.name not in defaults):
        value = options.get(field.name, field.default())
        try:
            field.check(value)
        except Invalid:
            if started:
                raise Invalid(f"That does not fit the option “{field.label}”, as this game began with it.") from None
            changes[field.name] = field.default()
        else:
            follows = value == defaults.get(field.name, value) and not hasattr(field, "options") and not started
            if field.name not in options or (follows and value != field.default()):
                changes[field.name] = field.default()
    return changes
