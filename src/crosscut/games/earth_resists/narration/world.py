"""What happens between missions: to the roster, and to the world."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line
from crosscut.engine.text import counted, listed
from crosscut.games.earth_resists.events import world
from crosscut.games.earth_resists.flow import STEPS
from crosscut.games.earth_resists.narration.dispatches import lowered, names
from crosscut.games.earth_resists.pack import STAGES
from crosscut.games.earth_resists.state import State

ENDINGS = {"victory": "Earth is free", "truce": "A bitter truce", "defeat": "Earth falls"}


def of_the_roster(state: State, event: Event) -> Iterator[Line]:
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
                yield Line(f"The {team} for {city}: {names(state, order.team)}.", rule=3)
            elif state.finale:
                yield Line(
                    f"No {team} can go, so that mission fails.",
                    rule=8,
                    story=f"There was nobody left to send as {'a squad' if team == 'squad' else team}.",
                )
            else:
                yield Line(f"No {team} will go out this week.", rule=3)
        case world.Skipped():
            what = "the rest of a mission" if event.step == "mission" else f"the step: {STEPS[event.step]}"
            yield Line(f"{state.seats.name(event.by)} skips {what}.")


def of_the_world(state: State, event: Event) -> Iterator[Line]:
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
                back = names(state, event.healed)
                yield Line(f"Fit again: {back}.", rule=14, story=f"{back} came back from the ward.")
        case world.ThreatGrew():
            yield Line(f"Threat grows: {listed(f'{regions[n]} to {threat}' for n, threat in event.regions)}.", rule=2)
        case world.IncidentStruck(incident=it) if state.finale:
            text = f"Everything rests on {it.city}. The highest Threat is {max(state.threats)}."
            yield Line(text, "moment", rule=8, story=f"Everything that was left was staked on one night in {it.city}.")
        case world.IncidentStruck(incident=it):
            working = f"rolled {it.face} + Threat {it.row - it.face}"
            text = f"{it.city}, {regions[it.region]}: {lowered(it.title)}. {STAGES[it.stage - 1]} ({working})."
            opener = ("Word came from", "Then from", "And from")[min(len(state.incidents), 3) - 1]
            story = f"{opener} {it.city}: {lowered(it.title)}."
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
