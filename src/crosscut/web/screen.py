"""What one open page shows, and what must be sent to bring it up to date."""

from itertools import islice
from typing import Any

import msgspec
from markupsafe import Markup

from crosscut.engine.board import Region
from crosscut.tables.journal import Shown
from crosscut.tables.moves.safety import is_x_card
from crosscut.tables.moves.words import may_reword
from crosscut.web.callers import Caller
from crosscut.web.layout import Placed, is_secret, layout
from crosscut.web.rendering import Renderer

RECENT_LINES = 40


class Screen:
    behind = False

    def __init__(self, renderer: Renderer, caller: Caller, address: str, after: int | None = None) -> None:
        self._renderer, self._caller, self._address = renderer, caller, address
        self._viewer, self._after = caller.viewer, after
        self._placed: dict[str, list[Placed]] = {}
        # What the page shows in each area: each region and a digest of its markup, by its key.
        self._shown: dict[str, dict[str, tuple[Region, int | None]]] = {}
        self._keys: object = None
        self._invite: str | None = None

    def _layout(self) -> dict[str, list[Placed]]:
        room = self._caller.room
        if self._keys is not room.keys:
            invite = room.invite(self._caller.secret)
            self._keys, self._invite = room.keys, invite and f"{self._address}/join/{invite}"
        return layout(room.table, self._viewer, self._invite, self._caller.path)

    def areas(self) -> dict[str, Markup]:
        draw = self._renderer.draw
        return {area: Markup().join(draw(*each) for each in placed) for area, placed in self._layout().items()}

    def _line(self, shown: Shown) -> dict[str, Any]:
        entry, line, caller = shown.entry, shown.entry.line, self._caller
        own = may_reword(entry, self._viewer, caller.room.table.state.host)
        style = "x-card" if is_x_card(line) else line.style
        secret = "" if not is_secret(line) else "own" if entry.author == self._viewer else "told"
        piece = (line.text, style, line.quote, line.hands, line.rule, entry.undone, entry.edited, own, secret)
        html = self._renderer.html("table", Region("", "line", piece, (), "journal.html"))
        return {"n": shown.n, "replaces": shown.replaces, "html": html}

    def recent_lines(self, before: int | None = None) -> list[dict[str, Any]]:
        newest = self._caller.room.table.journal.backwards(self._viewer, before)
        return [self._line(shown) for shown in islice(newest, RECENT_LINES)][::-1]

    def _redrawn(self, area: str, placed: list[Placed]) -> list[str]:
        """A region that the page already has is sent as its id alone."""
        before = self._shown.get(area, {})
        shown, news = {}, []
        for folder, region in placed:
            was_region, was_digest = before.get(region.key, (None, None))
            digest = was_digest if region == was_region else hash(html := self._renderer.html(folder, region))
            shown[region.key] = region, digest
            news.append(f"r-{region.key}" if digest == was_digest else html)
        self._shown[area] = shown
        return news

    def __call__(self) -> bytes | None:
        frame: dict[str, Any] = {}
        areas, changed = self._layout(), {}
        for area, placed in areas.items():
            if placed != self._placed.get(area):
                changed[area] = self._redrawn(area, placed)
        self._placed = areas
        if changed:
            frame["areas"] = changed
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
        room, viewer = self._caller.room, self._viewer
        why = "screen" if viewer is None else "gone" if room.table.seats[viewer].gone else "moved"
        return msgspec.json.encode({"ended": "deleted" if room.deleted else why})
