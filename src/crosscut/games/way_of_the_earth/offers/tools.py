"""The GM's tools: the foes in play, and the scene's settings."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from crosscut.engine.editing import Pair, editing, following
from crosscut.engine.fields import AnyField, Choice, Number, Option, Picks, Text
from crosscut.engine.offers import Offer, today
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.offers import fields
from crosscut.games.way_of_the_earth.offers.chair import LONGEST_GOAL
from crosscut.games.way_of_the_earth.pack import MILE, MOST_SPOTS, TOUGHEST, Space
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe, Scene
from crosscut.games.way_of_the_earth.view import Chair, View

_WEIGHTS = Option(1, "+1"), Option(0, "Colour"), Option(-1, "−1"), Option("strike", "Strike it")


def marks_fields(marks: int, falls_at: int) -> tuple[AnyField, ...]:
    marked = Number("marks", "Conditions", 0, TOUGHEST, min(marks, falls_at))
    return marked, Number("falls_at", "Falls at", 1, TOUGHEST, falls_at)


def aim_fields(scene: Scene) -> tuple[AnyField, ...]:
    most = max(LONGEST_GOAL, scene.goal)
    progress = Number("progress", "Successes so far", 0, most, min(scene.progress, scene.goal))
    return progress, Number("goal", "Successes it takes", 0, most, scene.goal)


def _foe(view: View, foe: Foe) -> Iterator[Offer]:
    space = view.now.space
    if EVERYONE not in foe.sighted:
        confirm = "" if foe.known_to_all else f"Everyone will know of {foe.name}. This cannot be undone."
        yield Offer("reveal_foe", "Show it to everyone", (), foe.id, confirm=confirm, rule=20)
    eyes = (Option(EVERYONE, "Everyone"), *(Option(id, view.character(id).name) for id in view.cast.in_play))
    known = {option.value for option in eyes}
    blanks = (
        Picks("sighted", "In sight of", eyes, 0, len(eyes), tuple(id for id in foe.sighted if id in known)),
        Picks("sensed", "Only perceived by", eyes, 0, len(eyes), tuple(id for id in foe.sensed if id in known)),
    )
    hint = "With nobody ticked, it is hidden."
    yield editing(Offer("notice_foe", "Who perceives it", blanks, foe.id, hint=hint, rule=20))
    if others := [at for at in range(len(space.spots)) if at != foe.spot]:
        yield Offer("move_foe", "Move it", (fields.spot(space, foe.spot, others, "To"),), foe.id, rule=18)
    yield editing(Offer("tally_foe", "Set its conditions", marks_fields(foe.marks, foe.falls_at), foe.id, rule=4))
    yield Offer("remove_foe", "Remove it", (), foe.id)


@lru_cache(maxsize=16)
def _set_challenge(now: int) -> Offer:
    options = tuple(Option(number, str(number)) for number in sorted({*range(2, 10), now}))
    return editing(
        Offer("set_challenge", "Set the challenge", (Choice("challenge", "Challenge", options, now),), rule=3)
    )


@lru_cache(maxsize=256)
def _set_gap(space: Space, scene: int) -> Offer:
    pair = Picks("between", "Between these two", fields.where(space.spots).options, 2, 2)
    blanks = pair, Choice("band", "Distance", fields.BANDS), fields.feet()
    gaps, edits = {frozenset(gap.between): (gap.band, gap.feet) for gap in space.gaps}, []
    for here, there in combinations(range(len(space.spots)), 2):
        band, feet = gaps.get(frozenset((space.spots[here], space.spots[there])), ("near", MILE))
        edits.append(today({"between": Pair((here, there))}, band=band, feet=feet))
    return following(Offer("set_gap", "Set a distance", blanks, when=scene, rule=16), edits)


def _scene(scene: Scene) -> Iterator[Offer]:
    spots, movements = scene.space.spots, fields.options(wording.MOVEMENTS)
    yield _set_challenge(scene.challenge)
    purpose = Choice("purpose", "Purpose", fields.PURPOSES, scene.purpose)
    yield editing(Offer("set_purpose", "Change the purpose", (purpose,), rule=5))
    movement, hint = Choice("movement", "Movement", movements, scene.movement), "Speed binds unless movement is free."
    yield editing(Offer("set_movement", "Bind or free movement", (movement,), hint=hint, rule=18))
    aim = Text("aim", "What do they want here?", scene.aim, optional=True)
    yield editing(Offer("set_aim", "Change the aim", (aim, *aim_fields(scene)), when=scene.number, rule=5))
    if len(spots) < MOST_SPOTS:
        blanks = Text("name", "Name"), Choice("band", "From the other spots", fields.BANDS, "near"), fields.feet()
        yield Offer("add_spot", "Add a spot", blanks, when=scene.number, rule=18)
    if len(spots) > 1:
        yield _set_gap(scene.space, scene.number)
    for detail in scene.details:
        weight = Choice("bonus", "It gives", _WEIGHTS, detail.bonus)
        yield editing(Offer("weigh_detail", "Weigh it", (weight,), str(detail.number), rule=19))


def offers(view: View, chair: Chair) -> Iterator[Offer]:
    if view.playing:
        yield from _scene(view.now)
        for foe in chair.foes:
            yield from _foe(view, foe)
