"""The GM's part: briefing, scenes, foes and moves."""

from collections.abc import Sequence
from typing import Literal

from crosscut.cast import moves as cast
from crosscut.engine.names import check_unlike
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play import actions, calls
from crosscut.games.team_play.events.missions import (
    ClockChanged,
    FoeArrived,
    FoeInvented,
    GmMoved,
    MissionBegan,
    MissionEnded,
    SceneBegan,
)
from crosscut.games.team_play.pack import MOST_FOES, FoeKind, MissionPlan, Stat
from crosscut.games.team_play.state import Foe, Mission, Scene, State

MOST_OWN_FOES = 100


def brief(step: Step[State], plan: MissionPlan) -> None:
    step.emit(MissionBegan(Mission(plan.id, plan.name, plan.briefing, plan.clock)))
    next_scene(step)


def _foe(kind: FoeKind, present: Sequence[Foe], among_others: bool = False) -> Foe:
    alike = sum(foe.kind == kind.name for foe in present)
    name = f"{kind.name} {alike + 1}" if alike or among_others else kind.name
    return Foe(len(present), name, kind.name, kind.wounds, kind.damage, kind.armour, told=kind.told)


def next_scene(step: Step[State]) -> None:
    state = step.state
    assert state.mission and state.plan
    plan = state.plan.scenes[state.mission.scenes_played]
    foes: list[Foe] = []
    for id in plan.foes:
        foes.append(_foe(by_id(state.pack.foes, id), foes, plan.foes.count(id) > 1))
    number = state.tally.scenes + 1
    scene = Scene(number, plan.name, plan.text, plan.goal, plan.stat, plan.steps, plan.beats, foes=tuple(foes))
    step.emit(SceneBegan(scene, planned=True))


def frame_scene(
    step: Step[State], name: str, words: str, goal: str, stat: Stat, steps: int, kind: str, count: int
) -> None:
    state = step.state
    foes: list[Foe] = []
    for _ in range(count if kind else 0):
        foes.append(_foe(by_id(state.foe_kinds, kind), foes, count > 1))
    scene = Scene(state.tally.scenes + 1, name, "", goal, stat, steps, foes=tuple(foes))
    step.emit(SceneBegan(scene, False, words))


def invent_foe(step: Step[State], name: str, wounds: int, armour: int, damage: int, count: int) -> None:
    """It stays on the GM's list for the campaign. A second of the same name replaces the first."""
    own, taken = step.state.own_foes, {kind.id for kind in step.state.foe_kinds}
    if all(kind.name != name for kind in own):
        check_unlike(name, (kind.name for kind in step.state.foe_kinds), "a foe")
    unused = next(id for n in range(len(taken) + 1) if (id := f"own-{n}") not in taken)
    kind = FoeKind(next((k.id for k in own if k.name == name), unused), name, wounds, damage, armour)
    if len(own) >= MOST_OWN_FOES and all(each.id != kind.id for each in own):
        raise Refused(
            f"A table keeps at most {MOST_OWN_FOES} foes of your own. Use an earlier one’s name to replace it."
        )
    step.emit(FoeInvented(kind))
    if count:
        bring_in(step, kind, count)


def bring_in(step: Step[State], kind: FoeKind, count: int) -> None:
    step.emit(GmMoved(owed=False))
    _add_foes(step, kind, count)


def _add_foes(step: Step[State], kind: FoeKind, count: int) -> None:
    if len(step.state.foes) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes at once.")
    for _ in range(count):
        assert step.state.scene
        step.emit(FoeArrived(_foe(kind, step.state.scene.foes, count > 1)))


def gm_move(step: Step[State], what: str, id: str, words: str) -> None:
    """One move, harder for each miss that earned it."""
    state = step.state
    assert state.mission
    force = len(state.openings[0].missed) if state.openings else 1
    step.emit(GmMoved(bool(state.openings), words))
    match what.split("."):
        case ["fire", number] if state.scene:
            foe = state.scene.foes[int(number)]
            actions.hurt(step, id, foe.damage + force - 1, foe.name)
        case ["stress"]:
            actions.mark(step, id, "stress", force)
        case ["ammo"]:
            actions.mark(step, id, "ammo", -force)
        case ["clock"]:
            step.emit(ClockChanged(state.mission.ticks, state.mission.ticks + 1))
        case ["reinforce"] if state.scene:
            like = state.scene.foes[0]
            kind = FoeKind("more", like.kind, like.wounds, like.damage, like.armour, like.told)
            _add_foes(step, kind, min(force, MOST_FOES - len(state.foes)))


def deal_harm(step: Step[State], who: str, harm: int, armour: bool, words: str) -> None:
    step.emit(GmMoved(False, words))
    actions.mark(step, who, "harm", actions.through(step.state.character(who).archetype.armour * armour, harm))


def end_mission(step: Step[State], outcome: Literal["success", "failure", "late", "wiped-out"]) -> None:
    if step.state.call:
        calls.end(step)
    cast.put_back(step, *step.state.cast.in_play)
    step.emit(MissionEnded(outcome))
