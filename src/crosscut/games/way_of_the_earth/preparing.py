"""More is prepared while the game is under way."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from crosscut.engine.names import told_apart
from crosscut.games.way_of_the_earth.pack import Attribute, Faction, FoeKind, Pack, Space
from crosscut.games.way_of_the_earth.state import Options, State

Entry = TypeVar("Entry", Attribute, Faction, FoeKind, Space)


def _restocked(shelf: tuple[Entry, ...], old: tuple[Entry, ...], new: tuple[Entry, ...]) -> tuple[Entry, ...]:
    """Only what the pack has changed changes, so what the GM made, changed or discarded at the table stays so."""
    before: dict[str, Entry] = {each.id: each for each in old}
    entries: dict[str, Entry] = {each.id: each for each in shelf}
    for entry in new:
        was, own = before.get(entry.id), entries.get(entry.id)
        if entry == was:
            continue
        if was and own:
            given = asdict(entry).items()
            entry = replace(own, **{key: value for key, value in given if value != getattr(was, key)})
        others: list[str] = [each.name for each in entries.values() if each.id != entry.id]
        entries[entry.id] = replace(entry, name=list(told_apart([*others, entry.name]))[-1])
    return tuple(entries.values())


def to_come(options: Options, pack: Pack, ours: Pack) -> tuple[int, ...]:
    """A campaign of the GM's own has the scenes that they prepared, and none of ours. In release 0.1.0 it had none."""
    if options.adventure == "ready":
        return tuple(range(len(pack.adventure.scenes)))
    titles = {scene.title for scene in ours.adventure.scenes}
    own = (at for at, scene in enumerate(pack.adventure.scenes) if scene.title not in titles)
    return () if options.first_release else tuple(own)


def with_pack(state: State, pack: Pack) -> State:
    """A scene that is new or rewritten is among those to come, in a campaign of the GM's own as well."""
    old, listed = state.pack, {*state.to_come, *state.behind}
    scenes = enumerate(pack.adventure.scenes)
    fresh = (at for at, scene in scenes if at not in listed and old.adventure.scenes[at : at + 1] != (scene,))
    return replace(
        state,
        pack=pack,
        attributes=_restocked(state.attributes, old.attributes, pack.attributes),
        factions=_restocked(state.factions, old.factions, pack.factions),
        bestiary=_restocked(state.bestiary, old.foes, pack.foes),
        atlas=_restocked(state.atlas, old.spaces, pack.spaces),
        to_come=(*state.to_come, *fresh),
    )
