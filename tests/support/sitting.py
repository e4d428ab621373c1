"""A table with no server or store, driven through the same offers that people use."""

import msgspec

from crosscut.engine import packs
from crosscut.engine.match import seat_id
from crosscut.games import GAMES
from crosscut.tables import acting, bots, chronicle, log, menu, opening
from crosscut.tables.draft import Draft
from crosscut.tables.moves import seating
from crosscut.tables.rewording import reword
from crosscut.tables.table import Table
from crosscut.web import wire
from crosscut.web.layout import layout
from crosscut.web.rendering import Renderer
from tests.support.dice import LoadedDice

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo")
A, B, C, D, E = map(seat_id, range(5))
RENDERER = Renderer("")


class Sitting:
    """Seats are s1, s2 and so on; s1 hosts and is the first GM. `pack` is TOML text."""

    def __init__(self, game, seats, *, lobby=False, seed=0, pack=None, **options):
        self.game, self.dice = GAMES[game], LoadedDice(seed)
        pack = pack and packs.read(pack, GAMES)[1]
        self.commits = [opening.first_commit(self.game, "Test", NAMES[0], options, pack, self.dice)]
        self.table = Table.replay(self.commits)
        self.quiet = frozenset()
        for name in NAMES[1:seats]:
            self.join(name)
        if not lobby:
            self.do(A, "start")

    @property
    def state(self):
        return self.table.match

    @property
    def seats(self):
        return [seat.id for seat in self.table.seats.seated]

    def commit(self, draft):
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

    def join(self, name):
        draft = Draft(self.table, "", self.dice)
        seating.join(draft, name)
        self.commit(draft)
        return draft.seat

    def view(self, seat):
        return menu.view(self.table, seat)

    def offers(self, seat, *moves, kind=None):
        found = menu.offers(self.table, seat)
        return [o for o in found if (not moves or o.move in moves) and kind in (None, o.kind)]

    def offer(self, seat, move, about=None):
        found = [offer for offer in self.offers(seat, move) if about in (None, offer.about)]
        assert found, f"{seat} has no {move}, only {[o.id for o in menu.passing_offers(self.table, seat)]}"
        return found[0]

    def take(self, seat, offer_id, args):
        draft = Draft(self.table, seat, self.dice, self.quiet)
        acting.act(draft, acting.offer_for(draft, offer_id), args)
        self.commit(draft)

    def do(self, seat, move, /, *, about=None, faces=(), args=None, **more):
        """Takes an offer. `faces` are what the server's dice will show, and must all be used."""
        self.dice.load(*faces)
        self.take(seat, self.offer(seat, move, about).id, {**(args or {}), **more})
        assert not self.dice.queued, f"unused faces: {list(self.dice.queued)}"

    def run_bots(self):
        while due := bots.due(self.table):
            draft = Draft(self.table, due[0], self.dice)
            bots.move(draft)
            self.commit(draft)

    def waiting(self):
        return [each.seat for each in menu.waiting(self.table)]

    def journal(self, seat):
        return [shown.text for shown in self.table.journal.after(seat, 0, 10**6)]

    def chronicle(self, seat):
        return chronicle.markdown(chronicle.chronicle(self.table, seat))

    def areas(self, seat):
        areas = layout(self.table, seat, "http://table.test/join/invite", "/t/table/seat")
        return {area: "".join(RENDERER.draw(*each) for each in placed) for area, placed in areas.items()}

    def html(self, seat):
        return "".join(self.areas(seat).values())

    def output(self, seat):
        """All that this seat, or with None the shared screen, can be sent. Sockets push only changes to it."""
        lines = [(s.n, s.text, s.replaces, s.entry.line.hands) for s in self.table.journal.after(seat, 0, 10**6)]
        return {
            "api": msgspec.json.encode(wire.table_view(self.table, seat)).decode(),
            "journal": lines,
            "html": self.html(seat),
            "sheets": RENDERER.macro(f"{self.game.id}/keepsakes.html", "sheets", self.game.sheets(self.view(seat))),
            "chronicle": chronicle.chronicle(self.table, seat),
        }

    def stored(self):
        return [log.encode(commit) for commit in self.commits]
