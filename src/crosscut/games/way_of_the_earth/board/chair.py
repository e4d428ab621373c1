"""The GM's desk, the foes in play and the shelves of the campaign."""

from collections.abc import Hashable, Iterator

from crosscut.engine.board import Region
from crosscut.engine.lasting import lasting
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.board.tray import Tray
from crosscut.games.way_of_the_earth.pack import Faction, FoeKind, Space
from crosscut.games.way_of_the_earth.rules.abilities import EaseAbility, NameAttributes
from crosscut.games.way_of_the_earth.rules.atlas import DiscardSpace, EditSpace, MakeSpace
from crosscut.games.way_of_the_earth.rules.bestiary import AddFoe, DiscardFoe, EditFoe, MakeFoe
from crosscut.games.way_of_the_earth.rules.breaks import TakeBreak
from crosscut.games.way_of_the_earth.rules.calls import SetCall
from crosscut.games.way_of_the_earth.rules.characters import Recruit
from crosscut.games.way_of_the_earth.rules.enemy import FoeActs, Threaten
from crosscut.games.way_of_the_earth.rules.factions import DiscardFaction, EditFaction, MakeFaction
from crosscut.games.way_of_the_earth.rules.foes import MoveFoe, NoticeFoe, RemoveFoe, RevealFoe
from crosscut.games.way_of_the_earth.rules.framing import FrameScene, NextScene
from crosscut.games.way_of_the_earth.rules.judging import Judge
from crosscut.games.way_of_the_earth.rules.profiles import MakeCharacter
from crosscut.games.way_of_the_earth.rules.risk import TallyFoe
from crosscut.games.way_of_the_earth.rules.scenes import EndScene, PlayOn, SetAim, SetChallenge, SetPurpose
from crosscut.games.way_of_the_earth.rules.sessions import BeginSession, EndSession, Finish
from crosscut.games.way_of_the_earth.rules.space import SetMovement
from crosscut.games.way_of_the_earth.rules.wants import SetWant
from crosscut.games.way_of_the_earth.rules.weaving import EaseThread
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe
from crosscut.games.way_of_the_earth.view import View

TEMPLATE = "chair.html"
_DIRECTING = EndScene, SetCall, SetChallenge, SetPurpose, SetMovement, SetAim, EndSession, Finish
_FOE = SetWant, RevealFoe, NoticeFoe, MoveFoe, TallyFoe, RemoveFoe
_SHELVES = MakeFoe, EditFoe, DiscardFoe, EditSpace, DiscardSpace, EditFaction, DiscardFaction


def _preview(view: View) -> tuple[str, str, str]:
    """Who a break would matter to: for risk, for healing and for gear."""
    party = [view.character(id) for id in view.cast.in_play]
    hurt = (who.name for who in party if {"bashing", "lethal"} & set(who.conditions))
    return listed(w.name for w in party if w.risk), listed(hurt), listed(w.name for w in party if not w.equipped)


def regions(view: View, tray: Tray) -> Iterator[Region]:
    due, enemy = view.due, tray(Threaten, FoeActs)
    # What the table is waiting for comes out of its drawer and on to the desk.
    if awaited := tray(*(move for move in (*_DIRECTING, PlayOn, BeginSession) if due in move.during)):
        yield Region("next", "next_step", due, awaited, TEMPLATE)
    if enemy and due in ("foes", "hazard"):
        yield Region("enemy", "enemy", (due, view.talks()), enemy, TEMPLATE)
        enemy = ()
    if judging := tray(Judge):
        yield Region("judge", "judge", None, judging, TEMPLATE)
    if breaking := tray(TakeBreak):
        yield Region("breaking", "breaking", (due == "break", *_preview(view)), breaking, TEMPLATE)
    if framing := tray(NextScene, FrameScene):
        coming = view.gm.coming
        yield Region("framing", "framing", (due == "frame", coming.setting if coming else ""), framing, TEMPLATE)
    tools = (offer for offer in tray(*_DIRECTING) if offer not in awaited)
    eased = (offer for who in view.characters for offer in tray(EaseAbility, EaseThread, about=who.id))
    yield Region("directing", "directing", (view.playing, view.talks()), (*enemy, *tools, *eased), TEMPLATE)


def _awareness(view: View, foe: Foe) -> str:
    names = {who.id: who.name for who in view.characters} | {EVERYONE: "everyone"}
    ways = ("in sight of", foe.sighted), ("perceived by", foe.sensed)
    told = ((how, listed(names[id] for id in ids if id in names)) for how, ids in ways)
    return "; ".join(f"{how} {whom}" for how, whom in told if whom) or "hidden"


def foes(view: View, tray: Tray) -> Iterator[Region]:
    talk = {foe.id for foe in view.foes if foe.talk}
    for foe in view.gm.foes:
        traits = f"challenge {foe.kind.challenge}" if foe.id in talk else wording.foe_in_words(foe.kind)
        piece = foe, _awareness(view, foe), traits, foe.id in talk
        yield Region(f"foe-{foe.id}", "foe", piece, tray(*_FOE, about=foe.id), TEMPLATE)
    if view.playing and (bringing := tray(MakeFoe, AddFoe)):
        yield Region("bringing", "bringing", None, bringing, TEMPLATE)


def _shelves(
    bestiary: tuple[FoeKind, ...], atlas: tuple[Space, ...], factions: tuple[Faction, ...]
) -> Iterator[tuple[str, Hashable]]:
    yield "foe", tuple((each.id, each.name, wording.foe_in_words(each)) for each in bestiary)
    yield "space", tuple((each.id, each.name, wording.space_in_words(each)) for each in atlas)
    yield "faction", tuple((each.id, each.name, each.favour) for each in factions)


def campaign(view: View, tray: Tray) -> Iterator[Region]:
    if view.over:
        yield Region("keeping", "keeping", view.you, template=TEMPLATE)
    elif making := tray(
        Recruit, MakeCharacter, MakeSpace, MakeFaction, NameAttributes, *(() if view.playing else _SHELVES)
    ):
        shelves = () if view.playing else lasting(_shelves, view.gm.bestiary, view.gm.atlas, view.factions)
        # Under a key of their own, the shelves are not sent again each time that a scene ends.
        yield Region("shelves" if shelves else "campaign", "campaign", (shelves, view.you), making, TEMPLATE)
