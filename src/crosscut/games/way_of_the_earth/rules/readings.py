"""Rules 2 and 3: what each way of reading a roll would mean, in words, from what the viewer knows."""

from msgspec import Struct

from crosscut.engine.text import counted, listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.rules.calls import majority_innocent
from crosscut.games.way_of_the_earth.state import MAX_RISK, Roll
from crosscut.games.way_of_the_earth.view import FoeView, View

INNOCENT_FROM = 4


def reading(roll: Roll, light: int) -> tuple[bool, bool]:
    """Success and innocence, with this die as Light and the other as Truth."""
    return roll.faces[light] + roll.bonus >= roll.challenge, roll.faces[1 - light] >= INNOCENT_FROM


class Reading(Struct, frozen=True):
    light: int
    truth: int
    success: bool
    innocent: bool
    # What the Light does, and what the Truth does.
    effect: str
    price: str

    @property
    def label(self) -> str:
        return f"{'Succeed' if self.success else 'Fail'}, with {'innocence' if self.innocent else 'guilt'}"


def _saved(view: View, roll: Roll, success: bool) -> str:
    if success:
        return "You hold your ground." if view.talks(roll) else "No harm done."
    if roll.harm == "none" and view.ground < view.most_ground:
        last = view.ground + 1 == view.most_ground
        return "They have their way." if last else f"You give ground: {view.ground + 1} of {view.most_ground}."
    if view.by_hand or roll.harm == "none":
        return "The GM says what it costs."
    risk = min(view.character(roll.character).risk + 1, MAX_RISK)
    return f"Risk {risk}, and a die at or under that marks {wording.a_condition(roll.harm)}."


def _marked(foe: FoeView, marks: int) -> str:
    if foe.marks + marks >= foe.falls_at:
        return "is won over" if foe.talk else "falls"
    return f"comes round: {foe.marks + marks} of {foe.falls_at}" if foe.talk else f"takes {counted(marks, 'condition')}"


def _effect(view: View, roll: Roll, success: bool) -> str:
    if roll.kind == "weave":
        return "+1 on a roll in the next scene." if success else "No help comes."
    if roll.kind == "save":
        return _saved(view, roll, success)
    for stakes in view.stakes:
        if stakes.character == roll.character:
            return f"{(stakes.gain if success else stakes.loss)[1]}."
    if not success:
        return "Nothing is gained."
    if foes := [foe for foe in view.foes if foe.id in roll.foes and foe.standing]:
        if view.by_hand:
            return f"It tells on {listed(foe.name for foe in foes)}."
        return " ".join(f"{foe.name} {_marked(foe, roll.marks)}." for foe in foes)
    scene = view.now
    return f"Step {scene.progress + 1} of {scene.goal} toward the aim." if scene.progress < scene.goal else "It works."


def _turn(view: View, innocent: bool) -> str:
    if view.call.kind == "round":
        theirs = "The others get the next call." if view.talks() else "The enemy gets the next call."
        return "Your side gets the next call." if innocent else theirs
    return f"If this ends the strong call, it favours {wording.side('players' if innocent else 'foes', view.talks())}."


def _together(view: View, roll: Roll, innocent: bool) -> str:
    """A save's Truth counts along with those of everyone who saves at the same time."""
    threat = view.threat
    if threat is None or threat.call != view.call.number or view.call.kind == "open":
        return "Truth turns no call here."
    others = [each for each in view.rolls if each.character in threat.characters and each.character != roll.character]
    truths = [innocent, *(each.innocent for each in others if not each.pending)]
    to_come = len(others) + 1 - len(truths)
    best, worst = (majority_innocent(truths + [each] * to_come) for each in (True, False))
    if best == worst:
        return _turn(view, best)
    wanted = (len(others) + 1) // 2 + 1 - sum(truths)
    rest = counted(to_come, "answer" if view.talks() else "save")
    return f"Your side then needs {counted(wanted, 'more innocence')} from {rest}."


def _price(view: View, roll: Roll, innocent: bool) -> str:
    if roll.kind == "weave":
        return "Nothing is owed." if innocent else f"You owe {roll.label} a debt."
    if roll.kind == "save":
        return _together(view, roll, innocent)
    if roll.call != view.call.number:
        return "Truth turns no call here."
    if view.call.kind == "round":
        return _turn(view, innocent)
    turn = f" {_turn(view, innocent)}" * (view.call.kind == "strong" and view.call.left == 1)
    return (
        "A secret, a find or less risk may follow." if innocent else "Bad news, danger or a loss may follow."
    ) + turn


def readings(view: View, roll: Roll) -> tuple[Reading, ...]:
    """Success first, then innocence. Doubles have one reading."""
    found = {}
    for at in sorted((0, 1), key=lambda at: (reading(roll, at), roll.faces[at]), reverse=True):
        success, innocent = reading(roll, at)
        effects = _effect(view, roll, success), _price(view, roll, innocent)
        found[roll.faces[at]] = Reading(roll.faces[at], roll.faces[1 - at], success, innocent, *effects)
    return tuple(found.values())
