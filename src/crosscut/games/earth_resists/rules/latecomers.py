"""Rule 9: a player with nobody to play gets a volunteer, and never someone else's character."""

from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules.characters import recruit
from crosscut.games.earth_resists.rules.replacements import Reinforced
from crosscut.games.earth_resists.state import State


def restaff(step: Step[State]) -> None:
    volunteers = [recruit(step, founder=True) for _ in range(_short(step.state))]
    control.restaff(step)
    for id in volunteers:
        # After a loss, the players choose who goes in.
        if step.state.running("skirmish") and not (step.state.field.gaps or step.state.field.retreating):
            step.emit(Reinforced(id))


def _short(state: State) -> int:
    """How many characters the cast would otherwise take from those who have several."""
    if state.cast.staffing not in ("several", "alternates"):
        return 0
    owners = {sheet.character: sheet.owner for sheet in state.cast.sheets}
    held = [owners.get(who.id) for who in state.characters if not who.dead]
    hands = [held.count(seat.id) for seat in state.seats.players]
    empty = sum(seat.present and seat.id not in held for seat in state.seats.players)
    return max(0, empty - (len(held) - sum(hands))) if max(hands, default=0) > 1 else 0
