"""From an offer taken to the rule that it calls on."""

from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.conspiracy import days, events, nights
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import EVERYONE, TO_SETTLE, Sealed, State, Watch


def _place(state: State, seat: SeatId) -> int:
    at = state.place_of(seat)
    assert at is not None
    return at


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    state = step.state
    match offer.move:
        case "ready" | "search" | "show" | "ballot" | "watch" | "change":
            stake = next((each for each in state.open_stakes if each == offer.about), None)
            step.emit(events.Chose((_place(state, step.seat), stake), _sealed(state, args)))
        case "propose":
            named = ((stake, sorted(_place(state, seat) for seat in args[stake])) for stake in state.open_stakes)
            nights.propose(step, tuple(Watch(stake, tuple(players)) for stake, players in named))
        case "go_public":
            step.emit(events.WentPublic(_place(state, step.seat)))
        case "redeal":
            days.deal(step)
        case "take_part":
            step.emit(events.PartTaken(_place(state, args["seat"]), args["seat"], step.seat))
        case "skip" if state.phase == "plan":
            step.emit(events.Skipped(step.seat, (state.leader,)))
            nights.pass_the_lead(step)
            step.emit(events.PhaseBegan("plan"))
        case "skip":
            step.emit(events.Skipped(step.seat, state.undecided))
        case "correct_leader":
            step.emit(events.LeaderCorrected(step.seat, state.leader, _place(state, args["seat"])))
        case "correct_tally":
            _correct_tally(step, args["stake"], args["breaches"], args["quiet"])


def _sealed(state: State, args: Args) -> Sealed:
    match state.phase:
        case "search":
            return Sealed(args["place"])
        case "show":
            return Sealed(args["fact"], None if args["to"] == EVERYONE else _place(state, args["to"]))
        case "ballot":
            return Sealed(args["answer"])
        case "night":
            return Sealed(args["act"])
    return Sealed()


def _correct_tally(step: Step[State], stake: StakeId, breaches: int, quiet: int) -> None:
    before = step.state
    if breaches == quiet == TO_SETTLE:
        raise Refused("A stake cannot both fall and be safe. Lower one of the two.")
    step.emit(events.TallyCorrected(step.seat, before.tally(stake), breaches, quiet))
    nights.settle_stakes(step)
    if step.state.open_stakes == before.open_stakes:
        return
    # A plan covers exactly the stakes that were open when it was made.
    if before.phase in ("ballot", "night"):
        step.emit(events.PlanDropped())
    if not step.state.open_stakes:
        nights.reckon(step)
    elif before.phase in ("plan", "ballot", "night"):
        step.emit(events.PhaseBegan("plan"))
