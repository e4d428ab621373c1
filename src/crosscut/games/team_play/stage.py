"""The stage: the squad's tags, the job in hand, and a team move shouted across the field."""

from collections.abc import Iterator, Sequence

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Dice, Fact, Moment, Stage, Tile, Tone, all_as_told, drawn
from crosscut.engine.text import capitalised, counted
from crosscut.games.team_play.rolls import RESULTS, Result, Roll
from crosscut.games.team_play.rules import (
    acting,
    advancement,
    answering,
    calling,
    foes,
    missions,
    ratings,
    scenes,
    sheets,
    something_else,
    squad,
)
from crosscut.games.team_play.state import TRACKS, Character, Situation, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import standing_in_league

_TONES: dict[Result, Tone] = {"success": "good", "cost": "mixed", "miss": "bad"}


def stage(view: View) -> Stage:
    team, mission, scene, call = view.team, view.mission, view.scene, view.call
    tiles = tuple(_tile(view, who) for who in view.characters(view.cast.in_play))
    if view.phase == "base" or view.over or not mission:
        return Stage(
            team.name, "Disbanded" if view.over else "At base", tiles=tiles, tableau=drawn("league", _league(view))
        )
    if not scene:
        how, story = view.ending if view.phase == "debrief" else ("", mission.briefing)
        return Stage(mission.name, how, tiles=tiles, text=story)
    facts = (Fact("Clock", mission.ticks, mission.clock, "bad"),) * bool(mission.clock)
    if call:
        rows = tuple((view.name_of(each.who), each.support, each.hold) for each in call.answers)
        tableau = drawn("huddle", (_shout(view, call.move), view.name_of(call.caller), rows, call.hold))
    else:
        tableau = drawn("field", (scene.goal, scene.ground, scene.steps, tuple(scene.standing), scene.text))
    return Stage(scene.name, mission.name, facts, tiles, tableau=tableau, mood="fight" if scene.standing else "")


def _tile(view: View, who: Character) -> Tile:
    tones: dict[str, Tone] = {"harm": "bad", "stress": "mixed"}
    facts = tuple(Fact(track.title(), who.track(track), most, tones.get(track, "")) for track, most in TRACKS.items())
    called = view.call is not None and who.id in view.call.members
    return Tile(who.name, facts, "out" if who.out else "lit" if called else "")


def _league(now: Situation) -> tuple[tuple[int, str, int, bool], ...]:
    """The team and its nearest rivals: each one's place, name and points, and whether it is the team."""
    team = now.team
    rows = sorted(
        [(team.name, team.points, True), *((r.name, r.points, False) for r in team.rivals)], key=lambda r: -r[1]
    )
    first = max(0, min(team.place - 4, len(rows) - 6))
    return tuple((place, *row) for place, row in enumerate(rows, 1))[first : first + 6]


def _shout(now: Situation, move: str) -> str:
    return now.team_move(move).name.removesuffix("!") + "!"


def _rolled(over: str, roll: Roll, title: str = "") -> Moment:
    dice = (Dice(roll.faces, 6, f"{capitalised(roll.working)}: {roll.total}"),)
    return Moment("roll", title or capitalised(RESULTS[roll.result]), over=over, tone=_TONES[roll.result], dice=dice)


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    line = lines[-1]
    match event:
        case squad.Mustered():
            roll_call = tuple((who.name, who.archetype.name) for who in event.squad)
            yield Moment("cut", state.team.name, art=drawn("tags", roll_call))
        case missions.MissionBegan():
            mission = event.mission
            yield Moment("cut", mission.name, mission.briefing, "The job", line.quote, art=drawn("chevrons"))
        case scenes.SceneBegan():
            yield Moment("cut", event.scene.name, event.scene.text, words=line.quote, about=event.scene.name)
        case acting.Rolled():
            yield from all_as_told(lines[:-1])
            yield _rolled(f"{state.name_of(event.who)}: {event.move}", event.roll)
        case something_else.AttemptRolled():
            yield _rolled(state.name_of(event.who), event.roll)
        case calling.Called():
            over = f"{state.name_of(event.caller)} calls"
            yield Moment("great", _shout(state, event.move), over=over, look="shout")
        case answering.Answered() if roll := event.answer.roll:
            hold = f"{event.answer.hold} Hold" * bool(event.answer.hold)
            yield _rolled(f"{state.name_of(event.answer.who)} answers: {event.answer.support}", roll, hold)
        case calling.AnsweringClosed() if state.call:
            yield Moment("news", line.text.removesuffix("."), line.story, art=drawn("hold", state.call.hold))
        case foes.FoeChanged() if line.style == "moment":
            yield Moment("great", f"{event.after.name} is down", line.story, tone="good", art=drawn("target"))
        case sheets.Marked() if line.style == "moment":
            who = state.character(event.who)
            art = drawn("tags", ((who.name, who.archetype.name),))
            yield Moment("great", "Out of action", line.story, tone="bad", art=art, look="fallen")
        case scenes.GroundChanged() if line.style == "moment" and state.scene:
            yield Moment("great", state.scene.goal, line.story, "Done", tone="good", art=drawn("chevrons"))
        case missions.MissionEnded() if state.mission:
            won = event.outcome == "success"
            title, text = "Job done" if won else "Job blown", "" if line.quote else line.story
            yield Moment("great", title, text, state.mission.name, line.quote, "good" if won else "bad", look="stamp")
        case ratings.Rated():
            review, title = event.review, capitalised(standing_in_league(state.team))
            words = line.quote or review.text
            yield Moment("great", title, over=review.mission, words=words, art=drawn("stars", review.rating))
        case advancement.MoveLearned():
            yield Moment("great", _shout(state, event.move), over="The team learns", art=drawn("chevrons"))
        case missions.Retired():
            record = f"{counted(len(state.team.reviews), 'job')}, and {standing_in_league(state.team)}."
            roll_call = tuple((who.name, who.archetype.name) for who in state.squad)
            yield Moment("ending", f"{state.team.name} disbands", record, art=drawn("tags", roll_call))
        case _:
            yield from all_as_told(lines)
