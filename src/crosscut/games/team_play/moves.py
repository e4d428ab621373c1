"""From an offer taken to the rule that it calls on."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.team_play import actions, calls, corrections, events, missions
from crosscut.games.team_play.pack import FoeKind, Item, by_id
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
            cast.put_back(step, *(sheet.character for sheet in state.cast.sheets if sheet.holder == step.seat))
            cast.pass_token(step)
        case "bring_on":
            cast.bring_on(step, args["who"])
        case "act":
            actions.act(step, who, by_id(state.pack.moves, move), args.get("target"))
        case "call":
            calls.begin(step, who, move)
        case "answer" if call:
            way, _, burden = args["how"].partition(".")
            support = None if way == "wait" else state.team_move(call.move).support[int(way)]
            calls.answer(step, step.seat, who, support, burden == "take", args.get("target"), standing=False)
        case "decline":
            step.emit(events.Declined(step.seat))
        case "close":
            calls.close(step)
        case "spend" if call:
            calls.spend(step, by_id(state.team_move(call.move).menu, offer.about), args.get("target"))
        case "finish":
            calls.end(step)
        case "standing":
            step.emit(events.StandingSet(step.seat, args["answer"]))
            calls.answer_by_standing_order(step, step.seat)
        case _:
            _keep_the_sheets(step, offer, args)


def _keep_the_sheets(step: Step[State], offer: Offer, args: Args) -> None:
    state = step.state
    match offer.move:
        case "learn":
            step.emit(events.MoveLearned(args["move"]))
        case "recruit":
            was = state.character(args["who"])
            archetype = by_id(state.pack.archetypes, args["archetype"]) if args["archetype"] else was.archetype
            step.emit(events.Recruited(was.name, replace(was, name=args["name"] or was.name, archetype=archetype)))
        case "bond":
            corrections.set_bond(step, args)
        case "add_item":
            step.emit(events.ItemWritten(state.team.items_ever, Item(**args), step.seat))
        case "change_item":
            item = dict(state.team.items)[args["item"]]
            if args["amount"]:
                step.emit(
                    events.ItemWritten(args["item"], replace(item, amount=args["amount"]), step.seat, item.amount)
                )
            else:
                step.emit(events.ItemStruck(args["item"], item, step.seat))
        case _:
            _run_the_mission(step, offer, args)


def _run_the_mission(step: Step[State], offer: Offer, args: Args) -> None:
    pack = step.state.pack
    match offer.move:
        case "brief":
            missions.brief(step, by_id(pack.missions, args["mission"]))
        case "own_mission":
            step.emit(events.MissionBegan(Mission(None, args["name"], "", args["clock"]), args["words"]))
        case "next_scene":
            missions.next_scene(step)
        case "frame":
            missions.frame_scene(step, **args)
        case "add_foe":
            missions.add_foes(step, by_id(pack.foes, args["kind"]), args["count"])
        case "own_foe":
            kind = FoeKind("own", args["name"], args["wounds"], args["damage"], args["armour"])
            missions.add_foes(step, kind, args["count"])
        case "gm_move":
            missions.gm_move(step, args["what"], args["who"], args["words"])
        case "harm":
            step.emit(events.GmMoved(False, args["words"]))
            armour = step.state.character(args["who"]).archetype.armour * args["armour"]
            actions.mark(step, args["who"], "harm", actions.through(armour, args["harm"]))
        case "end_mission":
            missions.end_mission(step, args["outcome"])
        case "rate":
            missions.rate(step, args["rating"], args["words"])
        case "retire":
            step.emit(events.Retired())
            step.emit(Ended())
        case _:
            corrections.decide(step, offer, args)
