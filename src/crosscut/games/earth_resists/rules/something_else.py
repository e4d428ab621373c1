"""Rule 26: a player tries what no order covers, and the GM answers yes, no, or with a roll of Force or Precision."""

from collections.abc import Sequence

from msgspec.structs import replace

from crosscut.cast import moves as cast_moves
from crosscut.engine import attempts
from crosscut.engine.attempts import Attempt, Result, Terms
from crosscut.engine.fields import Choice, Flag, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.pack import Approach
from crosscut.games.earth_resists.rules import effects
from crosscut.games.earth_resists.rules.approaches import Rolled, preview, roll
from crosscut.games.earth_resists.rules.clocks import turn_taken
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

_APPROACHES: tuple[Approach, ...] = ("force", "precision")
_RESULTS: tuple[Result, ...] = ("fails", "costs", "works")
# A plain yes is worth as much as a roll that goes well.
_GOES_WELL = 2


class Try(attempts.Try, tag="attempt"):
    rule = 26

    @classmethod
    def able(cls, view: View) -> tuple[SeatId, Sequence[Voice]] | None:
        if not (view.you and view.plays) or view.you == view.seats.gm:
            return None
        ids = view.able if view.running else view.own
        return view.you, [Voice(id, view.who(id).name) for id in ids]

    @classmethod
    def voice(cls, state: State, key: str) -> Voice:
        return Voice(key, state.name_of(key))


def _usual(view: View, id: str) -> Approach:
    """What the task in front of them calls for. With no such task, they play to their strength."""
    if (posted := view.posting(id)) is None or (posted[0] is view.shadow and not view.inquiry.leads):
        return max(_APPROACHES, key=lambda each: rolls.good_faces(view.who(id).number, each))
    if posted[0] is view.shadow:
        return view.inquiry.leads[0][3]
    now = view.field
    return now.alien[1] if now.alien and now.here(posted[1]).aliens else now.approach


class Ruling(attempts.Ruling, tag="answer_attempt"):
    rule = 26
    approach: Approach = "force"
    skill: bool = False

    @classmethod
    def terms(cls, view: View, attempt: Attempt) -> Terms | None:
        id = attempt.who.key
        if not view.screen:
            return None
        if view.who(id).dead:
            return Terms(None)
        op = posted[1] if (posted := view.posting(id)) else Operative(id)
        options = tuple(Option(each, each.title(), *preview(view, op, each, ())[:2]) for each in _APPROACHES)
        skill = Flag("skill", f"A skill fits, for a die more: {' or '.join(view.who(id).skills)}")
        return Terms((Choice("approach", "The roll", options, _usual(view, id)), skill), *effects.open_to(view, id))

    def decide(self, step: Step[State]) -> None:
        attempt = step.state.attempts.of(self.seat)
        assert attempt
        id = attempt.who.key
        acts = self.answer != "no" and id in step.state.in_the_field
        if self.answer != "no":
            step.emit(Weighed(id))
        super().decide(step)
        if acts and self.seat in [seat.id for seat in step.state.seats.players]:
            cast_moves.finish_action(step, self.seat, id)

    def roll(self, step: Step[State], attempt: Attempt) -> Result:
        state, id = step.state, attempt.who.key
        helped = False
        if front := state.front_of(id):
            helped = state.field.helps(state.operative(id)) if front == "skirmish" else len(state.inquiry.active) > 1
        rolled = roll(step, id, self.approach, state.who(id).skills * self.skill, helped)
        step.emit(Ventured(id, rolled))
        return _RESULTS[min(rolled.successes, 2)]

    def befall(self, step: Step[State], attempt: Attempt, effect: str) -> None:
        successes = next((each.roll.successes for each in step.events if isinstance(each, Ventured)), _GOES_WELL)
        effects.befall(step, attempt.who.key, effect, successes)


class Weighed(GameEvent, frozen=True, tag="weighed.1"):
    """An attempt takes the character's action, or their one try between missions."""

    who: str

    def apply(self, state: State) -> State:
        match state.front_of(self.who):
            case "skirmish":
                return state.with_operative(self.who, acted=True)
            case "shadow":
                return turn_taken(state, self.who)
        return replace(state, tried=state.tried | {self.who})


class Ventured(Rolled, frozen=True, tag="ventured.1"):
    is_news = False

    def record(self, state: State) -> State:
        return self.spent(state)

    def dispatch(self, state: State) -> Dispatch:
        # With no `who`, it is not drawn again beside its player's desk.
        return replace(self.told(state, "rolls", "", 26, ""), who=None)
