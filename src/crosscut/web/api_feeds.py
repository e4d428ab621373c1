"""What a program's socket is pushed: whole views, or one view and then its changes."""

from typing import Any

import msgspec

from crosscut.tables.seat_view import SeatView, seat_view
from crosscut.web import wire
from crosscut.web.callers import Caller
from crosscut.web.json_patch import Patch

_encode = msgspec.json.Encoder().encode


class ViewFeed:
    def __init__(self, caller: Caller, after: int) -> None:
        self._room, self._viewer, self._after = caller.room, caller.viewer, after
        self._view: wire.TableView | None = None
        self.behind = False

    def _lines(self) -> list[wire.JournalLine]:
        page = wire.journal_page(self._room.table, self._viewer, self._after)
        self._after, self.behind = self._after + len(page.lines), page.more
        return page.lines

    def __call__(self) -> bytes | None:
        view, lines = wire.table_view(self._room.table, self._viewer), self._lines()
        if not lines and view == self._view:
            return None
        self._view = view
        return _encode({"view": view, "lines": lines})

    def farewell(self) -> None:
        return None


class ChangesFeed(ViewFeed):
    """Changes are worked out between two of this seat's own views, so they can tell it nothing more."""

    _seen: SeatView | None = None

    def __call__(self) -> bytes | None:
        was, self._seen = self._seen, seat_view(self._room.table, self._viewer)
        if was is None:
            return _encode({"view": wire.table_view(self._room.table, self._viewer), "lines": self._lines()})
        patch, lines = changes(was, self._seen), self._lines()
        return _encode({"changes": patch, "lines": lines}) if patch or lines else None


def changes(was: SeatView, now: SeatView) -> list[dict[str, Any]]:
    patch = Patch()
    if was.standing is now.standing:
        patch.compare("/waiting", was.waiting, now.waiting)
        patch.compare("/board", was.board, now.board)
    else:
        patch.compare("", wire.view_of(was, []), wire.view_of(now, []))
    # Only an offer that has changed is put in the API's shape.
    offers = was.passing_offers + was.table_offers, now.passing_offers + now.table_offers
    patch.compare_lists("/offers", *offers, wire.offered)
    return patch.operations
