"""A table with no server or store, with dice that a test can load."""

from crosscut.conformance import sitting
from crosscut.conformance.sitting import NAMES as NAMES
from crosscut.engine import packs
from crosscut.engine.match import seat_id
from crosscut.games import GAMES
from crosscut.tables import bots, chronicle, menu, worded
from crosscut.tables.draft import Draft
from tests.support.dice import LoadedDice

A, B, C, D, E = map(seat_id, range(5))
RENDERER = sitting.renderer()


class Sitting(sitting.Sitting):
    """`pack` is TOML text."""

    def __init__(self, game, seats, *, lobby=False, seed=0, pack=None, **options):
        super().__init__(GAMES[game], seats, LoadedDice(seed), pack and packs.read(pack, GAMES)[1], options)
        if not lobby:
            self.do(A, "start")

    def view(self, seat):
        return menu.view(self.table, seat)

    def offers(self, seat, *moves, kind=None):
        found = menu.offers(self.table, seat)
        return [o for o in found if (not moves or o.move in moves) and kind in (None, o.kind)]

    def offer(self, seat, move, about=None):
        found = [offer for offer in self.offers(seat, move) if about in (None, offer.about)]
        assert found, f"{seat} has no {move}, only {[o.id for o in menu.passing_offers(self.table, seat)]}"
        return found[0]

    def do(self, seat, move, /, *, about=None, faces=(), args=None, **more):
        """Takes an offer. `faces` are what the server's dice will show, and must all be used."""
        self.dice.load(*faces)
        self.take(seat, self.offer(seat, move, about).id, {**(args or {}), **more})
        assert not self.dice.queued, f"unused faces: {list(self.dice.queued)}"

    def tell(self, seat, move, words, /, *, voice="", about=None, faces=(), **args):
        """As `do`, with words from the writing box."""
        self.dice.load(*faces)
        draft = Draft(self.table, seat, self.dice, self.quiet)
        worded.act(draft, self.offer(seat, move, about), args, words, voice)
        self.commit(draft)

    def run_bots(self):
        while due := bots.due(self.table):
            self.move_bot(due[0])

    def journal(self, seat):
        return [shown.text for shown in self.table.journal.after(seat, 0, 10**6)]

    def chronicle(self, seat):
        return chronicle.markdown(chronicle.chronicle(self.table, seat))
