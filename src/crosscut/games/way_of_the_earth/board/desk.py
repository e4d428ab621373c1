"""A player's next step, and the dice on the table."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.text import listed, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.board.tray import Tray, whose
from crosscut.games.way_of_the_earth.rules.actions import Act, ActPlainly, Channel, OnlyMove
from crosscut.games.way_of_the_earth.rules.breaks import Heal, SetOut
from crosscut.games.way_of_the_earth.rules.light_and_truth import Assign
from crosscut.games.way_of_the_earth.rules.readings import readings
from crosscut.games.way_of_the_earth.rules.saves import Save
from crosscut.games.way_of_the_earth.rules.weaving import DeclineWeave, Weave
from crosscut.games.way_of_the_earth.state import Character, Roll
from crosscut.games.way_of_the_earth.view import View

TEMPLATE = "desk.html"
ROLLS_SHOWN = 3


class Thrown(Struct, frozen=True):
    """A roll, as the table sees it."""

    name: str
    roll: Roll
    terms: str
    upshot: str


def _thrown(view: View, roll: Roll) -> Thrown:
    foes = [foe for foe in view.foes if foe.id in roll.foes]
    said = f"{roll.label} {signed(roll.bonus)} against {roll.challenge}"
    upshot = ""
    if roll.risk_die:
        upshot = (
            f"The risk die shows {roll.risk_die}: {wording.a_condition(roll.marked) if roll.marked else 'no mark'}."
        )
    elif roll.kind == "act" and roll.success:
        upshot = " ".join(f"{foe.name} is down." for foe in foes if not foe.standing)
    named = f" · {listed(foe.name for foe in foes)}" * bool(foes)
    return Thrown(view.character(roll.character).name, roll, said + named, upshot)


def _own_result(view: View, own: Sequence[Character]) -> Roll | None:
    mine = [roll for roll in view.rolls if any(who.id == roll.character for who in own)]
    return mine[-1] if mine and not any(roll.pending for roll in mine) else None


def regions(view: View, tray: Tray, own: Sequence[Character]) -> Iterator[Region]:
    # Your own result stays where you tapped for it. Others' go below, so that they never move your buttons.
    if result := _own_result(view, own):
        yield Region("result", "dice", (_thrown(view, result),), template=TEMPLATE)
    answering = [(roll, offer) for roll in view.rolls for offer in tray(Assign, Save, about=roll.character)]
    for roll, offer in answering:
        more = readings(view, roll) if roll.faces else view.threat.text if view.threat else ""
        macro = "assign" if roll.faces else "save"
        yield Region(f"{macro}-{roll.character}", macro, (_thrown(view, roll), more), (offer,), TEMPLATE)
    if acting := tray(Act, Channel, ActPlainly, OnlyMove):
        names = tuple((id, view.character(id).name) for id in dict.fromkeys(map(whose, acting)))
        macro = "later" if answering else "acting"
        yield Region(macro, macro, names, acting, TEMPLATE)
    for id in map(whose, tray(Heal, Weave)):
        resting = tray(Heal, Weave, DeclineWeave, about=id)
        yield Region(f"resting-{id}", "resting", view.character(id).name, resting, TEMPLATE)
    if view.travel:
        yield Region("travel", "travel", view.travel.stakes, tray(SetOut), TEMPLATE)


def dice(view: View, own: Sequence[Character]) -> Iterator[Region]:
    """Other people's rolls, newest first, with every one that is still to be settled."""
    others = [roll for roll in reversed(view.rolls) if all(who.id != roll.character for who in own)]
    saving = view.threat.characters if view.threat else ()
    shown = [roll for at, roll in enumerate(others) if at < ROLLS_SHOWN or roll.pending or roll.character in saving]
    if shown:
        yield Region("dice", "dice", tuple(_thrown(view, roll) for roll in shown), template=TEMPLATE)
