"""Journal lines, and the sentences and numbers that the chronicle is later made from."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line
from crosscut.engine.text import counted
from crosscut.games.far_apart import events
from crosscut.games.far_apart.offers import amounts_in_words
from crosscut.games.far_apart.prompts import filled
from crosscut.games.far_apart.state import OTHER, Couple, Role, State
from crosscut.games.far_apart.view import period_name


class Mark(Struct, frozen=True):
    """Where a line falls in a couple's story, and how both stood just after it."""

    couple: int
    chapter: str
    role: Role | None
    # The change that this line makes, or explains.
    beat: int | None
    front: int
    home: int
    love: int


# The rules join a sacrifice to its gift by nothing but the telling, so the chronicle has to say so.
_GIVING = (
    "The next part was for {partner}.",
    "Then there was what {name} bore for {partner}.",
    "It was {name} or {partner}, and it fell to {name}.",
)
_RECEIVING = ("What {partner} had given up found its way across.", "Far off, {partner} had paid for some luck.")
_ENDINGS = {
    "reunited": "{name} is reunited with {partner}.",
    "alone": "{name} goes on alone.",
    "lost": "{name} is remembered.",
}


def _chapter(state: State) -> str:
    if state.phase == "war":
        return period_name(state) or f"Period {state.period}"
    return {"muster": "", "armistice": "The armistice", "epilogue": "Afterwards"}[state.phase]


def _mark(state: State, couple: Couple, role: Role | None, beat: int | None = None) -> Mark:
    front, home = (0 if who.lost else sum(who.scores) for who in (couple.front, couple.home))
    return Mark(couple.number, _chapter(state), role, beat, front, home, couple.love)


