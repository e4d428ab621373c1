"""Journal lines, and the sentences that the chronicle is made from."""

from collections.abc import Iterator

from crosscut.cast import events as cast
from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line
from crosscut.engine.text import counted, listed
from crosscut.games.team_play import events
from crosscut.games.team_play.offers import ITEM_KINDS, STANDING
from crosscut.games.team_play.pack import by_id, filled
from crosscut.games.team_play.rolls import RESULTS, Roll, signed
from crosscut.games.team_play.state import SHAKEN_AT, TRACKS, Call, State

_ENDINGS = {
    "success": "The job is done.",
    "failure": "The job is blown.",
    "late": "The clock runs out. The job is blown.",
    "wiped-out": "Nobody is left standing. The job is blown.",
}
_FELLED = ("{name} put {foe} down.", "{foe} fell to {name}.", "{name} finished {foe}.")
_HIT = (
    "{foe} got a round into {name}.",
    "{name} was hit by {foe}, and kept going.",
    "{foe} caught {name} in the open.",
)


def ordinal(place: int) -> str:
    return f"{place}{'th' if 10 < place < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(place % 10, 'th')}"


def narrate(state: State, event: Event) -> Iterator[Line]:
    if isinstance(event, cast.CastEvent):
        yield from cast.narrate(state, event, lambda id: state.character(id).name)
    elif line := _correction(state, event):
        yield line
    else:
        yield from _in_action(state, event)
        yield from _in_team_move(state, state.call, event) if state.call else ()
        yield from _in_campaign(state, event)


def _correction(state: State, event: Event) -> Line | None:
    before: object
    after: object
    match event:
        case events.Marked(by=str(by), before=before, after=after):
            what = f"{state.character(event.who).name}’s {event.track.title()}"
        case events.ForwardCorrected(by=by, before=before, after=after):
            what = f"{state.character(event.who).name}’s Forward"
        case events.BondSet(by=by):
            what = f"{state.character(event.who).name}’s bond toward {state.character(event.toward).name}"
            before, after = signed(event.before), signed(event.after)
        case events.FoeChanged(by=str(by)):
            what = event.after.name
            before, after = (f"{counted(f.left, 'wound')} and {f.armour} armour" for f in (event.before, event.after))
        case events.GroundChanged(by=str(by), before=before, after=after):
            what = "the steps made"
        case events.ClockChanged(by=str(by), before=before, after=after):
            what = "the clock"
        case events.RatingCorrected(by=by, before=before, after=after):
            what = f"the rating for {state.team.reviews[event.place].mission}"
        case events.MovesCorrected(by=by):
            what = "the team moves"
            lists = (event.before, event.after)
            before, after = (listed(state.team_move(id).name for id in ids) or "none" for ids in lists)
        case events.Skipped():
            return Line(f"{state.seats.name(event.by)} skips {event.what}.", "note")
        case _:
            return None
    return Line(f"{state.seats.name(by)} changes {what} from {before} to {after}.")


def _told(state: State, name: str) -> str:
    """What the story calls the foe of this name. Any other name stands as it is."""
    return next((foe.told for foe in (state.scene.foes if state.scene else ()) if foe.name == name), "") or name


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def _dice(roll: Roll) -> tuple[Hand, ...]:
    return (Hand(roll.faces, 6),)


