"""The GM's tools: the foes in play, and the scene's settings."""

from collections.abc import Iterator

from crosscut.engine.fields import AnyField, Choice, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.offers import fields
from crosscut.games.way_of_the_earth.offers.chair import LONGEST_GOAL
from crosscut.games.way_of_the_earth.pack import MOST_SPOTS, TOUGHEST
from crosscut.games.way_of_the_earth.state import EVERYONE, Foe, Scene
from crosscut.games.way_of_the_earth.view import Chair, View

_WEIGHTS = Option(1, "+1"), Option(0, "Colour"), Option(-1, "−1"), Option("strike", "Strike it")
_CHALLENGES = tuple(Option(number, str(number)) for number in range(2, 10))


def marks_fields(marks: int, falls_at: int) -> tuple[AnyField, ...]:
    return Number("marks", "Conditions", 0, TOUGHEST, marks), Number("falls_at", "Falls at", 1, TOUGHEST, falls_at)


def aim_fields(scene: Scene) -> tuple[AnyField, ...]:
    most = max(LONGEST_GOAL, scene.goal)
    progress = Number("progress", "Successes so far", 0, most, scene.progress)
    return progress, Number("goal", "Successes it takes", 0, most, scene.goal)


def _foe(view: View, foe: Foe) -> Iterator[Offer]:
    space = view.now.space
    if EVERYONE not in foe.sighted:
        yield Offer("reveal_foe", "Show it to everyone", (), foe.id, rule=20)
    eyes = (Option(EVERYONE, "Everyone"), *(Option(id, view.character(id).name) for id in view.cast.in_play))
    known = {option.value for option in eyes}
    blanks = (
        Picks("sighted", "In sight of", eyes, 0, len(eyes), tuple(id for id in foe.sighted if id in known)),
        Picks("sensed", "Only perceived by", eyes, 0, len(eyes), tuple(id for id in foe.sensed if id in known)),
    )
    yield Offer("notice_foe", "Who perceives it", blanks, foe.id, hint="With nobody ticked, it is hidden.", rule=20)
    if others := [at for at in range(len(space.spots)) if at != foe.spot]:
        yield Offer("move_foe", "Move it", (fields.spot(space, foe.spot, others, "To"),), foe.id, rule=18)
    yield Offer("tally_foe", "Set its conditions", marks_fields(foe.marks, foe.falls_at), foe.id, rule=4)
    yield Offer("remove_foe", "Remove it", (), foe.id)


def _scene(scene: Scene) -> Iterator[Offer]:
    spots, movements = scene.space.spots, fields.options(wording.MOVEMENTS)
    usual = scene.challenge if 2 <= scene.challenge < 10 else None
    yield Offer("set_challenge", "Set the challenge", (Choice("challenge", "Challenge", _CHALLENGES, usual),), rule=3)
    purpose = Choice("purpose", "Purpose", fields.PURPOSES, scene.purpose)
    yield Offer("set_purpose", "Change the purpose", (purpose,), rule=5)
    movement, hint = Choice("movement", "Movement", movements, scene.movement), "Speed binds unless movement is free."
    yield Offer("set_movement", "Bind or free movement", (movement,), hint=hint, rule=18)
    aim = Text("aim", "What do they want here?", scene.aim, optional=True)
    yield Offer("set_aim", "Change the aim", (aim, *aim_fields(scene)), when=scene.number, rule=5)
    if len(spots) < MOST_SPOTS:
        blanks = Text("name", "Name"), Choice("band", "From the other spots", fields.BANDS, "near"), fields.feet()
        yield Offer("add_spot", "Add a spot", blanks, when=scene.number, rule=18)
    if len(spots) > 1:
        pair = Picks("between", "Between these two", fields.where(spots).options, 2, 2)
        gap = pair, Choice("band", "Distance", fields.BANDS, "far"), fields.feet()
        yield Offer("set_gap", "Set a distance", gap, when=scene.number, rule=16)
    for detail in scene.details:
        weight = Choice("bonus", "It gives", _WEIGHTS, detail.bonus)
        yield Offer("weigh_detail", "Weigh it", (weight,), str(detail.number), rule=19)


def offers(view: View, chair: Chair) -> Iterator[Offer]:
    if view.playing:
        yield from _scene(view.now)
        for foe in chair.foes:
            yield from _foe(view, foe)
