"""From an offer taken to the rule that it calls on."""

from crosscut.cast import moves as cast_moves
from crosscut.engine.fields import Args
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import campaign, control, corrections, drafts, flow, people, shadow, skirmish
from crosscut.games.earth_resists.events.missions import (
    Asked,
    Cut,
    Improvised,
    IntelSpent,
    Prepared,
    Replied,
    SceneWentOn,
    SkillClaimed,
)
from crosscut.games.earth_resists.events.skirmish import GapLeft, Held, Withdrew, field
from crosscut.games.earth_resists.events.world import Described, Rewritten
from crosscut.games.earth_resists.state import NOBODY, RECRUIT, State

ACTIONS = ("advance", "fire", "work", "take_cover", "attend", "prepare", "hold", "withdraw", "follow")


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    move, id = offer.move, offer.about
    if move in ACTIONS:
        free = move == "prepare" and step.state.spotlight == "shadow"
        _act(step, move, id, args)
        if not free:
            cast_moves.finish_action(step, step.seat, id if control.cast(step.state)[id].owner else "")
    elif move in drafts.MOVES:
        drafts.decide(step, offer, args)
    elif move in corrections.MOVES:
        corrections.decide(step, move, args)
    else:
        _between_actions(step, move, id, args)


def _act(step: Step[State], move: str, id: str, args: Args) -> None:
    together = (id, *args.get("with", ()))
    match move:
        case "advance":
            skirmish.set_off(step, together, args["to"])
        case "fire":
            skirmish.fire(step, id)
        case "work":
            skirmish.work(step, id)
        case "take_cover":
            skirmish.seek_cover(step, [id], time=True)
        case "attend":
            skirmish.attend(step, id)
        case "prepare":
            step.emit(Prepared(id))
        case "hold":
            step.emit(Held(together))
        case "withdraw":
            step.emit(Withdrew(together))
        case "follow":
            shadow.follow(step, id, args["lead"])


def _between_actions(step: Step[State], move: str, id: str, args: Args) -> None:
    state = step.state
    match move:
        case "send_squad" | "send_agents":
            incident = None if args["event"] == NOBODY else args["event"]
            campaign.send(step, "skirmish" if move == "send_squad" else "shadow", incident, args.get("team", ()))
        case "check_wounds":
            people.check_wounds(step)
        case "next_week" | "finale":
            campaign.begin_week(step, finale=move == "finale")
        case "recruit":
            control.adopt(step, people.recruit(step, args["region"]), step.seat)
        case "rewrite":
            who = state.who(id)
            others = (each.name for each in state.characters if each.id != id)
            check_unlike(args["name"], others, "a character", was=who.name)
            skills = (args["skill"], args["other_skill"]) if "skill" in args else who.skills
            step.emit(Rewritten(id, who.name, args["name"], args.get("number", who.number), skills))
        case "reinforce":
            skirmish.reinforce(step, None if args["who"] == RECRUIT else args["who"])
        case "leave_gap":
            step.emit(GapLeft(field(state).gaps[0]))
        case "spend_intel":
            step.emit(IntelSpent(id, state.intel - 1))
        case "claim_skill":
            step.emit(SkillClaimed(id, args["skill"]))
        case "ask":
            shadow.answer(step, id, args["question"])
        case "ask_gm":
            step.emit(Asked(id, args["text"]))
        case "pass_token":
            cast_moves.pass_token(step)
        case _:
            _as_gm(step, move, args)


def _as_gm(step: Step[State], move: str, args: Args) -> None:
    state = step.state
    match move:
        case "brief":
            flow.brief(step, args.get("map"), args.get("case"))
        case "threat":
            skirmish.make_threat_move(step, args["level"], args["target"], args["text"])
        case "cut_back" | "waive_cut":
            step.emit(Cut("skirmish", waived=move == "waive_cut"))
        case "stay" if state.shadow:
            step.emit(SceneWentOn(state.shadow.last_agent))
        case "answer":
            step.emit(Replied(state.questions[0][0], args["text"]))
        case "describe":
            step.emit(Described(args["text"]))
        case "call_morale":
            people.check_morale(step, [args["who"]])
        case "call_roll":
            who = state.who(args["who"])
            roll = people.roll(step, who.id, args["approach"], who.skills * args["skill"], args["helped"])
            step.emit(Improvised(who.id, roll, args["text"]))
