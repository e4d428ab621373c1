"""The board: your couple's two letters, your desk under them, then everyone else's."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.games.far_apart.moves import TURN_MOVES
from crosscut.games.far_apart.prompts import filled
from crosscut.games.far_apart.state import OTHER, Phase, Role
from crosscut.games.far_apart.view import Billing, CoupleView, View


class Dateline(Struct, frozen=True):
    billing: Billing
    phase: Phase
    period: int
    name: str
    half: Role | None
    gm: str


class Letters(Struct, frozen=True):
    billing: Billing
    couple: CoupleView
    scene: str
    own: bool
    resting: bool
    late: bool
    ended: bool


def _letters(view: View, couple: CoupleView) -> Letters:
    turn, scene = couple.turn, ""
    if turn and turn.scene and not turn.faced:
        scene = filled(turn.scene, couple.character(turn.role), couple.character(OTHER[turn.role]))
    elif (beat := couple.latest) and couple.seat != view.you and view.phase != "epilogue":
        scene = filled(beat.prompt, couple.character(beat.role), couple.character(OTHER[beat.role]))
    resting = view.phase == "war" and couple.seat == view.gm and not turn
    late = view.phase == "war" and view.half is not None and not (couple.periods_played or turn)
    return Letters(view.billing, couple, scene, couple.seat == view.you, resting, late, view.phase == "epilogue")


def _in_earnest(sacrifice: Offer) -> Offer:
    """Declining has a button of its own, so this form takes a point or more."""
    return replace(sacrifice, fields=(replace(sacrifice.fields[0], min=1, preset=(0, 0, 0)),))


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    yield Region(
        "dateline",
        "dateline",
        Dateline(view.billing, view.phase, view.period, view.period_name, view.half, view.gm_name),
    )
    for offer in offered(offers, "muster"):
        yield Region("muster", "muster", (view.billing, view.own is None), (offer,))
    for offer in offered(offers, "pool"):
        yield Region(f"pool-{offer.about}", "pool", _letters(view, view.couples[int(offer.about)]), (offer,))
    if view.lull and (ending := offered(offers, "armistice")):
        yield Region("lull", "lull", None, ending)
    own = None if view.own is None else view.couples[view.own]
    chairing = view.you == view.gm and view.phase == "war"
    first = [own] if own and (own.turn or not chairing) else []
    for couple in first:
        yield Region(f"couple-{couple.number}", "couple", _letters(view, couple))
    if desk := offered(offers, *(TURN_MOVES - {"pool"}), "epilogue"):
        if desk[0].move == "sacrifice":
            desk = (_in_earnest(desk[0]),)
        yield Region("desk", "desk", _letters(view, view.couples[int(desk[0].about)]), desk)
    if untold := offered(offers, "tell"):
        # An old line is not left at the top of the screen once its couple is resting, or the war is over.
        yield Region("story", "story", not first or view.phase == "epilogue", untold)
    for couple in sorted(view.couples, key=lambda c: (not (c.front.in_play or c.home.in_play), c.seat == view.gm)):
        if couple not in first:
            yield Region(f"couple-{couple.number}", "couple", _letters(view, couple))
