"""Regions, maps, cases and the house numbers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name, repeated, unknown

Approach = Literal["force", "precision"]
Continent = Literal["north-america", "south-america", "europe", "africa", "asia", "oceania"]
Objective = Literal["rescue", "recover", "destroy"]
Find = Literal["civilians", "witness", "technology"]
Kind = Literal["investigation", "espionage", "research", "diplomacy"]
Power = Literal["strike", "veil", "still", "jump", "ward"]

KINDS: tuple[Kind, ...] = get_args(Kind)
CONTINENTS: tuple[Continent, ...] = get_args(Continent)
STAGES = ("Reconnaissance", "Panic", "Foothold", "Total war")
MOST_PLACES = 9
MOST_PROSE, MOST_PHRASE = 600, 200

Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]
Prose = Annotated[str, Meta(max_length=MOST_PROSE)]
Stock = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=MOST_PROSE)], ...], Meta(min_length=1)]
Phrase = Annotated[str, Meta(min_length=1, max_length=MOST_PHRASE)]
Rating = Annotated[int, Meta(ge=0, le=6)]
Stage = Annotated[int, Meta(ge=1, le=4)]
Count = Annotated[int, Meta(ge=1, le=30)]
ByStage = Annotated[tuple[Count, ...], Meta(min_length=4, max_length=4)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


_BY_STAGE = "For reconnaissance, panic, a foothold and total war."
_PAST = "In the past tense, as the chronicle tells it."
_DRAWN = "In play, you can also draw one on the board, with “Draw up a map”."
_ONLY_IN = Meta(title="Only in this region", description="With none, it can be dealt anywhere.")


class Numbers(Entry, frozen=True):
    reserve: Annotated[int, Meta(ge=0, le=30, title="Reserve at the start")]
    weeks: Annotated[int, Meta(ge=1, le=12, title="Weeks at most")]
    finale_from: Annotated[int, Meta(ge=1, le=12, title="The big swing may follow week")]
    rounds: Annotated[int, Meta(ge=1, le=20, title="Rounds in a skirmish")]
    exposure: Annotated[Count, Meta(title="Exposure that loses a case")]
    shaken: Annotated[Rating, Meta(title="Shaken at morale", description="At this or less, roll one die fewer.")]
    alien: Annotated[ByStage, Meta(title="Successes to fell an alien", description=_BY_STAGE)]
    objective: Annotated[ByStage, Meta(title="Successes for an objective", description=_BY_STAGE)]
    clock: Annotated[ByStage, Meta(title="Successes to solve a case", description=_BY_STAGE)]
    finale_objective: Annotated[Count, Meta(title="The last objective", description="The highest Threat is added.")]
    finale_clock: Annotated[Count, Meta(title="The last case", description="The highest Threat is added.")]
    finale_crowd: Annotated[
        Rating, Meta(title="Added to both for four or more players", description="They have more characters to rest.")
    ] = 0
    comrade: Annotated[
        Rating, Meta(title="A comrade adds to a morale die", description="At 0, nobody becomes comrades.")
    ] = 0


class Skills(Entry, frozen=True):
    """A recruit has one from each of the first two lists. The others say which skills fit a task."""

    field: Annotated[Names, Meta(title="A recruit’s first skill")]
    shadow: Annotated[Names, Meta(title="A recruit’s second skill")]
    fire: Annotated[Names, Meta(title="Skills for firing")]
    cover: Annotated[Names, Meta(title="Skills for taking cover")]
    rescue: Annotated[Names, Meta(title="Skills for a rescue")]
    recover: Annotated[Names, Meta(title="Skills for recovering something")]
    destroy: Annotated[Names, Meta(title="Skills for destroying something")]


class Region(Entry, frozen=True):
    id: Continent
    name: Name
    cities: Annotated[Names, Meta(title="Cities", description="Where events strike, and where recruits come from.")]
    names: Annotated[Names, Meta(title="Recruits’ names")]


class Alien(Entry, frozen=True):
    id: Name
    name: Annotated[Name, Meta(title="Name", description="As in “Fire on the stilt”.")]
    approach: Annotated[Approach, Meta(title="Fighting it calls for")]
    look: Annotated[Prose, Meta(title="The first sight of it", description=_PAST)]
    weakness: Annotated[Prose, Meta(title="Its weakness", description="Told to whoever earns a question and asks.")]


_POWERS = (
    "Strike fells an alien. Veil gives cover to all. Still stops a round’s Threat. Jump goes two locations on. "
    "Ward turns aside a hit."
)


class Device(Entry, frozen=True):
    """An alien find, which the squad keeps."""

    id: Name
    name: Annotated[Name, Meta(title="Name", description="As in “uses the tuning fork”.")]
    power: Annotated[Power, Meta(title="What it does, once a skirmish", description=_POWERS)]
    look: Annotated[Prose, Meta(title="What it is like", description=_PAST)] = ""


class Place(Entry, frozen=True):
    name: Name
    threat: Annotated[Rating, Meta(title="Threat", description="The dice that the GM rolls there. The entry has 0.")]
    cover: Annotated[Rating, Meta(title="Cover", description="The chance in six of finding it.")]
    links: Annotated[
        tuple[Name, ...],
        Meta(max_length=MOST_PLACES, title="Leads to", description="Other locations, by name. A link runs both ways."),
    ] = ()
    look: Annotated[Prose, Meta(title="What they see on arriving", description=_PAST)] = ""
    find: Annotated[Find | None, Meta(title="A find", description="Only at Threat 0.")] = None
    found: Annotated[Prose, Meta(title="What the find turns out to be")] = ""


class Map(Entry, frozen=True):
    """The first place is the entry, and the last holds the objective."""

    id: Name
    name: Name
    stage: Annotated[Stage, Meta(title="Stage", description="From 1, reconnaissance, to 4, total war.")]
    objective: Annotated[Objective, Meta(title="Kind of objective")]
    goal: Annotated[Name, Meta(title="What the squad must do", description="As an order: “Free the keeper”.")]
    approach: Annotated[Approach, Meta(title="The objective calls for")]
    alien: Annotated[Name, Meta(title="Aliens", extra={"refers": "aliens"})]
    places: Annotated[
        tuple[Place, ...],
        Meta(
            min_length=2,
            max_length=MOST_PLACES,
            title="Locations",
            description="The first is the entry, and the last holds the objective.",
        ),
    ]
    region: Annotated[Continent | None, _ONLY_IN] = None
    briefing: Annotated[Prose, Meta(title="Briefing", description=_PAST)] = ""
    won: Annotated[Prose, Meta(title="If it is won")] = ""
    lost: Annotated[Prose, Meta(title="If it is lost")] = ""


class Lead(Entry, frozen=True):
    name: Annotated[Name, Meta(title="Name", description="As an order: “Press the director”.")]
    approach: Annotated[Approach, Meta(title="It calls for")]
    skill: Annotated[Name, Meta(title="The skill that fits")]
    scene: Annotated[Prose, Meta(title="What the agents know beforehand")]
    finding: Annotated[Prose, Meta(title="What a success turns up", description=_PAST)]


class Case(Entry, frozen=True):
    """Two leads are open at first, each success opens the next, and the last can be followed again and again."""

    id: Name
    name: Name
    kind: Annotated[Kind, Meta(title="Kind of case")]
    stages: Annotated[
        tuple[Stage, ...], Meta(min_length=1, title="Stages", description="From 1, reconnaissance, to 4, total war.")
    ]
    briefing: Annotated[Prose, Meta(title="Briefing", description=_PAST)]
    truth: Annotated[Prose, Meta(title="What is really going on")]
    won: Annotated[Prose, Meta(title="If it is won")]
    lost: Annotated[Prose, Meta(title="If it is lost")]
    leads: Annotated[
        tuple[Lead, ...],
        Meta(
            min_length=2, max_length=12, title="Leads", description="Two are open at first. A success opens the next."
        ),
    ]
    region: Annotated[Continent | None, _ONLY_IN] = None


class Prompts(Entry, frozen=True):
    sound: Annotated[Stock, Meta(title="Sounds nearby")]
    trace: Annotated[Stock, Meta(title="Traces")]
    complication: Annotated[Stock, Meta(title="Complications")]
    horror: Annotated[Stock, Meta(title="Horrors")]
    setback: Annotated[Stock, Meta(title="Setbacks on a case")]
    opening: Annotated[Prose, Meta(title="How the war begins")]
    victory: Annotated[Prose, Meta(title="Victory")]
    truce: Annotated[Prose, Meta(title="A truce")]
    defeat: Annotated[Prose, Meta(title="Defeat")]
    looks: Annotated[tuple[Phrase, ...], Meta(title="What one notices about a recruit")] = ()
    ties: Annotated[tuple[Phrase, ...], Meta(title="Who waits for a recruit at home")] = ()


class Pack(Entry, frozen=True):
    numbers: Annotated[Numbers, Meta(title="House numbers")]
    skills: Annotated[Skills, Meta(title="Skills")]
    events: Annotated[
        tuple[Name, ...], Meta(min_length=12, max_length=12, title="The event table", description="Rows 1 to 12.")
    ]
    prompts: Annotated[Prompts, Meta(title="Prompts")]
    regions: Annotated[tuple[Region, ...], Meta(title="Regions")]
    aliens: Annotated[tuple[Alien, ...], Meta(min_length=1, max_length=100, title="Aliens")]
    maps: Annotated[tuple[Map, ...], Meta(max_length=200, title="Skirmish maps", description=_DRAWN)]
    cases: Annotated[tuple[Case, ...], Meta(max_length=200, title="Cases")]
    devices: Annotated[tuple[Device, ...], Meta(max_length=100, title="Alien finds")] = ()


Links = tuple[tuple[int, ...], ...]


def links(places: Sequence[Place]) -> Links:
    """Each place's neighbours, by position."""
    return tuple(
        tuple(n for n, there in enumerate(places) if there.name in here.links or here.name in there.links)
        for here in places
    )


