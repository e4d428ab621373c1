"""Rule 15: the squad moves along the map's links, and learns each location from next door."""

from functools import cache

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.engine.text import percent
from crosscut.games.earth_resists import phrases, rolls
from crosscut.games.earth_resists.pack import distances
from crosscut.games.earth_resists.rules.cover import seek_cover
from crosscut.games.earth_resists.rules.firefights import volleys
from crosscut.games.earth_resists.rules.orders import GroupOrder
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import SkirmishView, Spot, View
from crosscut.games.earth_resists.wording import Dispatch, Feed, the, verb


@cache
def _risk(threat: int, cover: int) -> str:
    return f"{percent(rolls.out_of_action(threat, cover))} to be hit, alone" if threat else ""


def _way(now: SkirmishView, op: Operative, ways: dict[int, Spot]) -> int:
    """With a companion who has set off, or else by the safest of the shortest ways to the objective."""
    for each in now.at(op.place):
        if each.heading is not None and each.heading in ways:
            return each.heading
    left = distances(now.links, len(now.links) - 1)
    return min(ways, key=lambda n: (left[n], rolls.out_of_action(ways[n].threat, ways[n].cover)))


class Advance(GroupOrder, tag="advance"):
    rule = 25
    to: int

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer:
        now = view.field
        ways = {n: spot for n in now.links[op.place] if (spot := now.spots[n])}
        options = [
            Option(n, s.name, f"Threat\xa0{s.threat} · Cover\xa0{s.cover}", _risk(s.threat, s.cover))
            for n, s in ways.items()
        ]
        hint = "The aliens here will shoot at whoever leaves." if now.here(op).aliens else ""
        to = Choice("to", "Move to", tuple(options), _way(now, op, ways))
        return cls.order(view, op, "Move", to, *cls.company(view, op), hint=hint)

    def act(self, step: Step[State]) -> None:
        step.emit(SetOff((self.who, *self.others), self.to, step.state.field.map.places[self.to].name))


class SetOff(Radioed, frozen=True, tag="set-off.1"):
    who: tuple[str, ...]
    to: int
    known_as: str

    def record(self, state: State) -> State:
        return state.with_operative(*self.who, heading=self.to, cover=False, acted=True)

    def dispatch(self, state: State) -> Dispatch:
        return Dispatch(f"{state.names(self.who)} {verb(self.who, 'head')} for {the(self.known_as)}…", 25)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset(self.who)


def arrive(step: Step[State]) -> None:
    """Aliens shoot first at whoever is leaving, and the rest once everyone has arrived."""
    before = step.state.field
    left = sorted({each.place for each in before.active if each.heading is not None})
    volleys(step, left)
    for place, there in enumerate(before.map.places):
        if ids := tuple([each.id for each in step.state.field.team if each.heading == place]):
            step.emit(Arrived(ids, place, place not in before.visited))
            if there.threat or before.aliens[place]:
                seek_cover(step, ids, time=False)
    volleys(step, [place for place in range(len(before.links)) if place not in left])


class Arrived(Radioed, frozen=True, tag="arrived.1"):
    who: tuple[str, ...]
    place: int
    first: bool

    def record(self, state: State) -> State:
        state = state.with_operative(*self.who, place=self.place, heading=None, cover=False)
        return state.with_field(seen=state.field.seen_from(self.place), visited=state.field.visited | {self.place})

    def dispatch(self, state: State) -> Dispatch:
        now = state.field
        there = f"{now.the(self.place)}. {now.map.places[self.place].look * self.first}".strip()
        return Dispatch(f"{state.names(self.who)} {verb(self.who, 'enter')} {there}", 15)

    def story(self, state: State) -> Stock | None:
        now = state.field
        further = phrases.REACHED if self.place == len(now.links) - 1 else phrases.ENTERED
        ways, look = further if len(now.visited) > 2 else phrases.BEGAN, now.map.places[self.place].look
        return stock(ways, "entered", place=now.the(self.place), look=look) if self.first else None

    def added_to(self, feed: Feed, state: State) -> Feed:
        """Once the squad has moved on, nobody's roll is news."""
        return *(replace(each, who=None) if each.who else each for each in feed), self.dispatch(state)

    def discloses(self, state: State) -> bool:
        return self.first
