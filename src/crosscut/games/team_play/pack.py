"""Content: archetypes, moves, foes, missions and the league."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name, odd_blanks, repeated, unknown
from crosscut.engine.records import Known

Stat = Literal["aim", "nerve", "wits", "craft"]
Effect = Literal["ground", "damage", "blast", "forward", "heal", "story"]
Boon = Literal[
    "fact",
    "forward",
    "forward-to-treat",
    "forward-against",
    "extra-move",
    "ignore-ammo",
    "cancel-harm",
    "wound",
    "strip-armour",
    "take-out",
]
ItemKind = Literal["equipment", "stash", "loan", "borrowing"]

Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]*\Z", max_length=40)]
Sentence = Annotated[str, Meta(max_length=500)]
Score = Annotated[int, Meta(ge=-3, le=3)]
Amount = Annotated[int, Meta(ge=1, le=6)]
Armour = Annotated[int, Meta(ge=0, le=3)]

STATS: tuple[Stat, ...] = ("aim", "nerve", "wits", "craft")
LONGEST_TRACK = 12
MOST_FOES = 8
MOST_POINTS = 999


class Archetype(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    aim: Score
    nerve: Score
    wits: Score
    craft: Score
    damage: Amount = 2
    armour: Armour = 0
    # The base move or team move in which they roll at +1.
    knack: str = ""
    about: Sentence = ""


class Recruit(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    archetype: Id


class BaseMove(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    stat: Literal["aim", "nerve", "wits", "craft", "scene", "any"]
    effect: Effect
    # What 7 to 9 costs, and the Ammo that it takes to try at all.
    cost: Literal["ammo", "fire", "stress"]
    ammo: Annotated[int, Meta(ge=0, le=3)] = 0
    about: Sentence = ""


class Support(Struct, frozen=True, forbid_unknown_fields=True):
    """A roll that a responder can make."""

    name: Name
    stat: Stat
    damage: bool = False


class Purchase(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    effect: Boon = "fact"
    most: Annotated[int, Meta(ge=1, le=14)] = 14
    fact: Sentence = ""


class TeamMove(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    modifier: Score
    support: Annotated[tuple[Support, ...], Meta(min_length=1, max_length=4)]
    menu: Annotated[tuple[Purchase, ...], Meta(min_length=1, max_length=8)]
    about: Sentence = ""
    # Whether each responder brings a -1, to take on their roll or pay for in Ammo.
    pool: bool = False
    starting: bool = False


class FoeKind(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    wounds: Annotated[int, Meta(ge=1, le=LONGEST_TRACK)]
    damage: Amount
    armour: Armour = 0
    # What the chronicle calls one, such as "a sentry".
    told: Annotated[str, Meta(max_length=80)] = ""


class ScenePlan(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    goal: Name
    text: str = ""
    stat: Stat = "nerve"
    # With none, the scene is won by putting every foe down.
    steps: Annotated[int, Meta(ge=0, le=LONGEST_TRACK)] = 0
    foes: Annotated[tuple[Id, ...], Meta(max_length=MOST_FOES)] = ()
    beats: tuple[Sentence, ...] = ()


class MissionPlan(Struct, frozen=True, forbid_unknown_fields=True):
    id: Id
    name: Name
    scenes: Annotated[tuple[ScenePlan, ...], Meta(min_length=1, max_length=20)]
    briefing: str = ""
    clock: Annotated[int, Meta(ge=0, le=LONGEST_TRACK)] = 0
    success: str = ""
    failure: str = ""


class Rival(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)]
    # What they gain whenever the team's own mission is rated.
    form: Annotated[int, Meta(ge=0, le=5)]


class Item(Struct, frozen=True, forbid_unknown_fields=True):
    kind: ItemKind
    name: Name
    amount: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    team: Name
    move_cost: Annotated[int, Meta(ge=1, le=50)]
    reviews: Annotated[tuple[Sentence, ...], Meta(min_length=5, max_length=5)]
    squad: Annotated[tuple[Recruit, ...], Meta(min_length=2, max_length=8)]
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=20)]
    items: Annotated[tuple[Item, ...], Meta(max_length=40)]
    archetypes: Annotated[tuple[Archetype, ...], Meta(min_length=1, max_length=40)]
    moves: Annotated[tuple[BaseMove, ...], Meta(min_length=1, max_length=20)]
    team_moves: Annotated[tuple[TeamMove, ...], Meta(min_length=1, max_length=40)]
    foes: Annotated[tuple[FoeKind, ...], Meta(min_length=1, max_length=100)]
    missions: Annotated[tuple[MissionPlan, ...], Meta(min_length=1, max_length=40)]


def _ids(items: Sequence[Known]) -> list[str]:
    return [item.id for item in items]


def faults(pack: Pack) -> Iterator[str]:
    every_move: list[Known] = [*pack.moves, *pack.team_moves]
    yield from repeated("moves and team_moves", _ids(every_move))
    yield from repeated("archetypes", _ids(pack.archetypes))
    yield from repeated("foes", _ids(pack.foes))
    yield from repeated("missions", _ids(pack.missions))
    for effect in ("ground", "damage"):
        if not any(move.effect == effect and not move.ammo for move in pack.moves):
            yield f"moves: one must have the effect “{effect}” and take no ammo, or a scene could not be won."
    for move in pack.moves:
        if move.stat == "any" and move.effect not in ("story", "ground"):
            yield f"moves[id = {move.id}].stat: “any” goes only with the effects “story” and “ground”."
    for archetype in pack.archetypes:
        yield from unknown(f"archetypes[id = {archetype.id}].knack", [archetype.knack], _ids(every_move), "move")
    for n, recruit in enumerate(pack.squad, 1):
        yield from unknown(f"squad[{n}].archetype", [recruit.archetype], _ids(pack.archetypes), "archetype")
    for team_move in pack.team_moves:
        yield from repeated(f"team_moves[id = {team_move.id}].menu", _ids(team_move.menu))
        for purchase in team_move.menu:
            path = f"team_moves[id = {team_move.id}].menu[id = {purchase.id}].fact"
            yield from odd_blanks(path, [purchase.fact], "caller", "target")
    for mission in pack.missions:
        for m, scene in enumerate(mission.scenes, 1):
            path = f"missions[id = {mission.id}].scenes[{m}]"
            yield from unknown(f"{path}.foes", scene.foes, _ids(pack.foes), "foe")
            yield from odd_blanks(f"{path}.beats", scene.beats, "name")
            if len(scene.beats) > scene.steps:
                yield f"{path}.beats: give at most one for each step."
