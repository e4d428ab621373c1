"""A character's sheet put into words, for the board and for printing."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.lasting import lasting
from crosscut.engine.records import by_id
from crosscut.engine.text import counted, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.pack import Attribute, Faction
from crosscut.games.way_of_the_earth.rules.lives import PARTS, life_of
from crosscut.games.way_of_the_earth.state import Character, Thread, attribute_name
from crosscut.games.way_of_the_earth.view import View


class Page(Struct, frozen=True):
    who: Character
    player: str
    own: bool
    speed: str
    scores: tuple[tuple[str, str], ...]
    abilities: tuple[tuple[str, str, str, str], ...]
    threads: tuple[tuple[str, str], ...]
    # What its star sign stands for.
    theme: str


def _abilities(who: Character, attributes: tuple[Attribute, ...]) -> Iterator[tuple[str, str, str, str]]:
    for each in who.abilities:
        terms = wording.ability_in_words(each)
        if each.kind in ("feat", "strike") and each.attribute:
            terms += f", with {attribute_name(attributes, each.attribute)}"
        yield each.name, terms, each.text, "used" if who.spent(each) else "" if who.can_use(each) else "needs gear"


def _threads(threads: tuple[Thread, ...], factions: tuple[Faction, ...]) -> Iterator[tuple[str, str]]:
    for each in threads:
        debts = f", {counted(each.debts, 'debt')}" * bool(each.debts)
        yield by_id(factions, each.faction).name, f"rank {each.rank}{debts}" + ", woven" * each.woven


def _page(view: View, who: Character) -> Page:
    # Without what no sheet shows, so that an action alone does not send the sheet again.
    sheet, who = view.cast[who.id], replace(who, acts=0, spot=0, may_heal=0, pondering=False)
    seat = sheet.holder or sheet.owner
    player = "Off stage" if sheet.benched else view.seats.name(seat) if seat else "In the pool"
    scores = tuple((each.name, signed(who.score(each.id))) for each in view.attributes)
    own = seat is not None and seat == view.you and not sheet.benched
    written = lasting(_abilities, who, view.attributes), lasting(_threads, who.threads, view.factions)
    return Page(
        who,
        player,
        own,
        who.pace(view.by_hand),
        scores,
        *written,
        next((o.theme for o in view.omens if o.character == who.id), ""),
    )


def pages(view: View) -> list[Page]:
    """One's own first, and those off stage last."""
    return sorted((_page(view, who) for who in view.characters), key=lambda p: (not p.own, view.cast[p.who.id].benched))


def printed(view: View) -> list[tuple[Page, list[tuple[str, str]]]]:
    """Each with its life story."""
    lives = ((page, life_of(view.lives, page.who.id)) for page in pages(view))
    return [(page, [(title, getattr(life, part)) for part, (title, _) in PARTS.items()]) for page, life in lives]
