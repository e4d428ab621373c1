"""Journal lines, and the sentences that the chronicle is later made from."""

from collections.abc import Iterator

from crosscut.cast import events as cast_events
from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line, Style, only
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists import mission_events as either
from crosscut.games.earth_resists import radio
from crosscut.games.earth_resists import skirmish_events as map_
from crosscut.games.earth_resists import world_events as world
from crosscut.games.earth_resists.flow import STEPS
from crosscut.games.earth_resists.pack import STAGES
from crosscut.games.earth_resists.state import Front, State

ENDINGS = {"victory": "Earth is free", "truce": "A bitter truce", "defeat": "Earth falls"}


def _front(state: State, event: Event) -> Front:
    if isinstance(event, either.MissionEnded):
        return event.front
    return "shadow" if isinstance(event, either.CaseOpened) else state.spotlight


def narrate(state: State, event: Event) -> Iterator[Line]:
    match event:
        case cast_events.CastEvent():
            yield from cast_events.narrate(state, event, lambda id: state.who(id).name)
        case either.Radioed():
            told, front = radio.dispatch(state, event), _front(state, event)
            mission = state.mission(front)
            # The chronicle needs to know when the scene changes.
            scene = (front, state.incidents[mission.incident].city) if mission and (told.story or told.quote) else None
            style: Style = "moment" if told.grave else "plain"
            yield Line(told.text, style, told.quote, told.hands, told.rule, told.story, detail=scene)
        case world.Corrected():
            hidden = isinstance(event, map_.PlaceCorrected) and event.hidden
            text = f"{state.seats.name(event.by)} corrects {_correction(state, event)}."
            yield Line(text, "private", only=only(state.seats.gm)) if hidden else Line(text)
        case map_.RoundBegan():
            yield Line(f"Round {event.round} of {state.pack.numbers.rounds}.", "note")
        case either.Cut():
            mission = state.mission(event.to)
            assert mission
            city = state.incidents[mission.incident].city
            yield Line("The GM waives the cut." if event.waived else f"Cut to {city}.", "moment", rule=25)
        case _:
            yield from _of_the_roster(state, event)
            yield from _of_the_world(state, event)


def _correction(state: State, event: world.Corrected) -> str:
    change = f"from {event.before} to {event.after}"
    match event:
        case world.ThreatCorrected():
            return f"the Threat in {state.pack.regions[event.region].name} {change}"
        case world.StoresCorrected(what="funded"):
            return f"funding from {'off to on' if event.after else 'on to off'}"
        case world.StoresCorrected():
            return f"the {event.what} {change}"
        case world.CharacterCorrected():
            return f"{state.who(event.who).name}’s {event.what} {change}"
        case either.ClockCorrected():
            return f"the {'skirmish' if event.front == 'skirmish' else 'case'}’s {event.what} {change}"
        case map_.PlaceCorrected():
            return f"the {event.what.title()} at the {map_.field(state).map.places[event.place].name} {change}"
    assert isinstance(event, map_.PositionCorrected)
    before, after = (map_.field(state).map.places[n].name for n in (event.before, event.after))
    cover = "in cover" if event.cover else "in the open"
    return f"{state.who(event.who).name}’s position from the {before} to the {after}, {cover}"


