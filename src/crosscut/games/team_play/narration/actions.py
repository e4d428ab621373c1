"""Rolls, and what they do to the scene."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, filled
from crosscut.games.team_play.events.actions import FoeChanged, GroundChanged, Rolled
from crosscut.games.team_play.rolls import RESULTS
from crosscut.games.team_play.state import State
from crosscut.games.team_play.wording import (
    corrected,
    dice,
    one_of,
)

_FELLED = ("{name} put {foe} down.", "{foe} fell to {name}.", "{name} finished {foe}.", "{name} dropped {foe}.")
_TRIED = {"success": "It came off.", "cost": "It came off, just.", "miss": "It went wrong."}


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case Rolled(roll=roll):
            name = state.character(event.who).name
            # Only a move that changes no numbers takes words, and they are all the story has of it.
            if event.words:
                yield Line(f"{name}:", quote=event.words)
            text = f"{name}, {event.move}: {roll.total}, a {RESULTS[roll.result]} ({roll.working})."
            yield Line(text, hands=dice(roll), rule=8, story=_TRIED[roll.result] * bool(event.words))
        case FoeChanged(by=str(by)):
            sides = (f"{counted(foe.left, 'wound')} and {foe.armour} armour" for foe in (event.before, event.after))
            yield corrected(state, by, event.after.name, *sides)
        case FoeChanged(before=before, after=foe, who=str(who)):
            name = state.character(who).name
            if foe.armour < before.armour:
                yield Line(f"{foe.name} has no armour now.")
            elif foe.left:
                yield Line(f"{name} hits {foe.name} for {counted(before.left - foe.left, 'wound')}: {foe.left} left.")
            else:
                story = one_of(_FELLED, state.tally.scenes + foe.number, name=name, foe=foe.told or foe.name)
                yield Line(f"{name} puts {foe.name} down.", "moment", story=story)
        case GroundChanged(by=str(by)):
            yield corrected(state, by, "the steps made", event.before, event.after)
        case GroundChanged(who=str(who)) if state.scene:
            scene, name = state.scene, state.character(who).name
            beats = " ".join(filled(beat, name=name) for beat in scene.beats[event.before : event.after])
            story = beats or (f"{name} saw it through." if scene.won else f"{name} gained ground.")
            text = f"{scene.goal}: {event.after} of {scene.steps}. {beats}".strip()
            yield Line(text, "moment" if scene.won else "plain", rule=19, story=story)
