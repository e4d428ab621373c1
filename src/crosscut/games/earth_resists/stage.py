"""The stage: the operations room's wall, which cuts between the world, the squad's map and the agents' case."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Dice, Fact, Moment, Stage, Tile, Tone, all_as_told, dice_of, drawn
from crosscut.engine.text import capitalised, counted
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.pack import STAGES
from crosscut.games.earth_resists.rules import (
    approaches,
    big_swing,
    briefing,
    characters,
    cover,
    cut,
    devices,
    firefights,
    outcomes,
    threat,
    weeks,
    wounds,
)
from crosscut.games.earth_resists.stage_map import plotted
from crosscut.games.earth_resists.state import MAX_MORALE, Front, Operative, State
from crosscut.games.earth_resists.view import View

_FRONTS = {"skirmish": "The squad", "shadow": "The agents"}
_TONES: tuple[Tone, ...] = ("bad", "mixed", "good", "good")
_VERDICTS = ("It goes wrong", "At a cost", "Done well", "Done superbly")
_FATES = {"killed": "Killed in action", "wounded": "Wounded", "broken": "Broken", "withdrew": "Withdrew"}
_ENDINGS: dict[str, Tone] = {"victory": "good", "truce": "mixed", "defeat": "bad"}


def stage(view: View) -> Stage:
    world = view.world
    week = "The last big swing" if world.finale else f"Week {world.week}"
    if view.ending:
        fallen = tuple((who.name, view.life(who.id).face) for who in view.characters if who.dead)
        title = big_swing.ENDINGS[view.ending[0]]
        tableau = drawn("memorial", (view.ending[1], fallen)) if fallen else None
        return Stage(title, week, tableau=tableau, text=view.ending[1], mood=view.ending[0])
    if not view.running:
        funding = Fact("Funding", "Yes") if world.funded else Fact("Funding", "None", tone="bad")
        facts = Fact("Reserve", world.reserve), Fact("Intel", world.intel), funding
        reports = tuple((each.city, each.title, each.outcome) for each in view.reports)
        roster = tuple((who.name, view.life(who.id).face, who.fit) for who in view.characters if not who.dead)
        tableau = drawn("world", (world.regions, view.struck, reports))
        return Stage(week, facts=facts, strip=drawn("roster", roster), tableau=tableau)
    mission = view.lit
    over, tiles = f"{mission.city} · {_FRONTS[view.spotlight]}", tuple(_tile(view, op) for op in mission.team)
    tiles = tuple(sorted(tiles, key=lambda tile: tile.state == "out"))[:5]
    if view.spotlight == "skirmish":
        clock, done = Fact("Round", view.field.round, world.numbers.rounds, "bad"), "Objective"
        tableau = drawn("plot", plotted(view))
    else:
        clock, done = Fact("Exposure", view.inquiry.exposure, world.numbers.exposure, "bad"), "The case"
        tableau = drawn("leads", tuple((name, scene) for _, name, scene, _, _ in view.inquiry.leads))
    progress = Fact(done, mission.progress, mission.needed, "good")
    return Stage(mission.name, over, (progress, clock), tiles, tableau=tableau, mood=view.spotlight)


def _tile(view: View, op: Operative) -> Tile:
    who = view.who(op.id)
    art = drawn("mug", view.life(op.id).face)
    if op.fate:
        return Tile(who.name, (Fact(_FATES[op.fate], tone="bad"),), "out", art)
    return Tile(who.name, (Fact("Morale", who.morale, MAX_MORALE), Fact("In cover" * op.cover, tone="good")), art=art)


def _cut(state: State, front: Front, over: str, text: str = "") -> Moment:
    team = tuple((state.name_of(op.id), state.life(op.id).face) for op in state.under_way(front).active)
    city = state.city(front)
    return Moment("cut", city, text, over, art=drawn("team", team), look=front, about=city)


def _rolled(event: approaches.Rolled, state: State, line: Line) -> Moment:
    roll, name, level = event.roll, state.name_of(event.who), min(event.roll.successes, 3)
    lit = tuple(at for at, face in enumerate(roll.faces) if face in roll.hits)
    dice, art = (
        (Dice(roll.faces, 6, rolls.target(roll.number, roll.approach), lit),),
        drawn("mug", state.life(event.who).face),
    )
    text = line.story or line.text
    return Moment("roll", _VERDICTS[level], text, name, line.quote, _TONES[level], dice, art, "beside", name)


def _fell(event: wounds.Fell, state: State, line: Line) -> Moment:
    who, life = state.who(event.who), state.life(event.who)
    dead, text = event.fate == "killed", line.story or line.text
    if event.fate == "wounded" and event.face:
        text += f" Out for {counted(event.face, 'week')}."
    notes = (f"At home: {life.ties}",) * bool(dead and life.ties)
    art, look = drawn("mug", life.face), f"beside {event.fate}"
    return Moment(
        "great", who.name, text, _FATES[event.fate], tone="bad", art=art, look=look, about=who.name, notes=notes
    )


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    line = lines[0]
    match event:
        case weeks.WeekBegan():
            yield Moment("cut", line.text, art=drawn("radar"))
            yield from all_as_told(lines[1:])
        case weeks.IncidentStruck():
            it, regions = event.incident, state.pack.regions
            art = drawn("struck", (tuple(each.id for each in regions), it.region))
            over = "Everything rests on" if state.finale else STAGES[it.stage - 1]
            yield Moment("great", it.city, it.title, over, art=art, look="beside")
            if event.occupies and not state.finale:
                yield Moment("great", regions[it.region].name, over="Occupied", tone="bad", art=art, look="beside")
        case briefing.SquadLanded():
            yield _cut(state, "skirmish", "The squad lands", event.map.briefing)
        case briefing.Briefed():
            opening = event.case.briefing if isinstance(event, briefing.CaseOpened) else ""
            yield replace(_cut(state, "shadow", "The agents arrive", opening), words=lines[-1].quote)
        case cut.Cut(waived=False):
            yield _cut(state, event.to, "Meanwhile")
        case approaches.Rolled():
            yield _rolled(event, state, line)
        case firefights.ShotAt():
            title, over = "Hit" if event.hit else "A miss", f"{state.name_of(event.who)} is shot at"
            dice = tuple(replace(each, look="hostile") for each in dice_of(line.hands))
            yield Moment("roll", title, over=over, tone="bad" if event.hit else "good", dice=dice)
        case cover.CoverSought() if line.hands:
            tries = zip(dice_of(line.hands), event.tries, strict=True)
            dice = tuple(replace(each, lit=None if found else ()) for each, (_, _, found) in tries)
            yield Moment("roll", text=line.text, over="Take cover", dice=dice)
        case threat.ThreatMade() if line.style == "moment":
            yield Moment("great", line.text, words=line.quote, art=drawn("alien"), look="beside contact")
        case wounds.Fell():
            yield _fell(event, state, line)
        case devices.DeviceFound():
            device, over = event.device, f"{state.name_of(event.who)} finds"
            art = drawn("device")
            yield Moment(
                "great", capitalised(device.name), device.look, over, art=art, look="beside", about=device.name
            )
        case characters.Recruited():
            who = event.who
            art = drawn("mug", state.life(who.id).face)
            yield Moment("news", who.name, over="A recruit", art=art, look="beside")
        case outcomes.MissionEnded():
            title = "Success" if event.won else "Failure"
            yield Moment("great", title, event.text, event.name, tone="good" if event.won else "bad", look="verdict")
        case big_swing.WarEnded():
            yield Moment(
                "ending", line.text, lines[-1].story, tone=_ENDINGS[event.ending], art=drawn("globe", event.ending)
            )
        case _:
            yield from all_as_told(lines)
