"""The characters and their sheets."""

from msgspec.structs import replace

from crosscut.engine.events import Event
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.events.base import (
    counting,
    noting,
    with_character,
    with_team,
)
from crosscut.games.team_play.pack import Item, Rival
from crosscut.games.team_play.state import (
    TRACKS,
    Change,
    Character,
    Forward,
    State,
    Track,
)


class Mustered(Event, frozen=True, tag="mustered.1"):
    squad: tuple[Character, ...]
    moves: tuple[str, ...]
    picks: int
    items: tuple[Item, ...]
    rivals: tuple[Rival, ...]

    def apply(self, state: State) -> State:
        items = tuple(enumerate(self.items))
        state = with_team(
            state, moves=self.moves, picks=self.picks, items=items, items_ever=len(items), rivals=self.rivals
        )
        return replace(state, squad=self.squad)


class Retrained(Event, frozen=True, tag="retrained.1"):
    was: str
    character: Character

    def apply(self, state: State) -> State:
        return with_character(state, self.character.id, name=self.character.name, archetype=self.character.archetype)


class BondSet(Event, frozen=True, tag="bond-set.1"):
    who: str
    toward: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        bonds = list(state.character(self.who).bonds)
        bonds[int(self.toward)] = self.after
        return with_character(state, self.who, bonds=tuple(bonds))


class Chosen(Event, frozen=True, tag="chosen.1"):
    seat: SeatId
    who: str

    def apply(self, state: State) -> State:
        return replace(state, chosen=state.chosen | {self.seat: self.who})


class Marked(Event, frozen=True, tag="marked.1"):
    who: str
    track: Track
    before: int
    after: int
    cause: str = ""
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        change = self.after - self.before
        if self.track == "harm" and change > 0:
            state = counting(state, harm=change, casualties=self.after == TRACKS["harm"])
        if self.track == "ammo" and change < 0:
            state = counting(state, ammo=-change)
        if not self.by:
            state = noting(state, Change(self.track, change, state.character(self.who).name))
        return with_character(state, self.who, **{self.track: self.after})


class ForwardGained(Event, frozen=True, tag="forward-gained.1"):
    who: str
    forward: Forward

    def apply(self, state: State) -> State:
        who = state.character(self.who)
        state = noting(state, Change("forward", self.forward.amount, who.name))
        return with_character(state, self.who, forwards=(*who.forwards, self.forward))


class ForwardCorrected(Event, frozen=True, tag="forward-corrected.1"):
    who: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        return with_character(state, self.who, forwards=(Forward(self.after),) if self.after else ())
