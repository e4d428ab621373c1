"""What a seat may do, from its view."""

from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.engine.text import listed
from crosscut.games.earth_resists import drafts, orders, rolls
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.skirmish import MOVES, POSITION
from crosscut.games.earth_resists.state import AGENTS, NOBODY, RECRUIT, SQUAD, Character
from crosscut.games.earth_resists.view import Report, SkirmishView, View

_EFFECTS = ("", "", "the target loses cover", "all check morale", "it shoots next round", "an alien shoots the target")


def _person(who: Character) -> Option:
    return Option(
        who.id,
        who.name,
        f"number {who.number} · morale {who.morale} · {', '.join(who.skills)}" + " · veteran" * who.veteran,
    )


def _suggested(view: View, size: int, report: Report) -> tuple[str, ...]:
    """The steadiest and best suited, shared out so that every player has someone to play."""
    left, reserve = [view.who(id) for id in view.at_base], view.world.reserve
    squad, shaken = size == SQUAD, view.world.numbers.shaken
    if squad and (view.world.finale or not view.world.cells):
        size = min(size, max(len(left) - AGENTS, size - reserve))
    busy, team = [view.player(id) for id in view.deployed], list[str]()

    def worth(who: Character) -> tuple[bool, bool, int]:
        suits = rolls.good_faces(who.number, report.approach) if squad else abs(2 * who.number - 7)
        return (
            view.player(who.id) not in busy,
            who.morale > shaken,
            who.morale + suits + 3 * (view.world.finale and who.veteran),
        )

    while left and len(team) < size:
        who = max(left, key=worth)
        left.remove(who)
        # The shaken rest, if a recruit can go instead.
        if who.morale > shaken or view.world.finale or len(team) + reserve < size + AGENTS * squad:
            team.append(who.id)
            busy.append(view.player(who.id))
    return tuple(team)


def _send(view: View) -> Offer:
    squad, world = view.awaited == "squad", view.world
    size, reports = SQUAD if squad else AGENTS, [view.reports[n] for n in view.open_reports]
    options = [Option(r.number, f"{r.title}, {r.city}", r.mission if squad else r.case) for r in reports]
    if not world.finale:
        options.append(Option(NOBODY, "Keep the squad at base" if squad else "Keep the agents at base"))

    def urgency(report: Report) -> tuple[bool, int, int]:
        saves_funding = report.kind == "diplomacy" and not world.funded
        return saves_funding != squad, -report.stage, world.regions[report.region][2]

    best = max(reports, key=urgency)
    fields: list[AnyField] = [Choice("event", "Where?", tuple(options), best.number)]
    if view.at_base:
        people, help = tuple(_person(view.who(id)) for id in view.at_base), "Recruits fill any empty places."
        least, most = int(not world.reserve), min(size, len(people))
        team = _suggested(view, size, best)
        fields.append(Picks("team", f"Up to {size}", people, least, most, team, help=help if world.reserve else ""))
    move, label = ("send_squad", "Send the squad") if squad else ("send_agents", "Send the agents")
    return Offer(move, label, tuple(fields), when=f"{world.week}.{len(view.at_base)}", rule=8 if world.finale else 3)


def _reinforce(view: View, now: SkirmishView) -> Offer:
    bench = sorted(view.at_base, key=lambda id: view.player(id) != view.you)
    options = [Option(RECRUIT, "A new recruit", f"{view.world.reserve} in reserve")] * bool(view.world.reserve)
    field = Choice("who", "Who?", (*options, *(_person(view.who(id)) for id in bench)))
    return Offer("reinforce", "Send a replacement", (field,), when=f"{view.world.week}.{len(now.team)}", rule=22)


def _threat(view: View, now: SkirmishView) -> Offer:
    assert now.threat
    place, faces = now.threat
    levels = tuple(Option(n, MOVES[n - 1], _EFFECTS[n - 1]) for n in range(max(faces), 0, -1))
    # A complication costs someone their cover, and a shot goes to someone without any.
    here = sorted((e for e in now.active if e.place == place), key=lambda e: e.cover == (max(faces) >= POSITION))
    targets = tuple(Option(e.id, view.who(e.id).name, "in cover" if e.cover else "in the open") for e in here)
    words = Text("text", "In your own words", optional=True, long=True)
    fields = (Choice("level", "Your move", levels), Choice("target", "Target", targets), words)
    return Offer("threat", "Make the move", fields, when=f"{view.world.week}.{now.round}.{place}", rule=17)


def _gm_offers(view: View) -> list[Offer]:
    screen, week = view.screen, view.world.week
    if screen and view.awaited == "brief":
        choices = (("map", "The map", screen.maps), ("case", "The case", screen.cases))
        return [Offer("brief", "Begin the missions", tuple(Choice(*c) for c in choices if c[2]), when=week, rule=3)]
    if view.awaited == "threat" and view.skirmish:
        return [_threat(view, view.skirmish)]
    if view.awaited == "scene" and view.shadow:
        when = f"{week}.{view.shadow.tries}"
        return [
            Offer("cut_back", "Cut back to the squad", when=when, rule=25),
            Offer("stay", "Stay with the agents", when=when, rule=25),
        ]
    return []


