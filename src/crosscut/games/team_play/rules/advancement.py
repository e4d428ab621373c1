"""Rule 17: rating points buy new team moves."""

from collections.abc import Iterator

from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Option, Picks
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import counted, listed
from crosscut.games.team_play.chronicle import Break
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import corrected


def points_to_go(view: View) -> int:
    """Until the next team move, or 0 with none left to earn. Points that a correction took back must be made up."""
    team = view.team
    return max(1, (team.earned + 1) * view.move_cost - team.points) * (team.picks < len(view.unlearned))


def advance(step: Step[State]) -> None:
    state, team = step.state, step.state.team
    count = min(team.points // state.pack.move_cost - team.earned, len(state.unlearned) - team.picks)
    if count > 0:
        step.emit(MovesEarned(count))


_DRILLED = (
    "They drilled “{name}” for days.",
    "Back at base they worked on “{name}” until nobody had to think.",
    "“{name}” took them a week, and one window.",
    "In the slack days they taught themselves “{name}”.",
)


class MovesEarned(GameEvent, frozen=True, tag="moves-earned.1"):
    count: int

    def apply(self, state: State) -> State:
        return state.with_team(picks=state.team.picks + self.count, earned=state.team.earned + self.count)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"That earns {counted(self.count, 'new team move')}.", rule=17)


class Learn(Move, tag="learn"):
    rule, during = 17, ("picking",)
    move: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        choice = Choice("move", "Team move", tuple(Option(move.id, move.name, move.about) for move in view.unlearned))
        yield cls.offer("Pick a team move", choice, when=len(view.team.moves))

    def decide(self, step: Step[State]) -> None:
        step.emit(MoveLearned(self.move))


class MoveLearned(GameEvent, frozen=True, tag="move-learned.1"):
    move: str

    def apply(self, state: State) -> State:
        return state.with_team(moves=(*state.team.moves, self.move), picks=state.team.picks - 1)

    def lines(self, state: State) -> Iterator[Line]:
        name, detail = state.team_move(self.move).name, Break.PARAGRAPH if state.team.reviews else None
        text = f"The team learns {name}{'.' * (name[-1] != '!')}"
        told = stock(_DRILLED, bare=("They learned “{name}”.",), name=name)
        yield Line(text, "moment", rule=17, detail=detail).telling(told)


class CorrectMoves(Move, tag="correct_moves"):
    moves: tuple[str, ...]

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        every = tuple(Option(move.id, move.name) for move in view.team_moves)
        yield editing(cls.offer("Correct the team moves", Picks("moves", "Known", every, 0, 40, view.team.moves)))

    def decide(self, step: Step[State]) -> None:
        team, unlearned = step.state.team, len(step.state.team_moves) - len(self.moves)
        step.emit(MovesCorrected(team.moves, self.moves, min(team.picks, unlearned), step.seat))


class MovesCorrected(GameEvent, frozen=True, tag="moves-corrected.1"):
    before: tuple[str, ...]
    after: tuple[str, ...]
    picks: int
    by: SeatId

    def apply(self, state: State) -> State:
        return state.with_team(moves=self.after, picks=self.picks)

    def lines(self, state: State) -> Iterator[Line]:
        lists = (listed(state.team_move(id).name for id in ids) or "none" for ids in (self.before, self.after))
        yield corrected(state, self.by, "the team moves", *lists)
