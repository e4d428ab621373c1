"""What one player can promise another, and how it is put into words."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.pack import Scenario, StakeId

Deed = Literal["guard", "strike", "back", "show", "note"]
Verdict = Literal["kept", "broken", "untested"]


class Promise(Struct, frozen=True, omit_defaults=True):
    deed: Deed
    stake: StakeId | None = None

    @property
    def key(self) -> str:
        return f"{self.deed}-{self.stake}" if self.stake else self.deed

    def worded(self, posts: "Posts", whom: str) -> str:
        """Finishes "I will ...", when the promise is made to `whom`."""
        post = dict(posts)[self.stake] if self.stake else ""
        return {
            "guard": f"guard {post}",
            "strike": f"strike at {post}",
            "back": f"back {whom} for {post}",
            "show": f"show {whom} a fact",
            "note": "do as the note says",
        }[self.deed]


# Where each stake's watch stands, as in "the watch at ...".
Posts = tuple[tuple[StakeId, str], ...]


def posts_in(scenario: Scenario) -> Posts:
    return ("life", mid_sentence(scenario.life.post)), ("fortune", mid_sentence(scenario.fortune.post))


class Bargain(Struct, frozen=True):
    """A player makes one offer a day at most, so `day` and `by` name it, and no count betrays the others."""

    day: int
    by: int
    to: int
    gives: Promise
    asks: Promise
    note: str = ""
    answer: Literal["open", "accepted", "declined"] = "open"
    reply: str = ""
    # The first plan whose vote it binds, and the first whose leader it binds.
    votes_from: int = 0
    plans_from: int = 0
    # On what it gives, and on what it asks. Nobody is told before the end.
    verdicts: tuple[Verdict, Verdict] = ("untested", "untested")

    @property
    def sides(self) -> tuple[tuple[int, Promise, int], ...]:
        """Who promises what to whom, in the order of the verdicts."""
        return (self.by, self.gives, self.to), (self.to, self.asks, self.by)

    def unweighed(self) -> "Bargain":
        return replace(self, verdicts=("untested", "untested"))

    def terms(self, posts: Posts, by: str, to: str) -> str:
        return f"to {self.gives.worded(posts, to)}, if {to} would {self.asks.worded(posts, by)}"
