"""Taking a sheet, and acting with it."""

from collections.abc import Iterator, Sequence

from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.offers import Offer
from crosscut.engine.text import signed
from crosscut.games.team_play import actions
from crosscut.games.team_play.offers.fields import foe_options, member_options
from crosscut.games.team_play.pack import STATS, BaseMove
from crosscut.games.team_play.rolls import hit_chance, net
from crosscut.games.team_play.state import Character
from crosscut.games.team_play.view import View

_ATTEMPT = Text("words", "What do you try?", optional=True, long=True)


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


def base_moves(view: View, who: Character, blocked: str | None) -> Iterator[Offer]:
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
        fields: tuple[AnyField, ...] = (_ATTEMPT,) * (move.effect == "story")
        fields += (Choice("target", "With" if move.stat == "any" else "On whom?", options),) if options else ()
        short = who.ammo < move.ammo and not (call and who.id in call.excused)
        yield Offer(
            "act",
            move.name,
            fields,
            f"{who.id}.{move.id}",
            when,
            blocked or (f"{who.name} needs {move.ammo} Ammo for that." if short else None),
            hint=move.about,
            odds=options[0].odds if options else odds(move, None),
            rule=9,
        )


def free_play(view: View, you: str) -> Iterator[Offer]:
    """Acting with the sheet in hand, calling on the team, or taking another sheet."""
    yield from swap(view)
    able = [who.id for who in view.able]
    if view.in_hand:
        who, blocked = view.character(view.in_hand), view.cast.why_not(view.seats, you, view.in_hand, able)
        yield from base_moves(view, who, blocked)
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


def swap(view: View) -> Iterator[Offer]:
    if options := tuple(Option(c.id, c.name, c.archetype.name) for c in map(view.character, view.replacements)):
        yield Offer("bring_on", "Play someone else", (Choice("who", "Who comes on?", options),), rule=1)


def letting_go(view: View) -> Iterator[Offer]:
    if view.call:
        return
    if view.in_hand and view.cast[view.in_hand].holder:
        yield Offer("put_back", f"Put {view.character(view.in_hand).name} back", about=view.in_hand, rule=4)
    if view.cast.token == view.you and sum(seat.present for seat in view.seats.players) > 1:
        yield Offer("pass_token", "Pass the token", rule=6)
