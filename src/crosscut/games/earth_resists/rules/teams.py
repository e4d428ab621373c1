"""Rule 3: the players send a squad to one event, and agents to another."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Option, Picks
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control, rolls
from crosscut.games.earth_resists.rules import cells, kinds
from crosscut.games.earth_resists.rules.characters import recruit
from crosscut.games.earth_resists.state import AGENTS, NOBODY, SQUAD, Character, Front, State, Team
from crosscut.games.earth_resists.view import Report, View


def candidate(who: Character) -> Option:
    hint = f"number {who.number} · morale {who.morale} · {', '.join(who.skills)}"
    return Option(who.id, who.name, hint + " · veteran" * who.veteran)


def _suggested(view: View, size: int, report: Report) -> tuple[str, ...]:
    """The steadiest and best suited, shared out so that every player has someone to play."""
    world, left = view.world, view.at_base
    squad, shaken, player = size == SQUAD, world.numbers.shaken, {who.id: view.player(who.id) for who in left}
    if squad and (world.finale or not world.cells):
        size = min(size, max(len(left) - AGENTS, size - world.reserve))
    busy, team = [view.player(id) for id in view.deployed], list[str]()

    def worth(who: Character) -> tuple[bool, bool, int]:
        suits = rolls.good_faces(who.number, report.approach) if squad else abs(2 * who.number - 7)
        merit = who.morale + suits + 3 * (world.finale and who.veteran)
        return player[who.id] not in busy, who.morale > shaken, merit

    while left and len(team) < size:
        who = max(left, key=worth)
        left.remove(who)
        # The shaken rest, if a recruit can go instead.
        if who.morale > shaken or world.finale or len(team) + world.reserve < size + AGENTS * squad:
            team.append(who.id)
            busy.append(player[who.id])
    return tuple(team)


class Send(Move):
    """For the team that is awaited."""

    event: int
    team: tuple[str, ...] = ()
    kind: str = kinds.DEALT

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if not (view.plays and view.open_reports):
            return
        squad, world = view.awaited == "squad", view.world
        size, reports = SQUAD if squad else AGENTS, [view.reports[n] for n in view.open_reports]
        options = [Option(r.number, f"{r.title}, {r.city}", r.mission if squad else r.case) for r in reports]
        if not world.finale:
            # A single team can go, so this is the way to send the other.
            instead = squad and world.cells and not world.apart
            options.append(Option(NOBODY, "Send the agents instead" if instead else f"Keep the {view.awaited} at base"))

        def urgency(report: Report) -> tuple[bool, int, int, int]:
            saves_funding = report.kind == "diplomacy" and not world.funded
            return saves_funding != squad, min(len(report.local), size), -report.stage, world.regions[report.region][2]

        best = max(reports, key=urgency)
        fields: list[AnyField] = [Choice("event", "Where?", tuple(options), best.number)]
        people = tuple(map(candidate, view.at_base))
        if people and not world.apart:
            least, help = (0, "Recruits fill any empty places.") if world.reserve else (1, "")
            most, team = min(size, len(people)), _suggested(view, size, best)
            fields.append(Picks("team", f"Up to {size}", people, least, most, team, help=help))
        fields += () if squad else kinds.choice(view)
        when = world.week, len(people)
        yield cls.offer(f"Send the {view.awaited}", *fields, when=when, rule=8 if world.finale else 3)

    def decide(self, step: Step[State]) -> None:
        front: Front = "skirmish" if step.state.phase == "squad" else "shadow"
        if self.event == NOBODY:
            step.emit(TeamSent(front, None, not step.state.can_send))
            return
        team, size = list(self.team), SQUAD if front == "skirmish" else AGENTS
        apart, home = step.state.apart, None
        if apart:
            team, home = (
                [who.id for who in step.state.local(self.event)[:size]],
                step.state.incidents[self.event].region,
            )
        kinds.choose(step, self.event, self.kind)
        while len(team) < size and (step.state.reserve or (apart and cells.volunteers(step.state, team))):
            owners = [control.owner(step.state, id) for id in (*step.state.deployed, *team)]
            team.append(recruit(step, home))
            present = [seat.id for seat in step.state.seats.players if seat.present]
            control.adopt(step, team[-1], min(present, key=owners.count, default=None))
        step.emit(TeamSent(front, Team(self.event, tuple(team)), len(team) < size))


class SendSquad(Send, tag="send_squad"):
    during = ("squad",)


class SendAgents(Send, tag="send_agents"):
    during = ("agents",)


class TeamSent(GameEvent, frozen=True, tag="team-sent.1"):
    front: Front
    order: Team | None
    short_handed: bool = False

    def apply(self, state: State) -> State:
        state = state.tallying(shortages=self.short_handed)
        if self.front == "skirmish":
            return replace(state, squad=self.order, phase="agents")
        return replace(state, agents=self.order, phase="brief")

    def lines(self, state: State) -> Iterator[Line]:
        team, order = "squad" if self.front == "skirmish" else "agents", self.order
        if order:
            yield Line(f"The {team} for {state.incidents[order.incident].city}: {state.names(order.team)}.", rule=3)
        elif state.finale:
            story = f"There was nobody left to send as {'a squad' if team == 'squad' else team}."
            yield Line(f"No {team} can go, so that mission fails.", rule=8, story=story)
        else:
            yield Line(f"No {team} will go out this week.", rule=3)
