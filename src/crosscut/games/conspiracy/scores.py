"""Why each objective did or did not score."""

from msgspec import Struct

from crosscut.engine.text import counted, listed
from crosscut.games.conspiracy.dossier import aim
from crosscut.games.conspiracy.state import Player, State


class Score(Struct, frozen=True):
    # Finishes "They wanted ...".
    outcome: str
    came_true: bool
    counts: bool

    @property
    def reason(self) -> str:
        if self.came_true and not self.counts:
            return "came true, but going public forfeits the point for protecting it"
        return "came true" if self.came_true else "did not come true"


def scores(state: State, player: Player) -> tuple[Score, ...]:
    counting = state.scored(player)
    return tuple(
        Score(aim(state.scenario, player, each).outcome, state.came_true(each), each.stake in counting)
        for each in player.objectives
    )


def explained(each: tuple[Score, ...], points: int) -> str:
    """Finishes "They wanted ..."."""
    return f"{listed(f'{score.outcome} ({score.reason})' for score in each)}: {counted(points, 'point')}"
