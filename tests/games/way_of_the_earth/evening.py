"""A table of one GM and the first of the ready party, with shorthand for its moves."""

from msgspec.structs import replace

from crosscut.games.way_of_the_earth.naming import id_from
from tests.support.sitting import A, B, C, D, Sitting

GAME = "way-of-the-earth"
GM = A
# Ilun has Might +1 and Guile -1, Sefa has Spirit +1 and Might -1, and Tamsit is swift.
ILUN, SEFA, TAMSIT = "c1", "c2", "c3"
PLAYER = {ILUN: B, SEFA: C, TAMSIT: D}
INNOCENT, GUILTY = 6, 1


class Evening(Sitting):
    def __init__(self, players=2, **options):
        super().__init__(GAME, players + 1, **{"adventure": "own", **options})

    @property
    def call(self):
        return self.state.call

    def sheet(self, who):
        return self.state.character(who)

    def frame(self, purpose="martial", **more):
        self.do(GM, "frame", purpose=purpose, **{"spots": "Door, Hall, Tower", **more})
        return self

    def foe(self, name="Guard", **more):
        """A name that is already on the shelf is brought on again, as it was made."""
        if any(each.name == name for each in self.state.bestiary):
            hidden, placing = (
                more.get("enter") == "hidden",
                {key: more[key] for key in ("spot", "count") if key in more},
            )
            self.do(GM, "add_foe", foe=id_from(name), hidden=hidden, **{"spot": 0, **placing})
        else:
            self.do(GM, "make_foe", name=name, **{"spot": 0, **more})
        return id_from(name)

    def gap(self, here, there, band, **more):
        self.do(GM, "set_gap", between=[here, there], band=band, **more)

    def act(self, who, light=6, truth=INNOCENT, *, foe=None, how="might", seat=None, **more):
        seat = seat or PLAYER[who]
        self.do(seat, "act", about=f"{who}.{foe}" if foe else who, faces=[light, truth], how=how, **more)
        self.do(seat, "assign", about=who, light=light)

    def threaten(self, *targets, foe="", **more):
        self.do(GM, "threaten", about=foe, targets=list(targets), **more)

    def save(self, who, light=6, truth=INNOCENT, risk=None, **more):
        self.do(PLAYER[who], "save", about=who, faces=[light, truth], **more)
        self.do(PLAYER[who], "assign", about=who, light=light, faces=[risk] if risk else [])

    def mark(self, who, risk=0, insight=0, **conditions):
        self.do(GM, "tally", about=who, risk=risk, insight=insight, conditions=conditions)

    def cut(self, length="quick", pace="rest", **more):
        self.do(GM, "end_scene")
        self.do(GM, "take_break", length=length, pace=pace, **more)

    def ways(self, who, foe=None):
        offer = self.offer(PLAYER[who], "act", f"{who}.{foe}" if foe else who)
        return [] if offer.blocked else [option.label for option in offer.field("how").options]

    def may_act(self):
        return [seat for seat in self.seats if any(not offer.blocked for offer in self.offers(seat, "act"))]

    def helps(self, who, foe=None):
        offer = self.offer(PLAYER[who], "act", f"{who}.{foe}" if foe else who)
        return [option.value for field in offer.fields if field.name == "detail" for option in field.options[1:]]

    def as_in_0_1_0(self):
        """Its options are then as a table of that release stored them."""
        options = {key: value for key, value in self.table.options.items() if key != "motives"}
        self.table.match = replace(self.state, options=self.game.initial(options, self.state.pack).options)
        return self

    def told(self, seat):
        return "\n".join(self.journal(seat))
