"""The deal, and the daylight hours: searching, showing, and changes of heart."""

from crosscut.engine.step import Step
from crosscut.games.conspiracy import events
from crosscut.games.conspiracy.beliefs import believed, ruling_belief
from crosscut.games.conspiracy.casting import legal_deals
from crosscut.games.conspiracy.pack import Character, StakeId, stakes_in
from crosscut.games.conspiracy.state import NOTHING, Objective, Phase, State


def ask_everyone(step: Step[State], phase: Phase) -> None:
    """Everyone answers, even with nothing to say, so that who is waited for gives nothing away."""
    step.emit(events.PhaseBegan(phase, tuple((at, None) for at in range(len(step.state.players)))))


def _objective(who: Character, stake: StakeId, facts: frozenset[str] = frozenset()) -> Objective:
    rank = ruling_belief(who, stake, facts)
    return Objective(stake, who.beliefs[rank].wants, rank)


def deal(step: Step[State]) -> None:
    state = step.state
    scenario, seats, stakes = state.scenario, state.seats.seated, stakes_in(state.mode)
    draws = step.pick(legal_deals(scenario, state.mode, len(seats)))
    cast = step.shuffled(sorted(at for count, camp in draws for at in step.shuffled(camp)[:count]))
    hands = tuple(
        (seat.id, at, tuple(_objective(scenario.characters[at], stake) for stake in stakes))
        for seat, at in zip(seats, cast, strict=True)
    )
    facts = step.shuffled([fact.id for fact in scenario.facts]) if state.mode == "beliefs" else []
    hiding = tuple(tuple(facts[place :: len(scenario.places)]) for place in range(len(scenario.places)))
    step.emit(events.Dealt(hands, stakes, hiding, leader=step.pick(range(len(seats)))))
    ask_everyone(step, "brief")


def search(step: Step[State]) -> None:
    """A fact stays where it is, so two people may find the same one, and nobody learns where others looked."""
    state = step.state
    for at, player in enumerate(state.players):
        if choice := state.sealed.get((at, None)):
            place = int(choice.pick)
            unseen = [fact for fact in state.hiding[place] if fact not in player.known]
            step.emit(events.Searched(at, place, step.pick(unseen) if unseen else None))


def show(step: Step[State]) -> None:
    state = step.state
    for at in range(len(state.players)):
        choice = state.sealed.get((at, None))
        if choice and choice.pick != NOTHING:
            step.emit(events.Showed(at, str(choice.pick), choice.to))


def search_hearts(step: Step[State]) -> None:
    """Brings each objective on an open stake into line with what its owner now knows."""
    state = step.state
    for at, player in enumerate(state.players):
        who, facts = state.character(at), believed(state.scenario, player.known)
        for old in player.objectives:
            new = _objective(who, old.stake, facts)
            if new == old or old.stake not in state.open_stakes:
                continue
            if new.wants == old.wants:
                step.emit(events.Swayed(at, new))
            elif new.belief < old.belief:
                step.emit(events.Turned(at, new, who.beliefs[new.belief].when, None))
            else:
                forgery = next(id for id in who.beliefs[old.belief].when if id not in facts)
                proofs = tuple(id for id in player.known if forgery in state.scenario.fact(id).discredits)
                step.emit(events.Turned(at, new, proofs, forgery))
