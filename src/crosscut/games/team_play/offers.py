"""What a player may do, from their view."""

from collections.abc import Iterator, Sequence

from crosscut.engine.fields import AnyField, Choice, Number, Option, Text
from crosscut.engine.offers import Offer
from crosscut.games.team_play import actions, calls, gm_offers
from crosscut.games.team_play.gm_offers import foe_options, member_options
from crosscut.games.team_play.pack import STATS, BaseMove, Purchase
from crosscut.games.team_play.rolls import hit_chance, net, signed
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND, START_BOND, Call, Character
from crosscut.games.team_play.view import View

MOST_ITEMS = 60
ITEM_KINDS = (
    Option("equipment", "Equipment"),
    Option("stash", "Stash"),
    Option("loan", "Lent out"),
    Option("borrowing", "Borrowed"),
)
STANDING = (
    Option("ask", "Ask me each time"),
    Option("take", "Always answer", "taking the −1"),
    Option("pay", "Always answer", "paying Ammo while it lasts"),
    Option("decline", "Always stay out"),
)


def _targets(view: View, who: Character, move: BaseMove) -> Sequence[Option] | None:
    """Whom the move could be aimed at, best first. With `None`, it needs no aiming."""
    if move.effect == "ground" and (not view.scene or view.scene.ground >= view.scene.steps):
        return ()
    if move.stat == "any":
        return [Option(stat, stat.title(), signed(who.score(stat))) for stat in sorted(STATS, key=who.score)[::-1]]
    match move.effect:
        case "damage":
            return foe_options(view.foes)
        case "blast":
            return None if view.foes else ()
        case "forward":
            return member_options(view.able)
        case "heal":
            hurt = sorted((each for each in view.in_play if each.harm), key=lambda each: -each.harm)
            return [Option(each.id, each.name, f"{each.harm} Harm") for each in hurt]
    return None


def _acts(view: View, who: Character, blocked: str | None) -> Iterator[Offer]:
    call, scene = view.call, view.scene
    within = view.team_move(call.move) if call else None
    when = f"{scene.number if scene else 0}.{who.last_action}.{call.number if call else 0}"

    def odds(move: BaseMove, target: actions.Target) -> str:
        return hit_chance(net(actions.modifiers(who, move, scene, target, within)))

    for move in sorted(view.moves, key=lambda move: (move.ammo > 0, move.effect != "ground", move.effect != "damage")):
        targets = _targets(view, who, move)
        if targets is not None and not targets:
            continue
        options = tuple(Option(o.value, o.label, o.hint, odds(move, o.value)) for o in targets or ())
        fields = (Choice("target", "With" if move.stat == "any" else "On whom?", options),) if options else ()
        short = who.ammo < move.ammo and not (call and who.id in call.excused)
        yield Offer(
            "act",
            f"{move.name} ({move.ammo} Ammo)" if move.ammo else move.name,
            fields,
            f"{who.id}.{move.id}",
            when,
            blocked or (f"{who.name} needs {move.ammo} Ammo for that." if short else None),
            hint=move.about,
            odds=options[0].odds if options else odds(move, None),
            rule=9,
        )


def _actions(view: View, you: str) -> Iterator[Offer]:
    """Acting with the sheet in hand, calling on the team, or taking another sheet."""
    able = [who.id for who in view.able]
    if view.in_hand:
        who, blocked = view.character(view.in_hand), view.cast.why_not(view.seats, you, view.in_hand, able)
        yield from _acts(view, who, blocked)
        alone = "A team move needs someone to answer it." if len(able) < 2 else None
        for move in map(view.team_move, view.team.moves):
            about = f"{who.id}.{move.id}"
            yield Offer("call", move.name, (), about, who.last_action, blocked or alone, move.about, rule=11)
    for who in sorted(view.able, key=lambda who: (-who.score(view.scene.stat if view.scene else "nerve"), who.harm)):
        sheet = view.cast[who.id]
        others = sheet.owner not in (None, you) and view.seats[sheet.owner or ""].present
        if who.id != view.in_hand and not others:
            # A sheet that someone else holds stays on offer, blocked, so that a slower grab is told why it failed.
            blocked = view.cast.why_not(view.seats, you, who.id, able)
            yield Offer("take", f"Take {who.name}", about=who.id, blocked=blocked, rule=4)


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
        yield Option("wait", "Answer without a roll", "Pay 1 Ammo")


