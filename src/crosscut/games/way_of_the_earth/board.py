"""The board: the film strip, the call and your desk, then the space and the sheets."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.engine.text import counted, listed
from crosscut.games.way_of_the_earth import distance, terms
from crosscut.games.way_of_the_earth.calls import after_no_roll
from crosscut.games.way_of_the_earth.state import EVERYONE, Roll
from crosscut.games.way_of_the_earth.view import FoeView, View

_ACTIONS = ("act", "channel", "act_plainly", "only_move")
_DIRECTING = ("set_call", "set_challenge", "set_purpose", "set_movement", "set_aim", "end_scene")
_SHEET = ("improve", "move", "equip", "tally", "rewrite", "forget_ability", "bring_on", "retire")
_FOE = ("reveal_foe", "move_foe", "notice_foe", "tally_foe", "remove_foe")
_MAKING = (
    "make_foe", "add_foe", "make_space", "make_character", "recruit", "make_ability", "set_thread", "make_faction",
    "name_attributes", "discard",
)  # fmt: skip


class Tug(Struct, frozen=True):
    kind: str
    # Which way the knot has been pulled: -2 to 2, with the players on the left.
    pull: int
    title: str
    note: str


class Spot(Struct, frozen=True):
    name: str
    feet: int
    characters: tuple[str, ...]
    foes: tuple[FoeView, ...]


class Thrown(Struct, frozen=True):
    """A roll, as the table sees it."""

    name: str
    against: str
    roll: Roll


def _tug(view: View) -> Tug:
    call, party = view.call, [view.character(id) for id in view.party]
    way, side = -1 if call.side == "players" else 1, terms.SIDES[call.side]
    token = f" {view.seats.name(view.cast.token)} has the token." if view.cast.token else ""
    if call.kind == "open":
        least = [who.name for who in party if who.acts == min(each.acts for each in party)]
        note = f"Acted least: {listed(least)}." if len(least) < len(party) else "Anyone may act."
        return Tug("open", 0, "Open call", note + token)
    if call.kind == "strong":
        left = f"{counted(call.left, 'action')} left." if view.chair or call.side == "players" else "Brace yourselves."
        return Tug("strong", 2 * way, f"Strong call for {side}", (left if call.left else "It is spent.") + token)
    who = f"Called: {listed((view.character(id).name for id in view.called), 'or')}. " * bool(view.called)
    then = "stays" if after_no_roll(call) == call.side else "passes"
    return Tug("round", way, f"The call is with {side}", f"{who}With no roll, it {then}.{token}")


def _spots(view: View) -> tuple[Spot, ...]:
    """Measured from the viewer's own character, or else from the first of the party."""
    space, party = view.now.space, [view.character(id) for id in view.party]
    centre = min(party, key=lambda who: view.cast[who.id].owner != view.you).spot if party else 0
    return tuple(
        Spot(
            name,
            0 if at == centre else distance.gap(space, centre, at),
            tuple(who.name for who in party if who.spot == at),
            tuple(foe for foe in view.foes if foe.spot == at),
        )
        for at, name in enumerate(space.spots)
    )


def _thrown(view: View, roll: Roll) -> Thrown:
    foes = [foe.name for foe in view.foes if foe.id in roll.foes]
    return Thrown(view.character(roll.character).name, listed(foes), roll)


