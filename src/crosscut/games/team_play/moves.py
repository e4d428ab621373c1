"""From an offer taken to the rule that it calls on."""

from crosscut.cast import moves as cast
from crosscut.engine.fields import Args
from crosscut.engine.names import check_visible
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.team_play import actions, calls, campaign, corrections, missions
from crosscut.games.team_play.events.calls import Declined, StandingSet
from crosscut.games.team_play.events.missions import MissionBegan
from crosscut.games.team_play.events.team_sheet import ItemWritten, MoveLearned, Retired
from crosscut.games.team_play.pack import Item
from crosscut.games.team_play.state import Mission, State


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    state, call = step.state, step.state.call
    who, _, move = offer.about.partition(".")
    match offer.move:
        case "take":
            actions.take(step, who)
        case "put_back":
            cast.put_back(step, who)
        case "pass_token":
            cast.put_back(step, *state.cast.held_by(step.seat))
            cast.pass_token(step)
        case "bring_on":
            cast.bring_on(step, args["who"])
        case "act":
            actions.act(step, who, by_id(state.pack.moves, move), args.get("target"), args.get("words", ""))
        case "call":
            calls.begin(step, who, move)
        case "answer" if call:
            way, _, burden = args["how"].partition(".")
            support = None if way == "no-roll" else state.team_move(call.move).support[int(way)]
            calls.answer(step, step.seat, who, support, burden == "take", args.get("target"), standing=False)
        case "decline":
            step.emit(Declined(step.seat))
        case "close":
            calls.close(step)
        case "spend" if call:
            calls.spend(step, by_id(state.team_move(call.move).menu, offer.about), args.get("target"))
        case "spend_usual" if call:
            for purchase, target in calls.usual_spending(call, state.team_move(call.move), state.squad):
                calls.spend(step, purchase, target)
        case "finish":
            calls.end(step)
        case "standing_answer":
            step.emit(StandingSet(step.seat, args["answer"]))
            calls.answer_by_standing_order(step, step.seat)
        case _:
            _keep_the_sheets(step, offer, args)


def _keep_the_sheets(step: Step[State], offer: Offer, args: Args) -> None:
    match offer.move:
        case "learn":
            step.emit(MoveLearned(args["move"]))
        case "retrain":
            campaign.retrain(step, **args)
        case "set_bond":
            campaign.set_bond(step, **args)
        case "add_item":
            check_visible(args["name"])
            step.emit(ItemWritten(step.state.team.items_ever, Item(**args), step.seat))
        case "change_item":
            campaign.change_item(step, **args)
        case _:
            _run_the_mission(step, offer, args)


def _run_the_mission(step: Step[State], offer: Offer, args: Args) -> None:
    match offer.move:
        case "brief":
            missions.brief(step, by_id(step.state.pack.missions, args["mission"]))
        case "own_mission":
            step.emit(MissionBegan(Mission(None, args["name"], "", args["clock"]), args["words"]))
        case "next_scene":
            missions.next_scene(step)
        case "frame":
            missions.frame_scene(step, **args)
        case "add_foe":
            missions.bring_in(step, by_id(step.state.foe_kinds, args["kind"]), args["count"])
        case "own_foe":
            missions.invent_foe(step, **args)
        case "gm_move":
            missions.gm_move(step, args["what"], args["who"], args["words"])
        case "deal_harm":
            missions.deal_harm(step, **args)
        case "end_mission":
            missions.end_mission(step, args["outcome"])
        case "rate":
            campaign.rate(step, args["rating"], args["words"])
        case "retire":
            step.emit(Retired())
            step.emit(Ended())
        case _:
            corrections.decide(step, offer, args)
