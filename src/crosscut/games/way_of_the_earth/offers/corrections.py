"""Skips and typed corrections. The table may vote on these aloud, so none names a hidden foe."""

from crosscut.engine.editing import editing
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth.offers.chair import set_call
from crosscut.games.way_of_the_earth.offers.sheets import tally_fields
from crosscut.games.way_of_the_earth.offers.tools import aim_fields, marks_fields
from crosscut.games.way_of_the_earth.view import View


def _skip(view: View) -> str:
    if view.due in ("session", "rolls", "follow", "rest"):
        return {
            "session": "Skip to the next session",
            "rolls": "Drop the rolls that are waiting",
            "follow": "Skip to a round of calls",
            "rest": "Skip the rest of the break",
        }[view.due]
    if view.due in ("players", "foes") and view.call.kind != "open":
        return "Skip this call"
    if view.stage == "between":
        return "Skip the next ready scene" if view.scenes_to_come else ""
    return {"scene": "Skip the rest of the scene", "travel": "Skip the choice: travel casually"}.get(
        view.stage, "Skip to a quick cut"
    )


def corrections(view: View) -> list[Offer]:
    found = []
    if label := _skip(view):
        when = f"{view.session}.{view.due}.{view.call.number}.{view.scenes_to_come}"
        found.append(Offer("skip", label, when=when))
    for who in view.characters:
        found.append(editing(Offer("correct_sheet", f"Correct {who.name}", tally_fields(who.tally), who.id)))
    if view.playing:
        found.append(set_call(view, "correct_call", "Correct the call"))
        found.append(editing(Offer("correct_aim", "Correct the successes", aim_fields(view.now), when=view.now.number)))
        for foe in view.foes:
            if foe.known_to_all:
                marks = marks_fields(foe.marks, foe.falls_at)
                found.append(editing(Offer("correct_foe", f"Correct {foe.name}", marks, foe.id)))
    return found
