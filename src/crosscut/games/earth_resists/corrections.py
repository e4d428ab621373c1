"""A skip for every step, and a typed correction for every number."""

from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.earth_resists import campaign, control, flow, skirmish
from crosscut.games.earth_resists.mission_events import ClockCorrected, Cut, Fell, SceneWentOn
from crosscut.games.earth_resists.offers import fielded
from crosscut.games.earth_resists.skirmish_events import GapLeft, Held, PlaceCorrected, PositionCorrected, field
from crosscut.games.earth_resists.state import BROKEN, Front, State, awaited
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.world_events import CharacterCorrected, Skipped, StoresCorrected, ThreatCorrected

MOVES = (
    "skip",
    "correct_threat",
    "correct_stores",
    "correct_character",
    "correct_clock",
    "correct_location",
    "correct_position",
    "end_mission",
)
_SCORES = {"morale": (0, 6), "wound": (0, 6), "number": (2, 5)}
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
    score = (people, _words("what", "What", *_SCORES), Number("to", "To", 0, 6, 3))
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


def _skip(step: Step[State]) -> None:
    state, now = step.state, awaited(step.state)
    assert now
    step.emit(Skipped(step.seat, now))
    match now:
        case "squad" | "agents":
            campaign.send(step, "skirmish" if now == "squad" else "shadow", None)
        case "brief":
            flow.brief(step)
        case "gap":
            step.emit(GapLeft(field(state).gaps[0]))
        case "orders":
            step.emit(Held(tuple(control.to_act(state, now))))
        case "threat":
            skirmish.make_threat_move(step, 0)
        case "debrief":
            campaign.begin_week(step, finale=campaign.must_strike(state))
        case _ if state.running("skirmish"):
            step.emit(Cut("skirmish"))
        case _:
            step.emit(SceneWentOn(control.to_act(state, now)[0]))


def _correct_character(step: Step[State], id: str, what: str, to: int) -> None:
    state, (low, high) = step.state, _SCORES[what]
    if not low <= to <= high:
        raise Refused(f"A character’s {what} runs from {low} to {high}.")
    step.emit(CharacterCorrected(step.seat, getattr(state.who(id), what), to, id, what))
    if id in state.in_the_field and what == "wound" and to:
        step.emit(Fell(id, "wounded", to))
    elif id in state.in_the_field and what == "morale" and to <= BROKEN:
        step.emit(Fell(id, "broken"))


def _correct_clock(step: Step[State], clock: str, to: int) -> None:
    front: Front = "skirmish" if clock.startswith("skirmish") else "shadow"
    what, mission, numbers = clock.partition(".")[2], step.state.mission(front), step.state.pack.numbers
    assert mission
    low, high = {"round": (1, numbers.rounds), "exposure": (0, numbers.exposure)}.get(what, (0, mission.needed))
    if not low <= to <= high:
        raise Refused(f"That clock runs from {low} to {high}.")
    step.emit(ClockCorrected(step.seat, getattr(mission, what), to, front, what))


def decide(step: Step[State], move: str, args: Args) -> None:
    state, by = step.state, step.seat
    match move:
        case "skip":
            _skip(step)
        case "correct_threat":
            step.emit(ThreatCorrected(by, state.threats[args["region"]], args["to"], args["region"]))
        case "correct_stores":
            changed = [what for what in args if args[what] != getattr(state, what)]
            if not changed:
                raise Refused("That changes nothing.")
            for what in changed:
                step.emit(StoresCorrected(by, int(getattr(state, what)), int(args[what]), what))
        case "correct_character":
            _correct_character(step, args["who"], args["what"], args["to"])
        case "correct_clock":
            _correct_clock(step, args["clock"], args["to"])
        case "correct_location":
            now, place, what = field(state), args["place"], args["what"]
            before = len(now.aliens[place]) if what == "aliens" else getattr(now.map.places[place], what)
            step.emit(PlaceCorrected(by, before, args["to"], place, what, place not in now.seen))
        case "correct_position":
            before = state.posting(args["who"])[2].place
            step.emit(PositionCorrected(by, before, args["place"], args["who"], args["cover"]))
        case "end_mission":
            step.emit(Skipped(by, "mission"))
            campaign.end_mission(step, args["mission"], args["won"], "ruled")
