"""Whom a player speaks as. Rule 6: on a mission, only the token's holder has the voice of a pool character."""

from crosscut.engine.offers import Offer
from crosscut.engine.voices import Voice
from crosscut.games.team_play.state import Character
from crosscut.games.team_play.view import View

# Moves that are `about` the character who makes them.
_AS_SOMEONE = ("take", "act", "call", "answer")


def voices(view: View, offer: Offer | None) -> list[Voice]:
    you, cast = view.you, view.cast
    if you is None or you == view.seats.gm:
        return []
    mover = dict(offer.subject).get("who") if offer and offer.move in _AS_SOMEONE else None
    answered = next((each.who for each in view.call.answers[::-1] if each.seat == you), None) if view.call else None
    acting = mover or view.in_hand or view.suggested or answered
    held = {who.id: cast.controller(view.seats, who.id) for who in view.squad}
    has_pool = cast.token in (None, you) or view.phase != "mission"
    stat = view.scene.stat if view.scene else "nerve"

    def mine(who: Character) -> bool:
        pooled = held[who.id] is None and not cast[who.id].benched and has_pool
        return who.id == acting or held[who.id] == you or pooled

    def rank(who: Character) -> tuple[int, ...]:
        idle = who.out or cast[who.id].benched
        return who.id != acting, idle, held[who.id] != you, who.name != view.last_played, -view.score(who, stat)

    return [Voice(who.id, who.name) for who in sorted(filter(mine, view.squad), key=rank)]