def _desk(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    thrown = {roll.character: _thrown(view, roll) for roll in view.rolls}
    for offer in offered(offers, "assign", "save"):
        yield Region(f"{offer.move}-{offer.about}", offer.move, thrown.pop(offer.about), (offer,))
    acting = offered(offers, *_ACTIONS)
    if acting:
        names = tuple((id, view.character(id).name) for id in dict.fromkeys(o.about.partition(".")[0] for o in acting))
        macro = "later" if offered(offers, "assign", "save") else "acting"
        yield Region(macro, macro, names, acting)
    for id in dict.fromkeys(offer.about for offer in offered(offers, "heal", "weave")):
        own = offered(offers, "heal", "weave", "decline_weave", about=id)
        yield Region(f"resting-{id}", "resting", view.character(id).name, own)
    if view.travel:
        yield Region("travel", "travel", view.travel.stakes, offered(offers, "travel"))
    if view.chair:
        yield from _chair(view, offers)
    if thrown:
        yield Region("dice", "dice", tuple(thrown.values()))


def _preview(view: View) -> tuple[str, str, str]:
    """Who a break would matter to: for risk, for healing and for gear."""
    party = [view.character(id) for id in view.cast.in_play]
    hurt = (who.name for who in party if {"bashing", "lethal"} & set(who.conditions))
    return listed(w.name for w in party if w.risk), listed(hurt), listed(w.name for w in party if not w.equipped)


def _chair(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    assert view.chair
    due, enemy = view.due, offered(offers, "threaten", "foe_acts")
    # What the table is waiting for comes out of its drawer and on to the desk.
    first = {"end": ("end_scene", "play_on"), "follow": ("set_call",), "interval": ("end_session",)}
    first |= {"finish": ("finish",), "session": ("begin_session",)}
    if desk := offered(offers, *first.get(due, ("",))):
        yield Region("next", "next_step", due, desk)
    if enemy and due in ("foes", "hazard"):
        yield Region("enemy", "enemy", due, enemy)
        enemy = ()
    if judging := offered(offers, "judge"):
        yield Region("judge", "judge", None, judging)
    if breaking := offered(offers, "take_break"):
        yield Region("breaking", "breaking", (due == "break", *_preview(view)), breaking)
    if framing := offered(offers, "next_scene", "frame"):
        coming = view.chair.coming
        yield Region("framing", "framing", (due == "frame", coming.setting if coming else ""), framing)
    moves = (*_DIRECTING, "ease_ability", "ease_thread", "end_session", "finish")
    tools = tuple(offer for offer in offered(offers, *moves) if offer not in desk)
    yield Region("directing", "directing", None, enemy + tools)


def _awareness(view: View, id: str) -> str:
    assert view.chair
    foe, names = next(each for each in view.chair.foes if each.id == id), {w.id: w.name for w in view.characters}
    names[EVERYONE] = "everyone"
    told = [
        f"{how} {listed(names[each] for each in ids if each in names)}"
        for how, ids in (("in sight of", foe.sighted), ("perceived by", foe.sensed))
        if ids
    ]
    return "; ".join(told) or "hidden"


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    scene, in_scene = view.scene, view.stage == "scene"
    yield Region("strip", "strip", (view.strip[-6:], view.scenes_to_come, view.session, in_scene))
    if scene and in_scene:
        setting = scene.setting if not scene.beats else ""
        piece = scene.title, terms.PURPOSES[scene.purpose], setting, scene.aim, scene.progress, scene.goal
        yield Region("slate", "slate", piece)
    elif not view.over:
        last = view.strip[-1].then if view.strip else None
        title = terms.LENGTHS[last] if last else "Between scenes" if scene else view.title or "Your own campaign"
        advantages = f"For the next scene: {listed(each.text for each in view.advantages)}." * bool(view.advantages)
        title = "Between sessions" if view.due == "session" else title
        yield Region("slate", "slate", (title, "", advantages if scene else view.opening, "", 0, 0))
    if view.playing:
        yield Region("tug", "tug", _tug(view))
    if not view.over:
        yield from _desk(view, offers)
    sheets = view.pages()
    own = {p.who.id for p in sheets if p.own}
    moving = tuple(offer for offer in offered(offers, "move") if offer.about in own)
    if scene and in_scene:
        size, movement = terms.SIZES[scene.space.size], terms.MOVEMENTS[scene.movement].lower()
        setting = scene.setting if scene.beats else ""
        space = scene.space.name, size, movement, scene.challenge, setting, scene.space.features, scene.details
        shaping = offered(offers, "add_detail", "weigh_detail", "add_spot", "set_gap")
        yield Region("space", "space", (*space, _spots(view)), moving + shaping)
        for foe in view.foes if view.chair else ():
            yield Region(f"foe-{foe.id}", "foe", (foe, _awareness(view, foe.id)), offered(offers, *_FOE, about=foe.id))
    making = sorted(offered(offers, *_MAKING), key=lambda offer: _MAKING.index(offer.move))
    if view.chair and making:
        yield Region("making", "making", "Your campaign", tuple(making))
    for each in sheets:
        changes = tuple(offer for offer in offered(offers, *_SHEET, about=each.who.id) if offer not in moving)
        yield Region(f"sheet-{each.who.id}", "sheet", each, changes)
    if view.chair is None and making:
        yield Region("making", "making", "Make it your own", (*offered(offers, "pass_token"), *making))
