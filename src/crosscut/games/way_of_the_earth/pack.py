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
LONGEST_WANT = 160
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
AttributeId = Annotated[Label, Meta(extra={"refers": "attributes"})]
Want = Annotated[str, Meta(max_length=LONGEST_WANT)]
Challenge = Annotated[int, Meta(ge=1, le=HARDEST)]
Score = Annotated[int, Meta(ge=LOWEST_SCORE, le=HIGHEST_SCORE)]
# The stated distance of anything "further".
Feet = Annotated[int, Meta(gt=1000, le=FURTHEST, title="If further, how many feet")]
Rank = Annotated[int, Meta(ge=1, le=HIGHEST_RANK)]


class Content(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, cache_hash=True):
    pass


class Attribute(Content, frozen=True):
    id: Id
    name: Name
    bodily: Annotated[bool, Meta(title="Of the body, and no use in talk")] = False


class Faction(Content, frozen=True):
    id: Id
    name: Name
    favour: Annotated[Label, Meta(title="What it can provide")] = ""
    challenge: Annotated[Challenge, Meta(title="Challenge to weave")] = 5


class Sign(Content, frozen=True):
    id: Id
    name: Annotated[Name, Meta(description="As it is written on a sheet, such as “the Heron”.")]
    theme: Annotated[Label, Meta(title="What it stands for")] = ""
    questions: Annotated[Stock, Meta(title="Questions", description="Its player is asked one in each scene.")] = ()


class Ability(Content, frozen=True):
    name: Name
    kind: Literal["feat", "strike", "guard", "simple", "channel"] = "feat"
    attribute: Annotated[AttributeId, Meta(title="Rolls with")] = ""
    bonus: Score = 0
    limit: Annotated[Literal["none", "scene", "session"], Meta(title="Once in each")] = "none"
    equipped: Annotated[bool, Meta(title="Only while equipped")] = False
    range: Band = "touch"
    feet: Feet = MILE
    area: Area = "none"
    needs: Annotated[Literal["sight", "perception"], Meta(title="Its target must be in")] = "sight"
    marks: Annotated[int, Meta(ge=1, le=3, title="Conditions it marks")] = 1
    text: Annotated[Prose, Meta(title="What it does")] = ""
    talk: Annotated[bool, Meta(title="Of use in talk")] = False


class Hero(Content, frozen=True):
    """A character as first written down."""

    id: Id
    name: Name
    calling: Annotated[Label, Meta(title="Who they are")] = ""
    sign: Annotated[Label, Meta(title="Star sign of rebirth")] = ""
    speed: Speed = "even"
    scores: Annotated[dict[str, Score], Meta(title="Attribute scores", extra={"refers": "attributes"})] = {}
    threads: Annotated[
        dict[str, Rank], Meta(title="Threads", description="A rank for each faction.", extra={"refers": "factions"})
    ] = {}
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=MOST_ABILITIES)] = ()
    life: Annotated[Prose, Meta(title="The first life")] = ""
    death: Annotated[Prose, Meta(title="Death and return")] = ""
    oath: Annotated[Prose, Meta(title="What they live for now")] = ""


class FoeKind(Content, frozen=True):
    id: Id
    name: Name
    falls_at: Annotated[int, Meta(ge=1, le=TOUGHEST, title="Successes to fell them or win them over")] = 2
    challenge: Challenge = 4
    harm: Annotated[Harm, Meta(title="It can mark", description="With none, it can be talked with.")] = "bashing"
    attribute: Annotated[AttributeId, Meta(title="Saved against with")] = ""
    speed: Speed = "even"
    range: Band = "touch"
    feet: Feet = MILE
    sweeps: Annotated[bool, Meta(title="It often threatens everyone in range at once")] = False
    attack: Annotated[Prose, Meta(title="How its attack is told", description="May use {foe} and {name}.")] = ""
    told: Annotated[Label, Meta(title="What the chronicle calls one")] = ""
    wants: Annotated[Want, Meta(title="Seems to want", description="Such as “to be left in peace”.")] = ""


class Gap(Content, frozen=True):
    between: Annotated[tuple[Name, Name], Meta(title="Between these two spots")]
    band: Annotated[Band, Meta(title="Distance")]
    feet: Feet = MILE


