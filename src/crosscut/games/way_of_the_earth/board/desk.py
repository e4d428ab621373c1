"""A player's next step, and the dice on the table."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.fields import Option
from crosscut.engine.offers import Offer
from crosscut.engine.text import capitalised, listed, signed
from crosscut.games.way_of_the_earth import prompts, wording
from crosscut.games.way_of_the_earth.board.tray import Tray, whose
from crosscut.games.way_of_the_earth.rules.actions import Act, ActPlainly, Channel, OnlyMove
from crosscut.games.way_of_the_earth.rules.breaks import Heal, SetOut
from crosscut.games.way_of_the_earth.rules.light_and_truth import Assign
from crosscut.games.way_of_the_earth.rules.readings import readings
from crosscut.games.way_of_the_earth.rules.saves import Save
from crosscut.games.way_of_the_earth.rules.signs import questions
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
    talk: bool
    # For its own player, once it is settled.
    question: str = ""


class Roller(Struct, frozen=True):
    """What the buttons that roll need to say, besides their offers."""

    # By offer and way: the Light needed and the odds, once a help is chosen.
    helped: tuple[tuple[tuple[str, str | int], Option], ...]
    hindrance: str


def _roller(view: View, offers: Sequence[Offer]) -> Roller:
    helped = []
    for offer in offers:
        if any(field.name == "detail" for field in offer.fields):
            who, target = view.character(whose(offer)), dict(offer.subject).get("foe")
            if offer.makes is Save:
                ways = Save.ways(view, who, view.roll(who.id))
            else:
                ways = [way for _, way in Act.ways(view, who, next((f for f in view.foes if f.id == target), None))]
            helped += [((offer.id, way.value), way.option(view, 1)) for way in ways]
    hindrance = view.now.hindrance(view.volunteered)
    # Where a hindrance is a matter of choice, what is chosen may not help.
    mixed = view.volunteered and any(each.bonus < 0 and not each.used for each in view.now.details)
    return Roller(() if mixed else tuple(helped), hindrance.text if hindrance else "")


def _thrown(view: View, roll: Roll) -> Thrown:
    foes = [foe for foe in view.foes if foe.id in roll.foes]
    said = f"{roll.label} {signed(roll.bonus)} against {roll.challenge}"
    upshot = ""
    if roll.risk_die:
        upshot = (
            f"The risk die shows {roll.risk_die}: {wording.a_condition(roll.marked) if roll.marked else 'no mark'}."
        )
    elif roll.kind == "act" and roll.success:
        upshot = " ".join(f"{foe.name} is {'won over' if foe.talk else 'down'}." for foe in foes if not foe.standing)
    named = f" · {listed(foe.name for foe in foes)}" * bool(foes)
    return Thrown(view.character(roll.character).name, roll, said + named, upshot, view.talks(roll))


def _own_result(view: View, own: Sequence[Character]) -> Roll | None:
    mine = [roll for roll in view.rolls if any(who.id == roll.character for who in own)]
    return mine[-1] if mine and not any(roll.pending for roll in mine) else None


def regions(view: View, tray: Tray, own: Sequence[Character]) -> Iterator[Region]:
    # Your own result stays where you tapped for it. Others' go below, so that they never move your buttons.
    if result := _own_result(view, own):
        thrown = _thrown(view, result)
        thrown = replace(thrown, question=prompts.after(result, thrown.name, thrown.talk))
        yield Region("result", "dice", (thrown,), template=TEMPLATE)
    answering = [(roll, offer) for roll in view.rolls for offer in tray(Assign, Save, about=roll.character)]
    for roll, offer in answering:
        danger = view.threat.text if view.threat else ""
        more = readings(view, roll) if roll.faces else (danger, _roller(view, [offer]), bool(view.most_ground))
        macro = "assign" if roll.faces else "save"
        yield Region(f"{macro}-{roll.character}", macro, (_thrown(view, roll), more), (offer,), TEMPLATE)
    if acting := tray(Act, Channel, ActPlainly, OnlyMove):
        actors = map(view.character, dict.fromkeys(map(whose, acting)))
        names = tuple((who.id, who.name, capitalised(who.sign), questions(view, who)) for who in actors)
        macro = "later" if answering else "acting"
        yield Region(macro, macro, (names, _roller(view, acting), view.talks()), acting, TEMPLATE)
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