def _of_the_roster(state: State, event: Event) -> Iterator[Line]:
    match event:
        case world.Recruited(who=who):
            home = state.pack.regions[who.region].name
            text = f"{who.name} joins from {home}: number {who.number}, {listed(who.skills)}, morale {who.morale}."
            yield Line(text, hands=(Hand(event.faces, 6, "Morale"),) if event.faces else (), rule=10)
        case world.Rewritten():
            yield Line(f"{event.was} is now {event.name}: number {event.number}, {listed(event.skills)}.", rule=9)
        case world.WoundChecked():
            name, verdict = state.who(event.who).name, "is fit again" if event.healed else "needs longer"
            text = f"{name} {verdict}: {event.face} + {counted(event.weeks, 'week')} against a wound of {event.wound}."
            story = f"{name} came back from the ward." if event.healed else ""
            yield Line(text, hands=(Hand((event.face,), 6),), rule=14, story=story)
        case world.TeamSent(order=order):
            team = "squad" if event.front == "skirmish" else "agents"
            if order:
                city = state.incidents[order.incident].city
                yield Line(f"The {team} for {city}: {radio.names(state, order.team)}.", rule=3)
            elif state.finale:
                yield Line(
                    f"No {team} can go, so that mission fails.",
                    rule=8,
                    story=f"There was no {team.rstrip('s')} to send.",
                )
            else:
                yield Line(f"No {team} will go out this week.", rule=3)
        case world.Described():
            yield Line("The GM:", quote=event.text)
        case world.Skipped():
            what = "the rest of a mission" if event.step == "mission" else f"the step: {STEPS[event.step]}"
            yield Line(f"{state.seats.name(event.by)} skips {what}.")


def _of_the_world(state: State, event: Event) -> Iterator[Line]:
    regions = [region.name for region in state.pack.regions]
    match event:
        case world.WeekBegan():
            yield Line(
                "The last big swing" if event.finale else f"Week {event.week}", "heading", rule=8 if event.finale else 2
            )
            if event.rested:
                told = listed(f"{state.who(id).name} to {morale}" for id, morale in event.rested)
                yield Line(f"Rest restores morale: {told}.", rule=13)
            if event.healed:
                back = radio.names(state, event.healed)
                yield Line(f"Fit again: {back}.", rule=14, story=f"{back} came back from the ward.")
        case world.ThreatGrew():
            yield Line(f"Threat grows: {listed(f'{regions[n]} to {threat}' for n, threat in event.regions)}.", rule=2)
        case world.IncidentStruck(incident=it) if state.finale:
            text = f"Everything rests on {it.city}. The highest Threat is {max(state.threats)}."
            yield Line(text, "moment", rule=8, story=f"Everything that was left was staked on one night in {it.city}.")
        case world.IncidentStruck(incident=it):
            sum_ = f"{it.face} + {it.row - it.face} Threat is {STAGES[it.stage - 1].lower()}"
            text = f"{it.city}, {regions[it.region]}: {it.title}. {sum_}."
            opener = ("Word came from", "Then from", "And from")[min(len(state.incidents), 3) - 1]
            story = f"{opener} {it.city}: {it.title if it.title[:2].isupper() else it.title.lower()}."
            yield Line(text, hands=(Hand((it.face,), 6),), rule=1, story=story)
            if event.occupies:
                region = regions[it.region]
                yield Line(f"{region} is occupied.", "moment", rule=5, story=f"{region} was lost.")
        case world.CellsChanged(cells=True):
            story = "The organisation broke into cells, and the cells fought on."
            yield Line("The organisation splits into cells: one event a week.", "moment", rule=7, story=story)
        case world.CellsChanged():
            yield Line("The cells reunite.", "moment", rule=7, story="The cells found each other again.")
        case world.FundingChanged():
            text, story = ("is restored", "The money came back.") if event.funded else ("ends", "The money stopped.")
            yield Line(f"Funding {text}.", "moment", rule=6, story=story)
        case world.IncidentClosed():
            it = state.incidents[event.incident]
            threat = f"Threat in {regions[it.region]} is {event.threat}."
            if event.face:
                result = "it got worse" if event.outcome == "worse" else "by luck it held"
                story = f"Nobody came to {it.city}, and {result}."
                yield Line(f"{it.city} went unanswered. {threat}", hands=(Hand((event.face,), 6),), rule=4, story=story)
            else:
                yield Line(f"{threat} Intel is {event.intel}." if event.outcome == "won" else threat, rule=3)
        case world.WarEnded():
            yield Line(ENDINGS[event.ending], "heading", rule=8)
            text = getattr(state.pack.prompts, event.ending) or ENDINGS[event.ending]
            yield Line(text, "moment", story=text)
