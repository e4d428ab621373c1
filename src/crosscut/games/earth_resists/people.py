"""Recruits, their rolls, their morale and their wounds."""

from collections.abc import Collection, Sequence

from crosscut.engine.step import Step, Throw
from crosscut.engine.text import alike_key
from crosscut.games.earth_resists import control, rolls
from crosscut.games.earth_resists.events.missions import Fell, MoraleChecked
from crosscut.games.earth_resists.events.world import Recruited, WoundChecked
from crosscut.games.earth_resists.pack import Approach
from crosscut.games.earth_resists.state import BROKEN, MAX_MORALE, Character, Operative, State


def recruit(step: Step[State], region: int | None = None, *, founder: bool = False) -> str:
    state, skills = step.state, step.state.pack.skills
    if region is None:
        region = step.pick([n for n in range(len(state.threats)) if n not in state.occupied])
    taken, names = {alike_key(who.name) for who in state.characters}, state.pack.regions[region].names
    id = str(len(state.characters))
    name = step.pick([name for name in names if alike_key(name) not in taken] or [f"{names[0][:70]} {id}"])
    number, trained = step.pick((2, 3, 4, 5)), (step.pick(skills.field), step.pick(skills.shadow))
    threat = state.threats[region]
    # The name is drawn afresh if the move is put off, so it stays out of the label.
    faces = step.roll(threat, 6, None if founder else step.seat, "a recruit’s morale") if threat else ()
    who = Character(id, name, region, number, trained, MAX_MORALE - faces.count(1))
    step.emit(Recruited(who, faces, state.reserve if founder else max(0, state.reserve - 1)))
    return id


def fitting_skill(who: Character, operative: Operative, skills: Collection[str]) -> str:
    fits = [skill.casefold() for skill in skills]
    return next((skill for skill in who.skills if skill.casefold() in fits), operative.claimed)


def pool(who: Character, op: Operative, skills: Collection[str], helped: bool, shaken: int, finale: bool) -> rolls.Pool:
    skill, veteran = fitting_skill(who, op, skills), finale and who.veteran
    edges = ("prepared" * op.prepared, skill, "helped" * helped, "veteran" * veteran, "intel" * op.intel)
    return rolls.Pool(tuple(filter(None, edges)), who.morale <= shaken)


def roll(step: Step[State], id: str, approach: Approach, skills: Collection[str], helped: bool) -> rolls.Roll:
    state = step.state
    who = state.who(id)
    held = pool(who, state.posting(id)[2], skills, helped, state.pack.numbers.shaken, state.finale)
    faces = step.roll(held.dice, 6, control.roller(step, id), f"{who.name}’s {approach.title()}")
    return rolls.read(faces, who.number, approach, held)


def check_morale(step: Step[State], ids: Sequence[str]) -> None:
    if not ids:
        return
    people = [step.state.who(id) for id in ids]
    thrown = step.throw(*(Throw(1, 6, control.roller(step, who.id), f"{who.name}’s morale") for who in people))
    checks = [(w.id, face, w.morale, w.morale - (face < w.morale)) for w, (face,) in zip(people, thrown, strict=True)]
    step.emit(MoraleChecked(tuple(checks)))
    for id, _, _, morale in checks:
        if morale <= BROKEN:
            step.emit(Fell(id, "broken"))


def may_be_checked(state: State) -> list[Character]:
    if state.healing != "roll":
        return []
    return [who for who in state.characters if who.wound and state.week not in (who.checked_in, who.wounded_in)]


def check_wounds(step: Step[State]) -> None:
    people = may_be_checked(step.state)
    thrown = step.throw(*(Throw(1, 6, control.roller(step, who.id), f"{who.name}’s wound") for who in people))
    for who, (face,) in zip(people, thrown, strict=True):
        weeks = step.state.week - who.wounded_in
        step.emit(WoundChecked(who.id, face, weeks, who.wound, face + weeks > who.wound))
