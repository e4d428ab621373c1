"""Skipping a step, and setting a number right."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Args, Choice, Number, Option, Picks
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play import calls, events, missions
from crosscut.games.team_play.gm_offers import member_options
from crosscut.games.team_play.pack import LONGEST_TRACK
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND, START_BOND, TRACKS, State
from crosscut.games.team_play.view import View


def _step(view: View) -> tuple[str, str]:
    """The step that the table is waiting on, and what to call it."""
    if view.phase == "base":
        return ("pick", "the pick of a team move") if view.team.picks else ("briefing", "to the next ready mission")
    if view.phase == "debrief":
        return "rating", "to a fair rating"
    if view.call:
        return ("answers", "the other answers") if view.call.stage == "answering" else ("call", "the caller’s action")
    if view.opening:
        return "opening", "the GM’s move"
    return ("scene", "to what comes next") if view.lull else ("spotlight", "whoever is due to act")


def _offers(view: View) -> Iterator[Offer]:
    step, words = _step(view)
    moment = view.call.number if view.call else view.opening.number if view.opening else len(view.team.reviews)
    yield Offer("skip", f"Skip {words}", about=step, when=f"{view.scene.number if view.scene else 0}.{moment}")
    who = Choice("who", "Whose", member_options(view.squad))
    tracks = Choice("track", "Which", tuple(Option(t, t.title()) for t in (*TRACKS, "forward")))
    yield Offer("correct_sheet", "Correct a sheet", (who, tracks, Number("value", "To", -3, 6, 0)))
    if view.bonds:
        toward = Choice("toward", "Toward", member_options(view.squad), "1")
        bond = Number("bond", "To", LOWEST_BOND, HIGHEST_BOND, START_BOND)
        yield Offer("correct_bond", "Correct a bond", (who, toward, bond))
    if view.scene and view.scene.foes:
        foe = Choice("foe", "Which", tuple(Option(foe.number, foe.name) for foe in view.scene.foes))
        numbers = Number("wounds", "Wounds left", 0, LONGEST_TRACK), Number("armour", "Armour", 0, 3, optional=True)
        yield Offer("correct_foe", "Correct a foe", (foe, *numbers), when=view.scene.number)
    if view.scene and view.scene.steps:
        steps = Number("steps", "Steps made", 0, view.scene.steps, view.scene.ground)
        yield Offer("correct_steps", "Correct the steps made", (steps,), when=view.scene.number)
    if view.phase == "mission" and view.mission and view.mission.clock:
        yield Offer("correct_clock", "Correct the clock", (Number("ticks", "To", 0, view.mission.clock - 1),))
    if not view.call and (held := [view.character(s.character) for s in view.cast.sheets if s.holder]):
        yield Offer("return_sheet", "Return a sheet to the pool", (Choice("who", "Which", member_options(held)),))
    known = tuple(Option(move.id, move.name) for move in view.team_moves)
    yield Offer("correct_moves", "Correct the team moves", (Picks("moves", "Known", known, 0, 40, view.team.moves),))
    if view.team.reviews:
        which = Choice("mission", "Of", tuple(Option(n, r.mission) for n, r in enumerate(view.team.reviews)))
        yield Offer("correct_rating", "Correct a rating", (which, Number("rating", "To", 1, 5, 3)))


def offers(view: View) -> list[Offer]:
    return list(_offers(view))


def _skip(step: Step[State], offer: Offer) -> None:
    state, plan = step.state, step.state.plan
    step.emit(events.Skipped(offer.label.removeprefix("Skip "), step.seat, picks=int(offer.about == "pick")))
    match offer.about:
        case "briefing":
            played = [review.plan for review in state.team.reviews]
            missions.brief(step, min(state.pack.missions, key=lambda mission: played.count(mission.id)))
        case "rating":
            missions.rate(step, missions.fair_rating(state))
        case "answers":
            calls.close(step)
        case "call":
            calls.end(step)
        case "opening":
            step.emit(events.GmMoved(owed=True))
        case "scene" if plan and state.mission and state.mission.scenes_played < len(plan.scenes):
            missions.next_scene(step)
        case "scene":
            missions.end_mission(step, "success" if not state.scene or state.scene.won else "failure")
        case "spotlight":
            due = tuple(dict.fromkeys(each.seat for each in missions.in_spotlight(state)))
            cast.put_back(step, *(sheet.character for sheet in state.cast.sheets if sheet.holder in due))
            step.emit(events.SpotlightMoved(due[0], due))
            if state.cast.token in due:
                cast.pass_token(step)


def set_bond(step: Step[State], args: Args) -> None:
    if args["who"] == args["toward"]:
        raise Refused("A bond is toward someone else.")
    before = step.state.character(args["who"]).bonds[int(args["toward"])]
    step.emit(events.BondSet(args["who"], args["toward"], before, args["bond"], step.seat))


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    state, by = step.state, step.seat
    match offer.move:
        case "skip":
            _skip(step, offer)
        case "correct_sheet" if args["track"] == "forward":
            step.emit(events.ForwardCorrected(args["who"], state.character(args["who"]).forward, args["value"], by))
        case "correct_sheet":
            track = args["track"]
            if not 0 <= args["value"] <= TRACKS[track]:
                raise Refused(f"{track.title()} runs from 0 to {TRACKS[track]}.")
            step.emit(
                events.Marked(args["who"], track, state.character(args["who"]).track(track), args["value"], by=by)
            )
        case "correct_bond":
            set_bond(step, args)
        case "correct_foe" if state.scene:
            foe = state.scene.foes[args["foe"]]
            wounds, armour = max(foe.wounds, args["wounds"]), foe.armour if args["armour"] is None else args["armour"]
            after = replace(foe, wounds=wounds, taken=wounds - args["wounds"], armour=armour)
            step.emit(events.FoeChanged(foe, after, by=by))
        case "correct_steps" if state.scene:
            step.emit(events.GroundChanged(state.scene.ground, args["steps"], by=by))
        case "correct_clock" if state.mission:
            step.emit(events.ClockChanged(state.mission.ticks, args["ticks"], by))
        case "return_sheet":
            step.emit(events.Skipped(f"{state.character(args['who']).name}’s action", by))
            cast.put_back(step, args["who"])
        case "correct_moves":
            picks = min(state.team.picks, len(state.pack.team_moves) - len(args["moves"]))
            step.emit(events.MovesCorrected(state.team.moves, tuple(args["moves"]), picks, by))
        case "correct_rating":
            before = state.team.reviews[args["mission"]].rating
            step.emit(events.RatingCorrected(args["mission"], before, args["rating"], by))
