"""Missions, scenes and the GM's moves."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line, only
from crosscut.engine.text import capitalised
from crosscut.games.team_play.chronicle import Break
from crosscut.games.team_play.events.missions import (
    ClockChanged,
    FoeArrived,
    FoeInvented,
    GmMoved,
    MissionBegan,
    MissionEnded,
    SceneBegan,
    Skipped,
)
from crosscut.games.team_play.state import State
from crosscut.games.team_play.wording import corrected, one_of

_MORE = ("Another {kind} joined the fight.", "One more {kind} came up.", "Then there was another {kind}.")
_ENDINGS = {
    "success": "The job is done.",
    "failure": "The job is blown.",
    "late": "The clock runs out. The job is blown.",
    "wiped-out": "Nobody is left standing. The job is blown.",
}


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case GmMoved() if event.words:
            yield Line("The GM:", quote=event.words)
        case GmMoved(owed=True):
            yield Line("The GM answers the miss.", "note", rule=20)
        case FoeInvented() if state.seats.gm:
            yield Line(f"{event.kind.name} is on your list of foes.", "private", only=only(state.seats.gm))
        case FoeArrived(foe=foe) if state.scene:
            another = sum(each.kind == foe.kind for each in state.scene.foes) > 1
            story = one_of(_MORE, foe.number, kind=foe.kind) if another else f"{foe.told or foe.kind} joined the fight."
            yield Line(f"{foe.name} joins the fight.", story=capitalised(story))
        case ClockChanged(by=str(by)):
            yield corrected(state, by, "the clock", event.before, event.after)
        case ClockChanged() if state.mission:
            clock = state.mission.clock
            story = "Time was getting short." * (2 * event.before <= clock < 2 * event.after)
            yield Line(f"Time slips: the clock is at {event.after} of {clock}.", rule=19, story=story)
        case MissionBegan(mission=mission):
            yield Line(mission.name, "heading", rule=19, detail=Break.CHAPTER)
            if mission.briefing or event.words:
                yield Line(mission.briefing or "The briefing:", quote=event.words, story=mission.briefing)
        case SceneBegan(scene=scene):
            yield Line(scene.name, "heading", rule=19)
            if scene.text or event.words:
                yield Line(scene.text or "The GM:", quote=event.words, story=scene.text, detail=Break.ALONE)
        case MissionEnded():
            ending = state.plan and (state.plan.success if event.outcome == "success" else state.plan.failure)
            plain = "The job was done." if event.outcome == "success" else "The job was blown."
            yield Line("Debrief", "heading")
            yield Line(f"{_ENDINGS[event.outcome]} {ending or ''}".strip(), story=ending or plain, detail=Break.ALONE)
        case Skipped():
            yield Line(f"{state.seats.name(event.by)} skips {event.what}.", "note")
