"""Checks on what the table does with a move besides making it: taking it back, holding it, and erasing its words."""

from itertools import islice
from random import Random

from crosscut.conformance.endings import require_replay
from crosscut.conformance.playing import Trial, agree_to_all, open_offers, random_move, require, wander
from crosscut.conformance.replaying import moments
from crosscut.conformance.sitting import Sitting
from crosscut.engine.seats import SeatId
from crosscut.tables.events import Retracted
from crosscut.tables.moves.real_dice import FacesGiven
from crosscut.tables.moves.undo import Undo

_WORDS = "regrettable"


def _undone(table: Sitting, seat: SeatId) -> bool:
    """Takes back the seat's last move, if it may, with everyone's leave."""
    since = len(table.commits)
    for offer in open_offers(table, seat, "table"):
        if offer.makes is Undo:
            table.take(seat, offer.id, {})
            agree_to_all(table)
    return any(isinstance(event, Retracted) for commit in table.commits[since:] for event in commit.events)


def undo(trial: Trial) -> str:
    """Undo restores the game, and play goes on after an earlier move is taken out."""
    last = earlier = 0
    for seats in trial.sizes:
        table, random = trial.table(seats, seed=1), Random(seats)
        for _ in range(120):
            if table.state.over:
                break
            # As text, or a state that was changed in place would equal itself.
            before, kept = table.state, repr(table.state)
            seat = random_move(table, random)
            require(repr(before) == kept, "A move changed the state in place, so undo could not restore it.")
            if random.random() < 0.3 and _undone(table, seat):
                require(table.state == before, "Undoing the last move left another state than the one before it.")
                last += 1
            elif random.random() < 0.2:
                earlier += _undone(table, random.choice(table.seats))
        require_replay(table)
    require(last, "No move could be undone. Only an event that shows something hidden should say that it `discloses`.")
    return f"{last + earlier:,} undos"


def real_dice(trial: Trial) -> str:
    """People can roll real dice."""
    if not trial.game.has_dice:
        return "it has none"
    table = trial.table()
    for seat in table.seats:
        table.take(seat, "use_real_dice", {})
    for _ in wander(table, Random(3), meddling=0):
        pass
    require_replay(table)
    typed = sum(
        isinstance(event, FacesGiven) and bool(event.seat) for commit in table.commits for event in commit.events
    )
    require(typed, "Nobody was asked for faces. Give a seat’s own rolls `by=`, or set has_dice = False.")
    return f"{typed:,} rolls typed in"


def erasing(trial: Trial) -> str:
    """Erased words leave the log and every screen."""
    table = trial.table()
    table.take(table.seats[0], "say", {"text": _WORDS})
    for _ in islice(wander(table, Random(5), meddling=0.4, words=_WORDS), 240):
        pass
    written = b"".join(table.stored()).count(_WORDS.encode())
    for seat in table.seats:
        table.take(seat, "erase_all_words", {})
    kept = next((event for commit in table.commits for event in commit.events if _WORDS in repr(event)), None)
    require(kept is None, f"{type(kept).__name__} keeps them. Mark what people write as `Words`, and do not copy it.")
    require(_WORDS not in str([table.output(viewer) for viewer in (None, *table.seats)]), "A screen still shows them.")
    require(not any(_WORDS in repr(moment) for moment in moments(table, table.seats[0])), "Replay still shows them.")
    return f"{written:,} passages"
