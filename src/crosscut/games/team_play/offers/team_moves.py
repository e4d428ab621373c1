"""Answering a call, and spending its Hold."""

from collections import Counter
from collections.abc import Iterator, Sequence

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.offers import Offer
from crosscut.games.team_play import calls
from crosscut.games.team_play.offers.fields import foe_options, member_options
from crosscut.games.team_play.offers.player import base_moves
from crosscut.games.team_play.pack import Purchase
from crosscut.games.team_play.rolls import hit_chance, net
from crosscut.games.team_play.state import Call, Character
from crosscut.games.team_play.view import View

STANDING = (
    Option("ask", "Ask me each time"),
    Option("take", "Take the −1", "and always answer"),
    Option("pay", "Pay Ammo", "and always answer"),
    Option("decline", "Stay out"),
)


def standing_answer(view: View) -> Offer:
    order = Choice("answer", "When someone calls a team move", STANDING, view.standing)
    hint = "For play by post: it is given the moment someone calls a team move, even while you are away."
    return editing(Offer("standing_answer", "Leave a standing answer", (order,), hint=hint, rule=18))


def usual_way(view: View, call: Call, who: Character, pays: bool = True) -> str:
    move = view.team_move(call.move)
    support = move.support.index(calls.best_support(who, move))
    return f"{support}{('.pay' if pays and who.ammo else '.take') * move.pool}"


def _ways_to_answer(view: View, call: Call, who: Character) -> Iterator[Option]:
    move, foe = view.team_move(call.move), next((foe.number for foe in view.foes), None)
    for n, support in enumerate(move.support):
        for takes in (True, False) if move.pool else (False,):
            if move.pool and not takes and not who.ammo:
                continue
            odds = hit_chance(net(calls.modifiers(who, call.caller, move, support, takes, view.bonds, foe)))
            value, hint = (f"{n}.take", "Take the −1") if takes else (f"{n}.pay", "Pay 1 Ammo")
            yield Option(value, support.name, hint, odds) if move.pool else Option(str(n), support.name, "", odds)
    if move.pool and who.ammo:
        yield Option("no-roll", "Answer without a roll", "Pay 1 Ammo")


def answers(view: View, call: Call) -> Iterator[Offer]:
    aimed = any(support.damage for support in view.team_move(call.move).support) and view.scene and view.scene.foes
    # The default names no foe, so a roll of real dice still counts if someone else fells one meanwhile.
    targets = (Option("first", "The first still standing"), *foe_options(view.foes))
    at: tuple[AnyField, ...] = (Choice("target", "Firing on", targets),) if aimed else ()
    for who in map(view.character, sorted(view.free_to_answer, key=lambda id: id != view.suggested)):
        how = Choice("how", "How", tuple(_ways_to_answer(view, call, who)), usual_way(view, call, who))
        yield Offer("answer", f"Answer as {who.name}", (how, *at), who.id, call.number, rule=13)
    for answer in call.answers:
        if answer.seat != view.you:
            name = view.character(answer.who).name
            blocked = f"{view.seats.name(answer.seat)} answered as {name} first."
            yield Offer("answer", f"Answer as {name}", (), answer.who, call.number, blocked)
    if call.seat == view.you:
        yield Offer("close", "Go now" if call.answers else "Take back the call", when=call.number, rule=12)
    elif view.free_to_answer:
        yield Offer("decline", "Stay out" if view.you in view.unheard else "No more", when=call.number)


def _recipients(view: View, call: Call, purchase: Purchase) -> Sequence[Option] | None:
    match purchase.effect:
        case "ignore-ammo":
            owing = [Option(id, view.character(id).name, "owes 1") for id in call.debtors]
            own = Option(call.caller, view.character(call.caller).name, "their next")
            return owing if call.caller in call.excused else [*owing, own]
        case "cancel-harm":
            return [Option(who.id, who.name, f"{who.harm} Harm") for who in view.in_play if who.harm]
        case effect if effect in calls.AIMED_AT_FOES:
            return foe_options([foe for foe in view.foes if foe.armour or effect != "strip-armour"])
    return member_options(view.in_play) if "{target}" in purchase.fact else None


def _spends(view: View, call: Call) -> Iterator[Offer]:
    move = view.team_move(call.move)
    if usual := calls.usual_spending(call, move, view.squad):
        counts = Counter(purchase for purchase, _ in usual)
        hint = " · ".join(purchase.name + f" × {count}" * (count > 1) for purchase, count in counts.items())
        when = f"{call.number}.{len(call.bought)}"
        yield Offer("spend_usual", f"Spend {len(usual)} Hold", when=when, hint=hint, rule=15)
    for purchase in move.menu:
        targets = _recipients(view, call, purchase)
        bought = call.bought.count(purchase.id)
        spent = "That is as much as Hold can buy." if bought >= purchase.most else None
        blocked = spent or ("Nobody needs that now." if targets is not None and not targets else None)
        fields = (Choice("target", "For whom?", tuple(targets)),) if targets else ()
        yield Offer("spend", purchase.name, fields, purchase.id, f"{call.number}.{bought}", blocked, rule=15)


def callers_moves(view: View, call: Call) -> list[Offer]:
    spends = list(_spends(view, call)) if call.stage == "spending" and call.hold else []
    acts = list(base_moves(view, view.character(call.caller), None))
    finish = Offer("finish", "End the team move", when=call.number, hint="Any Hold left lapses.", rule=15)
    # An extra move is only a chance to miss once the goal is reached.
    needless = call.stage == "acting" and view.scene and view.scene.won
    return [finish, *acts] if needless else [*spends, *acts, finish]
