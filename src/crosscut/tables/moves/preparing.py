"""Who prepares, and what they may change: the options in the lobby, and the pack until the game is over."""

import logging
from collections.abc import Iterator
from typing import Any

from crosscut.engine.fields import AnyField, Args, Spread
from crosscut.engine.offers import Offer, Today
from crosscut.engine.seats import SeatId
from crosscut.errors import Gone, NotFound, Refused
from crosscut.tables.draft import Draft
from crosscut.tables.events import OptionsChanged, Prepared
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.table import Setting, Table

logger = logging.getLogger("crosscut")


def preparer(table: Table | Setting) -> SeatId | None:
    """The one seat that may read the pack. Where no person is GM it is the host, who must not during play."""
    gm = table.seats.gm
    if gm and not table.seats[gm].bot:
        return gm
    return None if table.match.started and not table.match.over else table.state.host


def check_reader(table: Table, viewer: SeatId | None) -> None:
    if viewer is None or viewer != preparer(table):
        raise NotFound("Only the GM prepares. Where no person is GM, the host does, before the start.")


def check_writer(table: Table, viewer: SeatId | None) -> None:
    check_reader(table, viewer)
    if table.match.over:
        raise Gone("The game is over. Play again, or save the pack, to go on preparing.")


def prepare(draft: Draft, event: Prepared) -> None:
    draft.emit(event)
    game, match = draft.game, draft.match
    # A pack's checks know nothing of this game's state, and a table that cannot be drawn could never be mended.
    try:
        for viewer in (None, *(seat.id for seat in match.seats.seated)) if match.started else ():
            view = game.view(match, viewer)
            list(game.board(view, game.offers(view) if viewer else ()))
        if match.started:
            game.waiting(match)
    except (LookupError, StopIteration, ValueError) as error:
        logger.warning("%s cannot show a game with its changed pack: %s", game.id, type(error).__name__)
        raise Refused("That would take away something that is in play. Save it as a copy instead.") from None


def _as_preset(field: AnyField, value: Any) -> Any:
    if isinstance(field, Spread):
        return tuple(value[part.name] for part in field.parts)
    return tuple(value) if isinstance(value, list) else value


class ChangeOptions(TableMove, tag="change_options"):
    options: Args

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        # The choices name what has been prepared, so nobody else is shown them.
        if (now := at.table.preparation) and at.seat == preparer(at.table):
            fields = at.table.game.options(now.pack)
            held = [
                (f.name, _as_preset(f, now.options.get(f.name, f.default()))) for f in fields if hasattr(f, "preset")
            ]
            if fields:
                yield cls.offer("Change the options", *fields, edits=(Today((), tuple(held)),))

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"options": values}

    def decide(self, draft: Draft) -> None:
        now = draft.table.options
        if changes := {name: value for name, value in self.options.items() if name not in now or now[name] != value}:
            draft.emit(OptionsChanged(draft.seat, changes))
