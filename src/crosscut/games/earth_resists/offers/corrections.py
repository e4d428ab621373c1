"""A skip for every step, and a typed correction for every number."""

from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option
from crosscut.engine.offers import Offer
from crosscut.games.earth_resists.corrections import SCORES
from crosscut.games.earth_resists.offers.chair import fielded
from crosscut.games.earth_resists.view import View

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
    score = (people, _words("what", "What", *SCORES), Number("to", "To", 0, 6, 3))
    found = [
        Offer("skip", "Skip this step", when=when, hint=_SKIPS[view.awaited]),
        Offer("correct_threat", "Correct a region’s Threat", (regions, Number("to", "To", 0, 6, 1))),
        Offer("correct_stores", "Correct reserve, intel or funding", stores, when=f"{world.reserve}.{world.intel}"),
        Offer("correct_character", "Correct a character", score, hint="Setting a wound also undoes a death."),
    ]
    clocks, fronts = list[Option](), list[Option]()
    if now and now.won is None:
        clocks += Option("skirmish.progress", "Objective"), Option("skirmish.round", "Round")
        fronts.append(Option("skirmish", now.name))
        place = Choice("place", "Where", tuple(Option(n, spot.name) for n, spot in enumerate(now.spots) if spot))
        fields: tuple[AnyField, ...] = (
            place,
            _words("what", "What", "threat", "cover", "aliens"),
            Number("to", "To", 0, 6),
        )
        found.append(Offer("correct_location", "Correct a location", fields))
        if squad := tuple(o for o in fielded(view) if o.value in [each.id for each in now.team]):
            fields = (Choice("who", "Who", squad), place, Flag("cover", "In cover"))
            found.append(Offer("correct_position", "Correct a position", fields))
    if shadow and shadow.won is None:
        clocks += Option("shadow.progress", "Case progress"), Option("shadow.exposure", "Exposure")
        fronts.append(Option("shadow", shadow.name))
    if fronts:
        fields = (Choice("clock", "Which", tuple(clocks)), Number("to", "To", 0, 36, 1))
        found.append(Offer("correct_clock", "Correct a clock", fields))
        fields = (Choice("mission", "Which", tuple(fronts)), Flag("won", "It is a success"))
        found.append(Offer("end_mission", "End a mission", fields))
    return found
