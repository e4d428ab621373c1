"""Stacked deals of the first scenario, and the steps of a round."""

from crosscut.engine import packs
from crosscut.games import GAMES
from crosscut.games.conspiracy.casting import legal_deals
from tests.support.sitting import A, Sitting

GAME = GAMES["conspiracy"]
SNOW = packs.built_in(GAME).scenarios[0]
# In seat order: loyal, loyal, a killer, a thief, and both.
CAST = ("schoolmaster", "porter", "advocate", "pianist", "chauffeur")
# The first six lie one in each place, and are what a search there finds first.
FACTS = ("order", "denunciation", "typewriter", "ticket", "photograph", "deed")
LIBRARY, CELLAR, LUGGAGE, CHAPEL, GARDEN, POST_ROOM = range(6)


def _shuffle(items, wanted):
    left = list(items)
    for item in [*wanted, *(each for each in items if each not in wanted)][:-1]:
        yield left.index(item) + 1
        left.remove(item)


def deal_faces(mode="beliefs", cast=CAST, facts=FACTS, scenario=SNOW):
    """The faces that deal this cast in seat order, hide the facts in this order, and give the first seat the lead."""
    cast = [[who.id for who in scenario.characters].index(id) for id in cast]
    deals = legal_deals(scenario, mode, len(cast))
    deal = next(deal for deal in deals if all(len({*camp} & {*cast}) == count for count, camp in deal))
    faces = [deals.index(deal) + 1] if len(deals) > 1 else []
    for _, camp in deal:
        faces += _shuffle(camp, [at for at in camp if at in cast])
    faces += _shuffle(sorted(cast), cast)
    if mode == "beliefs":
        faces += _shuffle([fact.id for fact in scenario.facts], facts)
    return [*faces, 1]


class Evening(Sitting):
    """`after` is called with the table after every move."""

    def __init__(self, mode="beliefs", cast=CAST, facts=FACTS, after=None, **more):
        self.after = None
        super().__init__("conspiracy", len(cast), lobby=True, mode=mode, **more)
        self.after = after
        self.do(A, "start", faces=deal_faces(mode, cast, facts))
        self.read()

    def take(self, seat, offer_id, args):
        super().take(seat, offer_id, args)
        if self.after:
            self.after(self)

    def dossier(self, seat):
        return self.view(seat).dossier

    def wants(self, seat):
        return tuple(aim.wants for aim in self.dossier(seat).aims)

    def read(self):
        for seat in self.waiting():
            self.do(seat, "ready")

    def search(self, places=()):
        """Anyone not named tries the post room, whose deed moves nobody in the usual cast."""
        *first, last = self.waiting()
        for seat in first:
            self.do(seat, "search", place=dict(places).get(seat, POST_ROOM))
        self.dice.load(*[1] * 10)
        self.take(last, self.offer(last, "search").id, {"place": dict(places).get(last, POST_ROOM)})
        self.dice.queued.clear()

    def show(self, showings=()):
        for seat in self.waiting():
            fact, to = dict(showings).get(seat, ("nothing", "all"))
            self.do(seat, "show", fact=fact, to=to)

    def day(self, places=(), showings=()):
        self.search(places)
        self.show(showings)
        self.read()

    def propose(self, *first):
        """Every watch is these seats, and then as many of the earliest others as it needs."""
        [leader] = self.waiting()
        order = list(dict.fromkeys([*first, *(person.seat for person in self.view(None).people)]))
        self.do(
            leader, "propose", args={field.name: order[: field.max] for field in self.offer(leader, "propose").fields}
        )

    def vote(self, *against):
        for seat in self.waiting():
            self.do(seat, "ballot", answer="no" if seat in against else "yes")

    def watch(self, *strikes):
        """Each strike is a seat and a stake."""
        for seat in self.waiting():
            for offer in self.offers(seat, "watch"):
                self.do(seat, "watch", about=offer.about, act="strike" if (seat, offer.about) in strikes else "guard")

    def night(self, *strikes, watchers=()):
        if self.state.phase == "search":
            self.day()
        self.propose(*watchers, *(seat for seat, _ in strikes))
        self.vote()
        self.watch(*strikes)

    def agree(self, seat, move, /, *, faces=(), **args):
        self.do(seat, move, args=args)
        self.dice.load(*faces)
        for voter in self.seats:
            if voter != seat and self.offers(voter, "vote"):
                self.take(voter, self.offer(voter, "vote").id, {"answer": "yes"})


def finish(table):
    """With quiet nights."""
    while not table.state.over:
        table.night()
    return table