class Space(Content, frozen=True):
    id: Id
    name: Name
    size: Size = "medium"
    features: Annotated[tuple[Name, ...], Meta(max_length=MOST_FEATURES)] = ()
    spots: Annotated[
        tuple[Name, ...], Meta(min_length=1, max_length=MOST_SPOTS, description="The party starts at the first.")
    ] = ("Here",)
    gaps: Annotated[
        tuple[Gap, ...], Meta(max_length=MOST_SPOTS**2, title="Distances", description="Other spots are near.")
    ] = ()


class Opening(Content, frozen=True):
    call: CallKind
    side: Annotated[Side, Meta(title="Whose call")] = "players"
    actions: Annotated[int, Meta(ge=1, le=3, title="Actions in a strong call")] = 1


class Placing(Content, frozen=True):
    foe: Annotated[Id, Meta(title="Who", extra={"refers": "foes"})]
    spot: Annotated[Label, Meta(title="At which spot")] = ""
    crowd: Annotated[bool, Meta(title="One for every two characters")] = False
    hidden: bool = False
    wants: Annotated[Want, Meta(title="Seems to want, here")] = ""


class Hazard(Content, frozen=True):
    text: Annotated[Prose, Meta(title="What happens")]
    attribute: Annotated[AttributeId, Meta(title="Saved against with")] = ""
    harm: Annotated[Harm, Meta(title="It can mark")] = "bashing"


class Break(Content, frozen=True):
    length: Length = "short"
    pace: Annotated[Pace, Meta(title="How it is spent", description="With “ask”, the players choose.")] = "rest"
    stakes: Annotated[Prose, Meta(title="What is at stake in their choice")] = ""
    ends_session: Annotated[bool, Meta(title="A good place to stop for the evening")] = False


class Script(Content, frozen=True):
    """Each is offered to the GM in its turn, ready to play."""

    title: Name
    purpose: Annotated[Purpose, Meta(description="A social scene is played as talk.")]
    space: Annotated[Id, Meta(title="Where", extra={"refers": "spaces"})]
    setting: Prose = ""
    aim: Annotated[Label, Meta(title="What the party wants")] = ""
    challenge: Challenge = 4
    movement: Movement = "free"
    opening: Annotated[Opening | None, Meta(title="First call")] = None
    if_late: Annotated[Opening | None, Meta(title="First call, after they chose casual travel")] = None
    foes: Annotated[tuple[Placing, ...], Meta(max_length=6, title="Who else is here")] = ()
    steps: Annotated[Stock, Meta(title="Steps to the aim", description="Told as they succeed. May use {name}.")] = ()
    hazards: Annotated[tuple[Hazard, ...], Meta(max_length=20, title="Dangers of the place")] = ()
    secrets: Annotated[Stock, Meta(title="Secrets, for an innocence")] = ()
    reveals: Annotated[Stock, Meta(title="Bad news, for a guilt")] = ()
    won: Annotated[Prose, Meta(title="If they prevail")] = ""
    lost: Annotated[Prose, Meta(title="If it is a setback")] = ""
    then: Annotated[Break, Meta(title="The break after it")] = Break()

    def next_line(self, kind: str, judged: tuple[str, ...], name: str) -> str:
        """The secret or reveal that has yet to be told, if there is one."""
        stock = {"secret": self.secrets, "reveal": self.reveals}.get(kind, ())
        return "".join(stock[judged.count(kind) :][:1]).replace("{name}", name)


class Adventure(Content, frozen=True):
    title: Name
    opening: Annotated[Prose, Meta(title="How it begins")]
    scenes: Annotated[tuple[Script, ...], Meta(min_length=1, max_length=50)]


class Pack(Content, frozen=True):
    attributes: Annotated[tuple[Attribute, ...], Meta(min_length=1, max_length=MOST_ATTRIBUTES)]
    adventure: Adventure
    spaces: Annotated[tuple[Space, ...], Meta(max_length=LARGEST_LIBRARY)]
    factions: Annotated[tuple[Faction, ...], Meta(max_length=MOST_FACTIONS)] = ()
    party: Annotated[tuple[Hero, ...], Meta(max_length=24, title="Ready characters")] = ()
    foes: Annotated[tuple[FoeKind, ...], Meta(max_length=LARGEST_LIBRARY, title="Foes and other people")] = ()
    signs: Annotated[tuple[Sign, ...], Meta(max_length=48, title="Star signs")] = ()


def faults(pack: Pack) -> Iterator[str]:
    attributes = [each.id for each in pack.attributes]
    spaces = {space.id: space for space in pack.spaces}
    for key in ("attributes", "factions", "party", "foes", "spaces", "signs"):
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
