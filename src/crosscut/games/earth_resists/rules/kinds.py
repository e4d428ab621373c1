"""Rule 31: the agents may take any kind of case, and each kind has its own reward."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.step import Step
from crosscut.games.earth_resists.pack import Kind
from crosscut.games.earth_resists.rules.devices import discover
from crosscut.games.earth_resists.rules.weeks import freshest
from crosscut.games.earth_resists.state import State
from crosscut.games.earth_resists.view import View, World

DEALT = "dealt"


def stakes(world: World, kind: Kind) -> str:
    """What hangs on such a case, besides what hangs on any mission."""
    if world.finale:
        return ""
    if kind == "diplomacy" and not world.funded:
        return "can restore funding"
    if not world.open_cases:
        return "funding at stake" * (kind == "diplomacy")
    return {
        "investigation": "Threat falls by 2",
        "espionage": "2 intel",
        "research": "an alien find" * world.unfound,
        "diplomacy": "+1 reserve, with funding at stake",
    }[kind]


def choice(view: View) -> tuple[Choice, ...]:
    options = tuple([Option(kind, kind.title(), stakes(view.world, kind)) for kind in view.kinds])
    return (Choice("kind", "What kind of case?", (Option(DEALT, "As dealt"), *options)),) if options else ()


def choose(step: Step[State], incident: int, kind: str) -> None:
    """One written for the event's stage, if there is one."""
    pack, it = step.state.pack, step.state.incidents[incident]
    home = pack.regions[it.region]
    # A case written for a region is set in its first city.
    here = [
        c for c in pack.cases if c.kind == kind and (not c.region or (c.region, it.city) == (home.id, home.cities[0]))
    ]
    if here and it.case not in [each.id for each in here]:
        case = freshest(step, it.region, [each for each in here if it.stage in each.stages] or here, ())
        step.emit(CaseChosen(incident, case.id, case.kind))


class CaseChosen(GameEvent, frozen=True, tag="case-chosen.1"):
    incident: int
    case: str
    kind: Kind

    def apply(self, state: State) -> State:
        incidents = [replace(it, case=self.case) if n == self.incident else it for n, it in enumerate(state.incidents)]
        return replace(state, incidents=tuple(incidents))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The agents choose {self.kind} in {state.incidents[self.incident].city}.", rule=31)


def reward(step: Step[State]) -> None:
    """For a case that has just been won, before funding changes."""
    state, now = step.state, step.state.inquiry
    region = state.incidents[now.incident].region
    match now.case.kind:
        case "research":
            discover(step, now.last_agent or now.team[0].id, "shadow")
        case "investigation" if state.threats[region]:
            step.emit(Rewarded("investigation", state.threats[region] - 1, region))
        case "espionage":
            step.emit(Rewarded("espionage", state.intel + 1))
        case "diplomacy" if state.funded:
            step.emit(Rewarded("diplomacy", state.reserve + 1))


class Rewarded(GameEvent, frozen=True, tag="rewarded.1"):
    kind: Kind
    to: int
    region: int = 0

    def apply(self, state: State) -> State:
        if self.kind == "investigation":
            return state.with_threats((self.region, self.to))
        return replace(state, intel=self.to) if self.kind == "espionage" else replace(state, reserve=self.to)

    def lines(self, state: State) -> Iterator[Line]:
        what = {
            "investigation": f"The plot is rooted out, and Threat in {state.pack.regions[self.region].name}",
            "espionage": "The agents bring secrets home, and intel",
            "diplomacy": "The backers send someone, and the reserve",
        }[self.kind]
        yield Line(f"{what} is {self.to}.", rule=31)
