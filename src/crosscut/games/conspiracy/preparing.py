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
    return replace(state, prepared=pack, titles=titles(pack, state.mode))


def staged(state: State, scenario_id: str) -> State:
    pack = state.prepared or state.pack
    scenario = by_id(pack.scenarios, scenario_id)
    return replace(state, pack=pack, prepared=None, scenario=scenario, clues=clues_in(scenario))
