"""What one character may do on a mission, soundest first."""

from functools import cache, lru_cache

from crosscut.engine.fields import AnyField, Choice, Option, Picks
from crosscut.engine.offers import Offer
from crosscut.engine.text import counted, percent
from crosscut.games.earth_resists import people, rolls, shadow, skirmish
from crosscut.games.earth_resists.pack import Approach, Links, distances
from crosscut.games.earth_resists.state import Operative
from crosscut.games.earth_resists.view import ShadowView, SkirmishView, View

_FINDS = {
    "civilians": ("Lead the civilians out", "One will volunteer: +1 reserve."),
    "witness": ("Question the witness", "Reveals the map, and prepares everyone here."),
    "technology": ("Collect the technology", "+1 intel."),
}


@cache
def _chances(dice: int, faces: int) -> str:
    none, one, *_ = rolls.binomial(dice, faces)
    return f"{percent(1 - none)} to succeed" + (f", {percent(1 - none - one)} cleanly" if dice > 1 else "")


@cache
def _any(dice: int, faces: int) -> str:
    return percent(1 - rolls.binomial(dice, faces)[0])


@cache
def _risk(threat: int, cover: int) -> str:
    return f"{percent(rolls.out_of_action(threat, cover))} to be hit, alone" if threat else ""


_distances = lru_cache(maxsize=256)(distances)


def _test(view: View, op: Operative, approach: Approach, skills: tuple[str, ...], helped: bool) -> tuple[str, str, int]:
    """The roll in words, its odds, and the successes to expect, in sixths."""
    who = view.who(op.id)
    pool = people.pool(who, op, skills, helped, view.world.numbers.shaken, view.world.finale)
    dice, faces, why = pool.dice, rolls.good_faces(who.number, approach), (*pool.edges, *["shaken"] * pool.shaken)
    words = f"{rolls.target(who.number, approach)}, {counted(dice, 'die', 'dice')}"
    return words + (f" ({', '.join(why)})" if why else ""), _chances(dice, faces), dice * faces


def _way(now: SkirmishView, op: Operative) -> int:
    """With a companion who has set off, or else by the safest of the shortest ways to the objective."""
    for each in now.active:
        if each.place == op.place and each.heading is not None:
            return each.heading
    links: Links = now.links
    left = _distances(links, len(links) - 1)
    return min(links[op.place], key=lambda n: (left[n], (s := now.spots[n]) and rolls.out_of_action(s.threat, s.cover)))


def _extras(view: View, op: Operative, when: str, questions: list[str], rolling: bool) -> list[Offer]:
    found = []
    if rolling and view.world.finale and view.world.intel and not op.intel:
        found.append(Offer("spend_intel", "Spend 1 intel", (), op.id, when, hint="+1 die on the next roll.", rule=8))
    if op.questions and questions:
        options = tuple(Option(each, shadow.QUESTIONS[each]) for each in questions)
        field = Choice("question", "Ask", options)
        found.append(Offer("ask", "Ask a question", (field,), op.id, f"{when}.{op.questions}", rule=12))
    return found


