"""From an offer taken to the rule that it calls on."""

from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.far_apart import events, flow, turns
from crosscut.games.far_apart.state import Couple, Role, State, Turn

TURN_MOVES = frozenset(
    {
        "place",
        "challenge",
        "pool",
        "roll_challenge",
        "shock",
        "sacrifice",
        "final_sacrifice",
        "think_again",
        "love",
    }
)


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    state = step.state
    if offer.move in TURN_MOVES:
        couple = state.couples[int(offer.about)]
        assert couple.turn
        _take_turn(step, couple, couple.turn, offer.move, args)
        return
    match offer.move:
        case "muster":
            front, home = (args["front"], args["front_pronouns"]), (args["home"], args["home_pronouns"])
            options = state.options
            step.emit(events.CoupleMade(len(state.couples), step.seat, front, home, options.start, options.start_love))
        case "tell":
            number, beat = map(int, offer.about.split("."))
            role = next(each.role for each in state.couples[number].untold if each.number == beat)
            step.emit(events.BeatTold(number, role, beat, args["text"]))
        case "rename":
            couple, role = _character(state, args["character"])
            step.emit(events.Renamed(couple.number, role, couple.character(role).name, args["name"], args["pronouns"]))
        case "armistice":
            step.emit(events.ArmisticeCame())
        case "epilogue":
            flow.tell_epilogues(step, state.couples[int(offer.about)], args["front"], args["home"])
        case _:
            _correct(step, offer.move, args)


def _take_turn(step: Step[State], couple: Couple, turn: Turn, move: str, args: Args) -> None:
    role = turn.role
    match move:
        case "challenge":
            turns.name_attribute(step, couple, role, args["attribute"])
        case "pool":
            step.emit(events.PoolNamed(couple.number, role, args["dice"]))
        case "roll_challenge" if turn.attribute:
            turns.face_challenge(step, couple, role, turn.attribute, turn.gm_dice)
        case "sacrifice":
            turns.sacrifice(step, couple, role, turns.as_scores(args["points"]))
        case "love":
            turns.change_love(step, couple, role, args["change"])
        case "place":
            turns.place_points(step, couple, role, turns.as_scores(args["points"]))
        case "shock":
            turns.face_shock(step, couple, role, args["attribute"])
        case "final_sacrifice" if turn.weighed:
            turns.sacrifice(step, couple, role, turn.weighed, confirmed=True)
        case "think_again":
            step.emit(events.SacrificeWeighed(couple.number, role, None))


def _character(state: State, named: str) -> tuple[Couple, Role]:
    number, role = named.split(".")
    return state.couples[int(number)], "front" if role == "front" else "home"


def _correct(step: Step[State], move: str, args: Args) -> None:
    if move == "begin":
        flow.begin_period(step)
        return
    if move == "correct_score":
        couple, role = _character(step.state, args["character"])
        before = couple.character(role).score(args["attribute"])
        step.emit(events.ScoreCorrected(couple.number, role, step.seat, args["attribute"], before, args["score"]))
    else:
        couple = step.state.couples[args["couple"]]
    if move == "correct_love":
        step.emit(events.LoveCorrected(couple.number, step.seat, couple.love, args["love"]))
    if move == "skip" and couple.turn:
        step.emit(events.TurnEnded(couple.number, couple.turn.role, skipped=True, by=step.seat))
    elif move == "skip":
        flow.tell_epilogues(step, couple)
    elif couple.turn and couple.turn.weighed:
        # It was weighed against numbers that no longer stand.
        step.emit(events.SacrificeWeighed(couple.number, couple.turn.role, None))
