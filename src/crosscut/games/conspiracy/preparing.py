"""A pack that changes at the table. A deal keeps the pack that it began with, and the next deal takes the new one."""

from msgspec.structs import replace

from crosscut.engine.records import by_id
from crosscut.games.conspiracy.beliefs import clues_in
from crosscut.games.conspiracy.casting import seat_counts
from crosscut.games.conspiracy.pack import Mode, Pack
from crosscut.games.conspiracy.state import State, Title


def titles(pack: Pack, mode: Mode) -> tuple[Title, ...]:
    return tuple([Title(each.id, each.name, seat_counts(each, mode)) for each in pack.scenarios])


def with_pack(state: State, pack: Pack) -> State:
    ids, known = [each.id for each in pack.scenarios], {title.id for title in state.titles}
    # Whoever writes a scenario in the lobby means to play it.
    chosen = next((id for id in reversed(ids) if id not in known), state.scenario.id)
    state = replace(state, prepared=pack, titles=titles(pack, state.mode))
    return state if state.started else staged(state, chosen if chosen in ids else ids[0])


def staged(state: State, scenario_id: str) -> State:
    pack = state.prepared or state.pack
    scenario = by_id(pack.scenarios, scenario_id)
    return replace(state, pack=pack, prepared=None, scenario=scenario, clues=clues_in(scenario))
