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
Stock = Annotated[tuple[Sentence, ...], Meta(max_length=10)]
FactIds = Annotated[tuple[Name, ...], Meta(max_length=3, extra={"refers": ("scenarios.facts",)})]


def _titled(title: str, description: str | None = None) -> Meta:
    return Meta(title=title, description=description)


class Stake(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    name: Annotated[Name, _titled("Name")]
    post: Annotated[Name, _titled("Where its watch stands")]
    protect: Annotated[Name, _titled("Its protectors want…", "Finishes “You want …”.")]
    strike: Annotated[Name, _titled("Its plotters want…", "Finishes “You want …”.")]
    breaches: Annotated[
        Stock, _titled("Mornings after a breach", "What the house finds, in order. With none, the players tell it.")
    ] = ()
    quiet: Annotated[Stock, _titled("Mornings after a quiet night", "In order. With none, the players tell it.")] = ()
    falls: Annotated[Sentence, _titled("If the plot succeeds", "Read out at the third breach.")]
    safe: Annotated[Sentence, _titled("If the plot fails", "Read out after the third quiet night.")]

    def account(self, *, breached: bool, nth: int) -> str:
        """What the house finds in the morning, after its nth night of that kind, if the scenario says."""
        stock = self.breaches if breached else self.quiet
        return stock[(nth - 1) % len(stock)] if stock else ""


class Fact(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Annotated[Name, _titled("Name", "A thing that can be found and shown.")]
    text: Annotated[Sentence, _titled("What it proves")]
    discredits: Annotated[
        FactIds, _titled("Facts that it exposes as forged", "They stop counting for whoever knows this one.")
    ] = ()


class Belief(Struct, frozen=True, forbid_unknown_fields=True):
    stake: Annotated[StakeId, _titled("About")]
    wants: Annotated[Want, _titled("Makes them want to", "To strike is to kill, or to steal.")]
    text: Annotated[Sentence, _titled("In their words", "Its player reads this from the start, so name no fact.")]
    kind: Annotated[Literal["belief", "alignment", "bond"], _titled("Kind", "Only a label.")] = "belief"
    when: Annotated[
        FactIds, _titled("Only once they know", "All of these facts. With none, it holds from the start.")
    ] = ()
    why: Annotated[str, Meta(max_length=300), _titled("What they think as they turn")] = ""


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    id: Name
    name: Annotated[Name, _titled("Name")]
    about: Annotated[Sentence, _titled("Who they are", "Only their player reads this before the end.")]
    beliefs: Annotated[
        tuple[Belief, ...],
        Meta(min_length=2, max_length=8),
        _titled(
            "Beliefs",
            "Strongest first. Put those that wait on facts at the top. End with one about the life and one about the "
            "fortune that wait on none: those two set the sides that they begin on.",
        ),
    ]


class Scenario(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    id: Name
    name: Annotated[Name, _titled("Title")]
    opening: Annotated[
        str,
        Meta(min_length=1, max_length=1000),
        _titled("Opening", "Everyone reads this: where they are shut in, whose life is at stake, and what fortune."),
    ]
    places: Annotated[
        tuple[Name, ...],
        Meta(min_length=2, max_length=9),
        _titled("Places to search", "Two to nine. Each deal hides the facts among them afresh."),
    ]
    life: Annotated[Stake, _titled("The life", "The guest whom some want dead.")]
    fortune: Annotated[Stake, _titled("The fortune", "The thing that some want to steal.")]
    facts: Annotated[
        tuple[Fact, ...],
        Meta(min_length=1, max_length=60),
        _titled(
            "Facts",
            "What a search can find: about two for each place. If a stake falls too often, add facts that turn its "
            "plotters into protectors. If too seldom, add the reverse.",
        ),
    ]
    characters: Annotated[
        tuple[Character, ...],
        Meta(min_length=5, max_length=30),
        _titled(
            "Characters",
            "One for each seat at least. For five seats, write one who begins against both stakes, one against the "
            "life alone, one against the fortune alone, and two against neither. Spares keep everyone guessing.",
        ),
    ]

    def stake(self, id: StakeId) -> Stake:
        return self.life if id == "life" else self.fortune

    def fact(self, id: str) -> Fact:
        return by_id(self.facts, id)


class Watches(Struct, frozen=True, forbid_unknown_fields=True):
    """How many stand each watch, night by night, at these seat counts."""

    seats: Annotated[tuple[Annotated[int, Meta(ge=5, le=10)], ...], _titled("For this many seats")]
    sizes: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=5)], ...],
        Meta(min_length=5, max_length=5),
        _titled("Watchers on each of five nights", "Larger watches help the plotters."),
    ]
    modes: Annotated[tuple[Mode, ...], _titled("In these modes")] = MODES


class Pack(Struct, frozen=True, forbid_unknown_fields=True):
    scenarios: Annotated[
        tuple[Scenario, ...],
        Meta(min_length=1, max_length=20),
        _titled("Scenarios", "One is balanced if each stake falls in 35% to 65% of a playtest’s games."),
    ]
    watches: Annotated[
        tuple[Watches, ...], Meta(max_length=18), _titled("Watch sizes", "The first row that fits is used.")
    ]
    days: Annotated[int, Meta(ge=1, le=5), _titled("Days with a search", "More days turn more people.")] = 2

    def sizes(self, mode: Mode, seats: int) -> tuple[int, ...]:
        return next((each.sizes for each in self.watches if mode in each.modes and seats in each.seats), ())


def stakes_in(mode: Mode) -> tuple[StakeId, ...]:
    return ("life",) if mode == "teams" else ("life", "fortune")
