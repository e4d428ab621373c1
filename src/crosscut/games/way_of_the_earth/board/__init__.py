"""The board: the film strip, the call and your desk, then the space and the sheets."""

from collections.abc import Iterator, Sequence

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.games.way_of_the_earth.board import chair, desk, stage
from crosscut.games.way_of_the_earth.characters import unwritten
from crosscut.games.way_of_the_earth.view import View

_SHEET = (
    "improve", "move", "equip", "tally", "bring_on", "rewrite", "make_ability", "edit_ability", "forget_ability",
    "set_thread", "retire",
)  # fmt: skip


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    pages = view.pages()
    own = [page.who for page in pages if page.own]
    moving = tuple(offer for who in own for offer in offered(offers, "move", about=who.id))
    # A player's blank sheet asks to be filled in, and does not wait to be found.
    naming = tuple(offer for who in own if unwritten(who) for offer in offered(offers, "rewrite", about=who.id))
    yield from stage.heading(view, own)
    if not view.over:
        yield from desk.regions(view, offers, own)
        yield from chair.regions(view, offers) if view.chair else ()
        yield from desk.dice(view, own)
    if naming:
        yield Region("naming", "naming", None, naming, desk.TEMPLATE)
    if view.stage == "scene" and not view.over:
        yield stage.space(view, moving + offered(offers, "add_detail", "weigh_detail", "add_spot", "set_gap"))
        yield from chair.foes(view, offers) if view.chair else ()
    if view.chair and not view.playing:
        yield from chair.campaign(view, offers)
    for page in pages:
        changes = (o for o in offered(offers, *_SHEET) if o.about.partition(".")[0] == page.who.id)
        yield Region(f"sheet-{page.who.id}", "sheet", page, tuple(o for o in changes if o not in moving + naming))
    if view.chair and view.playing:
        yield from chair.campaign(view, offers)
    if view.chair is None and (swaps := offered(offers, "pass_token", "recruit", "make_character")):
        yield Region("swaps", "swaps", None, swaps)
