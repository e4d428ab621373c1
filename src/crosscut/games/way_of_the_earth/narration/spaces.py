"""Lines for the space and its foes. Each one about a foe names its audience."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.lines import Line, only
from crosscut.engine.text import listed, mid_sentence, signed
from crosscut.games.way_of_the_earth import distance, wording
from crosscut.games.way_of_the_earth.events import spaces as events
from crosscut.games.way_of_the_earth.events.base import FoeEvent
from crosscut.games.way_of_the_earth.narration.veil import veiled
from crosscut.games.way_of_the_earth.perception import audience, perceives
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe, State

_UNSEEN_MOVE = Line("The enemy makes its move, with no roll.", rule=14)
_FALLS = {
    "social": ("{foe} gave way to {name}.", "It was {name} who talked {foe} round."),
    "stealth": ("{name} left {foe} watching nothing.",),
    "chase": ("{name} ran {foe} out of the chase.",),
}
_FELLED = "{name} brought {foe} down with {how}.", "{foe} fell to {name}.", "{name}’s {how} finished {foe}."


def _spot(state: State, at: int) -> str:
    return mid_sentence(state.now.space.spots[at])


def _noticed(state: State, foe: Foe, event: events.FoeNoticed) -> Iterator[Line]:
    was, now = audience(state, replace(foe, sighted=event.before, sensed=())), audience(state, foe)
    where, gm = _spot(state, foe.spot), only(state.seats.gm)
    lost = Line(f"You lose track of {foe.name}.", rule=20)
    if now is None:
        text = f"{foe.name} is {'in sight' if EVERYONE in foe.sighted else 'perceived, but not in sight,'} at {where}."
        story = "" if was is None else wording.sentence("Only then did they notice {foe}.", foe=foe.told)
        yield Line(text, "moment", rule=20, story=story)
        return
    names = listed(state.character(id).name for id in dict.fromkeys(foe.sighted + foe.sensed)) or "nobody"
    yield Line(f"{foe.name} is now perceived by {names}.", "private", only=gm)
    if was is None:
        yield replace(lost, unless=now)
    else:
        yield Line(f"You perceive {foe.name}, at {where}.", "private", rule=20, only=now - was)
        yield replace(lost, only=was - now)


def _foe_lines(state: State, foe: Foe, event: FoeEvent) -> Iterator[Line]:
    where = _spot(state, foe.spot)
    match event:
        case events.FoeEntered():
            yield from veiled(state, foe, Line(f"{foe.name} is {'hidden ' * event.hidden}at {where}.", rule=20))
        case events.FoeMoved():
            yield from veiled(state, foe, Line(f"{foe.name} moves to {where}.", "note"))
        case events.FoeNoticed():
            yield from _noticed(state, foe, event)
        case events.FoeTallied():
            counts = "from {} of {} to {} of {}".format(*event.before, *event.after)
            text = f"{state.seats.name(event.by)} sets {foe.name}’s conditions {counts}."
            yield from veiled(state, foe, Line(text, rule=4))
        case events.FoeLeft():
            yield from veiled(state, foe, Line(f"{foe.name} is gone.", "note"))
        case events.FoeActed():
            line = Line(f"{foe.name} acts without a roll.", quote=event.words, rule=14)
            yield from veiled(state, foe, line, _UNSEEN_MOVE if event.on_call else None)


def _channelled(state: State, event: events.Channelled) -> Iterator[Line]:
    who, host = state.character(event.character), state.foe(event.source)
    name = (host or state.character(event.source)).name
    line = Line(f"{who.name} perceives through {name}.", rule=20, story=f"{who.name} looked out through {name}.")
    yield from veiled(state, host, line) if host else [line]
    for foe in state.foes:
        if not foe.gone and perceives(state, who, foe) and not perceives(state, replace(who, channel=""), foe):
            text = f"{who.name} perceives {foe.name}, at {_spot(state, foe.spot)}."
            yield from veiled(state, foe, Line(text, story=f"So {who.name} came to know of {foe.told}."))


def lines(state: State, event: Event) -> Iterator[Line]:
    gm = only(state.seats.gm)
    match event:
        case FoeEvent() if foe := state.foe(event.foe):
            yield from _foe_lines(state, foe, event)
        case events.FoeActed():
            yield replace(_UNSEEN_MOVE, quote=event.words)
        case events.FoeHit() if foe := state.foe(event.foe):
            stock, name = _FALLS.get(state.now.purpose, _FELLED), state.character(event.character).name
            pattern, how = stock[state.now.beats % len(stock)], state.roll(event.character).label
            fell = Line(
                f"{foe.name} falls.", "moment", story=wording.sentence(pattern, name=name, foe=foe.told, how=how)
            )
            hurt = Line(f"{foe.name} has {foe.marks} of {foe.falls_at} conditions.", rule=4)
            yield from veiled(state, foe, hurt if foe.standing else fell)
        case events.FoePrepared():
            yield Line(f"You have prepared {event.kind.name}.", "private", only=gm)
        case events.SpacePrepared():
            yield Line(f"You have prepared {event.space.name}.", "private", only=gm)
        case events.FoeDiscarded() | events.SpaceDiscarded():
            yield Line(f"You discard {event.name}.", "private", only=gm)
        case events.Moved():
            yield Line(f"{state.character(event.character).name} moves to {_spot(state, event.spot)}.", "note")
        case events.Channelled():
            yield from _channelled(state, event)
        case events.DetailAdded():
            bonus = f" ({signed(event.bonus)})" if event.bonus else ""
            text = f"{state.seats.name(event.by)} adds to the space{bonus}:"
            yield Line(text, quote=event.text, rule=19, story="Something there caught the eye.")
        case events.DetailWeighed(bonus=bonus):
            verdict = "strikes a detail" if bonus is None else f"makes a detail worth {signed(bonus)}"
            yield Line(f"The GM {verdict}.", "note", rule=19)
        case events.SpotAdded():
            yield Line(f"The space has a new spot: {event.name}.", "note", rule=18)
        case events.GapSet(gap=gap):
            span = distance.in_words(distance.feet(gap.band, gap.feet))
            yield Line(f"From {gap.between[0]} to {gap.between[1]} is {span}.", "note", rule=16)
        case events.MovementSet():
            binds = "" if event.movement == "free" else ", so speed binds"
            yield Line(f"Movement is {wording.MOVEMENTS[event.movement].lower()}{binds}.", rule=18)
