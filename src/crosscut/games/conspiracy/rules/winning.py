"""Rule 9: each objective that came true scores a point, the highest scores win, and all is revealed."""

from collections.abc import Iterator

from crosscut.engine.lines import Line
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, PhaseBegan
from crosscut.games.conspiracy.scores import explained, scores
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.wording import verdict


def reckon(step: Step[State]) -> None:
    points = tuple(len(step.state.scored(player)) for player in step.state.players)
    winners = tuple(at for at, total in enumerate(points) if total and total == max(points))
    step.emit(PhaseBegan("end"))
    step.emit(Scored(points, winners))
    step.emit(Ended())


class Scored(Irrevocable, frozen=True, tag="scored.1"):
    points: tuple[int, ...]
    winners: tuple[int, ...]

    def apply(self, state: State) -> State:
        for at, points in enumerate(self.points):
            state = state.with_player(at, points=points, won=at in self.winners)
        return state

    def lines(self, state: State) -> Iterator[Line]:
        for at, points in enumerate(self.points):
            who = mid_sentence(state.character(at).name)
            wanted = explained(scores(state, state.players[at]), points)
            yield Line(f"{state.name(at)} was {who}, and wanted {wanted}.")
        yield Line(verdict([state.name(at) for at in self.winners]), "moment", rule=9, detail=Mark("end"))
