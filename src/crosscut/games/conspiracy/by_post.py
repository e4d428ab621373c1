"""By post, nobody is waited for to read, and a watcher may seal the night's choice along with their vote.

There is no order to guard every night: only protectors would leave one, so whoever was still waited for would be named.
"""

from collections.abc import Iterator, Sequence

from crosscut.engine.bots import Decision
from crosscut.engine.fields import Args, Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.standing_orders import StandingOrder, way
from crosscut.games.conspiracy.rules.day import Search
from crosscut.games.conspiracy.rules.deal import Ready
from crosscut.games.conspiracy.rules.night import KeepWatch
from crosscut.games.conspiracy.view import View


def formality(offers: Sequence[Offer]) -> Decision | None:
    return next(((offer, {}) for offer in Ready.among(offers)), None)


def _search(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    """Facts are hidden at random, so no place is a better guess than another. This spreads the searchers out."""
    if not (view.dossier and offers[0].makes is Search):
        return None
    return offers[0], {"place": (view.dossier.player + view.day) % len(view.billing.places)}


def _watch(view: View, offers: Sequence[Offer], args: Args) -> Decision | None:
    return next(((offer, {"act": args[offer.about]}) for offer in KeepWatch.among(offers)), None)


_SEARCH = StandingOrder("search", "When the house is searched", way(Option("new", "Try somewhere new")), _search)


def orders(view: View) -> Iterator[StandingOrder]:
    if not (own := view.dossier):
        return
    # Until someone has voted, the plan could be taken back and another put in its place.
    if view.phase == "night" or (view.phase == "ballot" and all(sealed for _, sealed in view.choices)):
        stakes = [watch.stake for watch in view.plans[-1].watches if own.player in watch.players]
        acts = [KeepWatch.form(view, own, stake).field("act") for stake in stakes]
        if fields := tuple(Choice(stake, act.label, act.options) for stake, act in zip(stakes, acts, strict=True)):
            key = f"watch.{view.deal}.{len(view.plans)}"
            yield StandingOrder(key, "Your watch tonight, if this plan passes", fields, _watch, once=True)
    if view.billing.days:
        yield _SEARCH
