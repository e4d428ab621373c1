"""What any roll on a case does, whether it is for a written lead, an agent's idea or something else."""

from crosscut.games.earth_resists.state import State


def clocks(state: State, successes: int) -> tuple[int, int, int]:
    """Progress, exposure and the count of open leads, after such a roll."""
    now = state.inquiry
    progress = min(now.progress + successes, now.needed)
    exposure = min(now.exposure + max(0, 2 - successes), state.pack.numbers.exposure)
    return progress, exposure, min(now.opened + bool(successes), len(now.case.leads))


def clocked(state: State, who: str, progress: int, exposure: int, opened: int) -> State:
    if progress == state.inquiry.needed:
        state = state.with_deed(who, f"cracked the case in {state.city('shadow')}")
    return state.with_mission("shadow", progress=progress, exposure=exposure, opened=opened)


def turn_taken(state: State, who: str, cue: str = "") -> State:
    now = state.inquiry
    return state.with_mission("shadow", last_agent=who, tries=now.tries + 1, scene=now.scene + 1, beat=True, cue=cue)


def cue(name: str, successes: int, *, told: bool) -> str:
    """The question that the roll leaves for the GM. `told` is whether the case has said what was found."""
    if not successes:
        return f"What goes wrong for {name}, and who notices?"
    if successes == 1:
        return f"What does it cost {name}?" if told else f"What does {name} turn up, and at what cost?"
    return "" if told else f"What does {name} turn up?"
