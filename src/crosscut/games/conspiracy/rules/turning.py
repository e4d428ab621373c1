"""Rules 2 and 5: at dusk, what each character wants comes into line with what they now know."""

from crosscut.engine.step import Step
from crosscut.games.conspiracy.beliefs import believed, objective
from crosscut.games.conspiracy.rules.phases import Irrevocable
from crosscut.games.conspiracy.state import Objective, State, Turn


def search_hearts(step: Step[State]) -> None:
    state = step.state
    for at, player in enumerate(state.players):
        who, facts = state.character(at), believed(state.scenario, player.known)
        for old in player.objectives:
            new = objective(who, old.stake, facts)
            if new == old or old.stake not in state.open_stakes:
                continue
            if new.wants == old.wants:
                step.emit(Swayed(at, new))
            elif new.belief < old.belief:
                step.emit(Turned(at, new, who.beliefs[new.belief].when, None))
            else:
                forgery = next(id for id in who.beliefs[old.belief].when if id not in facts)
                proofs = tuple(id for id in player.known if forgery in state.scenario.fact(id).discredits)
                step.emit(Turned(at, new, proofs, forgery))


class Swayed(Irrevocable, frozen=True, tag="swayed.1"):
    """Another belief now sets an objective, which may be the same one for a new reason."""

    player: int
    objective: Objective

    def apply(self, state: State) -> State:
        held = state.players[self.player].objectives
        objectives = tuple(self.objective if each.stake == self.objective.stake else each for each in held)
        return state.with_player(self.player, objectives=objectives)


class Turned(Swayed, frozen=True, tag="turned.1"):
    facts: tuple[str, ...]
    exposed: str | None

    def apply(self, state: State) -> State:
        turns = (*state.players[self.player].turns, Turn(state.day, self.objective, self.facts, self.exposed))
        return Swayed.apply(self, state).with_player(self.player, turns=turns)
