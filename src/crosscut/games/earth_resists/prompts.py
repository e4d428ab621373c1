"""Lines and questions that fit what has just happened, for people to take up or leave."""

from crosscut.games.earth_resists.state import State
from crosscut.games.earth_resists.wording import lowered


def threat_lines(state: State, draw: int) -> tuple[str, ...]:
    """One for each Threat move. Only the first sight of an alien has a line."""
    now, prompts = state.field, state.pack.prompts
    assert now.threat
    turn, sight = state.tally.rounds + now.threat[0] + draw, "" if now.met else now.alien.look
    stocks = prompts.sound, prompts.trace, prompts.complication, prompts.horror
    return *(stock[turn % len(stock)] for stock in stocks), sight, sight


def afterwards(state: State) -> str:
    """A question for the end of the week, about whatever weighed most in it."""
    missions = [each for each in (state.skirmish, state.shadow) if each]
    for fate in ("killed", "broken", "wounded"):
        for op in (op for mission in missions for op in mission.team if op.fate == fate):
            name, ties = state.name_of(op.id), state.life(op.id).ties
            if fate == "killed":
                return (
                    f"{name} leaves {lowered(ties).rstrip('.')}. Who makes the call?"
                    if ties
                    else f"Who clears {name}’s locker?"
                )
            return f"Who sits up with {name} tonight?" if fate == "broken" else f"Who visits {name} on the ward?"
    for mission in sorted(missions, key=lambda each: bool(each.won)):
        if mission.active:
            name = state.name_of(mission.active[state.week % len(mission.active)].id)
            city = state.incidents[mission.incident].city
            return (
                f"What does {name} write home about {city}?"
                if mission.won
                else f"What can {name} not forget about {city}?"
            )
    return "What do you tell those who asked for help?"
