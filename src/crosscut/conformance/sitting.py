"""A table with no server or store, driven through the same offers that people use."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import msgspec

from crosscut.dice.sources import Dice
from crosscut.engine.game import AnyGame
from crosscut.engine.seats import GameState, SeatId
from crosscut.tables import acting, bots, chronicle, log, menu, opening
from crosscut.tables.draft import Draft
from crosscut.tables.moments import moments
from crosscut.tables.moves import seating
from crosscut.tables.rewording import reword
from crosscut.tables.table import Table
from crosscut.web import wire
from crosscut.web.layout import layout
from crosscut.web.rendering import Renderer
from crosscut.web.stage import drawn_moment
from crosscut.web.stage_layout import stage_layout

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")


@cache
def renderer() -> Renderer:
    return Renderer("")


class Sitting:
    """In its lobby. Seats are s1, s2 and so on; s1 hosts and is the first GM."""

    def __init__(self, game: AnyGame, seats: int, dice: Dice, pack: Any, options: Mapping[str, Any]) -> None:
        self.game, self.dice = game, dice
        self.commits = [opening.first_commit(game, "Test", NAMES[0], options, pack, dice)]
        self.table = Table.replay(self.commits)
        self.quiet: frozenset[SeatId] = frozenset()
        for place in range(1, seats):
            self.join(NAMES[place % len(NAMES)])

    @property
    def state(self) -> GameState:
        return self.table.match

    @property
    def seats(self) -> list[SeatId]:
        return [seat.id for seat in self.table.seats.seated]

    def commit(self, draft: Draft) -> None:
        if draft.rewording:
            self.table, changed, event = reword(self.table, self.commits, draft.rewording)
            for commit in changed:
                self.commits[commit.seq] = commit
            draft.emit(event)
        elif draft.events:
            acting.follow_through(draft)
        if draft.events:
            self.commits.append(draft.commit(None))
            log.checked(self.game, self.commits[-1])
            self.table.record(self.table.work_out(self.commits[-1]))

    def join(self, name: str) -> SeatId:
        draft = Draft(self.table, "", self.dice)
        seating.join(draft, name)
        self.commit(draft)
        return draft.seat

    def take(self, seat: SeatId, offer_id: str, args: Mapping[str, Any]) -> None:
        draft = Draft(self.table, seat, self.dice, self.quiet)
        acting.act(draft, acting.offer_for(draft, offer_id), args)
        self.commit(draft)

    def move_bot(self, seat: SeatId) -> None:
        draft = Draft(self.table, seat, self.dice)
        bots.move(draft)
        self.commit(draft)

    def waiting(self) -> list[SeatId]:
        return [each.seat for each in menu.waiting(self.table)]

    def stored(self) -> list[bytes]:
        return [log.encode(commit) for commit in self.commits]

    def areas(self, seat: SeatId | None) -> dict[str, str]:
        areas = layout(self.table, seat, "http://table.test/join/invite", "/t/table/seat")
        return {area: "".join(renderer().area(placed)) for area, placed in areas.items()}

    def html(self, seat: SeatId | None) -> str:
        return "".join(self.areas(seat).values())

    def stage(self) -> str:
        """How things stand on the shared screen, and the moments of the last move that it was told of."""
        here, latest = "/t/table/screen", next(self.table.journal.backwards(None), None)
        mood, areas = stage_layout(self.table, "http://table.test/join/invite", here)
        shown = moments(self.table, latest.entry.seq) if latest else ()
        drawn = [drawn_moment(renderer(), self.game.id, moment, here) for moment in shown]
        return "".join([mood, *(renderer().html(*placed) for placed in areas.values()), *drawn])

    def output(self, seat: SeatId | None) -> dict[str, Any]:
        """All that this seat, or with None the shared screen, can be sent. Sockets push only changes to it."""
        lines = [(s.n, s.text, s.replaces, s.entry.line.hands) for s in self.table.journal.after(seat, 0, 10**6)]
        sheets = self.game.sheets(menu.view(self.table, seat))
        return {
            "api": msgspec.json.encode(wire.table_view(self.table, seat)).decode(),
            "journal": lines,
            "html": self.html(seat),
            "stage": "" if seat else self.stage(),
            "sheets": renderer().macro(f"{self.game.id}/keepsakes.html", "sheets", sheets),
            "chronicle": chronicle.told(self.table, chronicle.Reading(seat, dice=True, editing=True)),
        }