def offers(view: View) -> list[Offer]:
    found, week, skirmish, shadow = _gm_offers(view) if view.screen else [], view.world.week, view.skirmish, view.shadow
    if not view.plays:
        return found
    if view.unchecked:
        hint = f"{listed(view.who(id).name for id in view.unchecked)} may be fit again."
        found.append(Offer("check_wounds", "Check on the wounded", when=week, hint=hint, rule=14))
    if view.open_reports:
        found.append(_send(view))
    if view.awaited == "debrief" and view.may_wait:
        found.append(Offer("next_week", f"On to week {week + 1}", when=week, rule=2))
    if view.awaited == "debrief" and view.may_strike:
        confirm = "This is the last mission of the war, won or lost."
        found.append(Offer("finale", "Take the big swing", when=week, confirm=confirm, rule=8))
    if view.awaited == "gap" and skirmish:
        leave = Offer("leave_gap", "Send nobody", when=f"{week}.{skirmish.gaps[0]}", rule=22)
        # Anyone who could not reach the objective in time would be risked for nothing.
        in_time = view.world.numbers.rounds - skirmish.round >= distances(skirmish.links, 0)[len(skirmish.links) - 1]
        found += [_reinforce(view, skirmish), leave][:: 1 if in_time else -1]
    for id in view.able:
        if view.awaited == "orders" and skirmish:
            found += orders.in_skirmish(view, skirmish, next(each for each in skirmish.team if each.id == id))
        elif shadow:
            found += orders.on_case(view, shadow, next(each for each in shadow.team if each.id == id))
    return found


def fielded(view: View) -> tuple[Option, ...]:
    missions = [each for each in (view.skirmish, view.shadow) if each and each.won is None]
    return tuple(Option(op.id, view.who(op.id).name) for mission in missions for op in mission.active)


def _rewrite(view: View, who: Character) -> Offer:
    fields: list[AnyField] = [Text("name", "Name", who.name)]
    if not who.record and who.id not in view.deployed:
        help = "Low suits Force, and high suits Precision."
        fields.append(Number("number", "Number", 2, 5, who.number, help=help))
        fields += Text("skill", "Skill", who.skills[0]), Text("other_skill", "Other skill", who.skills[1])
    return Offer(
        "rewrite", "Make them your own" if fields[1:] else "Rename", tuple(fields), who.id, len(fields), rule=9
    )


def _player_asides(view: View) -> list[Offer]:
    world, skirmish = view.world, view.skirmish
    found = [_rewrite(view, view.who(id)) for id, seat, _ in view.players if seat in (view.you, None)]
    if world.reserve and view.awaited in ("squad", "agents", "debrief"):
        free = [
            Option(n, name, f"Threat {t}") for n, (_, name, t, occupied) in enumerate(world.regions) if not occupied
        ]
        found.append(Offer("recruit", "Call up a recruit", (Choice("region", "From", tuple(free)),), rule=9))
    short = skirmish and len(skirmish.active) < SQUAD and all(each.fate != "withdrew" for each in skirmish.team)
    if skirmish and short and view.awaited == "orders" and (world.reserve or view.at_base):
        found.append(_reinforce(view, skirmish))
    mission = skirmish if view.spotlight == "skirmish" else view.shadow
    for op in mission.active if mission and mission.won is None else ():
        who = view.who(op.id)
        if op.id in view.able and not op.claimed and who.morale > world.numbers.shaken:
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
    if not (screen := view.screen):
        return found
    if screen.questions:
        id, question = screen.questions[0]
        field = Text("text", "Your honest answer", long=True)
        found.append(Offer("answer", f"Answer {view.who(id).name}", (field,), id, hint=question, rule=12))
    if view.awaited == "lead" and view.shadow and view.skirmish and view.skirmish.won is None:
        move, label = ("cut_back", "Cut back to the squad") if view.shadow.scene else ("waive_cut", "Waive this cut")
        found.append(Offer(move, label, when=f"{view.world.week}.{view.shadow.tries}", rule=25))
    found.append(Offer("describe", "Describe the scene", (Text("text", "What happens", long=True),)))
    if people := fielded(view):
        who = Choice("who", "Who", people)
        fields = (
            who,
            Choice("approach", "Approach", drafts.APPROACHES),
            Flag("skill", "A skill fits"),
            Flag("helped", "They are helped"),
            Text("text", "To do what?", optional=True, long=True),
        )
        found.append(Offer("call_roll", "Call for a roll", fields, rule=11))
        found.append(Offer("call_morale", "Call for a morale check", (who,), rule=13))
    return found + drafts.offers(screen.draft, screen.aliens)
