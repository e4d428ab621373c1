"""How bots bargain.

Nobody may be seen waiting for a bargain, and a bot that took a turn over one would be seen to pause. So bots offer and
answer within the move that gives them cause, each from its own view.
"""

from collections.abc import Iterator, Sequence

from crosscut.engine.step import Step
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.promises import Bargain, Promise
from crosscut.games.conspiracy.rules.bargains import BargainOffered, answer, promisable, stands
from crosscut.games.conspiracy.rules.phases import Chose
from crosscut.games.conspiracy.rules.stakes import decisive
from crosscut.games.conspiracy.state import Sealed, State
from crosscut.games.conspiracy.suspicion import suspicions
from crosscut.games.conspiracy.view import View, view

# No answer is surer than this percentage, so none proves a side.
SUREST = 85
# A protector goes back on its word rather than post someone whom it suspects this much.
TOO_SUSPECT = 0.75
CONFESSED = 0.9


def doubts(seen: View, own: Dossier, stake: StakeId) -> Sequence[float]:
    """The public record, and what was said in private: whoever has offered to strike is taken at their word."""
    chances = suspicions(seen, stake, own.player)
    confessed = {each.by for each in seen.bargains if each.to == own.player and each.gives == Promise("strike", stake)}
    return [max(chance, CONFESSED) if at in confessed else chance for at, chance in enumerate(chances)]


def make_offers(step: Step[State]) -> None:
    """About one an evening, from a table of bots. Each is made of the public record, so it says nothing of a side."""
    for at, player in enumerate(step.state.players):
        if step.state.seats[player.seat].bot and step.roll(1, len(step.state.players))[0] == 1:
            seen = view(step.state, player.seat)
            if any(each.day == seen.day and each.by == at for each in seen.bargains):
                continue
            promises = promisable(seen).values()
            asks = step.pick([each for each in promises if each.deed == "back"])
            gives = step.pick([each for each in promises if each.deed in ("guard", "back")])
            assert gives.stake
            doubt = suspicions(seen, gives.stake, at)
            others = sorted(step.shuffled([other for other in range(len(doubt)) if other != at]), key=doubt.__getitem__)
            step.emit(BargainOffered(at, others[0], gives, asks))


def answer_offers(step: Step[State]) -> None:
    state = step.state
    for bargain in state.bargains:
        seat = state.players[bargain.to].seat
        if bargain.answer == "open" and bargain.day == state.day and state.seats[seat].automated:
            seen = view(step.state, seat)
            if stands(seen, bargain):
                answer(step, bargain.by, step.roll(1, 100)[0] <= willingness(seen, bargain))


def willingness(seen: View, bargain: Bargain) -> int:
    """The percentage chance that a bot accepts."""
    own = seen.dossier
    assert own
    # It cannot read, and will not promise blind.
    if bargain.asks.deed == "note":
        return 0
    worth = _gain(own, bargain.gives) - _cost(seen, own, bargain.asks, bargain.by)
    return max(100 - SUREST, min(SUREST, round(50 + 40 * worth)))


def _plotting(own: Dossier, promise: Promise) -> bool:
    return promise.stake is not None and own.wants(promise.stake) == "strike"


def _gain(own: Dossier, promise: Promise) -> float:
    if promise.deed == "guard":
        return 0.2 if _plotting(own, promise) else 0.6
    if promise.deed == "strike":
        return 1 if _plotting(own, promise) else -2
    return {"back": 0.7, "show": 0.5, "note": 0}[promise.deed]


def _cost(seen: View, own: Dossier, promise: Promise, whom: int) -> float:
    if promise.stake is None:
        return 0.2
    if _plotting(own, promise):
        return -0.3 if promise.deed == "strike" else 0.3
    if promise.deed == "back":
        usual = seen.billing.against / (len(seen.people) - 1)
        return 0.4 + 4 * (doubts(seen, own, promise.stake)[whom] - usual)
    return 2 if promise.deed == "strike" else 0


def owed(seen: View, own: Dossier) -> Iterator[tuple[Promise, int]]:
    """Today's promises that a bot still means to keep, and to whom."""
    for bargain in seen.bargains:
        if bargain.day != seen.day or bargain.answer != "accepted":
            continue
        for who, promise, whom in bargain.sides:
            if who == own.player and not _goes_back_on(seen, own, promise, whom):
                yield promise, whom


def _goes_back_on(seen: View, own: Dossier, promise: Promise, whom: int) -> bool:
    if promise.stake is None:
        return False
    wary = promise.deed == "back" and not _plotting(own, promise)
    return decisive(seen.post(promise.stake)) or (wary and doubts(seen, own, promise.stake)[whom] > TOO_SUSPECT)


def bound_choice(seen: View, own: Dossier) -> Sealed | None:
    """The showing or the vote that keeps a bot's word, if one is called for now."""
    for promise, whom in owed(seen, own):
        if seen.phase == "show" and promise.deed == "show" and own.clues:
            aims = {(aim.stake, aim.wants) for aim in own.aims}
            return Sealed(min(own.clues, key=lambda clue: len(set(clue.leanings) - aims)).id, whom)
        backed = seen.phase == "ballot" and promise.deed == "back"
        if backed and any(watch.stake == promise.stake and whom in watch.players for watch in seen.plans[-1].watches):
            return Sealed("yes")
    return None


def think_again(step: Step[State]) -> None:
    """Bots choose quickly, so one may have sealed its choice before it gave its word."""
    state = step.state
    if state.phase not in ("show", "ballot"):
        return
    today = [each for each in state.bargains if each.day == state.day and each.answer == "accepted"]
    for at in dict.fromkeys(at for each in today for at in (each.by, each.to)):
        seat, sealed = state.players[at].seat, state.sealed.get((at, None))
        if sealed and sealed.pick != "yes" and state.seats[seat].automated:
            seen = view(state, seat)
            if seen.dossier and (choice := bound_choice(seen, seen.dossier)) and choice != sealed:
                step.emit(Chose((at, None), choice))
