"""Who goes where: the week’s teams, replacements, and making a character one’s own."""

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.state import AGENTS, NOBODY, RECRUIT, SQUAD, Character
from crosscut.games.earth_resists.view import Report, SkirmishView, View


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


def send(view: View) -> Offer:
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


def reinforce(view: View, now: SkirmishView) -> Offer:
    bench = sorted(view.at_base, key=lambda id: view.player(id) != view.you)
    options = [Option(RECRUIT, "A new recruit", f"{view.world.reserve} in reserve")] * bool(view.world.reserve)
    field = Choice("who", "Who?", (*options, *(_person(view.who(id)) for id in bench)))
    return Offer("reinforce", "Send a replacement", (field,), when=f"{view.world.week}.{len(now.team)}", rule=22)


def rewrite(view: View, who: Character) -> Offer:
    fields: list[AnyField] = [Text("name", "Name", who.name)]
    if not who.record and who.id not in view.deployed:
        help = "Low suits Force, and high suits Precision."
        fields.append(Number("number", "Number", 2, 5, who.number, help=help))
        fields += Text("skill", "Skill", who.skills[0]), Text("other_skill", "Other skill", who.skills[1])
    label = "Make them your own" if fields[1:] else "Rename"
    return editing(Offer("rewrite", label, tuple(fields), who.id, len(fields), rule=9))
