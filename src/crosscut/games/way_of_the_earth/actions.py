"""The roll: actions, saves and weaves, the choice of Light and Truth, and what follows from it."""

from collections.abc import Sequence

from crosscut.cast import moves as cast
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import calls, distance, naming
from crosscut.games.way_of_the_earth.events import actions as events
from crosscut.games.way_of_the_earth.events import sheets, spaces
from crosscut.games.way_of_the_earth.pack import Ability, Harm
from crosscut.games.way_of_the_earth.perception import perceives
from crosscut.games.way_of_the_earth.state import (
    MAX_RISK,
    MOST_CONDITIONS,
    Character,
    Foe,
    Roll,
    State,
    Threat,
    attribute_name,
)

INNOCENT_FROM = 4
MOST_DEBTS = 9
ABILITY = "ability."


def reading(roll: Roll, light: int) -> tuple[bool, bool]:
    """Success and innocence, with this die as Light and the other as Truth."""
    return roll.faces[light] + roll.bonus >= roll.challenge, roll.faces[1 - light] >= INNOCENT_FROM


def ability_named(who: Character, how: str) -> Ability | None:
    return who.abilities[int(how.removeprefix(ABILITY))] if how.startswith(ABILITY) else None


def _spend(step: Step[State], who: Character, ability: Ability | None) -> None:
    if ability and ability.limit != "none":
        step.emit(sheets.AbilitySpent(who.id, ability.name, ability.limit == "session"))


def _lean_on(step: Step[State], detail: int) -> int:
    if not detail:
        return 0
    step.emit(spaces.DetailUsed(detail))
    return next(each.bonus for each in step.state.now.details if each.number == detail)


def go(step: Step[State], who: Character, spot: int | None) -> None:
    if spot is not None and spot != who.spot:
        step.emit(spaces.Moved(who.id, spot))


def _close_in(step: Step[State], who: Character, target: int, ability: Ability | None) -> None:
    scene, span = step.state.now, distance.feet(ability.range, ability.feet) if ability else distance.TOUCH
    stride = scene.stride(who.pace(step.state.by_hand), acting=True)
    go(step, who, distance.approach(scene.space, who.spot, target, span, stride))


def _caught(state: State, who: Character, target: Foe, ability: Ability | None) -> tuple[str, ...]:
    """The target, and whichever other foes the character perceives in the ability's area."""
    if ability is None or ability.area == "none":
        return (target.id,)
    radius, space = distance.feet(distance.RADIUS[ability.area], ability.feet), state.now.space
    others = [foe for foe in state.foes if foe is not target and foe.standing and perceives(state, who, foe)]
    return (target.id, *(foe.id for foe in others if distance.gap(space, target.spot, foe.spot) <= radius))


def act(step: Step[State], who: Character, target: Foe | None, how: str, detail: int, words: str) -> None:
    state, ability = step.state, ability_named(who, how)
    label = ability.name if ability else attribute_name(state.attributes, how)
    faces = step.roll(2, 6, step.seat, who.name)
    cast.pick_up(step, who.id)
    if target:
        _close_in(step, who, target.spot, ability)
    _spend(step, who, ability)
    bonus = (who.score(ability.attribute) + ability.bonus if ability else who.score(how)) + _lean_on(step, detail)
    challenge = target.kind.challenge if target else state.now.challenge
    foes, marks = _caught(state, who, target, ability) if target else (), ability.marks if ability else 1
    roll = Roll(who.id, "act", label, bonus, challenge, state.call.number, foes, marks, faces=faces)
    step.emit(events.ActionRolled(who.id, roll, words))


def act_plainly(step: Step[State], who: Character, ability: Ability | None, words: str, source: str = "") -> None:
    """An action with no roll. A channelling has a `source`."""
    if source:
        _close_in(step, who, (step.state.foe(source) or step.state.character(source)).spot, ability)
    _spend(step, who, ability)
    step.emit(events.ActedPlainly(who.id, ability.name if ability else "", words))
    if source:
        naming.introduce_through(step, who, source)
        step.emit(spaces.Channelled(who.id, source))
    cast.finish_action(step, step.seat, who.id)
    calls.pass_on(step, who.id, step.state.character(who.id).spot, None)


def threaten(
    step: Step[State],
    threat: Threat,
    attribute: str,
    challenge: int,
    harm: Harm,
    text: str = "",
    words: str = "",
) -> None:
    state, foes = step.state, (threat.foe,) if threat.foe else ()
    label = attribute_name(state.attributes, attribute)
    saves = tuple(
        Roll(id, "save", label, state.character(id).score(attribute), challenge, foes=foes, harm=harm, using=attribute)
        for id in threat.characters
    )
    step.emit(events.Threatened(threat, saves, text, words))


