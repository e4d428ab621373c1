"""Skips and corrections."""

from collections.abc import Iterator
from itertools import chain

from crosscut.engine.editing import editing, following, row
from crosscut.engine.fields import Choice, Number, Option, Picks
from crosscut.engine.offers import Offer, today
from crosscut.games.team_play.offers.fields import bonds_today, member_options
from crosscut.games.team_play.pack import LONGEST_TRACK
from crosscut.games.team_play.state import HIGHEST_BOND, LOWEST_BOND, TRACKS, Scene
from crosscut.games.team_play.view import View


def _step(view: View) -> tuple[str, str]:
    """The step that the table is waiting on, and what to call it."""
    if view.phase == "base":
        return (
            ("pick", "to the next team move on the list")
            if view.team.picks
            else ("briefing", "to the next ready mission")
        )
    if view.phase == "debrief":
        return "rating", "to a fair rating"
    if view.call:
        return ("answers", "the other answers") if view.call.stage == "answering" else ("call", "the caller’s action")
    if view.opening:
        return "opening", "the GM’s move"
    return ("scene", "to what comes next") if view.lull else ("spotlight", "whoever is due to act")


def _sheet(view: View, who: Choice) -> Offer:
    tracks = Choice("track", "Which", tuple(Option(t, t.title()) for t in (*TRACKS, "forward")))
    forwards = [each.forward for each in view.squad]
    value = Number("value", "To", min(-3, *forwards), max(6, *forwards))
    rows = (
        row(("who", c.id), "track", "value", ("harm", c.harm), ("stress", c.stress), ("ammo", c.ammo), ("forward", f))
        for c, f in zip(view.squad, forwards, strict=True)
    )
    return following(Offer("correct_sheet", "Correct a sheet", (who, tracks, value)), chain.from_iterable(rows))


def _foe(scene: Scene) -> Offer:
    which = Choice("foe", "Which", tuple(Option(foe.number, foe.name) for foe in scene.foes))
    numbers = Number("wounds", "Wounds left", 0, LONGEST_TRACK), Number("armour", "Armour", 0, 3, optional=True)
    edits = (today({"foe": foe.number}, wounds=foe.left, armour=foe.armour) for foe in scene.foes)
    return following(Offer("correct_foe", "Correct a foe", (which, *numbers), when=scene.number), edits)


def _offers(view: View) -> Iterator[Offer]:
    step, words = _step(view)
    moment = view.call.number if view.call else view.opening.number if view.opening else len(view.team.reviews)
    yield Offer("skip", f"Skip {words}", about=step, when=f"{view.scene.number if view.scene else 0}.{moment}")
    who = Choice("who", "Whose", member_options(view.squad))
    yield _sheet(view, who)
    if view.bonds:
        toward = Choice("toward", "Toward", member_options(view.squad), "1")
        bond = Number("bond", "To", LOWEST_BOND, HIGHEST_BOND)
        yield following(Offer("correct_bond", "Correct a bond", (who, toward, bond)), bonds_today(view.squad))
    if view.scene and view.scene.foes:
        yield _foe(view.scene)
    if view.scene and view.scene.steps:
        steps = Number("steps", "Steps made", 0, view.scene.steps, min(view.scene.ground, view.scene.steps))
        yield editing(Offer("correct_steps", "Correct the steps made", (steps,), when=view.scene.number))
    if view.phase == "mission" and view.mission and view.mission.clock:
        ticks = Number("ticks", "To", 0, view.mission.clock - 1, view.mission.ticks)
        yield editing(Offer("correct_clock", "Correct the clock", (ticks,)))
    if not view.call and (held := [view.character(s.character) for s in view.cast.sheets if s.holder]):
        yield Offer("return_sheet", "Return a sheet to the pool", (Choice("who", "Which", member_options(held)),))
    known = tuple(Option(move.id, move.name) for move in view.team_moves)
    moves = Picks("moves", "Known", known, 0, 40, view.team.moves)
    yield editing(Offer("correct_moves", "Correct the team moves", (moves,)))
    if view.team.reviews:
        played = tuple(Option(n, review.mission, f"mission {n + 1}") for n, review in enumerate(view.team.reviews))
        which = Choice("mission", "Of", played)
        edits = (today({"mission": n}, rating=review.rating) for n, review in enumerate(view.team.reviews))
        yield following(Offer("correct_rating", "Correct a rating", (which, Number("rating", "To", 1, 5))), edits)


def offers(view: View) -> list[Offer]:
    return list(_offers(view))
