"""Carries out skips and corrections, and keeps the state valid."""

from crosscut.engine.fields import Args
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.earth_resists import campaign, control, flow, skirmish
from crosscut.games.earth_resists.events.missions import ClockCorrected, Cut, Fell, SceneWentOn
from crosscut.games.earth_resists.events.skirmish import GapLeft, Held, PlaceCorrected, PositionCorrected, field
from crosscut.games.earth_resists.events.world import CharacterCorrected, Skipped, StoresCorrected, ThreatCorrected
from crosscut.games.earth_resists.state import BROKEN, Front, State, awaited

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
SCORES = {"morale": (0, 6), "wound": (0, 6), "number": (2, 5)}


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
    state, (low, high) = step.state, SCORES[what]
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
