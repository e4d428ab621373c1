"""The GM draws up a map of their own, to brief with or to save as a pack. Only the GM learns of it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import Literal, get_args

from msgspec.structs import asdict, replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.pack_writing import written
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.pack import (
    MOST_PLACES,
    MOST_PROSE,
    STAGES,
    Approach,
    Find,
    Map,
    Objective,
    Place,
    links,
    map_faults,
)
from crosscut.games.earth_resists.state import OWN, Draft, State
from crosscut.games.earth_resists.view import Screen, View
from crosscut.games.earth_resists.wording import titled

BLANK = -1

_STAGES = tuple(Option(n, name) for n, name in enumerate(STAGES, 1))


def as_pack(state: State) -> str | None:
    drawn = (*state.drawn, state.draft.map) if state.draft else state.drawn
    sound = [map for map in drawn if not any(map_faults(map.places, state.pack.numbers.rounds))]
    return written("earth-resists", {"maps": sound}, extends=True) if sound else None


def _named(map: Map, name: str) -> Map:
    """The id follows the name, so that a saved map joins the built-in ones and replaces none."""
    return replace(map, name=name, id="own-" + (re.sub(r"\W+", "-", name.lower()).strip("-")[:60] or "map"))


def _apart(state: State, map: Map) -> Map:
    """With an id that no other map has, since a pack would keep only one of the two."""
    taken, id = {each.id for each in (*state.drawn, *state.pack.maps)}, map.id
    return replace(map, id=next(each for n in count(1) if (each := f"{id}-{n}" if n > 1 else id) not in taken))


def _prose(name: str, label: str, text: str) -> Text:
    return Text(name, label, text, optional=True, long=True, max=MOST_PROSE)


def _without(places: tuple[Place, ...], at: int) -> list[Place]:
    """The other places, with no link to this one."""
    gone = places[at].name
    return [replace(p, links=tuple(name for name in p.links if name != gone)) for p in places if p.name != gone]


class DraftMap(Move, tag="draft_map"):
    name: str
    source: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.screen and not view.screen.draft:
            source = Choice("source", "Start from", (Option(BLANK, "A blank map"), *view.screen.library))
            yield cls.offer("Draw up a map", Text("name", "Name", "My map"), source)

    def decide(self, step: Step[State]) -> None:
        pack, places = step.state.pack, (Place("Landing Zone", 0, 3), Place("Target", 3, 4, ("Landing Zone",)))
        blank = Map("own", "Own", 2, "rescue", "Get them out", "force", pack.aliens[0].id, places)
        map = blank if self.source == BLANK else replace(pack.maps[self.source], region=None)
        step.emit(Drafted(Draft(_apart(step.state, _named(map, self.name)))))


class Redraw(Move):
    """A change to a map that has been begun."""

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        return cls.forms(view.screen.draft, view.screen) if view.screen and view.screen.draft else ()

    @classmethod
    def forms(cls, draft: Draft, screen: Screen) -> Iterator[Offer]:
        raise NotImplementedError

    def redrawn(self, map: Map) -> Map:
        raise NotImplementedError

    def decide(self, step: Step[State]) -> None:
        draft = step.state.draft
        assert draft
        step.emit(Drafted(Draft(_apart(step.state, self.redrawn(draft.map)), draft.edits + 1)))


class DraftPlace(Redraw, tag="draft_place"):
    at: int | Literal["new"]
    name: str
    cover: int
    links: tuple[int, ...]
    find: Literal[Find, "nothing"]
    look: str
    found: str
    threat: int = 0
    objective: bool = False

    @classmethod
    def forms(cls, draft: Draft, screen: Screen) -> Iterator[Offer]:
        places = draft.map.places
        if len(places) < MOST_PLACES:
            # A new location leads on from the one added before it.
            fields = _place_fields(places, None, Place("", 2, 3), (len(places) - 2,))
            yield cls.offer("Add a location", *fields, about={"at": "new"}, when=draft.edits)
        for at, (place, linked) in enumerate(zip(places, links(places), strict=True)):
            label, fields = f"Change {place.name}", _place_fields(places, at, place, linked)
            yield editing(cls.offer(label, *fields, about={"at": at}, when=draft.edits), but="objective")

    def redrawn(self, map: Map) -> Map:
        before, at = map.places, None if self.at == "new" else self.at
        others = (place.name for n, place in enumerate(before) if n != at)
        check_unlike(self.name, others, "a location", was="" if at is None else before[at].name)
        linked, find = tuple(before[n].name for n in self.links), None if self.find == "nothing" else self.find
        place = Place(self.name, self.threat, self.cover, linked, self.look, find, self.found)
        places = list(before) if at is None else _without(before, at)
        # The entry stays first, and the objective last.
        places.insert(len(places) if self.objective else len(places) - 1 if at is None else at, place)
        return replace(map, places=tuple(places))


def _place_fields(places: Sequence[Place], at: int | None, place: Place, linked: tuple[int, ...]) -> Iterator[AnyField]:
    others = tuple(Option(n, each.name) for n, each in enumerate(places) if n != at)
    yield Text("name", "Name", place.name)
    yield _prose("look", "What they see on arriving", place.look)
    if at != 0:
        yield Number("threat", "Threat", 0, 6, place.threat)
    yield Number("cover", "Cover", 0, 6, place.cover)
    yield Picks("links", "Linked to", others, 0, len(others), linked)
    yield Choice("find", "A find, at Threat 0", titled("nothing", *get_args(Find)), place.find or "nothing")
    yield _prose("found", "What the find turns out to be", place.found)
    if at not in (0, len(places) - 1):
        yield Flag("objective", "Move the objective here")


class DropPlace(Redraw, tag="drop_place"):
    at: int

    @classmethod
    def forms(cls, draft: Draft, screen: Screen) -> Iterator[Offer]:
        for at, place in enumerate(draft.map.places[1:-1], 1):
            confirm = f"{place.name} goes from the map, with every link to it."
            yield cls.offer(f"Remove {place.name}", about={"at": at}, when=draft.edits, confirm=confirm)

    def redrawn(self, map: Map) -> Map:
        return replace(map, places=tuple(_without(map.places, self.at)))


class DraftMission(Redraw, tag="draft_mission"):
    name: str
    goal: str
    objective: Objective
    approach: Approach
    alien: str
    stage: int
    briefing: str
    won: str
    lost: str

    @classmethod
    def forms(cls, draft: Draft, screen: Screen) -> Iterator[Offer]:
        map = draft.map
        fields = (
            Text("name", "Name", map.name),
            Text("goal", "What must the squad do?", map.goal),
            _prose("briefing", "The briefing", map.briefing),
            _prose("won", "If it is won", map.won),
            _prose("lost", "If it is lost", map.lost),
            Choice("objective", "That is to", titled(*get_args(Objective)), map.objective),
            Choice("approach", "It calls for", rolls.APPROACHES, map.approach),
            Choice("alien", "Aliens", screen.aliens, map.alien),
            Choice("stage", "Stage, once saved as a pack", _STAGES, map.stage),
        )
        yield editing(cls.offer("Change the mission", *fields, when=draft.edits))

    def redrawn(self, map: Map) -> Map:
        return _named(replace(map, **asdict(self)), self.name)


class ShelveMap(Move, tag="shelve_map"):
    """Puts a sound map with the finished ones, or takes one of those back to change it."""

    at: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if (screen := view.screen) and screen.draft and not screen.faults:
            yield cls.offer("Keep it, and clear the board", about={"at": OWN}, when=screen.draft.edits)
        elif screen and not screen.draft:
            for each in screen.drawn:
                yield cls.offer(f"Change {each.label}", about={"at": each.value}, when=len(screen.drawn))

    def decide(self, step: Step[State]) -> None:
        step.emit(Shelved(step.state.map_at(self.at).id, self.at != OWN))


class Shelved(GameEvent, frozen=True, tag="shelved.1"):
    map: str
    taken_back: bool = False

    def apply(self, state: State) -> State:
        if self.taken_back:
            others = tuple(each for each in state.drawn if each.id != self.map)
            return replace(state, drawn=others, draft=Draft(by_id(state.drawn, self.map)))
        assert state.draft
        return replace(state, drawn=(*state.drawn, state.draft.map), draft=None)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({"draft"})


class DropMap(Redraw, tag="drop_map"):
    @classmethod
    def forms(cls, draft: Draft, screen: Screen) -> Iterator[Offer]:
        yield cls.offer("Throw the map away", confirm=f"The whole of “{draft.map.name}” goes.")

    def decide(self, step: Step[State]) -> None:
        step.emit(Drafted(None))


class Drafted(GameEvent, frozen=True, tag="drafted.1"):
    draft: Draft | None

    def apply(self, state: State) -> State:
        return replace(state, draft=self.draft)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({"draft"})
