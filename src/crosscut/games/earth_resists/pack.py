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

CONTINENTS: tuple[Continent, ...] = get_args(Continent)
STAGES = ("Reconnaissance", "Panic", "Foothold", "Total war")
MOST_PLACES = 9

Names = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=200)]
Prose = Annotated[str, Meta(max_length=600)]
Stock = Annotated[tuple[Annotated[str, Meta(min_length=1, max_length=600)], ...], Meta(min_length=1)]
Rating = Annotated[int, Meta(ge=0, le=6)]
Stage = Annotated[int, Meta(ge=1, le=4)]
Count = Annotated[int, Meta(ge=1, le=30)]
ByStage = Annotated[tuple[Count, ...], Meta(min_length=4, max_length=4)]


class Entry(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Numbers(Entry, frozen=True):
    reserve: Annotated[int, Meta(ge=0, le=30)]
    weeks: Annotated[int, Meta(ge=1, le=12)]
    finale_from: Annotated[int, Meta(ge=1, le=12)]
    rounds: Annotated[int, Meta(ge=1, le=20)]
    exposure: Count
    # At this morale or less, a character rolls one die fewer.
    shaken: Rating
    alien: ByStage
    objective: ByStage
    clock: ByStage
    finale_objective: Count
    finale_clock: Count


class Skills(Entry, frozen=True):
    """A recruit has one from each of the first two lists. The others say which skills fit a task."""

    field: Names
    shadow: Names
    fire: Names
    cover: Names
    rescue: Names
    recover: Names
    destroy: Names


class Region(Entry, frozen=True):
    id: Continent
    name: Name
    cities: Names
    names: Names


class Alien(Entry, frozen=True):
    id: Name
    name: Name
    approach: Approach
    look: Prose
    weakness: Prose


class Place(Entry, frozen=True):
    name: Name
    threat: Rating
    cover: Rating
    # The names of other places. A link runs both ways, so it need be given only once.
    links: Annotated[tuple[Name, ...], Meta(max_length=MOST_PLACES)] = ()
    look: Prose = ""
    find: Find | None = None
    found: Prose = ""


class Map(Entry, frozen=True):
    """The first place is the entry, and the last holds the objective."""

    id: Name
    name: Name
    stage: Stage
    objective: Objective
    goal: Name
    approach: Approach
    alien: Name
    places: Annotated[tuple[Place, ...], Meta(min_length=2, max_length=MOST_PLACES)]
    region: Continent | None = None
    briefing: Prose = ""
    won: Prose = ""
    lost: Prose = ""


class Lead(Entry, frozen=True):
    name: Name
    approach: Approach
    skill: Name
    scene: Prose
    finding: Prose


class Case(Entry, frozen=True):
    """Two leads are open at first, each success opens the next, and the last can be followed again and again."""

    id: Name
    name: Name
    kind: Kind
    stages: Annotated[tuple[Stage, ...], Meta(min_length=1)]
    briefing: Prose
    truth: Prose
    won: Prose
    lost: Prose
    leads: Annotated[tuple[Lead, ...], Meta(min_length=2, max_length=12)]
    region: Continent | None = None


class Prompts(Entry, frozen=True):
    sound: Stock
    trace: Stock
    complication: Stock
    horror: Stock
    setback: Stock
    opening: Prose
    victory: Prose
    truce: Prose
    defeat: Prose


class Pack(Entry, frozen=True):
    numbers: Numbers
    skills: Skills
    events: Annotated[tuple[Name, ...], Meta(min_length=12, max_length=12)]
    prompts: Prompts
    regions: tuple[Region, ...]
    aliens: Annotated[tuple[Alien, ...], Meta(min_length=1, max_length=100)]
    maps: Annotated[tuple[Map, ...], Meta(max_length=200)]
    cases: Annotated[tuple[Case, ...], Meta(max_length=200)]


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
    for key in ("aliens", "maps", "cases"):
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
