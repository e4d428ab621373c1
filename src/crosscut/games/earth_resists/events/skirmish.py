"""What can happen on the map, and how each thing is recorded."""

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.records import tallied
from crosscut.games.earth_resists.events.missions import Radioed, Rolled, with_mission, with_operative
from crosscut.games.earth_resists.events.world import Corrected, with_character
from crosscut.games.earth_resists.pack import Alien, Find, Links, Map
from crosscut.games.earth_resists.state import Operative, Skirmish, State


def field(state: State) -> Skirmish:
    assert state.skirmish
    return state.skirmish


def _with_aliens(state: State, place: int, aliens: tuple[int, ...]) -> State:
    before = field(state).aliens
    return with_mission(state, "skirmish", aliens=(*before[:place], aliens, *before[place + 1 :]))


class SquadLanded(Radioed, frozen=True, tag="squad-landed.1"):
    incident: int
    map: Map
    links: Links
    alien: Alien
    team: tuple[str, ...]
    toughness: int
    needed: int

    def apply(self, state: State) -> State:
        skirmish = Skirmish(
            incident=self.incident,
            team=tuple(map(Operative, self.team)),
            needed=self.needed,
            map=self.map,
            links=self.links,
            alien=self.alien,
            toughness=self.toughness,
            aliens=((),) * len(self.links),
            seen=frozenset({0, *self.links[0]}),
            feed=(self,),
        )
        played = (*state.played, self.map.id)
        return replace(state, phase="missions", skirmish=skirmish, spotlight="skirmish", played=played)


class RoundBegan(Event, frozen=True, tag="round-began.1"):
    round: int
    players: int
    # Players with nobody to play on either mission.
    idle: int

    def apply(self, state: State) -> State:
        team = tuple([replace(each, acted=False) for each in field(state).team])
        state = with_mission(state, "skirmish", round=self.round, team=team, step="orders", threatened=frozenset())
        return replace(state, tally=tallied(state.tally, rounds=1, player_rounds=self.players, idle_rounds=self.idle))


class SetOff(Radioed, frozen=True, tag="set-off.1"):
    who: tuple[str, ...]
    to: int
    known_as: str

    def apply(self, state: State) -> State:
        for id in self.who:
            state = with_operative(state, id, heading=self.to, cover=False, acted=True)
        return with_mission(state, "skirmish", self)


class Held(Radioed, frozen=True, tag="held.1"):
    who: tuple[str, ...]

    def apply(self, state: State) -> State:
        for id in self.who:
            state = with_operative(state, id, acted=True)
        return state


class Withdrew(Radioed, frozen=True, tag="withdrew.1"):
    who: tuple[str, ...]

    def apply(self, state: State) -> State:
        for id in self.who:
            state = with_operative(state, id, fate="withdrew")
        return with_mission(state, "skirmish", self, gaps=())


class Fired(Rolled, frozen=True, tag="fired.1"):
    place: int
    aliens: tuple[int, ...]
    kills: int
    cover: bool

    def apply(self, state: State) -> State:
        state = with_character(state, self.who, kills=state.who(self.who).kills + self.kills)
        return _with_aliens(self._spent(state, acted=True, cover=self.cover), self.place, self.aliens)


class Worked(Rolled, frozen=True, tag="worked.1"):
    progress: int
    cover: bool

    def apply(self, state: State) -> State:
        return with_mission(self._spent(state, acted=True, cover=self.cover), "skirmish", progress=self.progress)


class CoverSought(Radioed, frozen=True, tag="cover-sought.1"):
    cover: int
    # Each character, their dice, and whether they found it.
    tries: tuple[tuple[str, tuple[int, ...], bool], ...]

    def apply(self, state: State) -> State:
        for id, _, found in self.tries:
            state = with_operative(state, id, cover=found, acted=True, claimed="")
        return with_mission(state, "skirmish", self)


class Attended(Radioed, frozen=True, tag="attended.1"):
    who: str
    place: int
    find: Find
    intel: int
    reserve: int
    shows: tuple[int, ...] = ()
    prepares: tuple[str, ...] = ()

    def apply(self, state: State) -> State:
        before = field(state)
        for id in self.prepares:
            state = with_operative(state, id, prepared=True)
        state = with_operative(state, self.who, self, acted=True)
        attended, seen = before.attended | {self.place}, before.seen.union(self.shows)
        state = with_mission(state, "skirmish", attended=attended, seen=seen)
        return replace(state, intel=self.intel, reserve=self.reserve)


class OrdersClosed(Event, frozen=True, tag="orders-closed.1"):
    def apply(self, state: State) -> State:
        return with_mission(state, "skirmish", step="transit")


class Arrived(Radioed, frozen=True, tag="arrived.1"):
    who: tuple[str, ...]
    place: int
    first: bool

    def apply(self, state: State) -> State:
        before = field(state)
        for id in self.who:
            state = with_operative(state, id, place=self.place, heading=None, cover=False)
        seen = before.seen | {self.place, *before.links[self.place]}
        return with_mission(state, "skirmish", self, seen=seen, visited=before.visited | {self.place})


class ThreatsBegan(Event, frozen=True, tag="threats-began.1"):
    def apply(self, state: State) -> State:
        return with_mission(state, "skirmish", step="threats")


class ThreatRolled(Radioed, frozen=True, tag="threat-rolled.1"):
    place: int
    faces: tuple[int, ...]

    def apply(self, state: State) -> State:
        threatened = field(state).threatened | {self.place}
        return with_mission(state, "skirmish", self, threatened=threatened, threat=(self.place, self.faces))


class ThreatMade(Radioed, frozen=True, tag="threat-made.1"):
    """The GM's move. At level 0 it was skipped."""

    place: int
    level: int
    aliens: tuple[int, ...]
    prompt: str = ""
    text: Words = ""
    flushed: str | None = None

    def apply(self, state: State) -> State:
        if self.flushed:
            state = with_operative(state, self.flushed, cover=False, prepared=False)
        met = field(state).met or bool(self.aliens)
        return with_mission(_with_aliens(state, self.place, self.aliens), "skirmish", self, threat=None, met=met)


class ShotAt(Radioed, frozen=True, tag="shot-at.1"):
    who: str
    cover: bool
    face: int
    hit: bool

    def apply(self, state: State) -> State:
        return with_mission(state, "skirmish", self)


class Reinforced(Radioed, frozen=True, tag="reinforced.1"):
    who: str

    def apply(self, state: State) -> State:
        before = field(state)
        return with_mission(state, "skirmish", self, team=(*before.team, Operative(self.who)), gaps=before.gaps[1:])


class GapLeft(Radioed, frozen=True, tag="gap-left.1"):
    who: str

    def apply(self, state: State) -> State:
        return with_mission(state, "skirmish", gaps=field(state).gaps[1:])


class PlaceCorrected(Corrected, frozen=True, tag="place-corrected.1"):
    place: int
    what: str
    # Whether only the GM knows the location.
    hidden: bool

    def apply(self, state: State) -> State:
        before = field(state)
        if self.what == "aliens":
            return _with_aliens(state, self.place, (before.toughness,) * self.after)
        places = list(before.map.places)
        places[self.place] = replace(places[self.place], **{self.what: self.after})
        return with_mission(state, "skirmish", map=replace(before.map, places=tuple(places)))


class PositionCorrected(Corrected, frozen=True, tag="position-corrected.1"):
    who: str
    cover: bool

    def apply(self, state: State) -> State:
        before = field(state)
        state = with_operative(state, self.who, place=self.after, cover=self.cover, heading=None)
        return with_mission(state, "skirmish", seen=before.seen | {self.after, *before.links[self.after]})
