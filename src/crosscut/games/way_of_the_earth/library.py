"""The GM's foes, spaces and factions, and changes to the space in play."""

from collections.abc import Sequence
from itertools import combinations, count
from typing import TypeVar

from crosscut.engine.fields import Args
from crosscut.engine.names import check_unlike
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.text import clean
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import foes
from crosscut.games.way_of_the_earth.events import sheets, spaces
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import (
    LARGEST_LIBRARY,
    MOST_FACTIONS,
    MOST_FEATURES,
    MOST_SPOTS,
    Faction,
    FoeKind,
    Gap,
    Space,
)
from crosscut.games.way_of_the_earth.state import State
from crosscut.limits import NAME

Entry = TypeVar("Entry", Faction, FoeKind, Space)


def _id_for(shelf: Sequence[Entry], name: str, editing: str) -> str:
    """Something new takes the place of its namesake. Something changed keeps its id."""
    namesake = next((each.id for each in shelf if each.name == name), None)
    if editing and namesake not in (None, editing):
        raise Refused(f"You already have one called {name}.")
    used, fresh = {each.id for each in shelf}, (id_from(name + "+" * n) for n in count())
    return editing or namesake or next(id for id in fresh if id not in used)


def check_name(shelf: Sequence[Entry], name: str, editing: str, what: str) -> None:
    """An exact namesake is for `_id_for` to settle."""
    if all(each.name != name for each in shelf):
        check_unlike(name, (each.name for each in shelf if each.id != editing), what)


def _room_for(shelf: Sequence[Entry], id: str, most: int, what: str) -> None:
    if len(shelf) >= most and all(each.id != id for each in shelf):
        raise Refused(f"There can be at most {most} {what}. Discard one first.")


def _list(typed: str, label: str, most: int, was: tuple[str, ...]) -> tuple[str, ...]:
    # A pack's names may hold commas, which would split them.
    if typed == ", ".join(was):
        return was
    names = tuple(dict.fromkeys(clean(each, label, NAME) for each in typed.split(",") if each.strip()))
    if len(names) > most:
        raise Refused(f"{label}: give at most {most}.")
    return names


def make_faction(step: Step[State], editing: str, args: Args) -> None:
    check_name(step.state.factions, args["name"], editing, "a faction")
    id = _id_for(step.state.factions, args["name"], editing)
    _room_for(step.state.factions, id, MOST_FACTIONS, "factions")
    step.emit(sheets.FactionMade(Faction(id, **args)))


def make_foe(step: Step[State], editing: str, args: Args) -> None:
    bestiary = step.state.bestiary
    check_name(bestiary, args["name"], editing, "a foe")
    id = _id_for(bestiary, args["name"], editing)
    _room_for(bestiary, id, LARGEST_LIBRARY, "prepared foes")
    traits = {key: value for key, value in args.items() if key not in ("enter", "count", "spot")}
    if editing and (was := by_id(bestiary, id)).name == args["name"]:
        traits |= {"attack": was.attack, "told": was.told}
    kind = FoeKind(id, **traits)
    step.emit(spaces.FoePrepared(kind))
    if args.get("enter", "later") != "later":
        foes.enter(step, kind, args["count"], args["spot"], args["enter"] == "hidden")


def space_from(state: State, args: Args, editing: str = "") -> Space:
    was = by_id(state.atlas, editing) if editing else None
    features = _list(args["features"], "Features", MOST_FEATURES, was.features if was else ())
    spots = _list(args["spots"], "Spots", MOST_SPOTS, was.spots if was else ()) or ("Here",)
    for at, spot in enumerate(() if was and spots == was.spots else spots):
        check_unlike(spot, spots[:at], "a spot")
    if args["apart"]:
        gaps = tuple(Gap(pair, args["apart"]) for pair in combinations(spots, 2) if args["apart"] != "near")
    else:
        gaps = tuple(gap for gap in by_id(state.atlas, editing).gaps if set(gap.between) <= set(spots))
    return Space(_id_for(state.atlas, args["name"], editing), args["name"], args["size"], features, spots, gaps)


def make_space(step: Step[State], editing: str, args: Args) -> None:
    check_name(step.state.atlas, args["name"], editing, "a space")
    space = space_from(step.state, args, editing)
    _room_for(step.state.atlas, space.id, LARGEST_LIBRARY, "prepared spaces")
    step.emit(spaces.SpacePrepared(space))


def discard_foe(step: Step[State], id: str, args: Args) -> None:
    step.emit(spaces.FoeDiscarded(id, by_id(step.state.bestiary, id).name))


def discard_space(step: Step[State], id: str, args: Args) -> None:
    step.emit(spaces.SpaceDiscarded(id, by_id(step.state.atlas, id).name))


def discard_faction(step: Step[State], id: str, args: Args) -> None:
    step.emit(sheets.FactionDropped(step.state.faction(id)))


def add_spot(step: Step[State], args: Args) -> None:
    spots, name = step.state.now.space.spots, args["name"]
    check_unlike(name, spots, "a spot")
    gaps = tuple(Gap((spot, name), args["band"], args["feet"]) for spot in spots if args["band"] != "near")
    step.emit(spaces.SpotAdded(name, gaps))


def set_gap(step: Step[State], args: Args) -> None:
    here, there = (step.state.now.space.spots[at] for at in args["between"])
    step.emit(spaces.GapSet(Gap((here, there), args["band"], args["feet"])))
