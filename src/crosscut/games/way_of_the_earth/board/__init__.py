"""The board: the film strip, the call and your desk, then the space and the sheets."""

from collections.abc import Iterator, Sequence

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth.board import chair, desk, stage
from crosscut.games.way_of_the_earth.board.tray import Tray
from crosscut.games.way_of_the_earth.pages import pages
from crosscut.games.way_of_the_earth.rules.abilities import EditAbility, Forget, Learn
from crosscut.games.way_of_the_earth.rules.characters import BringOn, PassToken, Recruit, unwritten
from crosscut.games.way_of_the_earth.rules.details import AddDetail, WeighDetail
from crosscut.games.way_of_the_earth.rules.lives import PARTS, WriteLife, life_of
from crosscut.games.way_of_the_earth.rules.profiles import Equip, MakeCharacter, Retire, Rewrite
from crosscut.games.way_of_the_earth.rules.risk import SetTally
from crosscut.games.way_of_the_earth.rules.sessions import Improve
from crosscut.games.way_of_the_earth.rules.space import AddSpot, SetGap, Walk
from crosscut.games.way_of_the_earth.rules.weaving import SetThread
from crosscut.games.way_of_the_earth.view import View

_SHEET = Equip, SetTally, Improve, BringOn
_EDITS = Rewrite, EditAbility, Forget, Learn, SetThread, Retire


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    tray, sheets = Tray(offers), pages(view)
    own = [view.character(page.who.id) for page in sheets if page.own]
    walking = tuple(offer for who in own for offer in tray(Walk, about=who.id))
    # A player's blank sheet asks to be filled in, and does not wait to be found.
    naming = tuple(offer for who in own if unwritten(who) for offer in tray(Rewrite, about=who.id))
    yield from stage.heading(view, own)
    if not view.over:
        yield from desk.regions(view, tray, own)
        yield from chair.regions(view, tray) if view.chair else ()
        yield from desk.dice(view, own)
    if naming:
        yield Region("naming", "naming", None, naming, desk.TEMPLATE)
    if view.stage == "scene" and not view.over:
        yield stage.space(view, walking + tray(AddDetail, AddSpot, SetGap, WeighDetail))
        yield from stage.wants(view, talk=False)
        # Apart from the sheets, as these come and go with every roll.
        if others := tuple(offer for offer in tray(Walk) if offer not in walking):
            yield Region("walking", "walking", None, others)
        yield from chair.foes(view, tray) if view.chair else ()
    if view.chair and (view.over or not view.playing):
        yield from chair.campaign(view, tray)
    for page in sheets:
        id = page.who.id
        yield Region(f"sheet-{id}", "sheet", page, tray(*_SHEET, about=id))
        life, writing = life_of(view.lives, id), tray(WriteLife, about=id)
        told = tuple([(title, text) for part, (title, _) in PARTS.items() if (text := getattr(life, part))])
        if told or writing:
            yield Region(f"life-{id}", "life", (id, told), writing)
        # Apart from the rest of the sheet, which changes with every scratch.
        if edits := tuple([offer for offer in tray(*_EDITS, about=id) if not (page.own and offer in naming)]):
            yield Region(f"edits-{id}", "edits", (id, not page.who.abilities), edits)
    if view.chair and view.playing and not view.over:
        yield from chair.campaign(view, tray)
    if view.chair is None and (swaps := tray(PassToken, Recruit, MakeCharacter)):
        yield Region("swaps", "swaps", None, swaps)
