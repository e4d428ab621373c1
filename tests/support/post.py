"""A table that plays by post, with no server, and with a clock that a test moves."""

from msgspec.structs import replace

from crosscut.games import GAMES
from crosscut.tables import bots, deadlines, waits
from crosscut.tables.draft import Draft
from crosscut.tables.moves.by_post import DeadlineSet
from tests.support.sitting import A, Sitting

NOON = 29_000_880


class PostSitting(Sitting):
    """Times its commits as a room does."""

    now = NOON

    def __init__(self, game, seats=None, hours=0, **options):
        super().__init__(game, seats or GAMES[game].trial.seats, lobby=True, **{**GAMES[game].trial.options, **options})
        self.do(A, "play_by_post")
        if hours:
            draft = Draft(self.table, A, self.dice)
            draft.emit(DeadlineSet(hours))
            self.commit(draft)
        self.do(A, "start")

    def _timed(self, draft):
        draft.at = None if draft.unprompted and self.table.attendance.resumed else self.now
        return draft

    def commit(self, draft):
        untimed, count = self._timed(draft).commit, len(self.commits)
        sent = not (draft.unprompted or draft.anonymous)
        draft.commit = lambda id: replace(untimed(id), id=f"move-{count}" if sent else None)
        super().commit(draft)

    def _unprompted(self, seat, decide):
        draft = Draft(self.table, seat, self.dice)
        draft.unprompted = True
        decide(self._timed(draft))
        self.commit(draft)

    def move_bot(self, seat):
        self._unprompted(seat, bots.move)

    def pass_time(self, hours=0, minutes=0):
        self.now += 60 * hours + minutes
        self._unprompted("", deadlines.enforce)

    def wait(self, **how_long):
        self.pass_time(**how_long)
        self.run_bots()

    def order(self, seat, key, **args):
        self.do(seat, "leave_order", about=key, args=args)
        self.run_bots()

    def asked(self):
        return {wait.seat: wait.to for wait in waits.summary(self.table).waits}
