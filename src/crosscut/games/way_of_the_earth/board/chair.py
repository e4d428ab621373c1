"""The GM's desk, the foes in play and the shelves of the campaign."""

from collections.abc import Iterator, Sequence

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe
from crosscut.games.way_of_the_earth.view import View

TEMPLATE = "chair.html"
# What the table is waiting for comes out of its drawer and on to the desk.
_AWAITED = {
    "end": ("end_scene", "play_on"),
    "follow": ("set_call",),
    "interval": ("end_session",),
    "finish": ("finish",),
    "session": ("begin_session",),
}
_DIRECTING = (
    "end_scene", "set_call", "set_challenge", "set_purpose", "set_movement", "set_aim", "end_session", "finish",
)  # fmt: skip
_FOE = ("reveal_foe", "move_foe", "notice_foe", "tally_foe", "remove_foe")
_CAMPAIGN = (
    "edit_foe", "discard_foe", "make_space", "edit_space", "discard_space", "make_faction", "edit_faction",
    "discard_faction", "make_character", "recruit", "name_attributes",
)  # fmt: skip


def _preview(view: View) -> tuple[str, str, str]:
    """Who a break would matter to: for risk, for healing and for gear."""
    party = [view.character(id) for id in view.cast.in_play]
    hurt = (who.name for who in party if {"bashing", "lethal"} & set(who.conditions))
    return listed(w.name for w in party if w.risk), listed(hurt), listed(w.name for w in party if not w.equipped)


def regions(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    assert view.chair
    due, enemy = view.due, offered(offers, "threaten", "foe_acts")
    if awaited := offered(offers, *_AWAITED[due]) if due in _AWAITED else ():
        yield Region("next", "next_step", due, awaited, TEMPLATE)
    if enemy and due in ("foes", "hazard"):
        yield Region("enemy", "enemy", due, enemy, TEMPLATE)
        enemy = ()
    if judging := offered(offers, "judge"):
        yield Region("judge", "judge", None, judging, TEMPLATE)
    if breaking := offered(offers, "take_break"):
        yield Region("breaking", "breaking", (due == "break", *_preview(view)), breaking, TEMPLATE)
    if framing := offered(offers, "next_scene", "frame"):
        coming = view.chair.coming
        yield Region("framing", "framing", (due == "frame", coming.setting if coming else ""), framing, TEMPLATE)
    tools = sorted(
        (o for o in offered(offers, *_DIRECTING) if o not in awaited), key=lambda o: _DIRECTING.index(o.move)
    )
    eased = offered(offers, "ease_ability", "ease_thread")
    yield Region("directing", "directing", view.playing, (*enemy, *tools, *eased), TEMPLATE)


def _awareness(view: View, foe: Foe) -> str:
    names = {who.id: who.name for who in view.characters} | {EVERYONE: "everyone"}
    ways = ("in sight of", foe.sighted), ("perceived by", foe.sensed)
    told = ((how, listed(names[id] for id in ids if id in names)) for how, ids in ways)
    return "; ".join(f"{how} {whom}" for how, whom in told if whom) or "hidden"


def foes(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    assert view.chair
    for foe in view.chair.foes:
        piece = foe, _awareness(view, foe), wording.foe_in_words(foe.kind)
        yield Region(f"foe-{foe.id}", "foe", piece, offered(offers, *_FOE, about=foe.id), TEMPLATE)
    if view.playing and (bringing := offered(offers, "add_foe", "make_foe")):
        yield Region("bringing", "bringing", None, bringing, TEMPLATE)


def campaign(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    assert view.chair
    shelves = (
        ("foe", tuple((each.id, each.name, wording.foe_in_words(each)) for each in view.chair.bestiary)),
        ("space", tuple((each.id, each.name, wording.space_in_words(each)) for each in view.chair.atlas)),
        ("faction", tuple((each.id, each.name, each.favour) for each in view.factions)),
    )
    if making := offered(offers, *_CAMPAIGN, *(() if view.playing else ("make_foe",))):
        yield Region("campaign", "campaign", (() if view.playing else shelves, view.you), making, TEMPLATE)
