"""A skip for every step, and a typed correction for every number."""

from collections.abc import Iterator

from crosscut.engine.editing import editing, following, row
from crosscut.engine.fields import Choice, Flag, Number, Option
from crosscut.engine.offers import Offer, Today, today
from crosscut.games.earth_resists.corrections import SCORES
from crosscut.games.earth_resists.view import SkirmishView, View

_SKIPS = {
    "squad": "No squad goes out.",
    "agents": "No agents go out.",
    "brief": "The missions begin as dealt.",
    "gap": "No replacement is sent.",
    "orders": "Everyone who has yet to act holds.",
    "threat": "Nothing comes of the roll.",
    "lead": "Play cuts back to the squad, or else the other agent goes.",
    "scene": "Play cuts back to the squad.",
    "debrief": "The next week begins.",
}


def _words(name: str, label: str, *words: str) -> Choice:
    return Choice(name, label, tuple(Option(word, word.title()) for word in words))


def _scores(view: View) -> Iterator[Today]:
    for who in view.characters:
        scores = ("morale", who.morale), ("wound", who.wound), ("number", who.number)
        yield from row(("who", who.id), "what", "to", *scores)


def _on_the_map(view: View, now: SkirmishView) -> Iterator[Offer]:
    spots, edits = [(n, spot) for n, spot in enumerate(now.spots) if spot], list[Today]()
    for n, spot in spots:
        numbers = ("threat", spot.threat), ("cover", spot.cover), ("aliens", len(spot.aliens))
        edits += row(("place", n), "what", "to", *numbers)
    place = Choice("place", "Where", tuple(Option(n, spot.name) for n, spot in spots))
    to = Number("to", "To", 0, max(6, *(len(spot.aliens) for _, spot in spots)))
    fields = place, _words("what", "What", "threat", "cover", "aliens"), to
    yield following(Offer("correct_location", "Correct a location", fields), edits)
    if squad := now.active:
        who = Choice("who", "Who", tuple(Option(op.id, view.who(op.id).name) for op in squad))
        offer = Offer("correct_position", "Correct a position", (who, place, Flag("cover", "In cover")))
        yield following(offer, (today({"who": op.id}, place=op.place, cover=op.cover) for op in squad))


def corrections(view: View) -> list[Offer]:
    if not view.awaited:
        return []
    world, now, shadow = view.world, view.skirmish, view.shadow
    moment = (now.round, now.threat[0] if now.threat else "", len(now.gaps)) if now else ()
    when = ".".join(map(str, (world.week, view.awaited, *moment, shadow.tries if shadow else "")))
    regions = Choice("region", "Where", tuple(Option(n, region[1]) for n, region in enumerate(world.regions)))
    stores = (
        Number("reserve", "Reserve", 0, max(99, world.reserve), world.reserve),
        Number("intel", "Intel", 0, max(99, world.intel), world.intel),
        Flag("funded", "Funded", world.funded),
    )
    people = Choice("who", "Who", tuple(Option(who.id, who.name) for who in view.characters))
    score = (people, _words("what", "What", *SCORES), Number("to", "To", 0, 6))
    threat = Offer("correct_threat", "Correct a region’s Threat", (regions, Number("to", "To", 0, 6)))
    stock, undying = f"{world.reserve}.{world.intel}", "Setting a wound also undoes a death."
    found = [
        Offer("skip", "Skip this step", when=when, hint=_SKIPS[view.awaited]),
        following(threat, (today({"region": n}, to=region[2]) for n, region in enumerate(world.regions))),
        editing(Offer("correct_stores", "Correct reserve, intel or funding", stores, when=stock)),
        following(Offer("correct_character", "Correct a character", score, hint=undying), _scores(view)),
    ]
    clocks, fronts = list[tuple[str, str, int]](), list[Option]()
    if now and now.won is None:
        clocks += ("skirmish.progress", "Objective", now.progress), ("skirmish.round", "Round", now.round)
        fronts.append(Option("skirmish", now.name))
        found += _on_the_map(view, now)
    if shadow and shadow.won is None:
        clocks += (
            ("shadow.progress", "Case progress", shadow.progress),
            ("shadow.exposure", "Exposure", shadow.exposure),
        )
        fronts.append(Option("shadow", shadow.name))
    if fronts:
        which = Choice("clock", "Which", tuple(Option(id, label) for id, label, _ in clocks))
        clock = Offer("correct_clock", "Correct a clock", (which, Number("to", "To", 0, 36)))
        found.append(following(clock, (today({"clock": id}, to=count) for id, _, count in clocks)))
        fields = (Choice("mission", "Which", tuple(fronts)), Flag("won", "It is a success"))
        found.append(Offer("end_mission", "End a mission", fields, confirm="The rest of that mission is not played."))
    return found
