"""Rule 32: each cell sends only its own people, and meets by itself whatever the teams leave."""

from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules.approaches import Rolled, roll
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.state import AGENTS, Outcome, State
from crosscut.games.earth_resists.wording import Dispatch

_OUTCOMES: tuple[Outcome, ...] = ("worse", "quiet", "won")


def volunteers(state: State, team: list[str]) -> bool:
    """Whether someone local joins unasked: nobody goes alone, and no player sits the week out."""
    if len(team) < AGENTS:
        return True
    owners = [control.owner(state, id) for id in (*state.deployed, *team)]
    idle = any(seat.present and seat.id not in owners for seat in state.seats.players)
    return idle and state.cast.staffing in ("several", "alternates")


def stand_alone(step: Step[State], incident: int, busy: list[str]) -> Outcome | None:
    """What the event's own cell makes of it, if it has anyone left. Whoever goes is added to `busy`."""
    state = step.state
    who = next((each for each in state.local(incident) if each.id not in busy), None)
    if not who:
        return None
    busy.append(who.id)
    map = by_id(state.pack.maps, state.incidents[incident].map)
    rolled = roll(step, who.id, map.approach, getattr(state.pack.skills, map.objective), helped=False)
    step.emit(StoodAlone(who.id, rolled, incident))
    check_morale(step, [who.id] * (not rolled.successes))
    return _OUTCOMES[min(rolled.successes, 2)]


class StoodAlone(Rolled, frozen=True, tag="stood-alone.1"):
    incident: int

    def record(self, state: State) -> State:
        city = state.incidents[self.incident].city
        return self.spent(state.with_deed(self.who, f"held {city} alone") if self.roll.successes else state)

    def dispatch(self, state: State) -> Dispatch:
        city, how = state.incidents[self.incident].city, min(self.roll.successes, 2)
        upshot = (" Threat rises.", " It holds.", " They are driven off.")[how]
        went = ("it was not enough", "it held", "drove them off")[how]
        story = f"With no orders from anyone, {state.name_of(self.who)} went to {city} alone, and {went}."
        return self.told(state, f"stands alone in {city}", upshot, 32, story)
