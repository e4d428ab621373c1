"""What stands on the stage between moments, area by area."""

from itertools import islice

from msgspec.structs import replace

from crosscut.binder import links
from crosscut.binder.state import SeenBinder
from crosscut.engine.board import Region
from crosscut.engine.staging import Fact, Tile
from crosscut.engine.text import listed, shortened
from crosscut.tables.moments import picture_of
from crosscut.tables.seat_view import SeatView, seat_view
from crosscut.tables.table import Table
from crosscut.web.layout import Placed

AREAS = ("scenery", "head", "rest", "strip", "waiting", "curtain")

# How far back a heading is looked for, in lines.
_HEADING_WITHIN = 300
# As much as there is room for: characters of a name and of a scene's face, the cards in a scene, the names that a row
# keeps if it is too long, and its characters.
_NAME = 20
_FACE = 420
_CAST = 5
_NAMED = 2
_ROW = 44


def own(macro: str, piece: object = None) -> Placed:
    return "table", Region("", macro, piece, (), "stage.html")


def stage_layout(table: Table, invite: str | None, here: str) -> tuple[str, dict[str, Placed]]:
    """The mood, and what each area holds. `invite` is the link, and `here` the page's own path."""
    seen = seat_view(table, None)
    standing = seen.standing
    if standing.pause == "x-card":
        return "", {"curtain": own("curtain", standing.pause)}
    areas = {"curtain": own("curtain", standing.pause)} if standing.pause else {}
    if not standing.started:
        return "lobby", areas | {"rest": own("lobby", (standing, table.game.name, invite))}
    stage, binder, game = table.game.stage(seen.board), table.state.binder.seen_by(None), table.game.id
    if not stage.title:
        stage = replace(stage, title="The end" if standing.over else _heading(table) or standing.title)
    picture = picture_of(binder, stage.title)
    if binder.scene and not standing.over:
        card = binder.scene.text
        picture = (card.picture, card.alt) if card.picture else None
        clocks = tuple(Fact(clock.label, clock.count, clock.size) for clock in card.clocks)
        areas["rest"] = own("scene", (card.title, *_laid(binder), picture, here))
        stage = replace(stage, title=card.title, over=stage.title, facts=(*clocks, *stage.facts))
    elif stage.tableau:
        areas["rest"] = game, stage.tableau
    else:
        areas["rest"] = own("billing", (stage.over, stage.title, stage.text, stage.facts))
    if picture:
        areas["scenery"] = own("scenery", (picture[0], here))
    areas["head"] = own("head", (stage.over or table.game.name, stage.title, stage.facts))
    areas["strip"] = (game, stage.strip) if stage.strip else own("tiles", (game, _lit(stage.tiles, seen)))
    if standing.over or seen.waiting:
        areas["waiting"] = own("over") if standing.over else own("waiting", _waiting(seen))
    return stage.mood, areas


def _lit(tiles: tuple[Tile, ...], seen: SeatView) -> tuple[Tile, ...]:
    """A tile under a seat's own name is lit while that seat is waited for."""
    names = {each.name for each in seen.waiting}
    return tuple(replace(tile, state=tile.state or "lit") if tile.name in names else tile for tile in tiles)


def _heading(table: Table) -> str:
    recent = (shown.entry for shown in islice(table.journal.backwards(None), _HEADING_WITHIN))
    return next((entry.line.text for entry in recent if entry.line.style == "heading" and not entry.undone), "")


def _laid(binder: SeenBinder) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The face of the scene in play, and the title and picture of each card that is in it."""
    assert binder.scene
    cast = tuple((card.text.title, card.text.picture) for card in links.linked_from(binder, binder.scene)[:_CAST])
    return shortened(links.plain(binder.scene.text.face), _FACE), cast


def _names(names: list[str]) -> str:
    names = [shortened(name, _NAME) for name in dict.fromkeys(names)]
    return listed(
        names
        if len(listed(names)) <= _ROW or len(names) <= _NAMED
        else [*names[:_NAMED], f"{len(names) - _NAMED} more"]
    )


def _waiting(seen: SeatView) -> tuple[str, str]:
    """Who is waited for, and the rest of the sentence."""
    for vote in seen.standing.votes:
        if vote.undecided:
            return _names(list(vote.undecided)), f"to answer {shortened(vote.by, _NAME)}: {vote.question}"
    task = seen.waiting[0].to
    alike = [each.name for each in seen.waiting if each.to == task]
    others = [each.name for each in seen.waiting if each.name not in alike]
    return _names(alike), f"to {task}" + f", and for {_names(others)}" * bool(others)