def _marked(state: State, event: events.Marked) -> Line:
    name, change, cause = state.character(event.who).name, event.after - event.before, event.cause
    if event.track == "ammo":
        return Line(
            f"{name} is down to {event.after} Ammo{f', for {cause}' if cause else ''}.", rule=14 if cause else 9
        )
    if event.track == "stress":
        shaken = event.before < SHAKEN_AT <= event.after
        text = f"{name} takes {change} Stress{', and is shaken: −1 to every roll' * shaken}."
        return Line(text, rule=9, story=f"{name}’s hands had begun to shake." * shaken)
    if change < 0:
        story = f"{cause} patched {'up' if cause == name else f'{name} up'}." if cause else ""
        return Line(f"{name} recovers {-change} Harm, and is at {event.after}.", story=story)
    text = f"{name} takes {change} Harm{f' from {cause}' if cause else ''}"
    if event.after == TRACKS["harm"]:
        return Line(f"{text}, and is out of action.", "moment", rule=9, story=f"{name} went down, and stayed down.")
    hit = _HIT[state.tally.harm % len(_HIT)].format(name=name, foe=_told(state, cause))
    story = _sentence(hit) if cause else f"{name} was hurt."
    return Line(f"{text}, and is at {event.after}.", rule=9, story=story)


def _in_action(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.Rolled(roll=roll):
            text = f"{state.character(event.who).name}, {event.move}: {roll.total}, a {RESULTS[roll.result]}"
            yield Line(f"{text} ({roll.working}).", hands=_dice(roll), rule=8)
        case events.Marked():
            yield _marked(state, event)
        case events.ForwardGained() if not state.call or state.call.stage == "acting":
            yield Line(f"{state.character(event.who).name} takes {signed(event.forward.amount)} Forward.", rule=8)
        case events.FoeChanged(before=before, after=foe, who=str(who)):
            name = state.character(who).name
            if foe.armour < before.armour:
                yield Line(f"{foe.name} has no armour now.")
            elif foe.left:
                yield Line(f"{name} deals {foe.name} {counted(before.left - foe.left, 'wound')}: {foe.left} left.")
            else:
                story = _sentence(_FELLED[foe.number % len(_FELLED)].format(name=name, foe=foe.told or foe.name))
                yield Line(f"{name} puts {foe.name} down.", "moment", story=story)
        case events.GroundChanged(who=str(who)) if state.scene:
            scene, name = state.scene, state.character(who).name
            beats = " ".join(filled(beat, name=name) for beat in scene.beats[event.before : event.after])
            story = beats or (f"{name} saw it through." if scene.won else f"{name} gained ground.")
            text = f"{scene.goal}: {event.after} of {scene.steps}. {beats}".strip()
            yield Line(text, "moment" if scene.won else "plain", rule=19, story=story)
        case events.GmMoved() if event.words:
            yield Line("The GM:", quote=event.words)
        case events.GmMoved(owed=True):
            yield Line("The GM answers the miss.", "note", rule=20)
        case events.FoeArrived(foe=foe):
            yield Line(f"{foe.name} joins the fight.", story=_sentence(f"{foe.told or foe.name} joined the fight."))
        case events.ClockChanged() if state.mission:
            clock = state.mission.clock
            story = "Time was getting short." * (2 * event.before <= clock < 2 * event.after)
            yield Line(f"Time slips: the clock is at {event.after} of {clock}.", rule=19, story=story)
        case events.CallEnded(answered=False):
            yield Line("Nobody answers the call.", rule=11, story="Nobody answered.")
        case events.CallEnded() if event.lapsed:
            yield Line(f"The team move ends, and {event.lapsed} Hold lapses.", "note", rule=15)


def _in_team_move(state: State, call: Call, event: Event) -> Iterator[Line]:
    move, caller = state.team_move(call.move), state.character(call.caller).name
    match event:
        case events.Called():
            shout = move.name if move.name.endswith("!") else f"{move.name}!"
            yield Line(f"{caller} calls: {shout}", "moment", rule=12, story=f"“{shout}” called {caller}.")
        case events.Answered(answer=answer):
            name, roll = state.character(answer.who).name, answer.roll
            name += f", by {state.seats.name(answer.seat)}’s standing answer," * event.standing
            text = f"{name} answers without a roll."
            if roll:
                earned = f"{answer.hold} Hold" if answer.hold else "a miss"
                text = f"{name} answers with {answer.support}: {roll.total}, {earned} ({roll.working})."
            yield Line(text + " A −1 stays in the pool." * answer.owes, hands=_dice(roll) if roll else (), rule=13)
        case events.Declined():
            yield Line(f"{state.seats.name(event.seat)} passes on the call.", "note")
        case events.AnsweringClosed():
            good = listed(state.character(answer.who).name for answer in call.answers if answer.hold)
            late = listed(state.character(id).name for id in call.missed)
            story = f"{good} bought {caller} a moment{f', no thanks to {late}' * bool(late)}."
            story = story if good else "The answer came, ragged and late."
            yield Line(f"{caller} has {call.hold} Hold.", "moment", rule=15, story=story)
        case events.HoldSpent():
            purchase = by_id(move.menu, event.purchase)
            fact = _sentence(filled(purchase.fact, caller=caller, target=_told(state, event.target)))
            fact = fact or f"{caller} made it count: {purchase.name}." * (purchase.effect == "fact")
            whom = f" ({event.target})" * bool(event.target and event.target not in fact)
            yield Line(f"{caller} spends 1 Hold: {purchase.name}{whom}. {fact}".strip(), rule=15, story=fact)
        case events.AmmoSaved():
            yield Line(f"{caller} ignores the Ammo cost.", rule=15)


def _in_campaign(state: State, event: Event) -> Iterator[Line]:
    team = state.team
    standing = f"{ordinal(team.place)} of {len(team.rivals) + 1} in the league"
    match event:
        case events.Mustered():
            roll_call = listed(f"{who.name} the {who.archetype.name}" for who in event.squad)
            yield Line(f"{team.name} musters, {standing}.", story=f"On the books of {team.name} were {roll_call}.")
        case events.Recruited(character=who):
            yield Line(f"{event.was} is now {who.name} the {who.archetype.name}.")
        case events.MoveLearned():
            name = state.team_move(event.move).name
            yield Line(
                f"The team learns {name.rstrip('!')}.", "moment", rule=17, story=f"They drilled “{name}” for days."
            )
        case events.MissionBegan(mission=mission):
            yield Line(mission.name, "heading", rule=19)
            if mission.briefing or event.words:
                yield Line(mission.briefing or "The briefing:", quote=event.words, story=mission.briefing)
        case events.SceneBegan(scene=scene):
            yield Line(scene.name, "heading", rule=19)
            if scene.text or event.words:
                yield Line(scene.text or "The GM:", quote=event.words, story=scene.text)
        case events.MissionEnded():
            told = state.plan and (state.plan.success if event.outcome == "success" else state.plan.failure)
            yield Line("Debrief", "heading")
            yield Line(f"{_ENDINGS[event.outcome]} {told or ''}".strip(), story=told or _ENDINGS[event.outcome])
        case events.Rated(review=review):
            said = f" “{review.text}”" * bool(review.text)
            story = f"The client gave them {review.rating} out of 5, which left them {standing}.{said}"
            text = f"{review.mission} is rated {review.rating} of 5. {team.name} is {standing}.{said}"
            yield Line(text, "moment", quote=event.words, rule=17, story=story)
            if event.earned:
                yield Line(f"That earns {counted(event.earned, 'new team move')}.", rule=17)
        case events.StandingSet():
            order = next(f"{o.label} {o.hint}" for o in STANDING if o.value == event.standing).strip()
            yield Line(f"{state.seats.name(event.seat)}’s standing answer: “{order}”.", "note", rule=18)
        case events.ItemWritten(item=item):
            under = next(kind.label for kind in ITEM_KINDS if kind.value == item.kind)
            amount = f"{event.before:,} to {item.amount:,}" if event.before else f"{item.amount:,}"
            yield Line(f"{state.seats.name(event.seat)} writes under {under}: {item.name}, {amount}.", rule=16)
        case events.ItemStruck(item=item):
            yield Line(f"{state.seats.name(event.seat)} strikes {item.name} off the team sheet.", rule=16)
        case events.Retired():
            yield Line(f"{team.name} disbands, {standing}.", "moment", story="And there the books were closed.")
