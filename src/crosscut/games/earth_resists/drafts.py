"""The GM's own map: changing it, checking it, and writing it out as a pack."""

import re

from msgspec.structs import replace

from crosscut.engine.fields import Args
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.pack_writing import written
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised
from crosscut.games.earth_resists.events.world import Drafted
from crosscut.games.earth_resists.pack import Map, Pack, Place, map_faults
from crosscut.games.earth_resists.state import Draft, State

# Among the positions of the pack's maps: the draft at a briefing, and a blank map to start one from.
OWN = BLANK = -1
MOVES = ("draft_map", "draft_mission", "draft_place", "drop_place", "drop_map")


def faults(map: Map, rounds: int) -> tuple[str, ...]:
    return tuple(capitalised(fault) for fault in map_faults(map.places, rounds))


def as_pack(state: State) -> str | None:
    if state.draft is None or faults(state.draft.map, state.pack.numbers.rounds):
        return None
    return written("earth-resists", {"maps": [state.draft.map]}, extends=True)


def _named(map: Map, name: str) -> Map:
    """The id follows the name, so that a saved map joins the built-in ones and replaces none."""
    return replace(map, name=name, id="own-" + (re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "map"))


def _begun(pack: Pack, source: int) -> Map:
    if source != BLANK:
        return replace(pack.maps[source], region=None)
    places = (Place("Landing Zone", 0, 3), Place("Target", 3, 4, ("Landing Zone",)))
    return Map("own", "Own", 2, "rescue", "Get them out", "force", pack.aliens[0].id, places)


def _without(places: tuple[Place, ...], at: int) -> list[Place]:
    """The other places, with no link to this one."""
    gone = places[at].name
    return [replace(p, links=tuple(name for name in p.links if name != gone)) for p in places if p.name != gone]


def _placed(before: tuple[Place, ...], at: int | None, args: Args) -> list[Place]:
    others = (place.name for n, place in enumerate(before) if n != at)
    check_unlike(args["name"], others, "a location", was="" if at is None else before[at].name)
    linked, find = tuple(before[n].name for n in args["links"]), None if args["find"] == "nothing" else args["find"]
    place = Place(args["name"], args.get("threat", 0), args["cover"], linked, find=find)
    # A copied map keeps its prose for as long as that is about the same thing.
    if at is not None and (before[at].name, before[at].find) == (place.name, find):
        place = replace(place, look=before[at].look, found=before[at].found)
    places = list(before) if at is None else _without(before, at)
    # The entry stays first, and the objective last.
    places.insert(len(places) if args.get("objective") else len(places) - 1 if at is None else at, place)
    return places


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    draft = step.state.draft
    if draft is None:
        step.emit(Drafted(Draft(_named(_begun(step.state.pack, args["source"]), args["name"]))))
        return
    map = draft.map
    match offer.move:
        case "drop_map":
            step.emit(Drafted(None))
            return
        case "draft_mission":
            if args["goal"] != map.goal:
                map = replace(map, briefing="", won="", lost="")
            map = _named(replace(map, **args), args["name"])
        case "drop_place":
            map = replace(map, places=tuple(_without(map.places, int(offer.about))))
        case "draft_place":
            at = None if offer.about == "new" else int(offer.about)
            map = replace(map, places=tuple(_placed(map.places, at, args)))
    step.emit(Drafted(Draft(map, draft.edits + 1)))
