"""A campaign as a pack, to open another table with."""

from itertools import chain, count

from msgspec.structs import replace

from crosscut.engine.pack_writing import written
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, Hero, Pack, Script, Space
from crosscut.games.way_of_the_earth.rules.characters import MOST_CHARACTERS, unwritten
from crosscut.games.way_of_the_earth.rules.lives import PARTS, life_of
from crosscut.games.way_of_the_earth.state import Character, State


def _as_hero(state: State, who: Character) -> Hero:
    threads = {each.faction: each.rank for each in who.threads}
    id = f"own-{who.id}"
    hero = Hero(id, who.name, who.calling, who.sign, who.speed, dict(who.scores), threads, who.abilities)
    return replace(hero, **{part: getattr(life_of(state.lives, who.id), part) for part in PARTS})


def _party(state: State) -> tuple[Hero, ...]:
    """Those who have played, and then the ready characters that nobody has taken."""
    played = [_as_hero(state, who) for who in state.living if not unwritten(who)]
    factions, taken = {each.id for each in state.factions}, {each.id for each in played}
    for hero in state.spare:
        threads = {faction: rank for faction, rank in hero.threads.items() if faction in factions}
        id = next(each for each in chain([hero.id], (id_from(f"{hero.id} {n}") for n in count())) if each not in taken)
        played.append(replace(hero, id=id, threads=threads))
        taken.add(id)
    return tuple(played[:MOST_CHARACTERS])


def _spaces(state: State) -> dict[str, Space]:
    """The GM's own, and then any discarded ones that the adventure is set in."""
    own, used = {each.id: each for each in state.atlas}, {scene.space for scene in state.pack.adventure.scenes}
    needed = [each for each in state.pack.spaces if each.id in used and each.id not in own]
    return {each.id: each for each in (*state.atlas, *needed)[:LARGEST_LIBRARY]}


def _restaged(state: State, scene: Script, spaces: dict[str, Space]) -> Script:
    """Without the foes and spots that the GM has done away with."""
    space, kinds = spaces.get(scene.space) or state.atlas[0], {each.id for each in state.bestiary}
    foes = (each if each.spot in space.spots else replace(each, spot="") for each in scene.foes if each.foe in kinds)
    return replace(scene, space=space.id, foes=tuple(foes))


def as_pack(state: State) -> str:
    spaces, adventure = _spaces(state), state.pack.adventure
    adventure = replace(adventure, scenes=tuple(_restaged(state, scene, spaces) for scene in adventure.scenes))
    party = _party(state)
    pack = Pack(
        state.attributes, adventure, tuple(spaces.values()), state.factions, party, state.bestiary, state.pack.signs
    )
    return written("way-of-the-earth", pack)
