"""Keeping the team sheet, and remaking characters between missions."""

from collections.abc import Iterator

from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.offers import Offer
from crosscut.games.team_play.offers.fields import member_options
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND, START_BOND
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
    name = Text("name", "New name", optional=True)
    yield Offer("retrain", "Rename or retrain someone", (whose, name, Choice("archetype", "Archetype", kinds)), rule=9)
    if view.bonds:
        toward = Choice("toward", "Toward", member_options(view.squad), "1" if mine[0].id == "0" else "0")
        bond = Number("bond", "Hx", LOWEST_BOND, HIGHEST_BOND, START_BOND)
        yield Offer("set_bond", "Change a bond", (whose, toward, bond), rule=10)


def ledger(view: View) -> Iterator[Offer]:
    if len(view.team.items) < MOST_ITEMS:
        fields = Choice("kind", "Under", ITEM_KINDS), Text("name", "What"), Number("amount", "How many", 1, 10**6)
        yield Offer("add_item", "Add to the sheet", fields, rule=16)
    if view.team.items:
        which = Choice("item", "Which", tuple(Option(n, item.name, f"{item.amount:,}") for n, item in view.team.items))
        amount = Number("amount", "How many now", 0, 10**6, 1, help="0 strikes it off.")
        yield Offer("change_item", "Spend, repay or strike off", (which, amount), rule=16)
