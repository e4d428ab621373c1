"""Keeping the team sheet, and remaking characters between missions."""

from collections.abc import Iterator
from functools import lru_cache

from crosscut.engine.editing import following
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.names import told_apart
from crosscut.engine.offers import Offer, today
from crosscut.games.team_play.offers.fields import bonds_today, member_options
from crosscut.games.team_play.pack import Item
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND
from crosscut.games.team_play.view import View

MOST_ITEMS = 60
ITEM_KINDS = (
    Option("equipment", "Equipment"),
    Option("stash", "Stash"),
    Option("loan", "Lent out"),
    Option("borrowing", "Borrowed"),
)


def learn(view: View) -> Iterator[Offer]:
    if view.may_pick:
        unlearned = (move for move in view.team_moves if move.id not in view.team.moves)
        choice = Choice("move", "Team move", tuple(Option(move.id, move.name, move.about) for move in unlearned))
        yield Offer("learn", "Pick a team move", (choice,), when=len(view.team.moves), rule=17)


def barracks(view: View) -> Iterator[Offer]:
    """Between missions, a player may remake any character who is theirs or nobody's."""
    mine = [who for who in view.squad if not view.playing or view.cast[who.id].owner in (None, view.you)]
    if not mine:
        return
    kinds = (Option("", "As they are"), *(Option(each.id, each.name) for each in view.archetypes))
    whose = Choice("who", "Who", member_options(mine))
    fields = whose, Text("name", "Name", optional=True), Choice("archetype", "Archetype", kinds)
    edits = (today({"who": who.id}, name=who.name, archetype=who.archetype.id) for who in mine)
    yield following(Offer("retrain", "Rename or retrain someone", fields, rule=9), edits)
    if view.bonds:
        toward = Choice("toward", "Toward", member_options(view.squad), "1" if mine[0].id == "0" else "0")
        bond = Number("bond", "Hx", LOWEST_BOND, HIGHEST_BOND)
        yield following(Offer("set_bond", "Change a bond", (whose, toward, bond), rule=10), bonds_today(mine))


@lru_cache(maxsize=256)
def _change_item(items: tuple[tuple[int, Item], ...]) -> Offer:
    under = {each.value: each.label for each in ITEM_KINDS}
    named = zip(items, told_apart(item.name for _, item in items), strict=True)
    options = tuple(Option(n, name, f"{under[item.kind]} · {item.amount:,}") for (n, item), name in named)
    fields = Choice("item", "Which", options), Number("amount", "How many now", 0, 10**6, help="0 strikes it off.")
    edits = (today({"item": n}, amount=item.amount) for n, item in items)
    return following(Offer("change_item", "Spend, repay or strike off", fields, rule=16), edits)


def ledger(view: View) -> Iterator[Offer]:
    if len(view.team.items) < MOST_ITEMS:
        fields = Choice("kind", "Under", ITEM_KINDS), Text("name", "What"), Number("amount", "How many", 1, 10**6)
        yield Offer("add_item", "Add to the sheet", fields, rule=16)
    if view.team.items:
        yield _change_item(view.team.items)
