"""Skipping a step, and setting a number right."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play import actions, calls, campaign, flow, missions
from crosscut.games.team_play.events.actions import FoeChanged, GroundChanged
from crosscut.games.team_play.events.missions import ClockChanged, GmMoved, Skipped
from crosscut.games.team_play.events.squad import ForwardCorrected, Marked
from crosscut.games.team_play.events.team_sheet import MoveLearned, MovesCorrected, RatingCorrected
from crosscut.games.team_play.state import TRACKS, State


def _skip(step: Step[State], offer: Offer) -> None:
    state, plan = step.state, step.state.plan
    step.emit(Skipped(offer.label.removeprefix("Skip "), step.seat))
    match offer.about:
        case "pick":
            step.emit(MoveLearned(state.unlearned[0].id))
        case "briefing":
            played = [review.plan for review in state.team.reviews]
            missions.brief(step, min(state.pack.missions, key=lambda mission: played.count(mission.id)))
        case "rating":
            campaign.rate(step, campaign.fair_rating(state))
        case "answers":
            calls.close(step)
        case "call":
            calls.end(step)
        case "opening":
            step.emit(GmMoved(owed=True))
        case "scene" if plan and state.mission and state.mission.scenes_played < len(plan.scenes):
            missions.next_scene(step)
        case "scene":
            missions.end_mission(step, "success" if not state.scene or state.scene.won else "failure")
        case "spotlight":
            due = tuple(dict.fromkeys(each.seat for each in flow.in_spotlight(state)))
            cast.put_back(step, *state.cast.held_by(*due))
            for seat in due:
                actions.move_spotlight(step, seat)
            if state.cast.token in due:
                cast.pass_token(step)


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    state, by = step.state, step.seat
    match offer.move:
        case "skip":
            _skip(step, offer)
        case "correct_sheet" if args["track"] == "forward":
            step.emit(ForwardCorrected(args["who"], state.character(args["who"]).forward, args["value"], by))
        case "correct_sheet":
            track = args["track"]
            if not 0 <= args["value"] <= TRACKS[track]:
                raise Refused(f"{track.title()} runs from 0 to {TRACKS[track]}.")
            step.emit(Marked(args["who"], track, state.character(args["who"]).track(track), args["value"], by=by))
        case "correct_bond":
            campaign.set_bond(step, **args)
        case "correct_foe" if state.scene:
            foe = state.scene.foes[args["foe"]]
            wounds, armour = max(foe.wounds, args["wounds"]), foe.armour if args["armour"] is None else args["armour"]
            after = replace(foe, wounds=wounds, taken=wounds - args["wounds"], armour=armour)
            step.emit(FoeChanged(foe, after, by=by))
        case "correct_steps" if state.scene:
            step.emit(GroundChanged(state.scene.ground, args["steps"], by=by))
        case "correct_clock" if state.mission:
            step.emit(ClockChanged(state.mission.ticks, args["ticks"], by))
        case "return_sheet":
            step.emit(Skipped(f"{state.character(args['who']).name}’s action", by))
            cast.put_back(step, args["who"])
        case "correct_moves":
            picks = min(state.team.picks, len(state.pack.team_moves) - len(args["moves"]))
            step.emit(MovesCorrected(state.team.moves, tuple(args["moves"]), picks, by))
        case "correct_rating":
            before = state.team.reviews[args["mission"]].rating
            step.emit(RatingCorrected(args["mission"], before, args["rating"], by))
            campaign.advance(step)
