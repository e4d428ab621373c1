"""What one open page shows, and what must be sent to bring it up to date."""

from itertools import islice
from typing import Any

import msgspec
from markupsafe import Markup

from crosscut.binder.state import SeenBinder
from crosscut.engine.board import Region
from crosscut.tables.journal import Shown
from crosscut.tables.moves.safety import is_x_card
from crosscut.tables.moves.words import may_reword
from crosscut.web.callers import Caller
from crosscut.web.layout import Placed, is_secret, layout
from crosscut.web.rendering import Renderer, region_id
from crosscut.web.splices import Splice, splices

RECENT_LINES = 40
# Regions such as a desk come and go, and are much the same each time.
GONE_KEPT = 16
# A region of fewer characters is sent whole.
SHORT = 200
# These areas are not pushed. A page is told that they are stale, and fetches them when someone looks.
TABLE_TAB = ("people", "corrections", "safety")


class Screen:
    behind = False

    def __init__(self, renderer: Renderer, caller: Caller, address: str, after: int | None = None) -> None:
        self._renderer, self._caller, self._address = renderer, caller, address
        self._viewer, self._after = caller.viewer, after
        self._placed: dict[str, list[Placed]] = {}
        # Each region that the page has been sent, with its id and its HTML, by its key.
        self._sent: dict[str, tuple[Placed, str, str]] = {}
        self._keys: object = None
        self._invite: str | None = None
        self._binder: SeenBinder | None = None

    def _layout(self) -> dict[str, list[Placed]]:
        room = self._caller.room
        if self._keys is not room.keys:
            invite = room.invite(self._caller.secret)
            self._keys, self._invite = room.keys, invite and f"{self._address}/join/{invite}"
        return layout(room.table, self._viewer, self._invite, self._caller.path)

    def areas(self) -> dict[str, Markup]:
        return {area: Markup("".join(self._renderer.area(placed))) for area, placed in self._layout().items()}

    def table_tab(self) -> dict[str, list[str]]:
        areas = self._layout()
        return {area: self._renderer.area(areas[area]) for area in TABLE_TAB}

    def _line(self, shown: Shown) -> dict[str, Any]:
        entry, line, caller = shown.entry, shown.entry.line, self._caller
        own = may_reword(entry, self._viewer, caller.room.table.state.host)
        style = "x-card" if is_x_card(line) else line.style
        secret = "" if not is_secret(line) else "own" if entry.author == self._viewer else "told"
        card = line.card if line.card and caller.room.table.state.binder.shows(line.card, self._viewer) else ""
        piece = (line.text, style, line.quote, line.hands, line.rule, entry.undone, entry.edited, own, secret, card)
        html = self._renderer.html("table", Region("", "line", piece, (), "journal.html"))
        return {"n": shown.n, "replaces": shown.replaces, "html": html, "at": entry.at}

    def recent_lines(self, before: int | None = None) -> list[dict[str, Any]]:
        newest = self._caller.room.table.journal.backwards(self._viewer, before)
        return [self._line(shown) for shown in islice(newest, RECENT_LINES)][::-1]

    def _redrawn(self, placed: Placed) -> str | list[Splice]:
        """Its id alone if the page has it already; its id and then splices, if the page has had another by that id."""
        key = placed[1].key
        was, id, old = self._sent.pop(key, None) or (None, region_id(placed[1]), "")
        new = old if placed == was else self._renderer.html(*placed)
        self._sent[key] = placed, id, new
        if new == old:
            return id
        if not old or len(new) < SHORT:
            return new
        # The other pages at this table mostly need the same.
        return [id, *self._caller.room.table.reuse(placed[1].macro, splices, old, new)]

    def _forget(self) -> None:
        if len(self._sent) > sum(map(len, self._placed.values())) + 2 * GONE_KEPT:
            shown = {region.key for placed in self._placed.values() for _, region in placed}
            for key in [key for key in self._sent if key not in shown][:-GONE_KEPT]:
                del self._sent[key]

    def __call__(self) -> bytes | None:
        frame: dict[str, Any] = {}
        areas, changed = self._layout(), {}
        for area, placed in areas.items():
            if placed == self._placed.get(area):
                continue
            if area in TABLE_TAB:
                frame["stale"] = True
            else:
                changed[area] = [self._redrawn(each) for each in placed]
        self._placed = areas
        if changed:
            frame["areas"] = changed
            self._forget()
        binder = self._caller.room.table.state.binder.seen_by(self._viewer)
        if binder is not self._binder and binder != self._binder:
            frame["binder"] = True
        self._binder = binder
        journal, viewer = self._caller.room.table.journal, self._viewer
        count = journal.count(viewer)
        if self._after is None or not 0 <= count - self._after <= RECENT_LINES:
            frame |= {"afresh": True, "lines": self.recent_lines(), "after": count}
        elif count > self._after:
            frame |= {"lines": [self._line(s) for s in journal.after(viewer, self._after, count)], "after": count}
        self._after = count
        return msgspec.json.encode(frame) if frame else None

    def farewell(self) -> bytes:
        """Why this page is no longer let in, as a key of the wording in ended.html."""
        room = self._caller.room
        why = "gone" if room.table.seats[self._caller.seat].gone else "moved"
        return msgspec.json.encode({"ended": "deleted" if room.deleted else why})
