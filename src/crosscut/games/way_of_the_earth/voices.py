"""Whom a seat speaks as."""

from crosscut.engine.offers import Offer
from crosscut.engine.voices import Voice
from crosscut.games.way_of_the_earth.view import View

_NARRATOR = Voice("", "")
MOST_OTHERS = 6


def voices(view: View, offer: Offer | None) -> list[Voice]:
    """A player has their own characters and the pool's. The GM narrates, or is anyone there with something to say."""
    if view.chair:
        others = [foe for foe in view.foes if foe.known_to_all and foe.talk][:MOST_OTHERS]
        return [_NARRATOR, *(Voice(foe.id, foe.name) for foe in others)]
    named = dict(offer.subject).get("character") if offer else None
    own = [who for who in view.characters if who.id in view.cast.in_play and view.answers_for(who.id)]
    rolling = view.rolling
    own.sort(
        key=lambda w: (w.id != named, w.id not in rolling, view.cast[w.id].owner != view.you, w.id not in view.called)
    )
    return [Voice(who.id, who.name) for who in own]
