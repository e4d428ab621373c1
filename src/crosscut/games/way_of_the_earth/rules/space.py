"""Rules 16 to 18: a space's spots, the distances between them, and moving about it."""

from collections.abc import Iterable, Iterator
from itertools import combinations

from msgspec.structs import replace

from crosscut.engine.editing import Pair, editing
from crosscut.engine.fields import Choice, Picks, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.way_of_the_earth import distance, fields, wording
from crosscut.games.way_of_the_earth.pack import MILE, MOST_SPOTS, Ability, Band, Gap, Movement, Space
from crosscut.games.way_of_the_earth.rules.atlas import SpacePrepared
from crosscut.games.way_of_the_earth.rules.base import (
    ActionEvent,
    SceneEvent,
    SceneTool,
    SheetMove,
    about,
    with_scene,
)
from crosscut.games.way_of_the_earth.state import Character, Scene, State
from crosscut.games.way_of_the_earth.view import View


def spot_name(state: State, at: int) -> str:
    return mid_sentence(state.now.space.spots[at])


def elsewhere(space: Space, here: int) -> Choice:
    return fields.spot(space, here, [at for at in range(len(space.spots)) if at != here], "To")


def go(step: Step[State], who: Character, spot: int | None) -> None:
    if spot is not None and spot != who.spot:
        step.emit(Moved(who.id, spot))


def stand(scene: Scene, by_hand: bool, who: Character, target: int, ability: Ability | None) -> int | None:
    """Where the character would act on that spot from. None if it is out of reach on this call."""
    span = distance.feet(ability.range, ability.feet) if ability else distance.TOUCH
    return distance.approach(scene.space, who.spot, target, span, scene.stride(who.pace(by_hand), acting=True))


class Walk(SheetMove, tag="move"):
    spot: int

    @classmethod
    def allowed(cls, view: View) -> bool:
        return view.playing and len(view.now.space.spots) > 1 and (bool(view.chair) or view.now.movement == "free")

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        if who.id in view.party and who.id not in view.rolling:
            yield cls.offer(f"Move {who.name}", elsewhere(view.now.space, who.spot), about=about(who), rule=18)

    def take(self, step: Step[State], who: Character) -> None:
        go(step, who, self.spot)


class Moved(ActionEvent, frozen=True, tag="moved.1"):
    spot: int

    def apply(self, state: State) -> State:
        return self._sheet(state, spot=self.spot)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self._name(state)} moves to {spot_name(state, self.spot)}.", "note")


class SetMovement(SceneTool, tag="set_movement"):
    movement: Movement

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        which = Choice("movement", "Movement", fields.options(wording.MOVEMENTS), view.now.movement)
        yield editing(cls.offer("Bind or free movement", which, hint="Speed binds unless movement is free.", rule=18))

    def decide(self, step: Step[State]) -> None:
        step.emit(MovementSet(self.movement))


class MovementSet(SceneEvent, frozen=True, tag="movement-set.1"):
    movement: Movement

    def apply(self, state: State) -> State:
        return with_scene(state, movement=self.movement)

    def lines(self, state: State) -> Iterator[Line]:
        binds = "" if self.movement == "free" else ", so speed binds"
        yield Line(f"Movement is {wording.MOVEMENTS[self.movement].lower()}{binds}.", rule=18)


def _keep(step: Step[State]) -> None:
    """A prepared space keeps what play adds to it."""
    if any(each.id == step.state.now.space.id for each in step.state.atlas):
        step.emit(SpacePrepared(step.state.now.space))


class AddSpot(SceneTool, tag="add_spot"):
    name: str
    band: Band
    feet: int

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if len(view.now.space.spots) < MOST_SPOTS:
            band = Choice("band", "From the other spots", fields.BANDS, "near")
            yield cls.offer("Add a spot", Text("name", "Name"), band, fields.feet(), when=view.now.number, rule=18)

    def decide(self, step: Step[State]) -> None:
        spots = step.state.now.space.spots
        check_unlike(self.name, spots, "a spot")
        gaps = tuple(Gap((spot, self.name), self.band, self.feet) for spot in spots if self.band != "near")
        step.emit(SpotAdded(self.name, gaps))
        _keep(step)


class SpotAdded(SceneEvent, frozen=True, tag="spot-added.1"):
    name: str
    gaps: tuple[Gap, ...]

    def apply(self, state: State) -> State:
        space = state.now.space
        return with_scene(state, space=replace(space, spots=(*space.spots, self.name), gaps=space.gaps + self.gaps))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The space has a new spot: {self.name}.", "note", rule=18)


class SetGap(SceneTool, tag="set_gap"):
    between: tuple[int, int]
    band: Band
    feet: int

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, view.now.space, view.now.number) if len(view.now.space.spots) > 1 else ()

    @classmethod
    def drawn(cls, space: Space, scene: int) -> Iterator[Offer]:
        pair = Picks("between", "Between these two", fields.where(space.spots).options, 2, 2)
        blanks = pair, Choice("band", "Distance", fields.BANDS), fields.feet()
        gaps, edits = {frozenset(gap.between): (gap.band, gap.feet) for gap in space.gaps}, []
        for here, there in combinations(range(len(space.spots)), 2):
            band, feet = gaps.get(frozenset((space.spots[here], space.spots[there])), ("near", MILE))
            edits.append(today({"between": Pair((here, there))}, band=band, feet=feet))
        yield cls.offer("Set a distance", *blanks, when=scene, rule=16, edits=tuple(edits))

    def decide(self, step: Step[State]) -> None:
        here, there = (step.state.now.space.spots[at] for at in self.between)
        step.emit(GapSet(Gap((here, there), self.band, self.feet)))
        _keep(step)


class GapSet(SceneEvent, frozen=True, tag="gap-set.1"):
    gap: Gap

    def apply(self, state: State) -> State:
        space = state.now.space
        others = (each for each in space.gaps if set(each.between) != set(self.gap.between))
        return with_scene(state, space=replace(space, gaps=(*others, self.gap)))

    def lines(self, state: State) -> Iterator[Line]:
        (here, there), span = self.gap.between, distance.feet(self.gap.band, self.gap.feet)
        yield Line(f"From {here} to {there} is {distance.in_words(span)}.", "note", rule=16)
