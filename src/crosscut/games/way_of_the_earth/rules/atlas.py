"""Rule 19: the GM prepares spaces, each with a size, features and spots."""

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line, only
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.text import clean
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.pack import LARGEST_LIBRARY, MOST_FEATURES, MOST_SPOTS, Band, Gap, Size, Space
from crosscut.games.way_of_the_earth.rules.base import Aside, GmMove
from crosscut.games.way_of_the_earth.rules.shelves import (
    Discard,
    Discarded,
    Prepared,
    Shelved,
    check_name,
    check_room,
    id_for,
)
from crosscut.games.way_of_the_earth.state import State
from crosscut.games.way_of_the_earth.view import View
from crosscut.limits import NAME


def _list(typed: str, label: str, most: int, was: tuple[str, ...]) -> tuple[str, ...]:
    # A pack's names may hold commas, which would split them.
    if typed == ", ".join(was):
        return was
    names = tuple(dict.fromkeys(clean(each, label, NAME) for each in typed.split(",") if each.strip()))
    if len(names) > most:
        raise Refused(f"{label}: give at most {most}.")
    return names


class Layout(Aside):
    size: Size
    features: str
    spots: str
    apart: Literal[Band, ""]

    @classmethod
    def layout(cls, was: Space | None = None) -> tuple[AnyField, ...]:
        features, spots = (", ".join(was.features), ", ".join(was.spots)) if was else ("", "")
        apart = (Option("", "As they are"), *fields.BANDS[:3]) if was else fields.BANDS[:3]
        first = "The party starts at the first."
        return (
            Choice("size", "Size", fields.options(wording.SIZES), was.size if was else "medium"),
            Text("features", "Features", features, optional=True, placeholder="Marble pillars, long tables", max=1000),
            Text("spots", "Spots", spots, optional=True, placeholder="Door, Dais", max=700, help=first),
            Choice("apart", "From one spot to another", apart, "" if was else "near"),
        )

    def laid_out(self, state: State, name: str, editing: str = "") -> Space:
        was = by_id(state.atlas, editing) if editing else Space("", "", spots=())
        features = _list(self.features, "Features", MOST_FEATURES, was.features)
        spots = _list(self.spots, "Spots", MOST_SPOTS, was.spots) or ("Here",)
        for at, spot in enumerate(() if spots == was.spots else spots):
            check_unlike(spot, spots[:at], "a spot")
        if self.apart:
            gaps = tuple(Gap(pair, self.apart) for pair in combinations(spots, 2) if self.apart != "near")
        else:
            gaps = tuple(gap for gap in was.gaps if set(gap.between) <= set(spots))
        return Space(id_for(state.atlas, name, editing), name, self.size, features, spots, gaps)


class MakeSpace(Layout, GmMove, tag="make_space"):
    name: str
    id: str = ""

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [cls.offer("Make a space", Text("name", "Name"), *cls.layout(), rule=19)]

    def decide(self, step: Step[State]) -> None:
        check_name(step.state.atlas, self.name, self.id, "a space")
        space = self.laid_out(step.state, self.name, self.id)
        check_room(step.state.atlas, space.id, LARGEST_LIBRARY, "prepared spaces")
        step.emit(SpacePrepared(space))


class EditSpace(Shelved, MakeSpace, tag="edit_space"):
    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return lasting(cls.drawn, view.gm.atlas)

    @classmethod
    def drawn(cls, atlas: tuple[Space, ...]) -> Iterator[Offer]:
        for space in atlas:
            yield from (
                cls.change(space, Text("name", "Name", space.name), *cls.layout(space)),
                DiscardSpace.form(space),
            )


class SpacePrepared(Prepared, frozen=True, tag="space-prepared.1"):
    space: Space

    def apply(self, state: State) -> State:
        return replace(state, atlas=(self.space, *(each for each in state.atlas if each.id != self.space.id)))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"You have prepared {self.space.name}.", "private", only=only(state.seats.gm))


class DiscardSpace(Discard, tag="discard_space"):
    def decide(self, step: Step[State]) -> None:
        step.emit(SpaceDiscarded(self.id, by_id(step.state.atlas, self.id).name))


class SpaceDiscarded(Discarded, frozen=True, tag="space-discarded.1"):
    def apply(self, state: State) -> State:
        return replace(state, atlas=tuple(each for each in state.atlas if each.id != self.id))
