"""Content: stats, archetypes, moves, foes, missions and the league."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import force_setattr

from crosscut.engine.pack_checks import Name, odd_blanks, repeated, unknown
from crosscut.engine.pack_shape import plain_key
from crosscut.engine.records import Known
from crosscut.engine.text import listed, shortened

# A stat's id.
Stat = str
Effect = Literal["ground", "damage", "blast", "forward", "heal", "calm", "resupply", "story"]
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

# Every archetype has a score in these.
CORE_STATS = ("aim", "nerve", "wits", "craft")
LONGEST_TRACK = 12
MOST_FOES = 8
MOST_POINTS = 999


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    """A part of a pack."""


class WithStat(Entry, frozen=True):
    def __post_init__(self) -> None:
        # "Street Smarts" means street-smarts.
        force_setattr(self, "stat", plain_key(getattr(self, "stat", "")).replace("_", "-"))


class Archetype(Entry, frozen=True):
    id: Id
    name: Name
    aim: Score
    nerve: Score
    wits: Score
    craft: Score
    damage: Amount = 2
    armour: Armour = 0
    knack: Annotated[str, Meta(title="Knack", description="The move or team move in which they roll at +1.")] = ""
    about: Annotated[Sentence, Meta(title="Who they are")] = ""


class StatScore(Entry, frozen=True):
    archetype: Id
    score: Score


class StatKind(Entry, frozen=True):
    id: Id
    name: Annotated[str, Meta(min_length=1, max_length=16)]
    scores: Annotated[
        tuple[StatScore, ...],
        Meta(max_length=40, title="Scores", description="Anyone left out has 0, or their archetype’s own score."),
    ] = ()

    def score(self, archetype: Archetype) -> int:
        for each in self.scores:
            if each.archetype == archetype.id:
                return each.score
        own: int = getattr(archetype, self.id) if self.id in CORE_STATS else 0
        return own


_THE_FOUR = tuple(StatKind(id, id.title()) for id in CORE_STATS)


class Recruit(Entry, frozen=True):
    name: Name
    archetype: Id


class BaseMove(WithStat, frozen=True):
    id: Id
    name: Name
    stat: Annotated[
        Stat,
        Meta(
            title="Stat", extra={"refers": "stats", "also": (("scene", "The scene’s"), ("any", "The player’s choice"))}
        ),
    ]
    effect: Annotated[
        Effect,
        Meta(
            title="What a hit does",
            description="Gains ground, damages one foe, blasts them all, gives Forward, heals Harm, calms Stress, "
            "resupplies Ammo, or changes only the story.",
        ),
    ]
    cost: Annotated[Literal["ammo", "fire", "stress", "story"], Meta(title="What 7 to 9 costs")]
    ammo: Annotated[int, Meta(ge=0, le=3, title="Ammo to try it")] = 0
    about: Annotated[Sentence, Meta(title="When to make it")] = ""
    on_success: Annotated[
        Sentence, Meta(title="On 10 or more", description="{name} is whoever rolls, and {target} is whom it is on.")
    ] = ""
    on_cost: Annotated[Sentence, Meta(title="On 7 to 9")] = ""
    on_miss: Annotated[Sentence, Meta(title="On 6 or less")] = ""
    archetypes: Annotated[
        tuple[Id, ...], Meta(max_length=40, title="Only for", description="With no archetypes, anyone may make it.")
    ] = ()

    @property
    def texts(self) -> dict[str, str]:
        return {"success": self.on_success, "cost": self.on_cost, "miss": self.on_miss}

    def open_to(self, archetype: Archetype) -> bool:
        return not self.archetypes or archetype.id in self.archetypes


class Support(WithStat, frozen=True):
    """A roll that a responder can make."""

    name: Name
    stat: Stat
    damage: Annotated[bool, Meta(title="A hit also does their damage")] = False


class Purchase(Entry, frozen=True):
    id: Id
    name: Name
    effect: Annotated[Boon, Meta(title="What it does", description="A fact changes only the story.")] = "fact"
    most: Annotated[int, Meta(ge=1, le=14, title="Most in one team move")] = 14
    fact: Annotated[
        Sentence, Meta(title="What is then true", description="{caller} spends the Hold, and {target} is whom on.")
    ] = ""


class TeamMove(Entry, frozen=True):
    id: Id
    name: Name
    modifier: Annotated[Score, Meta(title="Added to every member’s roll")]
    support: Annotated[tuple[Support, ...], Meta(min_length=1, max_length=4, title="Ways to answer")]
    menu: Annotated[tuple[Purchase, ...], Meta(min_length=1, max_length=8, title="What 1 Hold buys")]
    about: Annotated[Sentence, Meta(title="When to call it")] = ""
    pool: Annotated[bool, Meta(title="Each responder takes a further −1, or pays 1 Ammo")] = False
    starting: Annotated[bool, Meta(title="The team knows it already")] = False


class FoeKind(Entry, frozen=True):
    id: Id
    name: Name
    wounds: Annotated[int, Meta(ge=1, le=LONGEST_TRACK)]
    damage: Amount
    armour: Armour = 0
    told: Annotated[str, Meta(max_length=80, title="In the story", description="Such as “a sentry”.")] = ""


class FoePlan(FoeKind, frozen=True):
    harms: Annotated[
        tuple[Sentence, ...],
        Meta(max_length=12, title="How it hurts someone", description="Told in turn. {foe} hurts {name}."),
    ] = ()


class ScenePlan(WithStat, frozen=True):
    name: Name
    goal: Name
    text: Annotated[str, Meta(title="What they see")] = ""
    stat: Annotated[Stat, Meta(title="Pushing on takes")] = "nerve"
    steps: Annotated[
        int, Meta(ge=0, le=LONGEST_TRACK, title="Steps to the goal", description="With 0, every foe must fall.")
    ] = 0
    foes: Annotated[tuple[Id, ...], Meta(max_length=MOST_FOES)] = ()
    beats: Annotated[
        tuple[Sentence, ...], Meta(title="A line for each step", description="{name} is whoever makes it.")
    ] = ()


class MissionPlan(Entry, frozen=True):
    id: Id
    name: Name
    scenes: Annotated[tuple[ScenePlan, ...], Meta(min_length=1, max_length=20)]
    briefing: str = ""
    clock: Annotated[
        int, Meta(ge=0, le=LONGEST_TRACK, title="Clock", description="The mission fails when it fills. 0 for none.")
    ] = 0
    success: Annotated[str, Meta(title="If the job is done")] = ""
    failure: Annotated[str, Meta(title="If the job is blown")] = ""


class Rival(Entry, frozen=True):
    name: Name
    points: Annotated[int, Meta(ge=0, le=MOST_POINTS)]
    form: Annotated[int, Meta(ge=0, le=5, title="Points gained each mission")]


class Item(Entry, frozen=True):
    kind: ItemKind
    name: Name
    amount: Annotated[int, Meta(ge=1, le=1_000_000)] = 1


class Pack(Entry, frozen=True):
    team: Annotated[Name, Meta(title="The team’s name")]
    move_cost: Annotated[int, Meta(ge=1, le=50, title="Rating points that buy a team move")]
    reviews: Annotated[
        tuple[Sentence, ...], Meta(min_length=5, max_length=5, title="Stock reviews", description="Worst first.")
    ]
    squad: Annotated[
        tuple[Recruit, ...], Meta(min_length=2, max_length=8, title="The squad", description="As it first musters.")
    ]
    rivals: Annotated[tuple[Rival, ...], Meta(max_length=20, title="Rival teams")]
    items: Annotated[tuple[Item, ...], Meta(max_length=40, title="Goods and debts")]
    archetypes: Annotated[tuple[Archetype, ...], Meta(min_length=1, max_length=40)]
    moves: Annotated[tuple[BaseMove, ...], Meta(min_length=1, max_length=20)]
    team_moves: Annotated[tuple[TeamMove, ...], Meta(min_length=1, max_length=40)]
    foes: Annotated[tuple[FoePlan, ...], Meta(min_length=1, max_length=100)]
    missions: Annotated[tuple[MissionPlan, ...], Meta(min_length=1, max_length=40)]
    stats: Annotated[
        tuple[StatKind, ...], Meta(max_length=8, title="Stats", description="Rename the four, or add four more.")
    ] = _THE_FOUR
    wary_foes: Annotated[
        bool, Meta(title="Foes grow wary", description="After a scene’s first team move, the team’s misses cost time.")
    ] = False

    @property
    def every_stat(self) -> tuple[StatKind, ...]:
        """The four, whether or not the pack lists them, and then its own."""
        return tuple({stat.id: stat for stat in (*_THE_FOUR, *self.stats)}.values())


def _ids(items: Sequence[Known]) -> list[str]:
    return [item.id for item in items]


def _stat_faults(pack: Pack) -> Iterator[str]:
    known = _ids(pack.every_stat)
    yield from repeated("stats", _ids(pack.stats))
    for stat in pack.stats:
        path, scored = f"stats[id = {stat.id}]", [each.archetype for each in stat.scores]
        if stat.id in ("scene", "any"):
            yield f"{path}.id: a move’s stat gives “{stat.id}” another meaning. Choose another id."
        yield from unknown(f"{path}.scores", scored, _ids(pack.archetypes), "archetype")
        yield from repeated(f"{path}.scores", scored, "archetype")
    uses = [(f"moves[id = {move.id}]", move.stat) for move in pack.moves if move.stat not in ("scene", "any")]
    for move in pack.team_moves:
        uses += [(f"team_moves[id = {move.id}].support[{n}]", each.stat) for n, each in enumerate(move.support, 1)]
    for mission in pack.missions:
        uses += [(f"missions[id = {mission.id}].scenes[{n}]", each.stat) for n, each in enumerate(mission.scenes, 1)]
    for path, used in uses:
        if used not in known:
            yield f"{path}.stat: must be {listed(known, 'or')}, not “{shortened(used, 40)}”."


def faults(pack: Pack) -> Iterator[str]:
    yield from _stat_faults(pack)
    every_move: list[Known] = [*pack.moves, *pack.team_moves]
    yield from repeated("moves and team_moves", _ids(every_move))
    yield from repeated("archetypes", _ids(pack.archetypes))
    yield from repeated("foes", _ids(pack.foes))
    yield from repeated("missions", _ids(pack.missions))
    for effect in ("ground", "damage"):
        if not any(move.effect == effect and not (move.ammo or move.archetypes) for move in pack.moves):
            yield f"moves: one for all must have the effect “{effect}” and take no ammo, or a scene could not be won."
    for move in pack.moves:
        if move.stat == "any" and move.effect not in ("story", "ground"):
            yield f"moves[id = {move.id}].stat: “any” goes only with the effects “story” and “ground”."
        yield from unknown(f"moves[id = {move.id}].archetypes", move.archetypes, _ids(pack.archetypes), "archetype")
        for result, text in move.texts.items():
            yield from odd_blanks(f"moves[id = {move.id}].on_{result}", [text], "name", "target")
    for foe in pack.foes:
        yield from odd_blanks(f"foes[id = {foe.id}].harms", foe.harms, "name", "foe")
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
