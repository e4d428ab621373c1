"""The content: attributes, factions, a ready party, foes, spaces and one adventure."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name, repeated, unknown

Band = Literal["touch", "near", "far", "further"]
Size = Literal["small", "medium", "large", "very-large"]
Area = Literal["none", "small", "medium", "large", "very-large"]
Speed = Literal["slow", "even", "swift", "fleet"]
Condition = Literal["bashing", "lethal", "scar", "chaos"]
Harm = Literal["bashing", "lethal", "scar", "chaos", "none"]
Purpose = Literal["martial", "social", "stealth", "battle", "chase", "exploration", "trial"]
Movement = Literal["free", "contested", "resisted", "race"]
Side = Literal["players", "foes"]
CallKind = Literal["open", "round", "strong"]
Length = Literal["quick", "short", "long"]
Pace = Literal["rest", "casual", "hard", "watch", "ask"]

MOST_ATTRIBUTES = 6
MOST_ABILITIES = 12
MOST_SPOTS = 8
MOST_FEATURES = 12
MOST_FACTIONS = 24
LARGEST_LIBRARY = 100
LOWEST_SCORE, HIGHEST_SCORE = -3, 5
HIGHEST_RANK = 5
HARDEST = 12
TOUGHEST = 20
MILE, FURTHEST = 5280, 10_000_000

Id = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,39}\Z")]
Label = Annotated[str, Meta(max_length=80)]
Prose = Annotated[str, Meta(max_length=2000)]
Stock = Annotated[tuple[Prose, ...], Meta(max_length=20)]
Challenge = Annotated[int, Meta(ge=1, le=HARDEST)]
Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
# The stated distance of anything "further".
Feet = Annotated[int, Meta(gt=1000, le=FURTHEST)]


class Content(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    pass


class Attribute(Content, frozen=True):
    id: Id
    name: Name


class Faction(Content, frozen=True):
    id: Id
    name: Name
    favour: Label = ""
    challenge: Challenge = 5


class Ability(Content, frozen=True):
    name: Name
    kind: Literal["feat", "strike", "guard", "simple", "channel"] = "feat"
    attribute: Label = ""
    bonus: Score = 0
    limit: Literal["none", "scene", "session"] = "none"
    equipped: bool = False
    range: Band = "touch"
    feet: Feet = MILE
    area: Area = "none"
    needs: Literal["sight", "perception"] = "sight"
    marks: Annotated[int, Meta(ge=1, le=3)] = 1
    text: Prose = ""


class Hero(Content, frozen=True):
    """A character as first written down."""

    id: Id
    name: Name
    calling: Label = ""
    sign: Label = ""
    speed: Speed = "even"
    scores: dict[str, Score] = {}
    threads: dict[str, Annotated[int, Meta(ge=1, le=HIGHEST_RANK)]] = {}
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MOST_ABILITIES)] = ()


class FoeKind(Content, frozen=True):
    id: Id
    name: Name
    falls_at: Annotated[int, Meta(ge=1, le=TOUGHEST)] = 2
    challenge: Challenge = 4
    harm: Harm = "bashing"
    attribute: Label = ""
    speed: Speed = "even"
    range: Band = "touch"
    feet: Feet = MILE
    sweeps: bool = False
    attack: Prose = ""
    # What the chronicle calls one.
    told: Label = ""


class Gap(Content, frozen=True):
    between: tuple[Name, Name]
    band: Band
    feet: Feet = MILE


class Space(Content, frozen=True):
    id: Id
    name: Name
    size: Size = "medium"
    features: Annotated[tuple[Name, ...], Meta(max_length=MOST_FEATURES)] = ()
    spots: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MOST_SPOTS)] = ("Here",)
    gaps: Annotated[tuple[Gap, ...], Meta(max_length=MOST_SPOTS**2)] = ()


class Opening(Content, frozen=True):
    call: CallKind
    side: Side = "players"
    actions: Annotated[int, Meta(ge=1, le=3)] = 1


class Placing(Content, frozen=True):
    foe: Id
    spot: Label = ""
    # One for every two characters, rather than one in all.
    crowd: bool = False
    hidden: bool = False


class Hazard(Content, frozen=True):
    text: Prose
    attribute: Label = ""
    harm: Harm = "bashing"


class Break(Content, frozen=True):
    length: Length = "short"
    pace: Pace = "rest"
    stakes: Prose = ""
    ends_session: bool = False


class Script(Content, frozen=True):
    """One scene of the ready adventure."""

    title: Name
    purpose: Purpose
    space: Id
    setting: Prose = ""
    aim: Label = ""
    challenge: Challenge = 4
    movement: Movement = "free"
    opening: Opening | None = None
    # In place of `opening`, after the players chose casual travel over hard.
    if_late: Opening | None = None
    foes: Annotated[tuple[Placing, ...], Meta(max_length=6)] = ()
    steps: Stock = ()
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=20)] = ()
    secrets: Stock = ()
    reveals: Stock = ()
    won: Prose = ""
    lost: Prose = ""
    then: Break = Break()

    def next_line(self, kind: str, judged: tuple[str, ...], name: str) -> str:
        """The secret or reveal that has yet to be told, if there is one."""
        stock = {"secret": self.secrets, "reveal": self.reveals}.get(kind, ())
        return "".join(stock[judged.count(kind) :][:1]).replace("{name}", name)


class Adventure(Content, frozen=True):
    title: Name
    opening: Prose
    scenes: Annotated[tuple[Script, ...], Meta(min_length=1, max_length=50)]


class Pack(Content, frozen=True):
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=MOST_ATTRIBUTES)]
    adventure: Adventure
    spaces: Annotated[tuple[Space, ...], Meta(max_length=LARGEST_LIBRARY)]
    factions: Annotated[tuple[Faction, ...], Meta(max_length=MOST_FACTIONS)] = ()
    party: Annotated[tuple[Hero, ...], Meta(max_length=24)] = ()
    foes: Annotated[tuple[FoeKind, ...], Meta(max_length=LARGEST_LIBRARY)] = ()


def faults(pack: Pack) -> Iterator[str]:
    attributes = [each.id for each in pack.attributes]
    spaces = {space.id: space for space in pack.spaces}
    for key in ("attributes", "factions", "party", "foes", "spaces"):
        yield from repeated(key, (each.id for each in getattr(pack, key)))
    yield from repeated("foes", (foe.name for foe in pack.foes), "name")
    yield from unknown("foes", (foe.attribute for foe in pack.foes), attributes, "attribute")
    for number, hero in enumerate(pack.party, 1):
        path = f"party[{number}]"
        yield from unknown(path, [*hero.scores, *(a.attribute for a in hero.abilities)], attributes, "attribute")
        threads = (faction or " " for faction in hero.threads)
        yield from unknown(f"{path}.threads", threads, (each.id for each in pack.factions), "faction")
        yield from repeated(f"{path}.abilities", (ability.name for ability in hero.abilities), "name")
    for number, space in enumerate(pack.spaces, 1):
        yield from repeated(f"spaces[{number}].spots", space.spots, "name")
        yield from unknown(f"spaces[{number}].gaps", (s for g in space.gaps for s in g.between), space.spots, "spot")
    for number, scene in enumerate(pack.adventure.scenes, 1):
        path = f"adventure.scenes[{number}]"
        yield from unknown(f"{path}.space", [scene.space], spaces, "space")
        yield from unknown(f"{path}.foes", (each.foe for each in scene.foes), (foe.id for foe in pack.foes), "foe")
        yield from unknown(f"{path}.hazards", (each.attribute for each in scene.hazards), attributes, "attribute")
        if scene.space in spaces:
            yield from unknown(f"{path}.foes", (each.spot for each in scene.foes), spaces[scene.space].spots, "spot")
