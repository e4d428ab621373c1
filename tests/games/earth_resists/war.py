"""A campaign set up for a test. Ana is GM, and unless there are more seats Ben plays everyone."""

from crosscut.games.earth_resists.state import NOBODY, awaited
from tests.support.sitting import A, B, Sitting

STREET, STATION, GARAGE, TUNNEL, PUMPS, TRAIN = range(6)
SQUAD, AGENTS = ["0", "1", "2", "3"], ["4", "5"]


def opening(*events):
    """Dice for a week in which the Americas gain Threat, and events strike them and Europe."""
    return [1] * 5 + list(events)


def begin(seats=2, events=(3, 3, 3), **options):
    """Six founders with number 3 and morale 6, whose skills fit nothing."""
    table = Sitting("earth-resists", seats, lobby=True, **options)
    table.dice.load(*[1, 2, 1, 1, 2] * 6, *opening(*events))
    table.do(A, "start")
    for who in table.state.characters:
        seat = table.view(B).player(who.id) or B
        table.do(seat, "rewrite", about=who.id, name=who.name, skill="juggling", other_skill="chess")
    return table


def position(entries, id):
    return [each.id for each in entries].index(id)


def deploy(table, squad=True, agents=False, map="subway", case="power-plant"):
    pack = table.state.pack
    table.do(B, "send_squad", **({"event": 0, "team": SQUAD} if squad else {"event": NOBODY}))
    table.do(B, "send_agents", **({"event": 1, "team": AGENTS} if agents else {"event": NOBODY}))
    if squad or agents:
        args = {"map": position(pack.maps, map)} if squad else {}
        table.do(A, "brief", args=args | ({"case": position(pack.cases, case)} if agents else {}))
    return table


def set_score(table, who, **scores):
    for what, to in scores.items():
        table.do(A, "correct_character", who=who, what=what, to=to)


def put(table, place, *ids, cover=False):
    for id in ids:
        table.do(A, "correct_position", who=id, place=place, cover=cover)


def end_round(table, *faces):
    """Everyone who has yet to act holds."""
    table.do(A, "skip", faces=faces)


def end_missions(table, skirmish=True, shadow=True):
    for front, won in (("skirmish", skirmish), ("shadow", shadow)):
        if table.state.running(front):
            table.do(A, "end_mission", mission=front, won=won)


def calm(table):
    for region in range(6):
        table.do(A, "correct_threat", region=region, to=1)


def pass_week(table):
    """Nobody goes out, and the next week begins."""
    while awaited(table.state) != "debrief":
        table.do(A, "skip")
    calm(table)
    table.do(B, "next_week")


def operative(table, id):
    return table.state.posting(id)[2]


def moves(table, seat=B, about=None):
    return [offer.move for offer in table.offers(seat, kind="play") if about in (None, offer.about)]
