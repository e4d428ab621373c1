"""The board: your couple's two letters, your desk under them, then everyone else's."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.events import ERASED
from crosscut.engine.lasting import lasting
from crosscut.engine.offers import Offer
from crosscut.games.far_apart.prompts import filled
from crosscut.games.far_apart.rules.agreeing import Propose
from crosscut.games.far_apart.rules.armistice import EndWar, Epilogue
from crosscut.games.far_apart.rules.challenge import NamePool
from crosscut.games.far_apart.rules.friends import RiskFriend
from crosscut.games.far_apart.rules.muster import Muster
from crosscut.games.far_apart.rules.sacrifice import Sacrifice
from crosscut.games.far_apart.rules.telling import Redraw, Tell
from crosscut.games.far_apart.rules.turns import TurnMove
from crosscut.games.far_apart.state import Billing, Character, Clash, Couple, Phase, Role, Scores
from crosscut.games.far_apart.view import View


class Dateline(Struct, frozen=True):
    billing: Billing
    phase: Phase
    period: int
    name: str
    half: Role | None
    gm: str


class Scene(Struct, frozen=True):
    """A suggestion, or the player's words in its place, and whatever the GM has added."""

    text: str = ""
    written: bool = False
    answer: str = ""


class Corner(Struct, frozen=True):
    """What is said around a couple's letters."""

    number: int
    names: str
    player: str
    own: bool
    note: str
    clash: Clash | None
    bond: str
    scene: Scene
    epilogues: tuple[str, ...]


class Desk(Struct, frozen=True):
    couple: Couple
    player: str
    scene: Scene


class Likeness(Struct, frozen=True):
    """As much of a character as their letter shows."""

    name: str
    scores: Scores
    lost: bool
    survived: bool
    received: int
    friends: tuple[str, ...]
    # The last friend to be lost.
    mourned: tuple[str, ...]


_NO_SCENE = Scene()


def _scene(view: View, couple: Couple) -> Scene:
    turn = couple.turn
    if turn and turn.scene and not turn.faced:
        proposal, answer = ("" if words == ERASED else words for words in (turn.proposal, turn.answer))
        question = "" if proposal or answer else filled(turn.scene, *couple.pair(turn.role))
        return Scene(proposal or question, not question, answer)
    if (beat := couple.latest) and view.phase != "epilogue":
        if beat.told not in ("", ERASED):
            return Scene(beat.told, written=True)
        if couple.seat != view.you:
            return Scene(filled(beat.prompt, *couple.pair(beat.role)))
    return _NO_SCENE


def _desk(view: View, couple: Couple) -> Desk:
    return Desk(couple, view.players[couple.seat], _scene(view, couple))


def _note(view: View, couple: Couple) -> str:
    played, periods = view.periods_played.get(couple.seat, 0), view.billing.periods
    if view.phase == "war" and not couple.turn:
        if couple.seat == view.gm:
            return "resting, as GM"
        if view.half is not None and not played:
            return "joining at the next period"
    return f"period {played} of {periods}" if periods and played and view.phase != "epilogue" else ""


def _epilogues(view: View, couple: Couple) -> tuple[str, ...]:
    """The suggested one stands where a player closed the story and wrote none."""
    written = couple.front.epilogue, couple.home.epilogue
    if written == (None, None):
        return ()
    suggested = view.epilogues[couple.number] if view.phase == "epilogue" else ("", "")
    return tuple([own or ours for own, ours in zip(written, suggested, strict=True) if own is not None])


def _likeness(who: Character) -> Likeness:
    return Likeness(who.name, who.scores, who.lost, who.survived, who.received, who.friends, who.mourned[-1:])


