"""What a seat must not know. It is written from the rules, as a check on the view, which never uses it."""

from msgspec.structs import replace

from crosscut.engine.seats import SeatId
from crosscut.games.conspiracy.pack import Character, Scenario
from crosscut.games.conspiracy.state import Objective, Player, Sealed, State


def as_known_to(state: State, viewer: SeatId | None) -> State:
    if state.over:
        return state
    me = state.place_of(viewer)
    own = None if me is None else state.players[me]
    killer = state.mode == "teams" and own is not None and own.wants("life") == "strike"
    showings = tuple(each for each in state.showings if each.to is None or me in (each.by, each.to))
    read = {each.fact for each in showings} | {each.fact for each in (own.finds if own else ())}
    return replace(
        state,
        pack=replace(state.pack, scenarios=()),
        prepared=None,
        scenario=_unspoiled(state.scenario, own, read),
        clues={id: clue for id, clue in state.clues.items() if id in read},
        players=tuple(each if each is own else _from_outside(each, killer) for each in state.players),
        hiding=(),
        showings=showings,
        bargains=tuple(each.unweighed() for each in state.bargains if me in (each.by, each.to)),
        # That a choice is in is public, as everyone can see who is waited for.
        sealed={slot: choice if slot[0] == me else Sealed() for slot, choice in state.sealed.items()},
    )


def _from_outside(player: Player, to_a_killer: bool) -> Player:
    """Going public shows a character and what they want, but never why. In Teams, the killers know every side."""
    shown = player.public or to_a_killer
    objectives = tuple(Objective(each.stake, each.wants if shown else "protect", 0) for each in player.objectives)
    return Player(player.seat, player.character if player.public else 0, objectives, public=player.public)


def _unspoiled(scenario: Scenario, own: Player | None, read: set[str | None]) -> Scenario:
    """Without the facts still to find, the facts that any belief waits on, or thoughts that one has not had."""
    held = (*own.objectives, *(turn.objective for turn in own.turns)) if own else ()
    thoughts = {scenario.characters[own.character].beliefs[each.belief].why for each in held if own}

    def unspoiled(who: Character) -> Character:
        beliefs = (replace(b, when=b.when and ("?",), why=b.why if b.why in thoughts else "") for b in who.beliefs)
        return replace(who, beliefs=tuple(beliefs))

    facts = tuple(fact for fact in scenario.facts if fact.id in read)
    return replace(scenario, facts=facts, characters=tuple(map(unspoiled, scenario.characters)))
