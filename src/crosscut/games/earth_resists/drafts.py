"""The GM's own map: drawing it, checking it, and writing it out as a pack."""

import json
import re

import msgspec
from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.earth_resists.pack import MOST_PLACES, STAGES, Map, Place, links, map_faults
from crosscut.games.earth_resists.state import Draft, State
from crosscut.games.earth_resists.world_events import Drafted

# Stands for the draft among the positions of the pack's maps.
OWN = -1
MOVES = ("draft_map", "draft_place", "drop_place", "drop_map")
APPROACHES = (Option("force", "Force"), Option("precision", "Precision"))

_STAGES = tuple(Option(n, name) for n, name in enumerate(STAGES, 1))
_OBJECTIVES = tuple(Option(word, word.title()) for word in ("rescue", "recover", "destroy"))
_FINDS = tuple(Option(word, word.title()) for word in ("nothing", "civilians", "witness", "technology"))


def faults(draft: Draft, rounds: int) -> tuple[str, ...]:
    if len(draft.places) < 2:
        return ("It needs an entry and an objective.",)
    return tuple(fault[0].upper() + fault[1:] for fault in map_faults(draft.places, rounds))


def as_map(draft: Draft) -> Map:
    id = "own-" + (re.sub(r"\W+", "-", draft.name.lower()).strip("-")[:60] or "map")
    return Map(id, draft.name, draft.stage, draft.objective, draft.goal, draft.approach, draft.alien, draft.places)


def _keys(table: dict[str, object]) -> list[str]:
    # JSON's strings, numbers and lists are TOML's too, once control characters are gone, as they are from typed text.
    return [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in table.items() if value or value == 0]


def as_pack(draft: Draft) -> str:
    map = msgspec.to_builtins(as_map(draft))
    places = map.pop("places")
    lines = ["format = 1", 'game = "earth-resists"', "extends = true", "", "[[maps]]", *_keys(map)]
    for place in places:
        lines += ["", "[[maps.places]]", *_keys(place)]
    return "\n".join(lines) + "\n"


def _place_form(draft: Draft, at: int | None) -> Offer:
    places = draft.places
    place = Place("", 2 if places else 0, 3) if at is None else places[at]
    others = tuple(Option(n, each.name) for n, each in enumerate(places) if n != at)
    linked = () if at is None else links(places)[at]
    last = len(places) == 1 if at is None else at == len(places) - 1
    fields: tuple[AnyField, ...] = (
        Text("name", "Name", place.name),
        Number("threat", "Threat", 0, 6, place.threat),
        Number("cover", "Cover", 0, 6, place.cover),
        *([Picks("links", "Linked to", others, 0, len(others), linked)] if others else []),
        Choice("find", "A find, at Threat 0", _FINDS, place.find or "nothing"),
        *([Flag("objective", "The objective is here", last)] if places and at != 0 else []),
    )
    label = f"Change {place.name}" if at is not None else "Add a location" if places else "Add the entry"
    return Offer("draft_place", label, fields, "new" if at is None else str(at), draft.edits)


def offers(draft: Draft | None, aliens: tuple[Option, ...]) -> list[Offer]:
    shown = draft or Draft("My map", 2, "rescue", "Get them out", "force", str(aliens[0].value))
    fields = (
        Text("name", "Name", shown.name),
        Text("goal", "What must the squad do?", shown.goal),
        Choice("objective", "That is to", _OBJECTIVES, shown.objective),
        Choice("approach", "It calls for", APPROACHES, shown.approach),
        Choice("alien", "Aliens", aliens, shown.alien),
        Choice("stage", "Stage, once saved as a pack", _STAGES, shown.stage),
    )
    if draft is None:
        return [Offer("draft_map", "Draw up a map", fields)]
    found = [_place_form(draft, None)] if len(draft.places) < MOST_PLACES else []
    found += [_place_form(draft, n) for n in range(len(draft.places))]
    if removable := tuple(Option(n, place.name) for n, place in enumerate(draft.places) if n):
        found.append(Offer("drop_place", "Remove a location", (Choice("place", "Which", removable),), when=draft.edits))
    found.append(Offer("draft_map", "Change the mission", fields, when=draft.edits))
    return [*found, Offer("drop_map", "Throw the map away", confirm="The whole map goes.")]


def _unlinked(places: tuple[Place, ...], at: int) -> list[Place]:
    """The places, with no link to this one."""
    return [replace(p, links=tuple(name for name in p.links if name != places[at].name)) for p in places]


def _placed(draft: Draft, at: int | None, args: Args) -> list[Place]:
    if any(place.name == args["name"] for n, place in enumerate(draft.places) if n != at):
        raise Refused(f"There is already a location called “{args['name']}”.")
    linked = tuple(draft.places[n].name for n in args.get("links", ()))
    place = Place(args["name"], args["threat"], args["cover"], linked)
    place = replace(place, find=None if args["find"] == "nothing" else args["find"])
    places = list(draft.places) if at is None else _unlinked(draft.places, at)
    if at is not None:
        del places[at]
    if args.get("objective"):
        return [*places, place]
    # The entry stays first, and the objective last.
    before_last = max(len(places) - 1, min(len(places), 1))
    places.insert(before_last if at is None else min(at, before_last), place)
    return places


def decide(step: Step[State], offer: Offer, args: Args) -> None:
    draft = step.state.draft
    if offer.move == "drop_map":
        step.emit(Drafted(None))
    elif draft is None:
        step.emit(Drafted(Draft(**args)))
    elif offer.move == "draft_map":
        step.emit(Drafted(replace(draft, edits=draft.edits + 1, **args)))
    else:
        if offer.move == "drop_place":
            places = _unlinked(draft.places, args["place"])
            del places[args["place"]]
        else:
            places = _placed(draft, None if offer.about == "new" else int(offer.about), args)
        step.emit(Drafted(replace(draft, places=tuple(places), edits=draft.edits + 1)))