def save(step: Step[State], who: Character, how: str, detail: int) -> None:
    roll, guard = step.state.roll(who.id), ability_named(who, how)
    faces = step.roll(2, 6, step.seat, who.name)
    cast.pick_up(step, who.id)
    _spend(step, who, guard)
    bonus = roll.bonus + (guard.bonus if guard else 0) + _lean_on(step, detail)
    step.emit(events.SaveRolled(who.id, guard.name if guard else roll.label, bonus, faces))


def weave(step: Step[State], who: Character, faction_id: str, words: str) -> None:
    faction = step.state.faction(faction_id)
    rank = next(each.rank for each in who.threads if each.faction == faction_id)
    faces, favour = step.roll(2, 6, step.seat, who.name), faction.favour or f"A favour from {faction.name}"
    cast.pick_up(step, who.id)
    step.emit(sheets.ThreadPulled(who.id, faction_id))
    roll = Roll(who.id, "weave", faction.name, rank, faction.challenge, using=faction_id, advantage=favour, faces=faces)
    step.emit(events.WeaveRolled(who.id, roll, words))


def assign(step: Step[State], who: Character, light: int) -> None:
    state, roll = step.state, step.state.roll(who.id)
    success, innocent = reading(roll, light)
    # A roll that the GM has since overtaken with a new call does not move that call.
    on_call = roll.kind == "act" and roll.call == state.call.number
    step.emit(events.Assigned(who.id, light, success, innocent, unjudged=on_call and state.call.kind != "round"))
    if roll.kind == "save" and not success:
        _take_risk(step, who, roll.harm)
    elif roll.kind == "weave":
        _finish_weave(step, who, roll, success, innocent)
    elif roll.kind == "act":
        if success:
            _succeed(step, who, roll)
        cast.finish_action(step, step.seat, who.id)
    if on_call:
        calls.pass_on(step, who.id, who.spot, innocent)


def _take_risk(step: Step[State], who: Character, harm: Harm) -> None:
    if harm == "none" or step.state.by_hand:
        return
    risk = min(who.risk + 1, MAX_RISK)
    (face,) = step.roll(1, 6, step.seat, f"{who.name}’s risk")
    marked = face <= risk and len(who.conditions) < MOST_CONDITIONS
    step.emit(sheets.RiskTaken(who.id, risk, face, harm if marked else None))


def _finish_weave(step: Step[State], who: Character, roll: Roll, success: bool, innocent: bool) -> None:
    if success:
        step.emit(events.AdvantageWoven(who.id, 1))
    for thread in who.threads:
        if thread.faction == roll.using and not innocent:
            step.emit(sheets.DebtOwed(who.id, thread.faction, min(thread.debts + 1, MOST_DEBTS)))


def _succeed(step: Step[State], who: Character, roll: Roll) -> None:
    state, scene = step.state, step.state.now
    for foe in map(state.foe, roll.foes):
        if foe and foe.standing and not state.by_hand:
            step.emit(spaces.FoeHit(who.id, foe.id, min(foe.marks + roll.marks, foe.falls_at)))
    if not roll.foes and scene.progress < scene.goal:
        steps = state.script.steps if state.script else ()
        # A large party needs more successes than there are steps to tell.
        told, reached = (progress * len(steps) // scene.goal for progress in (scene.progress, scene.progress + 1))
        text = " ".join(steps[told:reached]).replace("{name}", who.name)
        step.emit(events.Progressed(who.id, scene.progress + 1, text))


def close_threat(step: Step[State], threat: Threat) -> None:
    """Once every save is in, their Truths together move the call."""
    state = step.state
    saves: Sequence[Roll] = [roll for roll in state.rolls if roll.character in threat.characters]
    if any(roll.pending for roll in saves):
        return
    truths = [roll.innocent for roll in saves]
    innocent = calls.majority_innocent(truths)
    step.emit(
        events.ThreatEnded(tuple(roll.character for roll in saves), sum(truths), len(truths) - sum(truths), innocent)
    )
    if threat.call == state.call.number:
        calls.pass_on(step, threat.foe, state.character(threat.characters[0]).spot, innocent if saves else None)


def judge(step: Step[State], who: Character, kind: str, words: str) -> None:
    """Gives a guilt or an innocence its kind."""
    state, scene, script = step.state, step.state.now, step.state.script
    innocent = state.roll(who.id).innocent
    text = script.next_line(kind, scene.judged, who.name) if script and not words else ""
    step.emit(events.Judged(who.id, kind, innocent, text, words))
    if kind == "challenge":
        threaten(step, Threat((who.id,), "", -1), state.attributes[0].id, scene.challenge, "bashing")
    elif kind == "recovery" and who.risk and not state.by_hand:
        step.emit(sheets.RiskShed(who.id, who.risk - 1))
    elif kind == "taking" and innocent:
        step.emit(events.OpeningTaken(who.id, f"{who.name}’s find", 1))
    elif kind == "taking" and who.equipped:
        step.emit(sheets.Equipped(who.id, False))