def in_skirmish(view: View, now: SkirmishView, op: Operative) -> list[Offer]:
    id, when, here = op.id, f"{view.world.week}.{now.round}", now.spots[op.place]
    assert here
    mates = [e.id for e in now.active if e.place == op.place and e.id in view.able and e.id != id and view.together]
    options = tuple([Option(each, view.who(each).name) for each in mates])
    company: tuple[AnyField, ...] = (Picks("with", "With", options, 0, len(mates), tuple(mates)),) if mates else ()
    helped, at_goal = skirmish.helped(now.team, op), op.place == len(now.spots) - 1
    found: list[Offer] = []
    if here.aliens and now.alien:
        hint, odds, _ = _test(view, op, now.alien[1], view.skills.fire, helped)
        found.append(Offer("fire", f"Fire on the {now.alien[0]}", (), id, when, hint=hint, odds=odds, rule=20))
    elif at_goal:
        hint, odds, _ = _test(view, op, now.approach, now.skills, helped)
        found.append(Offer("work", now.goal, (), id, when, hint=hint, odds=odds, rule=23))
    rolling = bool(found)
    if not op.cover and here.cover and (here.threat or here.aliens):
        dice = 2 + bool(people.fitting_skill(view.who(id), op, view.skills.cover))
        hint = f"{dice} dice, any at {here.cover} or less"
        cover = Offer("take_cover", "Take cover", (), id, when, hint=hint, odds=_any(dice, here.cover), rule=16)
        # Someone should be in cover, to help the others.
        first = rolling and not helped and here.cover > 1 and sum(e.place == op.place for e in now.active) > 1
        found.insert(0 if first else len(found), cover)
    if here.find:
        label, hint = _FINDS[here.find]
        found.append(Offer("attend", label, (), id, when, hint=hint, rule=19))
    ways = [(n, spot) for n in now.links[op.place] if (spot := now.spots[n])]
    options = tuple(
        [Option(n, s.name, f"Threat\xa0{s.threat} · Cover\xa0{s.cover}", _risk(s.threat, s.cover)) for n, s in ways]
    )
    hint = "The aliens here will shoot at whoever leaves." if here.aliens else ""
    fields = (Choice("to", "Move to", options, _way(now, op)), *company)
    advance = Offer("advance", "Move", fields, id, when, hint=hint, rule=25)
    # A find costs the squad a round, which it can spare only early on, and not once others have set off.
    spare = now.round <= 2 and not any(each.heading is not None for each in now.active)
    waiting = not here.find and not op.prepared and _lingering(now, op)
    found.insert(len(found) if rolling or (here.find and spare) else 0, advance)
    if not op.prepared:
        prepare = Offer("prepare", "Prepare", (), id, when, hint="+1 die on the next roll.", rule=11)
        found.insert(0 if waiting and not rolling else len(found), prepare)
    staying = op.prepared and not rolling and not here.find and _lingering(now, op)
    hint = "Wait a round, so that the squad moves on together." if staying else "Do nothing this round."
    found.insert(0 if staying else len(found), Offer("hold", "Hold", company, id, when, hint=hint))
    if not op.place:
        withdraw = Offer("withdraw", "Withdraw", company, id, when, hint="Leave the mission for good.", rule=23)
        found.insert(0 if any(each.fate == "withdrew" for each in now.team) else len(found), withdraw)
    questions = ["weakness"] * (now.alien is not None and "weakness" not in now.asked)
    hidden = any(spot is None or spot.secret for spot in now.spots)
    return found + _extras(view, op, when, questions + ["further"] * hidden, rolling)


def _lingering(now: SkirmishView, op: Operative) -> bool:
    """Whether a companion has spent the round here, in safety, and nobody has gone on."""
    here, spot = [each for each in now.active if each.place == op.place], now.spots[op.place]
    safe = spot is not None and not spot.threat and op.place > 0
    return safe and any(each.acted for each in here) and all(each.heading is None for each in here)


def on_case(view: View, now: ShadowView, op: Operative) -> list[Offer]:
    when, ranked = f"{view.world.week}.s{now.tries}", []
    for number, name, _, approach, skill in now.leads:
        hint, odds, worth = _test(view, op, approach, (skill,), len(now.active) > 1)
        ranked.append((worth, Option(number, name, hint, odds)))
    leads = Choice("lead", "Which lead?", tuple(o for _, o in ranked), max(ranked, key=lambda pair: pair[0])[1].value)
    found = [Offer("follow", "Follow a lead", (leads,), op.id, when, rule=24)]
    if not (op.prepared or op.has_prepared):
        hint = "+1 die, free, once a case"
        found.append(Offer("prepare", "Do the groundwork", (), op.id, when, hint=hint, rule=24))
    return found + _extras(view, op, when, [q for q in ("truth", "missed") if q not in now.asked], True)
