"""From an offer taken to the rule that it calls on."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Args
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import actions, calls, characters, flow, foes, library, scenes
from crosscut.games.way_of_the_earth.events import scenes as scene_events
from crosscut.games.way_of_the_earth.events import sheets, spaces
from crosscut.games.way_of_the_earth.events.actions import Called, RollsDropped
from crosscut.games.way_of_the_earth.state import EVERYONE, OTHER, Character, Foe, State

_MAKERS = {
    "make_character": characters.make_character,
    "name_attributes": characters.name_attributes,
    "add_spot": library.add_spot,
    "set_gap": library.set_gap,
    "frame": scenes.frame,
}
_SHELVES = {
    "make_foe": library.make_foe,
    "edit_foe": library.make_foe,
    "discard_foe": library.discard_foe,
    "make_space": library.make_space,
    "edit_space": library.make_space,
    "discard_space": library.discard_space,
    "make_faction": library.make_faction,
    "edit_faction": library.make_faction,
    "discard_faction": library.discard_faction,
}


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    """An offer's `about` is a character, a foe or a detail, and after a dot whatever else the move concerns."""
    state, (subject, _, rest) = step.state, offer.about.partition(".")
    who = next((each for each in state.characters if each.id == subject), None)
    if offer.move in _MAKERS:
        _MAKERS[offer.move](step, args)
    elif offer.move in _SHELVES:
        _SHELVES[offer.move](step, subject, args)
    elif offer.move == "threaten":
        foes.threaten(step, state.foe(subject), args)
    elif offer.move == "foe_acts":
        foes.act_plainly(step, state.foe(subject), args.get("spot"), args["words"])
    elif who:
        _for_character(step, who, offer.move, rest, args)
    elif foe := state.foe(subject):
        _for_foe(step, foe, offer.move, args)
    else:
        _for_scene(step, offer.move, subject, args)


def _for_character(step: Step[State], who: Character, move: str, rest: str, args: Args) -> None:
    match move:
        case "act":
            actions.go(step, who, args.get("spot"))
            actions.act(step, who, step.state.foe(rest), args["how"], args.get("detail", 0), args["words"])
        case "act_plainly":
            actions.go(step, who, args.get("spot"))
            actions.act_plainly(step, who, actions.ability_named(who, args.get("how", "")), args["words"])
        case "only_move":
            actions.go(step, who, args["spot"])
            actions.act_plainly(step, who, None, "")
        case "channel":
            actions.act_plainly(step, who, who.abilities[int(rest)], "", args["source"])
        case "move":
            actions.go(step, who, args["spot"])
        case "save":
            actions.save(step, who, args["how"], args.get("detail", 0))
        case "assign":
            actions.assign(step, who, step.state.roll(who.id).faces.index(args["light"]))
        case "judge":
            actions.judge(step, who, args["kind"], args["words"])
        case "heal":
            scenes.heal(step, who, args["conditions"])
        case "weave":
            actions.weave(step, who, args["faction"], args["advantage"])
        case "decline_weave":
            step.emit(sheets.WeaveDeclined(who.id))
        case _:
            _for_sheet(step, who, move, rest, args)


def _for_sheet(step: Step[State], who: Character, move: str, rest: str, args: Args) -> None:
    match move:
        case "ease_ability":
            step.emit(sheets.AbilityEased(who.id, who.abilities[int(rest)].name))
        case "ease_thread":
            step.emit(sheets.ThreadEased(who.id, rest))
        case "equip":
            step.emit(sheets.Equipped(who.id, not who.equipped, args.get("cause", "")))
        case "tally" | "correct_sheet":
            characters.tally(step, who, args)
        case "rewrite":
            characters.rewrite(step, who, args)
        case "improve":
            characters.improve(step, who, args["what"])
        case "make_ability":
            characters.make_ability(step, who, args)
        case "edit_ability":
            characters.make_ability(step, who, args, who.abilities[int(rest)].name)
        case "forget_ability":
            step.emit(sheets.AbilityForgotten(who.id, who.abilities[int(rest)].name))
        case "set_thread":
            characters.set_thread(step, who, args)
        case "bring_on":
            cast.bring_on(step, who.id)
        case "retire":
            step.emit(sheets.Retired(who.id))