def _couple(view: View, couple: Couple) -> Iterator[Region]:
    """The letters and the dice are the same for everyone, and most moves change one part at most."""
    number, turn, ended = couple.number, couple.turn, view.phase == "epilogue"
    clash = None if ended else couple.clash
    whose = couple.names, view.players[couple.seat], couple.seat == view.you, _note(view, couple)
    told = couple.bond, _scene(view, couple), _epilogues(view, couple)
    yield Region(f"couple-{number}", "couple", Corner(number, *whose, clash, *told))
    acting = (turn.role, None if turn.faced else turn.attribute) if turn else (None, None)
    pair = _likeness(couple.front), _likeness(couple.home)
    yield Region(f"pair-{number}", "pair", (*pair, couple.love, *acting, view.billing.titles, ended))
    if clash:
        yield Region(f"clash-{number}", "clash", (clash, couple.character(clash.role).name, view.billing.die))


def _in_earnest(sacrifice: Offer) -> Offer:
    """Declining has a button of its own, so this form takes a point or more."""
    return replace(sacrifice, fields=(replace(sacrifice.fields[0], min=1, preset=(0, 0, 0)), *sacrifice.fields[1:]))


def _runs(earlier: tuple[Offer, ...]) -> Iterator[Region]:
    """A few lines to a region, so that a new one does not have all twelve drawn again."""
    runs: dict[str, list[Offer]] = {}
    for offer in earlier:
        tell = Tell.of(offer)
        # Keys come round again, so that a run is sent as its difference from an old one.
        run = f"beats-{tell.couple}-{tell.beat // 4 % 4}"
        # Lines that were written leave gaps, so a key can come round early. The order must hold all the same.
        runs.setdefault(next(reversed(runs)) if run in runs else run, []).append(offer)
    return (Region(key, "beats", None, tuple(offers)) for key, offers in runs.items())


def _own_words(view: View, own: Couple, offers: Sequence[Offer], resting: bool) -> Iterator[Region]:
    """The small forms are regions of their own, so that each is drawn once and not with every move."""
    setting_out = view.stage in ("pool", "roll")
    if terms := Propose.among(offers):
        yield Region("terms", "terms", view.stage == "roll", terms)
    if risk := RiskFriend.among(offers):
        yield Region("risk", "risk", view.stage == "sacrifice", risk)
    if redraw := Redraw.among(offers):
        yield Region("redraw", "redraw", None, redraw)
    if untold := Tell.among(offers):
        # An old line is not left at the top of the screen once its couple has gone on, or the war is over.
        fresh = bool(own.latest and not own.latest.told)
        runs = lasting(_runs, untold[1:])
        shape = resting or setting_out or not fresh, bool(redraw) and not setting_out, tuple([run.key for run in runs])
        yield Region("story", "story", shape, untold[:1])
        yield from runs


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    gm = view.players[view.gm] if view.gm else ""
    yield Region(
        "dateline", "dateline", Dateline(view.billing, view.phase, view.period, view.period_name, view.half, gm)
    )
    for offer in Muster.among(offers):
        yield Region("muster", "muster", (view.billing, view.own is None), (offer,))
    for offer in NamePool.among(offers):
        yield Region(f"pool-{offer.about}", "pool", _desk(view, view.couples[NamePool.of(offer).couple]), (offer,))
    if view.lull and (ending := EndWar.among(offers)):
        yield Region("lull", "lull", None, ending)
    own = None if view.own is None else view.couples[view.own]
    chairing = view.you == view.gm and view.phase == "war"
    first = [own] if own and (own.turn or not chairing) else []
    for offer in (epilogues := Epilogue.among(offers)):
        first = [view.couples[Epilogue.of(offer).couple]]
    for couple in first:
        yield from _couple(view, couple)
    if own and (desk := tuple([offer for offer in TurnMove.among(offers) if offer.makes is not NamePool])):
        # A region for each kind of move, as a form is much like the last of its kind, and only the difference is sent.
        shown = (_in_earnest(desk[0]),) if desk[0].makes is Sacrifice else desk
        yield Region(f"desk-{desk[0].move}", "desk", _desk(view, own), shown)
    if epilogues:
        yield Region("desk", "desk", _desk(view, first[0]), epilogues)
    if own:
        yield from _own_words(view, own, offers, resting=not first or view.phase == "epilogue")
    for couple in sorted(view.couples, key=lambda c: (not c.in_play, c.seat == view.gm)):
        if couple not in first:
            yield from _couple(view, couple)
