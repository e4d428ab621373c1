"""Base moves: one character rolls, and the sheets change."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.events.actions import FoeChanged, GroundChanged, Rolled, SpotlightMoved
from crosscut.games.team_play.events.calls import AmmoSaved
from crosscut.games.team_play.events.missions import OpeningGiven
from crosscut.games.team_play.events.squad import Chosen, ForwardGained, Marked
from crosscut.games.team_play.pack import STATS, BaseMove, Stat, TeamMove
from crosscut.games.team_play.rolls import Modifier, rolled
from crosscut.games.team_play.state import TRACKS, Character, Foe, Forward, Scene, State, Track

# A foe's number, a character's id or a stat, as the move requires.
Target = int | str | None


def mark(step: Step[State], id: str, track: Track, change: int, cause: str = "") -> None:
    before = step.state.character(id).track(track)
    after = min(max(before + change, 0), TRACKS[track])
    if after != before:
        step.emit(Marked(id, track, before, after, cause))


def through(armour: int, damage: int) -> int:
    return max(1, damage - armour)


def hurt(step: Step[State], id: str, damage: int, cause: str) -> None:
    mark(step, id, "harm", through(step.state.character(id).archetype.armour, damage), cause)


def wound(step: Step[State], foe: Foe, wounds: int, who: str) -> None:
    step.emit(FoeChanged(foe, replace(foe, taken=min(foe.wounds, foe.taken + wounds)), who))


def stat_for(move: BaseMove, scene: Scene | None, target: Target) -> Stat:
    if move.stat == "scene":
        return scene.stat if scene else "nerve"
    return next(stat for stat in STATS if stat == (target if move.stat == "any" else move.stat))


def modifiers(
    who: Character, move: BaseMove, scene: Scene | None, target: Target, within: TeamMove | None
) -> tuple[Modifier, ...]:
    team = (Modifier(within.name, within.modifier),) if within else ()
    knack = within.id if within and who.archetype.knack == within.id else move.id
    foe = target if isinstance(target, int) else None
    return who.modifiers(stat_for(move, scene, target), knack, *team, treating=move.effect == "heal", foe=foe)


def take(step: Step[State], id: str) -> None:
    """Picks up a pool sheet, or turns to another of one's own. Either way, the last goes back."""
    cast.put_back(step, *step.state.cast.held_by(step.seat))
    if step.state.cast[id].owner == step.seat:
        step.emit(Chosen(step.seat, id))
    cast.pick_up(step, id)


def act(step: Step[State], id: str, move: BaseMove, target: Target, words: str) -> None:
    state, who = step.state, step.state.character(id)
    within = state.team_move(state.call.move) if state.call else None
    roll = rolled(step.roll(2, 6, by=step.seat, label=who.name), modifiers(who, move, state.scene, target, within))
    step.emit(Rolled(step.seat, id, move.name, roll, words))
    if move.ammo:
        _spend_ammo(step, id, move.ammo)
    if roll.result != "miss":
        _succeed(step, who, move, target, 2 if roll.result == "success" else 1)
    if roll.result == "cost":
        _pay(step, id, move)
    if not within:
        if roll.result == "miss":
            step.emit(OpeningGiven((id,)))
        finish(step, step.seat, id)


def _succeed(step: Step[State], who: Character, move: BaseMove, target: Target, degree: int) -> None:
    scene = step.state.scene
    match move.effect:
        case "ground" if scene:
            step.emit(GroundChanged(scene.ground, min(scene.steps, scene.ground + degree), who.id))
        case "damage" if scene and isinstance(target, int):
            foe = scene.foes[target]
            wound(step, foe, through(foe.armour, who.archetype.damage), who.id)
        case "blast":
            for foe in step.state.foes:
                wound(step, foe, degree, who.id)
        case "forward":
            step.emit(ForwardGained(str(target), Forward(degree)))
        case "heal":
            mark(step, str(target), "harm", -degree - 1, who.name)


def _spend_ammo(step: Step[State], id: str, amount: int) -> None:
    if step.state.call and id in step.state.call.excused:
        step.emit(AmmoSaved(id))
    elif step.state.character(id).ammo:
        mark(step, id, "ammo", -amount)
    else:
        mark(step, id, "stress", +1)


def _pay(step: Step[State], id: str, move: BaseMove) -> None:
    if move.cost == "ammo":
        _spend_ammo(step, id, 1)
    elif move.cost == "fire" and step.state.foes:
        foe = max(step.state.foes, key=lambda foe: foe.damage)
        hurt(step, id, foe.damage, foe.name)
    else:
        mark(step, id, "stress", +1)


def move_spotlight(step: Step[State], seat: SeatId) -> None:
    state = step.state
    anyone_due = any(each not in state.acted for each in state.cast.able_players(state.seats, state.able))
    step.emit(SpotlightMoved(seat, tuple(dict.fromkeys((*state.acted, seat))) if anyone_due else (seat,)))


def finish(step: Step[State], seat: SeatId, id: str) -> None:
    move_spotlight(step, seat)
    cast.finish_action(step, seat, id)
