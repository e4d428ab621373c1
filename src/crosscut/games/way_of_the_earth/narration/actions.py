"""Lines for calls, actions and rolls."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.text import counted, listed, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import PARAGRAPH, Beat
from crosscut.games.way_of_the_earth.events import actions as events
from crosscut.games.way_of_the_earth.narration.veil import veiled
from crosscut.games.way_of_the_earth.state import Roll, State

# By what was rolled, and whether it succeeded. The scene's count of actions picks among them.
_STORIES = {
    ("strike", True): (
        "{name} went at {foe} with {how}, and it told.",
        "{name} answered {foe} with {how}.",
        "{name}’s {how} found {foe} off guard.",
    ),
    ("strike", False): ("{name} tried {how} on {foe}, and it came to nothing.", "{foe} was ready for {name}."),
    ("argue", True): (
        "{name} said something that {foe} had no answer to.",
        "{name} pressed {foe}, and saw doubt.",
        "{foe} could not meet {name}’s eye.",
    ),
    ("argue", False): ("{foe} heard {name} out, and was not moved.", "{name}’s words slid off {foe}."),
    ("act", True): ("{name} trusted to {how}, and it held.", "{name} found a way.", "{name}’s {how} was enough."),
    ("act", False): ("{name} tried, and got nowhere.", "{name}’s {how} was not enough.", "It was beyond {name}."),
    ("save", True): ("{name} was equal to it.", "{name} stood it.", "{name} did not flinch."),
    ("save", False): (
        "{name} was caught.",
        "It was too much for {name}.",
        "{name} took the weight of it.",
        "{name} was a moment too slow.",
    ),
    ("weave", True): (
        "{name} sent word to {how}, and help came back.",
        "{how} had not forgotten {name}.",
        "{name} asked {how} for a favour, and got it.",
    ),
    ("weave", False): ("{name} sent word to {how}, and heard nothing.", "{how} had nothing for {name}."),
}
_SURPRISE = Beat("surprise", opens_paragraph=True)
_JUDGED = {
    "reveal": "Something unwelcome comes to light.",
    "challenge": "A new danger follows.",
    "secret": "A secret is theirs.",
    "recovery": "They catch their breath.",
}


def _called(state: State, event: events.Called) -> Iterator[Line]:
    call, side = event.call, wording.SIDES[event.call.side]
    if call.kind == "open":
        yield Line("An open call: anyone may act.", "note", rule=11, detail=PARAGRAPH)
    elif call.kind == "round" and event.in_turn:
        text = f"The call {'stays with' if call.side == call.previous else 'passes to'} {side}."
        yield Line(text, "note", rule=12 if call.favoured else 14)
    elif call.kind == "round":
        yield Line(f"A round of calls. The call is with {side}.", "moment", rule=12, detail=PARAGRAPH)
    elif not call.left:
        yield Line("The strong call is spent.", "note", rule=15)
    elif call.side == "players" and not event.in_turn:
        text = f"A strong call: the players have {counted(call.left, 'action')}."
        yield Line(text, "moment", rule=15, story="Surprise was on their side.", detail=PARAGRAPH)
    elif not event.in_turn:
        story = "They were taken by surprise."
        yield Line("A strong call for the enemy.", "moment", rule=15, story=story, detail=_SURPRISE)
        yield Line(f"The enemy has {counted(call.left, 'action')}.", "private", only=only(state.seats.gm))


def _story(state: State, roll: Roll, foe: str) -> str:
    kind = roll.kind if not foe else "argue" if state.now.purpose == "social" else "strike"
    stock, who = _STORIES[kind, roll.success], state.character(roll.character)
    turn = (state.now.threats if kind == "save" else who.acts) + state.characters.index(who)
    return wording.sentence(stock[turn % len(stock)], name=who.name, how=roll.label, foe=foe)


def _assigned(state: State, event: events.Assigned) -> Iterator[Line]:
    roll, name = state.roll(event.character), state.character(event.character).name
    light, truth = roll.faces[event.light], roll.faces[1 - event.light]
    total = f"Light {light} {signed(roll.bonus)} against {roll.challenge}"
    text = f"{name} {'succeeds' if roll.success else 'fails'} ({total}), with "
    text += f"{'innocence' if roll.innocent else 'guilt'} (Truth {truth})."
    hands = Hand((light,), 6, "Light"), Hand((truth,), 6, "Truth")
    # A step of the aim tells a success better than we could, and a group's save is told by who failed it.
    scripted = roll.kind == "act" and state.script and state.script.steps
    shared = roll.kind == "save" and state.threat and len(state.threat.characters) > 1
    story = "" if roll.success and (scripted or shared) else _story(state, roll, "")
    once = (name, roll.success) if roll.kind == "act" else None
    beat = Beat(once, answer=roll.kind == "save", innocent=roll.innocent)
    plain = Line(text, hands=hands, rule=2, story=story, detail=beat)
    if foe := state.foe(roll.foes[0]) if roll.foes and roll.kind == "act" else None:
        felled = roll.success and not state.by_hand and foe.marks + roll.marks >= foe.falls_at
        story = "" if felled else _story(state, roll, foe.told)
        beat = replace(beat, once=(foe.name, name if roll.success else ""))
        yield from veiled(state, foe, replace(plain, story=story, detail=beat), plain)
    else:
        yield plain


def _rolled(state: State, roll: Roll, doing: str, words: str = "") -> Line:
    text = f"{state.character(roll.character).name} {doing}, and rolls {listed(roll.faces)}."
    return Line(text, quote=words, hands=(Hand(roll.faces, 6),))


def _threatened(state: State, event: events.Threatened) -> Iterator[Line]:
    names, first = listed(state.character(id).name for id in event.threat.characters), event.saves[0]
    must = f"{names} must save with {first.label}, against {first.challenge}."
    story = event.text or ("" if event.words else f"Danger came at {names}.")
    text, beat = f"{event.text or 'Danger strikes.'} {must}", Beat(event.text or "danger", danger=True)
    plain = Line(text, quote=event.words, rule=3, story=story, detail=beat)
    if foe := state.foe(event.threat.foe):
        story = wording.sentence(foe.kind.attack or "{foe} turned on {name}.", name=names, foe=foe.told)
        named = replace(plain, text=f"{foe.name} acts. {must}", story=story, detail=replace(beat, once=foe.kind.name))
        yield from veiled(state, foe, named, plain)
    else:
        yield plain


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.Called():
            yield from _called(state, event)
        case events.ActedPlainly():
            name = state.character(event.character).name
            text = f"{name} uses {event.ability}." if event.ability else f"{name} acts without a roll."
            story = f"{name} called on {event.ability}." if event.ability else ""
            yield Line(text, quote=event.words, rule=14, story=story)
        case events.ActionRolled(roll=roll):
            plain = _rolled(state, roll, f"acts with {roll.label}", event.words)
            if foe := state.foe(roll.foes[0]) if roll.foes else None:
                aimed = _rolled(state, roll, f"takes on {foe.name} with {roll.label}", event.words)
                yield from veiled(state, foe, aimed, plain)
            else:
                yield plain
        case events.Threatened():
            yield from _threatened(state, event)
        case events.SaveRolled():
            yield _rolled(state, state.roll(event.character), f"saves with {event.label}")
        case events.WeaveRolled():
            yield _rolled(state, event.roll, f"weaves the thread to {event.roll.label}", event.words)
        case events.Assigned():
            yield from _assigned(state, event)
        case events.ThreatEnded() if event.innocences + event.guilts > 1:
            verdict = "innocence" if event.innocent else "guilt"
            verdict = "a tie, which is guilt" if event.innocences == event.guilts else verdict
            count = f"{counted(event.innocences, 'innocence')} to {counted(event.guilts, 'guilt')}"
            story = "They all came through it." * all(state.roll(id).success for id in event.characters)
            yield Line(f"{count}: {verdict}.", "moment", rule=13, story=story, detail=Beat(answer=True))
        case events.RollsDropped():
            names = listed(state.character(id).name for id in event.characters)
            yield Line(f"{state.seats.name(event.by) if event.by else 'The table'} drops the roll for {names}.", "note")
        case events.Progressed():
            yield Line(f"{event.text or 'A step nearer.'} ({event.progress} of {state.now.goal})", story=event.text)
        case events.Judged():
            name, truth = state.character(event.character).name, "innocence" if event.innocent else "guilt"
            told = event.text or ("" if event.words else _JUDGED.get(event.kind, ""))
            text = f"{name}’s {truth} is a {event.kind}. {told}".strip()
            yield Line(text, quote=event.words, rule=11, story=event.text)
        case events.OpeningTaken():
            yield Line(f"{event.text} is worth {signed(event.bonus)} on one roll.", "note", rule=11)
        case events.AdvantageWoven():
            yield Line(f"The party has {signed(event.bonus)} on one roll in the next scene.", rule=10)