def narrate(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.CharacterEvent():
            yield from _character_lines(state, state.couples[event.couple], event)
        case events.PeriodBegan():
            name = period_name(state)
            yield Line(f"Period {event.period}: {name}" if name else f"Period {event.period}", "heading", rule=2)
        case events.CoupleMade():
            couple, setting = state.couples[event.couple], state.setting
            front, home = couple.front.name, couple.home.name
            story = f"The war sent {front} to {setting.front.place}, and {home} to {setting.home.place}."
            text = f"{state.seats.name(event.seat)} plays {front} and {home}, {state.options.bond}."
            yield Line(text, story=story, rule=1, detail=_mark(state, couple, None))
        case events.LoveCorrected():
            couple = state.couples[event.couple]
            names = f"{couple.front.name} and {couple.home.name}"
            text = f"{state.seats.name(event.by)} corrects the Love of {names} from {event.before} to {event.after}."
            yield Line(text, detail=_mark(state, couple, None))
        case events.LullBegan():
            yield Line("No couple can play just now.", "note", rule=17)
        case events.ArmisticeCame():
            yield Line("The armistice", "heading", story=state.setting.armistice, rule=18)
        case events.EpiloguesBegan():
            yield Line("Afterwards", "heading", rule=18)


def _outcome(event: events.Rolled) -> str:
    contest, attribute = event.contest, event.attribute.title()
    dice = f"{', '.join(map(str, contest.player))} against {', '.join(map(str, contest.gm))}"
    if contest.tie_breaks:
        dice += ", then {} against {}".format(*contest.tie_breaks[-1])
    change = "stay{} at" if event.after == event.before else "rise{} to" if contest.player_won else "fall{} to"
    change = change.format("" if event.attribute == "friends" else "s")
    how = f"{'wins' if contest.player_won else 'loses'}, {dice}" if contest.gm else "wins unopposed"
    return f"{how}. {attribute} {change} {event.after}."


def _character_lines(state: State, couple: Couple, event: events.CharacterEvent) -> Iterator[Line]:
    role = event.role
    who, partner = couple.character(role), couple.character(OTHER[role])

    def change(
        text: str, prompt: events.Prompt, rule: int, hands: tuple[Hand, ...] = (), leads: Sequence[str] = ()
    ) -> Line:
        lead = f"{leads[couple.beats % len(leads)]} " if leads else ""
        story, mark = filled(lead + prompt.text, who, partner), _mark(state, couple, role, couple.beats)
        return Line(text, hands=hands, rule=rule, story=story, detail=mark)

    match event:
        case events.AttributeNamed():
            yield Line(
                f"{who.name}’s {event.attribute.title()} {'are' if event.attribute == 'friends' else 'is'} at stake.",
                rule=6,
            )
        case events.PoolNamed():
            yield Line(f"The GM sets {counted(event.dice, 'die', 'dice')} against {who.name}.", rule=7)
        case events.Rolled():
            die, contest, shock = state.options.die, event.contest, isinstance(event, events.ShockFaced)
            hands = (Hand(contest.player, die, who.name), Hand(contest.gm, die, "GM")) if contest.gm else ()
            if shock and len(who.shocked) == 1:
                news = f"The news of {partner.name} reached {who.name}."
                yield Line(
                    f"The news of {partner.name} reaches {who.name}.",
                    "moment",
                    story=news,
                    rule=15,
                    detail=_mark(state, couple, role),
                )
            yield change(f"{who.name} {_outcome(event)}", event.prompt, 15 if shock else 8, hands)
        case events.PointsPlaced():
            gains = amounts_in_words(event.placed) or "nothing"
            waste = f" There was no room for {event.wasted} more." if event.wasted else ""
            yield change(
                f"{who.name} gains {gains} from {partner.name}’s sacrifice.{waste}", event.prompt, 5, leads=_RECEIVING
            )
        case events.Sacrificed():
            gives = "makes the final sacrifice, giving up" if event.final else "gives up"
            text = f"{who.name} {gives} {amounts_in_words(event.amounts)} for {partner.name}."
            yield change(text, event.prompt, 13 if event.final else 12, leads=() if event.final else _GIVING)
            if event.final:
                story = f"All that {who.name} had left went to {partner.name}."
                yield Line(
                    f"{counted(sum(event.amounts), 'point')} will reach {partner.name}.",
                    story=story,
                    detail=_mark(state, couple, role),
                )
        case events.LoveChanged():
            verb = "grows" if event.after > event.before else "cools"
            yield change(f"{who.name}’s Love for {partner.name} {verb} to {event.after}.", event.prompt, 14)
        case events.CharacterLost():
            text = f"{who.name} is lost: no {event.cause.title()} left."
            yield Line(text, "moment", story=f"So {who.name} was lost.", rule=1, detail=_mark(state, couple, role))
        case events.ShockSurvived():
            story = f"{who.name} bore it, and lived to see the war out."
            yield Line(
                f"{who.name} survives the war, alone.",
                "moment",
                story=story,
                rule=15,
                detail=_mark(state, couple, role),
            )
        case events.TurnEnded(skipped=True):
            text = (
                f"{state.seats.name(event.by)} skips {who.name}’s turn."
                if event.by
                else f"{who.name} sits this turn out."
            )
            yield Line(text, "note")
        case events.BeatTold():
            yield Line(f"Of {who.name}:", quote=event.text, rule=19, detail=_mark(state, couple, role, event.beat))
        case events.EpilogueTold():
            story = "" if event.text else filled(event.prompt, who, partner)
            text, mark = story or filled(_ENDINGS[event.ending], who, partner), _mark(state, couple, role)
            yield Line(text, "moment", event.text, story=story, rule=18, detail=mark)
        case events.Renamed():
            yield Line(f"{event.before} now goes by {event.name} ({event.pronouns}).", "note")
        case events.ScoreCorrected():
            what = f"{who.name}’s {event.attribute.title()} from {event.before} to {event.after}"
            yield Line(f"{state.seats.name(event.by)} corrects {what}.", detail=_mark(state, couple, role))
