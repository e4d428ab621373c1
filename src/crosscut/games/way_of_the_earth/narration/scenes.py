"""Lines for scenes, breaks and sessions."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import PARAGRAPH, Beat
from crosscut.games.way_of_the_earth.events import scenes as events
from crosscut.games.way_of_the_earth.state import State

_ENDINGS = {"won": "The party prevails.", "lost": "The scene ends in a setback.", "open": "The scene ends."}
_ENDED = {"won": "They had what they came for.", "lost": "It had gone against them.", "open": ""}
_SPANS = {"short": "for an hour or so", "long": "for many hours"}
_SPENT = {
    "rest": "They rested",
    "casual": "They took the road gently",
    "hard": "They travelled hard",
    "watch": "They kept watch",
}


def _opened(state: State, event: events.SceneOpened) -> Iterator[Line]:
    scene, space = event.scene, event.scene.space
    subtitle = f"Session {state.session} · {wording.PURPOSES[scene.purpose]}" + f" · {scene.aim}" * bool(scene.aim)
    yield Line(scene.title, "heading", rule=5, detail=Beat(subtitle=subtitle))
    if event.words or scene.setting:
        yield Line("The setting:" if event.words else scene.setting, quote=event.words, story=scene.setting)
    features = f", with {listed(space.features)}" if space.features else ""
    aim = f" The aim: {scene.aim}." if scene.aim else ""
    place = f"{space.name}: a {wording.SIZES[space.size].lower()} space{features}."
    story = (
        "" if event.words or scene.setting else f"They came to a place of {listed(space.features)}." * bool(features)
    )
    yield Line(f"{wording.PURPOSES[scene.purpose]}. {place}{aim}", rule=19, story=story)


def _break(state: State, event: events.BreakTaken) -> Iterator[Line]:
    if event.chosen_by:
        yield Line(f"{state.seats.name(event.chosen_by)} answers for the party.", "note")
    if event.length == "quick":
        yield Line("A quick cut. All risk clears.", "moment", rule=7)
        return
    effects = [
        "All risk clears.",
        f"Each may heal {event.heals}." if event.heals else "Nobody heals.",
        "Everyone is equipped." if event.reequips else "Nobody re-equips.",
        *["Threads may be woven."] * event.weaves,
    ]
    text = f"{wording.LENGTHS[event.length]}: {wording.PACES[event.pace].lower()}. {' '.join(effects)}"
    yield Line(text, "moment", rule=7, story=f"{_SPENT[event.pace]} {_SPANS[event.length]}.", detail=PARAGRAPH)


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.AdventureBegan():
            yield Line(event.title, "heading")
            yield Line(event.opening or "The story begins.", story=event.opening)
        case events.SceneOpened():
            yield from _opened(state, event)
        case events.ScriptSkipped():
            yield Line(f"{state.seats.name(event.by)} skips a ready scene.", "note")
        case events.PurposeChanged():
            yield Line(f"The purpose changes: {wording.PURPOSES[event.purpose].lower()}.", "moment", rule=5)
        case events.ChallengeSet():
            yield Line(f"The scene’s challenge is now {event.challenge}.", "note", rule=3)
        case events.AimSet():
            counts = "from {} of {} to {} of {}".format(*event.before, *event.after)
            aim = f" The aim: {event.aim}." if event.aim else ""
            yield Line(f"{state.seats.name(event.by)} sets the successes {counts}.{aim}")
        case events.PlayedOn():
            yield Line("The scene plays on.", "note")
        case events.SceneEnded():
            story = event.text or ("" if event.words else _ENDED[event.outcome])
            text = f"{_ENDINGS[event.outcome]} {event.text}".strip()
            yield Line(text, "moment", event.words, story=story, detail=PARAGRAPH)
        case events.TravelPut():
            stakes = "" if event.words else event.travel.stakes
            yield Line(f"Casual travel, or hard? {stakes}".strip(), quote=event.words, rule=9, story=stakes)
        case events.BreakTaken():
            yield from _break(state, event)
        case events.SessionEnded():
            text = f"Session {state.session} ends. Each character gains {event.insight} insight, and limits refresh."
            yield Line(text, "moment", rule=6)
        case events.SessionBegan():
            yield Line(f"Session {state.session} begins.", "moment")
        case events.StoryClosed():
            yield Line("Afterwards", "heading")
            names = listed(state.character(id).name for id in state.cast.in_play)
            yield Line("The story closes.", quote=event.words, story=f"So ends what is told of {names}." * bool(names))
