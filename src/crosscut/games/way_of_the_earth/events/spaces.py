"""The space and the foes in it, and what the GM keeps ready."""

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.events.base import (
    ActionEvent,
    FoeEvent,
    PreparedEvent,
    SceneEvent,
    with_foe,
    with_scene,
)
from crosscut.games.way_of_the_earth.pack import FoeKind, Gap, Movement, Space
from crosscut.games.way_of_the_earth.state import EVERYONE, Detail, Foe, State


class FoePrepared(PreparedEvent, frozen=True, tag="foe-prepared.1"):
    kind: FoeKind

    def apply(self, state: State) -> State:
        return replace(state, bestiary=(self.kind, *(each for each in state.bestiary if each.id != self.kind.id)))


class SpacePrepared(PreparedEvent, frozen=True, tag="space-prepared.1"):
    space: Space

    def apply(self, state: State) -> State:
        return replace(state, atlas=(self.space, *(each for each in state.atlas if each.id != self.space.id)))


class FoeDiscarded(PreparedEvent, frozen=True, tag="foe-discarded.1"):
    id: str
    name: str

    def apply(self, state: State) -> State:
        return replace(state, bestiary=tuple(each for each in state.bestiary if each.id != self.id))


class SpaceDiscarded(PreparedEvent, frozen=True, tag="space-discarded.1"):
    id: str
    name: str

    def apply(self, state: State) -> State:
        return replace(state, atlas=tuple(each for each in state.atlas if each.id != self.id))


class FoeEntered(FoeEvent, frozen=True, tag="foe-entered.1"):
    name: str
    kind: FoeKind
    spot: int
    hidden: bool
    # Some player perceives it at once, if only by channelling.
    met: bool

    def apply(self, state: State) -> State:
        sighted = () if self.hidden else (EVERYONE,)
        foe = Foe(self.foe, self.name, self.kind, self.spot, self.kind.falls_at, sighted, met=self.met)
        return replace(state, foes=(*(each for each in state.foes if each.id != self.foe), foe))


class FoeRenamed(FoeEvent, frozen=True, tag="foe-renamed.1"):
    """A foe that no player has met takes a new id and name. Any foe that had them gets its old ones."""

    id: str
    name: str
    # Players are about to meet it.
    met: bool

    def apply(self, state: State) -> State:
        foe, other = state.foe(self.foe), state.foe(self.id)
        if foe is None:
            return state
        swapped = {foe.id: self.id, self.id: foe.id}
        call = replace(state.call, last=tuple(swapped.get(id, id) for id in state.call.last))
        rolls = tuple(replace(roll, foes=tuple(swapped.get(id, id) for id in roll.foes)) for roll in state.rolls)
        # It moves to the end, as the order of their entering would count the hidden too.
        rest = (replace(f, id=foe.id, name=foe.name) if f is other else f for f in state.foes if f is not foe)
        return replace(
            state, foes=(*rest, replace(foe, id=self.id, name=self.name, met=self.met)), call=call, rolls=rolls
        )


class FoeMoved(FoeEvent, frozen=True, tag="foe-moved.1"):
    spot: int

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, spot=self.spot)


class FoeNoticed(FoeEvent, frozen=True, tag="foe-noticed.1"):
    sighted: tuple[str, ...]
    sensed: tuple[str, ...]
    # Everyone who did either until now.
    before: tuple[str, ...]

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, sighted=self.sighted, sensed=self.sensed)


class FoeTallied(FoeEvent, frozen=True, tag="foe-tallied.1"):
    by: SeatId
    # Conditions, and the number at which it falls.
    before: tuple[int, int]
    after: tuple[int, int]

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, marks=self.after[0], falls_at=self.after[1])


class FoeLeft(FoeEvent, frozen=True, tag="foe-left.1"):
    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, gone=True)


class FoeActed(FoeEvent, frozen=True, tag="foe-acted.1"):
    """An action with no roll. With no foe, it is the place's own."""

    on_call: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        foe = state.foe(self.foe)
        return with_foe(state, self.foe, acts=foe.acts + 1) if foe else state


class FoeHit(SceneEvent, frozen=True, tag="foe-hit.1"):
    character: str
    foe: str
    marks: int

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, marks=self.marks)


class Moved(ActionEvent, frozen=True, tag="moved.1"):
    spot: int

    def apply(self, state: State) -> State:
        return self._sheet(state, spot=self.spot)


class Channelled(ActionEvent, frozen=True, tag="channelled.1"):
    source: str

    def apply(self, state: State) -> State:
        return self._sheet(state, channel=self.source)


class DetailAdded(SceneEvent, frozen=True, tag="detail-added.1"):
    by: SeatId
    text: Words
    bonus: int

    def apply(self, state: State) -> State:
        detail = Detail(state.details_made + 1, self.text, self.bonus, self.by)
        return with_scene(replace(state, details_made=detail.number), details=(*state.now.details, detail))


class DetailWeighed(SceneEvent, frozen=True, tag="detail-weighed.1"):
    number: int
    # None strikes it out.
    bonus: int | None

    def apply(self, state: State) -> State:
        kept = (each for each in state.now.details if each.number != self.number or self.bonus is not None)
        details = (replace(d, bonus=self.bonus, used=False) if d.number == self.number else d for d in kept)
        return with_scene(state, details=tuple(details))


class DetailUsed(SceneEvent, frozen=True, tag="detail-used.1"):
    number: int

    def apply(self, state: State) -> State:
        details = (replace(each, used=True) if each.number == self.number else each for each in state.now.details)
        return with_scene(state, details=tuple(details))


class SpotAdded(SceneEvent, frozen=True, tag="spot-added.1"):
    name: str
    gaps: tuple[Gap, ...]

    def apply(self, state: State) -> State:
        space = state.now.space
        return with_scene(state, space=replace(space, spots=(*space.spots, self.name), gaps=space.gaps + self.gaps))


class GapSet(SceneEvent, frozen=True, tag="gap-set.1"):
    gap: Gap

    def apply(self, state: State) -> State:
        space = state.now.space
        others = (each for each in space.gaps if set(each.between) != set(self.gap.between))
        return with_scene(state, space=replace(space, gaps=(*others, self.gap)))


class MovementSet(SceneEvent, frozen=True, tag="movement-set.1"):
    movement: Movement

    def apply(self, state: State) -> State:
        return with_scene(state, movement=self.movement)
