"""What happens to the characters."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.text import listed, signed
from crosscut.games.team_play.events.squad import BondSet, ForwardCorrected, ForwardGained, Marked, Mustered, Retrained
from crosscut.games.team_play.state import SHAKEN_AT, TRACKS, State
from crosscut.games.team_play.wording import (
    corrected,
    one_of,
    standing_in_league,
    told,
)

_HIT = (
    "{foe} got a round into {name}.",
    "{name} was hit by {foe}, and kept going.",
    "{foe} caught {name} in the open.",
    "{name} was a second too slow for {foe}.",
    "a shot from {foe} knocked {name} flat.",
)


def _marked(state: State, event: Marked) -> Line:
    name, change, cause = state.character(event.who).name, event.after - event.before, event.cause
    if event.track == "ammo":
        text = f"{name} is down to {event.after} Ammo{f', for {cause}' if cause else ''}."
        return Line(
            text, rule=14 if cause else 9, story=f"{name}’s last magazine ran dry." * (not event.after and not cause)
        )
    if event.track == "stress":
        shaken = event.before < SHAKEN_AT <= event.after
        text = f"{name} takes {change} Stress{', and is shaken: −1 to every roll' * shaken}."
        return Line(text, rule=9, story=f"{name}’s hands had begun to shake." * shaken)
    if change < 0:
        story = f"{name} tied off the wound alone." if cause == name else f"{cause} patched {name} up."
        return Line(f"{name} recovers {-change} Harm, and is at {event.after}.", story=story * bool(cause))
    text = f"{name} takes {change} Harm{f' from {cause}' if cause else ''}"
    if event.after == TRACKS["harm"]:
        return Line(f"{text}, and is out of action.", "moment", rule=9, story=f"{name} went down hard.")
    story = one_of(_HIT, state.tally.harm, name=name, foe=told(state, cause)) if cause else f"{name} was hurt."
    return Line(f"{text}, and is at {event.after}.", rule=9, story=story)


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case Mustered():
            team, roll_call = state.team.name, listed(f"{who.name} the {who.archetype.name}" for who in event.squad)
            yield Line(
                f"{team} musters, {standing_in_league(state)}.", story=f"On the books of {team} were {roll_call}."
            )
        case Retrained(character=who):
            now = f"{who.name} the {who.archetype.name}"
            story = (
                f"{who.name} retrained as the team’s {who.archetype.name}."
                if event.was == who.name
                else f"{event.was} made way for {now}."
            )
            yield Line(f"{event.was} is now {now}.", story=story)
        case BondSet():
            what = f"{state.character(event.who).name}’s bond toward {state.character(event.toward).name}"
            yield corrected(state, event.by, what, signed(event.before), signed(event.after))
        case Marked(by=str(by)):
            what = f"{state.character(event.who).name}’s {event.track.title()}"
            yield corrected(state, by, what, event.before, event.after)
        case Marked():
            yield _marked(state, event)
        case ForwardGained() if not state.call or state.call.stage == "acting":
            yield Line(f"{state.character(event.who).name} takes {signed(event.forward.amount)} Forward.", rule=8)
        case ForwardCorrected():
            yield corrected(state, event.by, f"{state.character(event.who).name}’s Forward", event.before, event.after)
