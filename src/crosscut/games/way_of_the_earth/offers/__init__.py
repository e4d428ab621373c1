"""What a seat may do, from its view. One move may be the next step at one moment and an aside at another."""

from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth.offers import chair, library, player, sheets, tools
from crosscut.games.way_of_the_earth.view import View

# The moves that answer each thing the table can be waiting for, best first.
_FOR_PLAYERS = (
    "assign",
    "save",
    "act",
    "channel",
    "act_plainly",
    "only_move",
    "travel",
    "heal",
    "weave",
    "decline_weave",
)
_FOR_GM = {
    "foes": ("threaten", "foe_acts"),
    "hazard": ("threaten",),
    "judge": ("judge",),
    "follow": ("set_call",),
    "end": ("end_scene", "play_on"),
    "break": ("take_break",),
    "travel": ("travel",),
    "interval": ("end_session",),
    "finish": ("finish",),
    "session": ("begin_session",),
}


def _is_next(view: View, offer: Offer) -> bool:
    if view.chair is None:
        if offer.move == "weave":
            return view.character(offer.about).pondering
        return view.due != "end" and offer.move in _FOR_PLAYERS
    if view.due == "frame":
        return offer.move == ("next_scene" if view.chair.coming else "frame")
    return offer.move in _FOR_GM.get(view.due, ())


def _in_play(view: View) -> list[Offer]:
    if view.you is None or view.over:
        return []
    return list(chair.offers(view, view.chair) if view.chair else player.offers(view, view.you))


def offers(view: View) -> list[Offer]:
    return sorted((offer for offer in _in_play(view) if _is_next(view, offer)), key=lambda offer: bool(offer.blocked))


def asides(view: View) -> list[Offer]:
    if view.you is None or view.over:
        return []
    found = [offer for offer in _in_play(view) if not _is_next(view, offer)]
    found += sheets.offers(view, view.you)
    return [*found, *tools.offers(view, view.chair), *library.offers(view, view.chair)] if view.chair else found
