"""What a seat is given: all that lies open, its own position, and for the GM what is to come."""

from typing import Literal

from msgspec import Struct

from crosscut.engine.seats import SeatId
from crosscut.games.team_play.pack import Archetype, BaseMove, FoeKind, ScenePlan
from crosscut.games.team_play.state import Opening, Outcome, Situation, Standing

# What play asks of a seat now: of whoever picks a team move, of a player, and of the GM.
Cue = Literal[
    "picking",
    "free", "lull", "answering", "calling", "through",
    "briefing", "retiring", "rating", "opening", "next-scene", "last-scene",
]  # fmt: skip


class Screen(Struct, frozen=True):
    """What only the GM sees."""

    missions: tuple[tuple[str, str], ...]
    next_scene: ScenePlan | None
    foes: tuple[FoeKind, ...]
    has_own_foes: bool
    # What the mission says if it is done, and if it is blown.
    endings: tuple[str, str]
    reviews: tuple[str, ...]


class View(Situation, frozen=True, kw_only=True):
    you: SeatId | None
    cue: Cue | None
    move_cost: int
    archetypes: tuple[Archetype, ...]
    moves: tuple[BaseMove, ...]
    opening: Opening | None
    # The last thing that happened, and before it this seat's own last roll, which others' would push out of sight.
    outcomes: tuple[Outcome, ...]
    # Whether the scene is waiting for the GM to move things on.
    lull: bool
    # Those who have not yet answered or declined the call.
    unheard: tuple[SeatId, ...]
    # Whom this seat may answer it as, best first.
    free_to_answer: tuple[str, ...]
    suggested: str | None
    in_hand: str | None
    # Whom this seat last acted with in this scene, by name.
    last_played: str
    standing: Standing
    screen: Screen | None

    @property
    def taking_part(self) -> bool:
        return self.you is not None and not self.over

    @property
    def playing(self) -> bool:
        return self.taking_part and self.you != self.seats.gm