def _for_foe(step: Step[State], foe: Foe, move: str, args: Args) -> None:
    match move:
        case "reveal_foe":
            foes.notice(step, foe, (EVERYONE,), ())
        case "notice_foe":
            foes.notice(step, foe, tuple(args["sighted"]), tuple(args["sensed"]))
        case "move_foe":
            foes.go(step, foe, args["spot"])
        case "tally_foe" | "correct_foe":
            after = min(args["marks"], args["falls_at"]), args["falls_at"]
            step.emit(spaces.FoeTallied(foe.id, step.seat, (foe.marks, foe.falls_at), after))
        case "remove_foe":
            step.emit(spaces.FoeLeft(foe.id))


def _for_scene(step: Step[State], move: str, about: str, args: Args) -> None:
    state = step.state
    match move:
        case "next_scene" if state.coming:
            scenes.open_script(step, state.coming)
        case "set_call" | "correct_call":
            opening = scenes.OPENINGS[args["call"]]
            calls.set_call(step, opening.call, opening.side, args["actions"])
        case "set_purpose":
            scenes.change_purpose(step, args["purpose"])
        case "set_challenge":
            step.emit(scene_events.ChallengeSet(args["challenge"]))
        case "set_movement":
            step.emit(spaces.MovementSet(args["movement"]))
        case "set_aim" | "correct_aim":
            scene, after = state.now, (min(args["progress"], args["goal"]), args["goal"])
            step.emit(scene_events.AimSet(step.seat, args.get("aim", scene.aim), (scene.progress, scene.goal), after))
        case "add_detail":
            step.emit(spaces.DetailAdded(step.seat, args["text"], args["bonus"]))
        case "weigh_detail":
            step.emit(spaces.DetailWeighed(int(about), None if args["bonus"] == "strike" else args["bonus"]))
        case "add_foe":
            foes.enter(step, by_id(state.bestiary, args["foe"]), args["count"], args["spot"], args["hidden"])
        case "recruit":
            characters.recruit(step, by_id(state.pack.party, args["hero"]))
        case "pass_token":
            cast.pass_token(step)
        case "play_on":
            step.emit(scene_events.PlayedOn(state.now.beats + scenes.usual_length(state, state.now.purpose)))
        case "end_scene":
            scenes.end_scene(step, args["outcome"], args["words"])
        case "take_break":
            scenes.propose_break(step, args["length"], args["pace"], args["possessions"], args["stakes"])
        case "travel" if state.travel:
            scenes.take_break(step, state.travel.length, args["pace"], state.travel.possessions, step.seat)
        case "end_session":
            scenes.end_session(step, args["insight"], args["mend"])
        case "begin_session":
            step.emit(scene_events.SessionBegan())
        case "finish":
            step.emit(scene_events.StoryClosed(args["words"]))
            step.emit(Ended())
        case "skip":
            _skip(step)


def _skip(step: Step[State]) -> None:
    state, call, due = step.state, step.state.call, flow.due(step.state)
    if due == "session":
        step.emit(scene_events.SessionBegan())
    elif due == "rolls":
        step.emit(RollsDropped(tuple(roll.character for roll in state.pending), step.seat))
    elif due == "follow":
        calls.set_call(step, "round", call.favoured or OTHER[call.side])
    elif due in ("players", "foes") and call.kind != "open":
        passed = replace(call, previous=call.side, near=None, last=(), number=call.number + 1)
        step.emit(Called(replace(passed, left=0) if call.kind == "strong" else replace(passed, side=OTHER[call.side])))
    elif state.stage == "scene":
        scenes.end_scene(step, "open")
    elif state.travel:
        scenes.take_break(step, state.travel.length, "casual", state.travel.possessions)
    elif state.stage == "cut":
        scenes.take_break(step, "quick", "rest", False)
    elif due == "rest":
        scenes.finish_resting(step)
    else:
        step.emit(scene_events.ScriptSkipped(step.seat))
