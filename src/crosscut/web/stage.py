"""What must be sent to a shared screen: the areas that changed, and each new move's moments."""

from typing import Any, get_args

import msgspec

from crosscut.engine.staging import Kind, Moment
from crosscut.tables.moments import moments
from crosscut.tables.moves.safety import is_x_card
from crosscut.tables.table import Table
from crosscut.web.callers import Caller
from crosscut.web.rendering import Renderer
from crosscut.web.stage_layout import AREAS, own, stage_layout

# A stage that is further behind than this many lines skips to the last of them.
NEWEST_LINES = 200
# The moves whose moments may still be on the stage, or waiting for it.
MOVES_KEPT = 40

_WEIGHTS = {kind: weight for weight, kind in enumerate(get_args(Kind))}
# In seconds: to take in a moment, to watch dice or a drawing, and to read a character from across a room.
_GLANCE, _WATCH, _READ = 1.6, 1.4, 0.045
_LONGEST = 24


def seconds(moment: Moment) -> float:
    """How long it deserves, when nothing is waiting."""
    length = sum(map(len, (moment.over, moment.title, moment.text, moment.words, *moment.notes)))
    sights = bool(moment.dice) + bool(moment.art) + 2 * bool(moment.picture)
    return round(min(_LONGEST, _GLANCE + _WATCH * sights + _READ * length), 1)


def drawn_moment(renderer: Renderer, game: str, moment: Moment, here: str) -> str:
    return renderer.html(*own("moment", (game, moment, here)))


class StageFeed:
    """One that has just connected gets how things stand, and moments only from then on."""

    behind = False

    def __init__(self, renderer: Renderer, caller: Caller, address: str) -> None:
        self._renderer, self._caller, self._address = renderer, caller, address
        self._keys: object = None
        self._invite: str | None = None
        self._areas: dict[str, str] = {}
        self._mood: str | None = None
        self._table = caller.room.table
        self._after = self._table.journal.count(None)
        # By commit: the public number of its first line, which names it on the page, and its moments.
        self._sent: dict[int, tuple[int, tuple[Moment, ...]]] = {}

    def __call__(self) -> bytes | None:
        table, afresh = self._caller.room.table, self._mood is None
        reworded = table is not self._table
        frame = self._standing(table) | self._news(table)
        if reworded and "areas" in frame:
            frame.setdefault("gone", [])
        if afresh:
            frame["clear"] = True
        return msgspec.json.encode(frame) if frame else None

    def _standing(self, table: Table) -> dict[str, Any]:
        room = self._caller.room
        if self._keys is not room.keys:
            invite = room.invite(self._caller.secret)
            self._keys, self._invite = room.keys, invite and f"{self._address}/join/{invite}"
        mood, placed = stage_layout(table, self._invite, self._caller.path)
        areas = {area: self._renderer.html(*placed[area]) if area in placed else "" for area in AREAS}
        changed = {area: html for area, html in areas.items() if html != self._areas.get(area)}
        same, self._areas, self._mood = mood == self._mood and not changed, areas, mood
        return {} if same else {"areas": changed, "mood": mood}

    def _news(self, table: Table) -> dict[str, Any]:
        journal, frame = table.journal, dict[str, Any]()
        count = journal.count(None)
        lines = journal.after(None, max(self._after, count - NEWEST_LINES), NEWEST_LINES)
        # Rewording makes the table anew.
        changed = table is not self._table or any(shown.replaces for shown in lines)
        skipped, self._table, self._after = count - self._after > NEWEST_LINES, table, count
        fresh: dict[int, int] = {}
        for shown in lines:
            if is_x_card(shown.entry.line):
                fresh, skipped = {}, True
            elif not shown.replaces:
                fresh.setdefault(shown.entry.seq, shown.n)
        if skipped:
            frame["clear"], self._sent = True, {}
        if changed and (gone := [seq for seq, (_, sent) in self._sent.items() if moments(table, seq) != sent]):
            frame["gone"] = [self._sent.pop(seq)[0] for seq in gone]
        for seq, n in fresh.items() if table.state.pause != "x-card" else ():
            if found := moments(table, seq):
                self._sent[seq] = n, found
                frame.setdefault("moves", []).append({"n": n, "moments": [self._cue(table, each) for each in found]})
        for seq in list(self._sent)[:-MOVES_KEPT]:
            del self._sent[seq]
        return frame

    def _cue(self, table: Table, moment: Moment) -> dict[str, Any]:
        html = drawn_moment(self._renderer, table.game.id, moment, self._caller.path)
        return {"html": html, "weight": _WEIGHTS[moment.kind], "seconds": seconds(moment)}

    def farewell(self) -> bytes:
        """Why this page is no longer let in, as a key of the wording in ended.html."""
        return msgspec.json.encode({"ended": "deleted" if self._caller.room.deleted else "screen"})
