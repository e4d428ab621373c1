"""The board: your couple's two letters, your desk under them, then everyone else's."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer
from crosscut.games.far_apart.prompts import filled
from crosscut.games.far_apart.rules.armistice import EndWar, Epilogue
from crosscut.games.far_apart.rules.challenge import NamePool
from crosscut.games.far_apart.rules.muster import Muster
from crosscut.games.far_apart.rules.sacrifice import Sacrifice
from crosscut.games.far_apart.rules.telling import Tell
from crosscut.games.far_apart.rules.turns import TurnMove
from crosscut.games.far_apart.state import ROLES, Billing, Couple, Phase, Role
from crosscut.games.far_apart.view import View


class Dateline(Struct, frozen=True):
    billing: Billing
    phase: Phase
    period: int
    name: str
    half: Role | None
    gm: str


class Letters(Struct, frozen=True):
    billing: Billing
    couple: Couple
    player: str
    periods_played: int
    scene: str
    own: bool
    resting: bool
    late: bool
    ended: bool


def _letters(view: View, couple: Couple) -> Letters:
    turn, scene, own, ended = couple.turn, "", couple.seat == view.you, view.phase == "epilogue"
    if turn and turn.scene and not turn.faced:
        scene = filled(turn.scene, *couple.pair(turn.role))
    elif (beat := couple.latest) and not own and not ended:
        scene = filled(beat.prompt, *couple.pair(beat.role))
    for role, suggested in zip(ROLES, view.epilogues[couple.number], strict=True) if ended else ():
        # The suggested epilogue stands where a player closed the story and wrote none.
        if couple.character(role).epilogue == "":
            couple = couple.changed(role, epilogue=suggested)
    played = view.periods_played.get(couple.seat, 0)
    resting = view.phase == "war" and couple.seat == view.gm and not turn
    late = view.phase == "war" and view.half is not None and not (played or turn)
    return Letters(view.billing, couple, view.players[couple.seat], played, scene, own, resting, late, ended)


def _in_earnest(sacrifice: Offer) -> Offer:
    """Declining has a button of its own, so this form takes a point or more."""
    return replace(sacrifice, fields=(replace(sacrifice.fields[0], min=1, preset=(0, 0, 0)),))


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    gm = view.players[view.gm] if view.gm else ""
    yield Region(
        "dateline", "dateline", Dateline(view.billing, view.phase, view.period, view.period_name, view.half, gm)
    )
    for offer in Muster.among(offers):
        yield Region("muster", "muster", (view.billing, view.own is None), (offer,))
    for offer in NamePool.among(offers):
        yield Region(f"pool-{offer.about}", "pool", _letters(view, view.couples[NamePool.of(offer).couple]), (offer,))
    if view.lull and (ending := EndWar.among(offers)):
        yield Region("lull", "lull", None, ending)
    own = None if view.own is None else view.couples[view.own]
    chairing = view.you == view.gm and view.phase == "war"
    first = [own] if own and (own.turn or not chairing) else []
    for couple in first:
        yield Region(f"couple-{couple.number}", "couple", _letters(view, couple))
    if own and (desk := tuple([offer for offer in TurnMove.among(offers) if offer.makes is not NamePool])):
        yield Region(
            "desk", "desk", _letters(view, own), (_in_earnest(desk[0]),) if desk[0].makes is Sacrifice else desk
        )
    for offer in Epilogue.among(offers):
        yield Region("desk", "desk", _letters(view, view.couples[Epilogue.of(offer).couple]), (offer,))
    if untold := Tell.among(offers):
        # An old line is not left at the top of the screen once its couple is resting, or the war is over.
        yield Region("story", "story", not first or view.phase == "epilogue", untold)
    for couple in sorted(view.couples, key=lambda c: (not c.in_play, c.seat == view.gm)):
        if couple not in first:
            yield Region(f"couple-{couple.number}", "couple", _letters(view, couple))
