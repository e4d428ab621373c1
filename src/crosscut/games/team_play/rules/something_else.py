"""Rule 22: a character tries what no move lists, and the GM says yes, no, or 2d6 and a stat."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine import attempts
from crosscut.engine.attempts import Attempt, Result, Terms
from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.engine.voices import Voice
from crosscut.games.team_play import voices
from crosscut.games.team_play.pack import BaseMove
from crosscut.games.team_play.rolls import Roll, hit_chance
from crosscut.games.team_play.rules import acting, pool
from crosscut.games.team_play.rules.chair import UNINTERRUPTED
from crosscut.games.team_play.rules.clock import ClockChanged
from crosscut.games.team_play.rules.foes import shoot, wound
from crosscut.games.team_play.rules.scenes import GroundChanged
from crosscut.games.team_play.rules.sheets import ForwardGained, hit, mark
from crosscut.games.team_play.rules.spotlight import finish_action
from crosscut.games.team_play.state import TRACKS, Character, Forward, Situation, State
from crosscut.games.team_play.view import View

# No pack can have this id, so nobody has a knack for it.
_MOVE = BaseMove("?", "Something else", "any", "story", "story")
_RESULTS: dict[str, Result] = {"success": "works", "cost": "costs", "miss": "fails"}


def _within(at: Situation, attempt: Attempt) -> bool:
    call = at.call
    return bool(call and call.stage != "answering" and (call.seat, call.caller) == (attempt.seat, attempt.who.key))


def next_up(at: Situation) -> attempts.Attempts:
    """Those that the GM may answer now."""
    return replace(at.attempts, open=tuple([each for each in at.attempts.open if not at.call or _within(at, each)]))


def _can_act(at: Situation, attempt: Attempt) -> bool:
    return attempt.who.key in at.able


class Try(attempts.Try, tag="attempt"):
    rule = 22

    @classmethod
    def able(cls, view: View) -> tuple[SeatId, Sequence[Voice]] | None:
        if not (view.you and view.playing):
            return None
        if call := view.call:
            able = [call.caller] if call.seat == view.you and call.stage != "answering" else []
        else:
            able = pool.within_reach(view, view.you) if view.phase == "mission" else view.able
        return view.you, [voice for voice in voices.voices(view, None) if voice.key in able]

    @classmethod
    def voice(cls, state: State, key: str) -> Voice:
        return Voice(key, state.name_of(key))

    def decide(self, step: Step[State]) -> None:
        if step.state.phase == "mission" and pool.in_hand(step.state, step.seat) != self.who:
            pool.take(step, self.who)
        super().decide(step)


def _gains(view: View, who: Character) -> Iterator[Option]:
    scene, foes = view.scene, view.foes
    if scene and (left := scene.steps - scene.ground) > 0:
        yield from (Option("step", "1 step"), Option("steps", "2 steps"))[:left]
    if foes:
        yield Option(f"shoot.{foes[0].number}", f"Hit {foes[0].name}")
    for foe in {foe.kind: foe for foe in reversed(foes)}.values():
        yield Option(f"fell.{foe.number}", f"{foe.name} is out of it")
    yield Option("forward", "+2 Forward")
    for patient in view.wounded[:1]:
        yield Option(f"heal.{patient.id}", f"{patient.name} heals 2")
    if who.ammo < TRACKS["ammo"]:
        yield Option("resupply", "+1 Ammo")
    if view.mission and view.mission.ticks:
        yield Option("time", "Win back time")


def _losses(view: View, who: Character) -> Iterator[Option]:
    if view.foes:
        foe = max(view.foes, key=lambda foe: foe.damage)
        yield Option(f"fire.{foe.number}", f"{foe.name} strikes")
    yield Option("stress", "1 Stress")
    yield Option("harm", "2 Harm")
    if who.ammo:
        yield Option("ammo", "−1 Ammo")
    if (mission := view.mission) and mission.clock and (view.wary or not view.call):
        yield Option("clock", "Time slips", "the mission fails" * (mission.ticks + 1 >= mission.clock))


class Ruling(attempts.Ruling, tag="answer_attempt"):
    rule = 22
    stat: str = ""

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if not view.attempts.open:
            return
        if (due := next_up(view)).open:
            yield from super().offers(replace(view, attempts=due))
        else:
            # Blocked and not withdrawn, so that a call does not take away a half-written answer.
            yield from (replace(offer, blocked=UNINTERRUPTED) for offer in super().offers(view))

    @classmethod
    def terms(cls, view: View, attempt: Attempt) -> Terms | None:
        if not view.screen or view.over:
            return None
        if not _can_act(view, attempt):
            return Terms(None)
        who = view.character(attempt.who.key)
        totals = {stat: sum(acting.modifiers(view, who, _MOVE, stat.id)) for stat in view.stats}
        stats = [Option(stat.id, f"{stat.name} {signed(n)}", odds=hit_chance(n)) for stat, n in totals.items()]
        roll = (Choice("stat", "Roll with", tuple(stats), view.scene.stat if view.scene else "nerve"),)
        if view.phase != "mission":
            return Terms(roll)
        return Terms(roll, tuple(_gains(view, who)), tuple(_losses(view, who)))

    def decide(self, step: Step[State]) -> None:
        state, attempt = step.state, step.state.attempts.of(self.seat)
        assert attempt
        acts = self.answer != "no" and state.phase == "mission" and _can_act(state, attempt)
        step.emit(Ruled(self.seat, acts))
        super().decide(step)
        if acts and not state.call:
            finish_action(step, self.seat, attempt.who.key)

    def roll(self, step: Step[State], attempt: Attempt) -> Result:
        who = step.state.character(attempt.who.key)
        roll = acting.roll_for(step, attempt.seat, who, _MOVE, self.stat)
        step.emit(AttemptRolled(who.id, roll))
        return _RESULTS[roll.result]

    def befall(self, step: Step[State], attempt: Attempt, effect: str) -> None:
        who, scene, mission = step.state.character(attempt.who.key), step.state.scene, step.state.mission
        match effect.split("."):
            case ["step" | "steps"] if scene:
                step.emit(GroundChanged(scene.ground, scene.ground + (2 if effect == "steps" else 1), who.id))
            case ["shoot", number] if scene:
                shoot(step, scene.foes[int(number)], who)
            case ["fell", number] if scene:
                wound(step, scene.foes[int(number)], scene.foes[int(number)].left, who.id)
            case ["forward"]:
                step.emit(ForwardGained(who.id, Forward(2)))
            case ["heal", patient]:
                mark(step, patient, "harm", -2, who.name)
            case ["resupply" | "ammo"]:
                mark(step, who.id, "ammo", 1 if effect == "resupply" else -1)
            case ["time" | "clock"] if mission:
                step.emit(ClockChanged(mission.ticks, mission.ticks + (1 if effect == "clock" else -1)))
            case ["fire", number] if scene:
                # On 7 to 9 it strikes even as it falls.
                hit(step, who.id, scene.foes[int(number)])
            case ["harm"]:
                mark(step, who.id, "harm", 2, "the attempt")
            case ["stress"]:
                mark(step, who.id, "stress", 1)


class Ruled(GameEvent, frozen=True, tag="attempt-ruled.1"):
    """Puts the attempt on the board, for what comes of it to be added to."""

    seat: SeatId
    # Whether it uses up the character's action.
    acts: bool

    def apply(self, state: State) -> State:
        attempt = state.attempts.of(self.seat)
        assert attempt
        state = acting.acted(state, attempt.who.key) if self.acts else state
        return state.with_outcome(self.seat, who=attempt.who.name, move=_MOVE.name, words=attempt.text, attempt=True)


class AttemptRolled(GameEvent, frozen=True, tag="attempt-rolled.1"):
    who: str
    roll: Roll

    def apply(self, state: State) -> State:
        return state.amending(roll=self.roll).with_character(self.who, forwards=())

    def lines(self, state: State) -> Iterator[Line]:
        yield acting.roll_line(state.name_of(self.who), _MOVE.name, self.roll)
