"""A table that has reached the first scene of the ready mission."""

from tests.support.sitting import A, B, Sitting

GM = A
OKORO, BRUNA, STITCH, WICK, MAGPIE, HALLORAN, YUN, DIAL = map(str, range(8))


def on_mission(seats=4, learn="medic", **options):
    table = Sitting("team-play", seats, **options)
    table.do(B, "learn", move=learn)
    table.do(GM, "brief")
    return table


def who(table, id):
    return table.state.character(id)


def pick_up(table, seat, id):
    if table.view(seat).in_hand != id:
        table.do(seat, "take", about=id)


def act(table, seat, id, move, faces, **args):
    pick_up(table, seat, id)
    table.do(seat, "act", about=f"{id}.{move}", faces=faces, **args)


def call(table, seat, id, move="cover-me"):
    pick_up(table, seat, id)
    table.do(seat, "call", about=f"{id}.{move}")


def correct(table, id, track, value):
    table.do(GM, "correct_sheet", who=id, track=track, value=value)


def open_to(table, seat, move):
    return sorted(offer.about for offer in table.offers(seat, move) if not offer.blocked)
