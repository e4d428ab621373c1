"""What a seat may do, from its view."""

from crosscut.engine.offers import Offer
from crosscut.games.team_play.offers import chair, player, sheets, team_moves
from crosscut.games.team_play.view import View


def offers(view: View) -> list[Offer]:
    found, call = [*chair.offers(view), *sheets.learn(view)], view.call
    if not (view.you and view.playing and view.phase == "mission"):
        return found
    if call and call.stage == "answering":
        found += team_moves.answers(view, call)
    elif call and call.seat == view.you:
        found += team_moves.callers_moves(view, call)
    elif not call and not view.lull:
        found += player.free_play(view, view.you)
    return found


def asides(view: View) -> list[Offer]:
    if view.over or view.you is None:
        return []
    found = [*chair.asides(view), *sheets.ledger(view)]
    if view.phase == "base":
        found += [*player.swap(view), *sheets.barracks(view)]
    if not view.playing:
        return found
    if view.lull:
        found += player.free_play(view, view.you)
    return [*found, *player.letting_go(view), team_moves.standing_answer(view)]