def _answers(view: View, call: Call) -> Iterator[Offer]:
    aimed = any(support.damage for support in view.team_move(call.move).support) and view.foes
    at: tuple[AnyField, ...] = (Choice("target", "Firing on", foe_options(view.foes)),) if aimed else ()
    for who in map(view.character, view.free_to_answer):
        how = Choice("how", "How", tuple(_ways_to_answer(view, call, who)))
        yield Offer("answer", f"Answer as {who.name}", (how, *at), who.id, call.number, rule=13)
    for answer in call.answers:
        if answer.seat != view.you:
            name = view.character(answer.who).name
            blocked = f"{view.seats.name(answer.seat)} answered as {name} first."
            yield Offer("answer", f"Answer as {name}", (), answer.who, call.number, blocked)
    if call.seat == view.you:
        yield Offer("close", "Go now" if call.answers else "Take back the call", when=call.number, rule=12)
    elif view.free_to_answer:
        yield Offer("decline", "Stay out of it" if view.you in view.unheard else "No more from me", when=call.number)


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
    for purchase in view.team_move(call.move).menu:
        targets = _recipients(view, call, purchase)
        bought = call.bought.count(purchase.id)
        spent = "That is as much as Hold can buy." if bought >= purchase.most else None
        blocked = spent or ("Nobody needs that now." if targets is not None and not targets else None)
        fields = (Choice("target", "For whom?", tuple(targets)),) if targets else ()
        yield Offer("spend", purchase.name, fields, purchase.id, f"{call.number}.{bought}", blocked, rule=15)


def _swap(view: View) -> Offer:
    options = tuple(Option(c.id, c.name, c.archetype.name) for c in map(view.character, view.replacements))
    return Offer("bring_on", "Play someone else", (Choice("who", "Who comes on?", options),), rule=1)


def offers(view: View) -> list[Offer]:
    found, call = list(gm_offers.offers(view)), view.call
    if view.may_pick:
        unlearned = (move for move in view.team_moves if move.id not in view.team.moves)
        choice = Choice("move", "Team move", tuple(Option(move.id, move.name, move.about) for move in unlearned))
        found.append(Offer("learn", "Pick a team move", (choice,), when=len(view.team.moves), rule=17))
    if not (view.you and view.playing and view.phase == "mission"):
        return found
    if call and call.stage == "answering":
        found += _answers(view, call)
    elif call and call.seat == view.you:
        if call.stage == "spending" and call.hold:
            found += _spends(view, call)
        found += _acts(view, view.character(call.caller), None)
        found.append(Offer("finish", "End the team move", when=call.number, hint="Any Hold left lapses.", rule=15))
    elif not call and not view.lull:
        found += [_swap(view)] if view.replacements else []
        found += _actions(view, view.you)
    return found


def _barracks(view: View) -> Iterator[Offer]:
    """Between missions, a player may remake any character who is theirs or nobody's."""
    mine = [who for who in view.squad if not view.playing or view.cast[who.id].owner in (None, view.you)]
    if not mine:
        return
    kinds = (Option("", "As they are"), *(Option(each.id, each.name) for each in view.archetypes))
    whose = Choice("who", "Who", member_options(mine))
    name = Text("name", "New name", optional=True)
    yield Offer("recruit", "Rename or retrain someone", (whose, name, Choice("archetype", "Archetype", kinds)), rule=9)
    if view.bonds:
        toward = Choice("toward", "Toward", member_options(view.squad), "1" if mine[0].id == "0" else "0")
        bond = Number("bond", "Hx", LOWEST_BOND, HIGHEST_BOND, START_BOND)
        yield Offer("bond", "Change a bond", (whose, toward, bond), rule=10)


def _ledger(view: View) -> Iterator[Offer]:
    if len(view.team.items) < MOST_ITEMS:
        fields = Choice("kind", "Under", ITEM_KINDS), Text("name", "What"), Number("amount", "How many", 1, 10**6)
        yield Offer("add_item", "Add to the sheet", fields, rule=16)
    if view.team.items:
        which = Choice("item", "Which", tuple(Option(n, item.name, f"{item.amount:,}") for n, item in view.team.items))
        amount = Number("amount", "How many now", 0, 10**6, help="0 strikes it off.")
        yield Offer("change_item", "Spend, repay or strike off", (which, amount), rule=16)


def asides(view: View) -> list[Offer]:
    if view.over or view.you is None:
        return []
    found = [*gm_offers.asides(view), *_ledger(view)]
    if view.phase == "base":
        found += [_swap(view)] if view.replacements else []
        found += _barracks(view)
    if not view.playing:
        return found
    if view.lull:
        found += [_swap(view)] if view.replacements else []
        found += _actions(view, view.you)
    if view.in_hand and not view.call and view.cast[view.in_hand].holder:
        found.append(Offer("put_back", f"Put {view.character(view.in_hand).name} back", about=view.in_hand, rule=4))
    if view.cast.token == view.you and not view.call and sum(seat.present for seat in view.seats.players) > 1:
        found.append(Offer("pass_token", "Pass the token", rule=6))
    order = Choice("answer", "When someone calls a team move", STANDING, view.standing)
    hint = "For play by post. It holds while you are away, and the server rolls."
    return [*found, Offer("standing", "Leave a standing answer", (order,), when=view.standing, hint=hint, rule=18)]