def distances(links: Links, start: int) -> dict[int, int]:
    """Moves from `start` to each place that can be reached."""
    found, queue = {start: 0}, [start]
    for here in queue:
        for there in links[here]:
            if there not in found:
                found[there] = found[here] + 1
                queue.append(there)
    return found


def map_faults(places: Sequence[Place], rounds: int) -> Iterator[str]:
    names = Counter(place.name for place in places)
    for place in places:
        if names[place.name] > 1:
            yield f"two locations are called “{place.name}”."
            return
        for link in place.links:
            if link not in names or link == place.name:
                yield f"“{place.name}” links to “{link}”, which is not another location on this map."
        if place.find and place.threat:
            yield f"“{place.name}” holds a find, so its Threat must be 0."
    if places[0].threat:
        yield f"the entry, “{places[0].name}”, must have Threat 0."
    reach = distances(links(places), 0)
    for n, place in reversed(list(enumerate(places))):
        what = f"the objective, “{place.name}”," if n == len(places) - 1 else f"“{place.name}”"
        if n not in reach:
            yield f"{what} cannot be reached from the entry."
        elif n == len(places) - 1 and reach[n] >= rounds:
            yield f"{what} cannot be reached and worked on in {rounds} rounds."


def faults(pack: Pack) -> Iterator[str]:
    if sorted(region.id for region in pack.regions) != sorted(CONTINENTS):
        yield f"regions: give each of {', '.join(CONTINENTS)} once."
    for key in ("aliens", "maps", "cases", "devices"):
        yield from repeated(key, (entry.id for entry in getattr(pack, key)))
    for number, each in enumerate(pack.maps, 1):
        yield from unknown(f"maps[{number}].alien", [each.alien], (alien.id for alien in pack.aliens), "alien")
        for fault in map_faults(each.places, pack.numbers.rounds):
            yield f"maps[{number}] ({each.name}): {fault}"
    anywhere = [case for case in pack.cases if not case.region]
    for stage in range(1, 5):
        if not any(each.stage == stage and not each.region for each in pack.maps):
            yield f"maps: stage {stage} needs a map with no region."
        if not any(stage in case.stages and case.kind != "diplomacy" for case in anywhere):
            yield f"cases: stage {stage} needs a case with no region that is not diplomacy."
    if not any(case.kind == "diplomacy" for case in anywhere):
        yield "cases: funding needs a diplomacy case with no region."
