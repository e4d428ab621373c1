"""From dusk to dawn: the plan, the vote, the watch and the reckoning."""

from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.conspiracy import events
from crosscut.games.conspiracy.days import ask_everyone
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import REJECTIONS_ALLOWED, TO_SETTLE, Fate, Player, Sealed, State, Watch

STRIKE = Sealed("strike")


def watch_size(state: State) -> int:
    sizes = state.pack.sizes(state.mode, len(state.players))
    return sizes[min(max(state.day, 1), len(sizes)) - 1]


def pass_the_lead(step: Step[State]) -> None:
    """To the next player who is present, if any is."""
    state = step.state
    for offset in range(1, len(state.players)):
        at = (state.leader + offset) % len(state.players)
        if state.seats[state.players[at].seat].present:
            step.emit(events.LeadPassed(at))
            return


def propose(step: Step[State], watches: tuple[Watch, ...]) -> None:
    imposed = step.state.rejections >= REJECTIONS_ALLOWED
    step.emit(events.Proposed(watches, imposed))
    if imposed:
        _post_watches(step)
    else:
        ask_everyone(step, "ballot")


def _post_watches(step: Step[State]) -> None:
    watches = step.state.plans[-1].watches
    step.emit(events.PhaseBegan("night", tuple((at, watch.stake) for watch in watches for at in watch.players)))


def count_votes(step: Step[State]) -> None:
    votes = {slot[0]: choice.pick for slot, choice in step.state.sealed.items()}
    ayes, noes = (tuple(sorted(at for at, vote in votes.items() if vote == side)) for side in ("yes", "no"))
    passed = len(ayes) > len(noes)
    step.emit(events.Counted(ayes, noes, passed))
    if passed:
        _post_watches(step)
    else:
        pass_the_lead(step)
        step.emit(events.PhaseBegan("plan"))


def end_watches(step: Step[State]) -> None:
    state = step.state
    for watch in state.plans[-1].watches:
        strikers = tuple(at for at in watch.players if state.sealed.get((at, watch.stake)) == STRIKE)
        tally = state.tally(watch.stake)
        breaches, quiet = tally.breaches + bool(strikers), tally.quiet + (not strikers)
        step.emit(events.WatchEnded(watch.stake, strikers, breaches, quiet))
        settle_stakes(step)


def settle_stakes(step: Step[State]) -> None:
    for tally in step.state.tallies:
        fate: Fate | None = "fell" if tally.breaches >= TO_SETTLE else "safe" if tally.quiet >= TO_SETTLE else None
        if fate != tally.fate:
            step.emit(events.StakeSettled(tally.stake, fate))


def scored(state: State, player: Player) -> tuple[StakeId, ...]:
    """The stakes that earn this player a point."""
    # If proof of loyalty cost nothing, every protector would go public at once.
    return tuple(
        each.stake
        for each in player.objectives
        if state.tally(each.stake).fate == ("fell" if each.wants == "strike" else "safe")
        and (each.wants == "strike" or not player.public)
    )


def reckon(step: Step[State]) -> None:
    points = tuple(len(scored(step.state, player)) for player in step.state.players)
    winners = tuple(at for at, total in enumerate(points) if total and total == max(points))
    step.emit(events.PhaseBegan("end"))
    step.emit(events.Scored(points, winners))
    step.emit(Ended())
