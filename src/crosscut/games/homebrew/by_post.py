"""By post, a seat may say ahead whether it helps, and may repeat any move whose offer no secret decides."""

from collections.abc import Iterator, Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, for_each, way
from crosscut.games.homebrew.rules.moving import AnswerHelp, Make, Pass
from crosscut.games.homebrew.view import View


def _help(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    return next(((offer, {"answer": args["way"]}) for offer in AnswerHelp.among(offers)), None)


_WAYS = way(Option("yes", "Help"), Option("no", "Stay out of it"))
_HELP = StandingOrder("help", "When someone asks for my help", _WAYS, _help)


def _repeatable(view: View, offer: Offer) -> bool:
    if offer.makes is not Make:
        return offer.makes is Pass
    rule = view.rules.moves[offer.move]
    # A free move does not end the turn, so it would be made for ever.
    return not (rule.offering.secrets or (rule.spec.free and not view.pending))


def orders(view: View, offers: Sequence[Offer]) -> Iterator[StandingOrder]:
    if not view.is_gm and any(rule.spec.help is not False for rule in view.rules.moves.values()):
        yield _HELP
    yield from for_each([offer for offer in offers if _repeatable(view, offer)])
