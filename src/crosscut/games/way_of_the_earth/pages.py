"""A character's sheet put into words, for the board and for printing."""

from typing import TYPE_CHECKING

from msgspec import Struct

from crosscut.engine.text import counted, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.state import Character, attribute_name

if TYPE_CHECKING:
    from crosscut.games.way_of_the_earth.view import View


class Page(Struct, frozen=True):
    who: Character
    player: str
    own: bool
    speed: str
    scores: tuple[tuple[str, str], ...]
    abilities: tuple[tuple[str, str, str, str], ...]
    threads: tuple[tuple[str, str], ...]


def page(view: "View", who: Character) -> Page:
    sheet, factions = view.cast[who.id], {each.id: each.name for each in view.factions}
    seat = sheet.holder or sheet.owner
    abilities = tuple(
        (
            each.name,
            wording.ability_in_words(each)
            + f", with {attribute_name(view.attributes, each.attribute)}"
            * (each.kind in ("feat", "strike") and bool(each.attribute)),
            each.text,
            "used" if who.spent(each) else "" if who.can_use(each) else "needs gear",
        )
        for each in who.abilities
    )
    threads = tuple(
        (factions[t.faction], f"rank {t.rank}" + f", {counted(t.debts, 'debt')}" * bool(t.debts) + ", woven" * t.woven)
        for t in who.threads
    )
    player = "Off stage" if sheet.benched else view.seats.name(seat) if seat else "In the pool"
    scores = tuple((each.name, signed(who.score(each.id))) for each in view.attributes)
    own = seat is not None and seat == view.you and not sheet.benched
    return Page(who, player, own, who.pace(view.by_hand), scores, abilities, threads)
