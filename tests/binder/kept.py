"""A table whose binder a test can fill and read."""

from tests.support.sitting import Sitting


class Prepared(Sitting):
    def __init__(self, game="far-apart", seats=3, **more):
        super().__init__(game, seats, **{"lobby": True, **more})

    def seen(self, seat):
        return self.table.state.binder.seen_by(seat)

    def card(self, seat, title, **more):
        self.do(seat, "write_card", title=title, **more)
        return self.seen(seat).cards[-1].id

    def list(self, seat, title, text):
        self.do(seat, "write_list", title=title, text=text)
        return self.seen(seat).lists[-1].id

    def edit(self, seat, card, **changes):
        self.take(seat, f"edit_card:{card}:", changes)

    def sides(self, seat):
        return [(card.text.title, card.text.face, card.text.back) for card in self.seen(seat).cards]
