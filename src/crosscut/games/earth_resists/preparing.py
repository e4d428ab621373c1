"""More preparation, taken into a war that is under way."""

from msgspec.structs import replace

from crosscut.games.earth_resists.pack import Map, Pack
from crosscut.games.earth_resists.state import State


def with_pack(state: State, pack: Pack) -> State:
    """Missions and finds in play hold their own copies. What is held by id follows any change of id."""
    maps, cases, aliens = (
        {old.id: new.id for old, new in zip(getattr(state.pack, key), getattr(pack, key), strict=False)}
        for key in ("maps", "cases", "aliens")
    )

    def drawn(map: Map) -> Map:
        return replace(map, alien=aliens[map.alien])

    incidents = tuple(replace(it, map=maps[it.map], case=cases[it.case]) for it in state.incidents)
    draft = state.draft and replace(state.draft, map=drawn(state.draft.map))
    state = replace(state, incidents=incidents, draft=draft, drawn=tuple(map(drawn, state.drawn)))
    if state.phase != "missions":
        return replace(state, pack=pack)
    # A shorter clock could end a mission on the spot.
    return replace(state, pack=replace(pack, numbers=state.pack.numbers), coming=pack.numbers)
