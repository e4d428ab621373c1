"""What a seat may do, from its view."""

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.text import listed
from crosscut.games.earth_resists.offers import chair, orders, teams
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.state import SQUAD
from crosscut.games.earth_resists.view import View


def _named(view: View, found: list[Offer]) -> list[Offer]:
    """A stand-in gets every character's orders in one list, so each says whose it is."""
    if not view.lent:
        return found
    return [replace(o, label=f"{view.who(o.about).name}: {o.label}") if o.about in view.able else o for o in found]


def offers(view: View) -> list[Offer]:
    found, week, skirmish, shadow = (
        chair.offers(view) if view.screen else [],
        view.world.week,
        view.skirmish,
        view.shadow,
    )
    if not view.plays:
        return found
    if view.unchecked:
        hint = f"{listed(view.who(id).name for id in view.unchecked)} may be fit again."
        found.append(Offer("check_wounds", "Check on the wounded", when=week, hint=hint, rule=14))
    if view.open_reports:
        found.append(teams.send(view))
    if view.awaited == "debrief" and view.may_wait:
        found.append(Offer("next_week", f"On to week {week + 1}", when=week, rule=2))
    if view.awaited == "debrief" and view.may_strike:
        confirm = "This is the last mission of the war, won or lost."
        found.append(Offer("finale", "Take the big swing", when=week, confirm=confirm, rule=8))
    if view.awaited == "gap" and skirmish:
        leave = Offer("leave_gap", "Send nobody", when=f"{week}.{skirmish.gaps[0]}", rule=22)
        # Anyone who could not reach the objective in time would be risked for nothing.
        in_time = view.world.numbers.rounds - skirmish.round >= distances(skirmish.links, 0)[len(skirmish.links) - 1]
        found += [teams.reinforce(view, skirmish), leave][:: 1 if in_time else -1]
    for id in view.able:
        if view.awaited == "orders" and skirmish:
            found += orders.in_skirmish(view, skirmish, by_id(skirmish.team, id))
        elif shadow:
            found += orders.on_case(view, shadow, by_id(shadow.team, id))
    return _named(view, found)


def _player_asides(view: View) -> list[Offer]:
    world, skirmish = view.world, view.skirmish
    found = [teams.rewrite(view, view.who(id)) for id, seat, _ in view.players if seat in (view.you, None)]
    if world.reserve and view.awaited in ("squad", "agents", "debrief"):
        free = [
            Option(n, name, f"Threat {t}") for n, (_, name, t, occupied) in enumerate(world.regions) if not occupied
        ]
        found.append(Offer("recruit", "Call up a recruit", (Choice("region", "From", tuple(free)),), rule=9))
    short = skirmish and len(skirmish.active) < SQUAD and all(each.fate != "withdrew" for each in skirmish.team)
    if skirmish and short and view.awaited == "orders" and (world.reserve or view.at_base):
        found.append(teams.reinforce(view, skirmish))
    mission = skirmish if view.spotlight == "skirmish" else view.shadow
    for op in mission.active if mission and mission.won is None else ():
        who = view.who(op.id)
        if op.id in view.able and not op.claimed:
            skills = Choice("skill", "Which?", tuple(Option(skill, skill) for skill in dict.fromkeys(who.skills)))
            hint = "If the table agrees that it fits, it adds a die to the next roll."
            found.append(Offer("claim_skill", "Say that a skill fits", (skills,), op.id, hint=hint, rule=11))
        if op.questions and view.gm_in_person and view.player(op.id) in (view.you, None):
            field = Text("text", f"{who.name}’s question", long=True)
            found.append(Offer("ask_gm", f"{who.name}: ask the GM anything", (field,), op.id, op.questions, rule=12))
    if view.token and view.token[0] == view.you:
        found.append(Offer("pass_token", "Pass the token"))
    return found


def asides(view: View) -> list[Offer]:
    found = _player_asides(view) if view.plays and not view.ending else []
    return found + (chair.asides(view, view.screen) if view.screen else [])
