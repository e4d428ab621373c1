"""What everyone watches: the film strip, the slate, the tug of war and the range rings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer
from crosscut.engine.text import counted, listed
from crosscut.games.way_of_the_earth import distance, flow, wording
from crosscut.games.way_of_the_earth.rules.calls import after_no_roll
from crosscut.games.way_of_the_earth.state import Character
from crosscut.games.way_of_the_earth.view import FoeView, View

FRAMES_SHOWN = 5


class Slate(Struct, frozen=True):
    title: str
    previously: str = ""
    setting: str = ""
    aim: str = ""
    progress: int = 0
    goal: int = 0


class Tug(Struct, frozen=True):
    kind: str
    # The side that has pulled the knot over. In an open call the rope hangs slack.
    side: str
    title: str
    note: str
    theirs: str = "Enemy"


class Spot(Struct, frozen=True):
    name: str
    feet: int
    characters: tuple[str, ...]
    foes: tuple[FoeView, ...]


def _tug(view: View) -> Tug:
    call, party = view.call, [view.character(id) for id in view.party]
    side = wording.side(call.side, view.talks())
    token = f" {view.seats.name(view.cast.token)} has the token." if view.cast.token else ""
    if call.kind == "open":
        least = [who.name for who in party if who.acts == min(each.acts for each in party)]
        note = f"Acted least: {listed(least)}." if len(least) < len(party) else "Anyone may act."
        return Tug("open", "", "Open call", note + token)
    if call.kind == "strong":
        left = f"{counted(call.left, 'action')} left." if view.chair or call.side == "players" else "Brace yourselves."
        return Tug("strong", call.side, f"Strong call for {side}", (left if call.left else "It is spent.") + token)
    names = listed((view.character(id).name for id in view.called), "or")
    who = f"Called: {names}. " * (0 < len(view.called) < len(party))
    then = "keep it" if after_no_roll(call) == call.side else "hand it over"
    return Tug("round", call.side, f"The call is with {side}", f"{who}Acting without a roll would {then}.{token}")


def _between(view: View) -> Slate:
    last = view.strip[-1].then if view.strip else None
    title = wording.LENGTHS[last] if last else "Between scenes" if view.scene else view.title or "The story begins"
    woven = Counter(each.text for each in view.advantages)
    advantages = "; ".join(text if count == 1 else f"{text} (×{count})" for text, count in woven.items())
    advantages = advantages and f"For the next scene: {advantages}"
    return Slate("Between sessions" if view.due == "session" else title, setting=view.previously, aim=advantages)


def _new_to_scene(view: View, own: Sequence[Character]) -> bool:
    """A player keeps the setting before them until their first roll, however fast the others are."""
    rolled = {roll.character for roll in view.rolls if roll.faces}
    return not any(who.acts or who.id in rolled for who in own) if own else not (view.chair and view.now.beats)


def heading(view: View, own: Sequence[Character]) -> Iterator[Region]:
    frames = view.strip[-FRAMES_SHOWN:]
    to_come = 0 if view.over else min(view.scenes_to_come, FRAMES_SHOWN - len(frames)) or int(not frames)
    purpose = wording.PURPOSES[view.now.purpose] if view.stage == "scene" and not view.over else ""
    yield Region("strip", "strip", (frames, to_come, view.session, purpose))
    if purpose:
        scene, new = view.now, _new_to_scene(view, own)
        # People hear a GM in person end a scene. A bot ends it and opens the next in one breath.
        previously = view.previously * (new and view.seats[view.seats.gm or ""].bot)
        slate = Slate(scene.title, previously, scene.setting * new, scene.aim, scene.progress, scene.goal)
        yield Region("slate", "slate", slate)
    else:
        yield Region("slate", "slate", Slate("Afterwards", setting=view.previously) if view.over else _between(view))
    if view.playing and not view.over:
        yield from wants(view, talk=True)
        yield from _patience(view)
        yield Region("tug", "tug", replace(_tug(view), theirs="Others") if view.talks() else _tug(view))


def wants(view: View, *, talk: bool) -> Iterator[Region]:
    """What those in a talk want heads the board. In a fight it waits beside the space."""
    wanting = {(_kind(foe), foe.wants): None for foe in view.foes if foe.wants and foe.standing and foe.talk == talk}
    if wanting or (talk and view.most_ground):
        yield Region("wants" if talk else "motives", "wants", (tuple(wanting), view.ground, view.most_ground * talk))


def _kind(foe: FoeView) -> str:
    return re.sub(r" \d+$", "", foe.name)


def _patience(view: View) -> Iterator[Region]:
    if view.bot_would_lose is not None:
        scene = view.now
        own = not view.bot_would_lose and not view.scenes_to_come and view.seats[view.seats.gm or ""].bot
        last = own and scene.number >= flow.IMPROVISED_SCENES
        then = "calls a setback" if view.bot_would_lose else "closes the story" if last else "cuts"
        left = max(0, scene.length - scene.beats)
        yield Region("patience", "patience", (left, scene.length, f"The GM {then} in {counted(left, 'action')}."))


def _cards(foes: Sequence[FoeView]) -> tuple[tuple[str, str], ...]:
    """Foes that differ only in their number share a card. Gives the first one's id, and the card's title."""
    first = {_kind(foe): foe.id for foe in reversed(foes)}
    return tuple((id, title) for title, id in first.items())


def space(view: View, offers: tuple[Offer, ...]) -> Region:
    """Ranges are measured from the viewer's own character, or else from the first of the party."""
    scene, party = view.now, [view.character(id) for id in view.party]
    centre = min(party, key=lambda who: view.cast[who.id].owner != view.you).spot if party else 0
    spots = tuple(
        Spot(
            name,
            distance.between(scene.space, centre, at),
            tuple(who.name for who in party if who.spot == at),
            tuple(foe for foe in view.foes if foe.spot == at),
        )
        for at, name in enumerate(scene.space.spots)
    )
    movement = wording.MOVEMENTS[scene.movement].lower()
    summary = f"{wording.SIZES[scene.space.size]} · movement is {movement} · challenge {scene.challenge}"
    piece = scene.space.name, summary, scene.setting, scene.space.features, scene.details, spots, _cards(view.foes)
    return Region("space", "space", piece, offers)
