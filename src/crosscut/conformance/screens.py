"""Checks on what a game puts on a page."""

import re
from collections import Counter
from itertools import islice
from random import Random

from crosscut.conformance.playing import Failed, Trial, open_offers, require, wander
from crosscut.errors import Invalid
from crosscut.tables import menu


def forms(trial: Trial) -> str:
    """Each offer has an id of its own, and refuses values that it did not offer."""
    tried = 0
    for seats in trial.sizes:
        table = trial.table(seats)
        for _ in islice(wander(table, Random(seats), meddling=0), 30):
            for seat in table.waiting()[:1]:
                id, count = Counter(offer.id for offer in menu.offers(table.table, seat)).most_common(1)[0]
                require(count == 1, f"Two offers have the id “{id}”. Tell them apart with `about`.")
                for offer in open_offers(table, seat):
                    for name in ("unheard_of", *(field.name for field in offer.fields)):
                        try:
                            table.take(seat, offer.id, {name: {"no": [0.5]}})
                        except Invalid:
                            tried += 1
                        else:
                            raise Failed(f"“{offer.move}” took nonsense for “{name}”.")
    return f"{tried:,} wrong values"


def board(trial: Trial) -> str:
    """Every page can be drawn, with every offer on it, and the chronicle tells something."""
    table, pages = trial.table(), 0
    for turn, _ in enumerate(wander(table, Random(4), meddling=0.05)):
        require(" style=" not in table.stage(), "The stage has an inline style, which the security policy forbids.")
        for viewer in (None, *table.seats) if turn < 60 or turn % 7 == 0 or table.state.over else ():
            html, pages = table.html(viewer), pages + 1
            for id, count in Counter(re.findall(r' id="([^"]+)"', html)).most_common(1):
                require(count == 1, f"A page has the id “{id}” twice.")
            require(" style=" not in html, "A page has an inline style, which the content security policy forbids.")
            for offer in menu.passing_offers(table.table, viewer) if viewer else ():
                require(offer.blocked or f'data-offer="{offer.id}"' in html, f"“{offer.move}” is on no page.")
    for viewer in (None, *table.seats):
        require(table.output(viewer)["chronicle"].chapters, "The chronicle of a whole game is empty.")
    return f"{pages:,} pages"
