"""Scenarios: a house, a guest, the facts hidden there, and the people whom those facts can move."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from crosscut.engine.pack_checks import Name
from crosscut.engine.records import by_id

Mode = Literal["teams", "crossed", "beliefs"]
StakeId = Literal["life", "fortune"]
Want = Literal["protect", "strike"]

MODES: tuple[Mode, ...] = ("beliefs", "crossed", "teams")
SEAT_COUNTS = range(5, 11)

Sentence = Annotated[str, Meta(min_length=1, max_length=300)]
Stock = Annotated[tuple[Sentence, ...], Meta(min_length=1, max_length=10)]


class Stake(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    post: Name
    # Each finishes the sentence "You want ...".
    protect: Name
    strike: Name
    breaches: Stock
    quiet: Stock
    falls: Sentence
    safe: Sentence

    def account(self, *, breached: bool, nth: int) -> str:
        """What the house finds in the morning, after its nth night of that kind."""
        stock = self.breaches if breached else self.quiet
        return stock[(nth - 1) % len(stock)]


class Fact(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Name
    text: Sentence
    discredits: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()


class Belief(Struct, frozen=True, forbid_unknown_fields=True):
    stake: StakeId
    wants: Want
    text: Sentence
    kind: Literal["belief", "alignment", "bond"] = "belief"
    # It holds once all of these facts are believed, and `why` is what its owner then thinks.
    when: Annotated[tuple[Name, ...], Meta(max_length=3)] = ()
    why: Annotated[str, Meta(max_length=300)] = ""


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Name
    about: Sentence
    beliefs: Annotated[tuple[Belief, ...], Meta(min_length=2, max_length=8)]


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    id: Name
    name: Name
    opening: Annotated[str, Meta(min_length=1, max_length=1000)]
    places: Annotated[tuple[Name, ...], Meta(min_length=2, max_length=9)]
    life: Stake
    fortune: Stake
    facts: Annotated[tuple[Fact, ...], Meta(min_length=1, max_length=60)]
    characters: Annotated[tuple[Character, ...], Meta(min_length=5, max_length=30)]

    def stake(self, id: StakeId) -> Stake:
        return self.life if id == "life" else self.fortune

    def fact(self, id: str) -> Fact:
        return by_id(self.facts, id)


class Watches(Struct, frozen=True, forbid_unknown_fields=True):
    """How many stand each watch, night by night, at these seat counts."""

    seats: tuple[Annotated[int, Meta(ge=5, le=10)], ...]
    sizes: Annotated[tuple[Annotated[int, Meta(ge=1, le=5)], ...], Meta(min_length=5, max_length=5)]
    modes: tuple[Mode, ...] = MODES


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    watches: Annotated[tuple[Watches, ...], Meta(max_length=18)]
    scenarios: Annotated[tuple[Scenario, ...], Meta(min_length=1, max_length=20)]
    days: Annotated[int, Meta(ge=1, le=5)] = 2

    def sizes(self, mode: Mode, seats: int) -> tuple[int, ...]:
        return next((each.sizes for each in self.watches if mode in each.modes and seats in each.seats), ())


def stakes_in(mode: Mode) -> tuple[StakeId, ...]:
    return ("life",) if mode == "teams" else ("life", "fortune")
