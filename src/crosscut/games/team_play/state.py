"""The squad, the mission in hand, the team move in progress and the team sheet."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.cast.state import CastState
from crosscut.engine.attempts import Attempts
from crosscut.engine.records import by_id, tallied
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.pack import Archetype, FoeKind, Item, MissionPlan, Pack, Rival, Stat, StatKind, TeamMove
from crosscut.games.team_play.rolls import Roll

Phase = Literal["base", "mission", "debrief"]
Track = Literal["harm", "stress", "ammo"]
Stage = Literal["answering", "spending", "acting"]
Standing = Literal["ask", "take", "pay", "decline"]

TRACKS: dict[Track, int] = {"harm": 6, "stress": 5, "ammo": 6}
START_AMMO = 3
SHAKEN_AT = 3
START_BOND, LOWEST_BOND, HIGHEST_BOND = 1, -2, 3


class Forward(Struct, frozen=True, omit_defaults=True):
    """Added to the next roll, if that is the kind of roll it was meant for."""

    amount: int
    to_treat: bool = False
    against: int | None = None


class Character(Struct, frozen=True):
    # Their place in the squad, as text.
    id: str
    name: str
    archetype: Archetype
    # Toward each member of the squad, in order.
    bonds: tuple[int, ...]
    harm: int = 0
    stress: int = 0
    ammo: int = START_AMMO
    forwards: tuple[Forward, ...] = ()
    last_action: int = 0

    @property
    def out(self) -> bool:
        return self.harm >= TRACKS["harm"]

    @property
    def forward(self) -> int:
        return sum(each.amount for each in self.forwards)

    def track(self, track: Track) -> int:
        return {"harm": self.harm, "stress": self.stress, "ammo": self.ammo}[track]

    def modifiers(self, stat: StatKind, move: str, foe: int | None, treating: bool = False) -> tuple[int, ...]:
        """What they bring to a roll: the stat, a knack, Forward, and being shaken."""
        forward = 0
        for each in self.forwards:
            if (treating or not each.to_treat) and each.against in (None, foe):
                forward += each.amount
        return stat.score(self.archetype), int(self.archetype.knack == move), forward, -(self.stress >= SHAKEN_AT)


class Foe(Struct, frozen=True):
    # Its place in the scene.
    number: int
    name: str
    kind: str
    wounds: int
    damage: int
    armour: int
    taken: int = 0
    told: str = ""

    @property
    def left(self) -> int:
        return max(0, self.wounds - self.taken)


class Scene(Struct, frozen=True):
    # Counted through the whole campaign.
    number: int
    name: str
    text: str
    goal: str
    stat: Stat
    steps: int
    beats: tuple[str, ...] = ()
    ground: int = 0
    foes: tuple[Foe, ...] = ()

    @property
    def standing(self) -> list[Foe]:
        return [foe for foe in self.foes if foe.taken < foe.wounds]

    @property
    def won(self) -> bool:
        return self.ground >= self.steps if self.steps else not self.standing


class Mission(Struct, frozen=True):
    # The pack's id for it, or none for the GM's own.
    plan: str | None
    name: str
    briefing: str
    clock: int
    ticks: int = 0
    scenes_played: int = 0
    success: bool = False


class Answer(Struct, frozen=True):
    who: str
    seat: SeatId
    support: str
    roll: Roll | None
    hold: int
    # Whether they left their -1 in the pool.
    owes: bool
    standing: bool = False


class Call(Struct, frozen=True):
    """A team move, from the call to the caller's last action."""

    number: int
    move: str
    caller: str
    seat: SeatId
    stage: Stage = "answering"
    answers: tuple[Answer, ...] = ()
    declined: tuple[SeatId, ...] = ()
    bought: tuple[str, ...] = ()
    # Members whose next Ammo cost has been bought off.
    excused: tuple[str, ...] = ()
    actions: int = 1
    missed: tuple[str, ...] = ()

    @property
    def hold(self) -> int:
        return sum([answer.hold for answer in self.answers]) - len(self.bought)

    @property
    def members(self) -> list[str]:
        return [self.caller, *[answer.who for answer in self.answers]]

    @property
    def debtors(self) -> list[str]:
        return [answer.who for answer in self.answers if answer.owes and answer.who not in self.excused]


class Opening(Struct, frozen=True):
    """A move that the GM is owed: one, however many missed."""

    number: int
    missed: tuple[str, ...]
    # Whether a team move has kept the clock out of the GM's reach.
    timely: bool


class Change(Struct, frozen=True):
    what: Track | Literal["forward", "wounds", "down", "steps", "clock", "arrival"]
    amount: int = 0
    # The character or foe that it happened to.
    name: str = ""
    cause: str = ""


class Suggestion(Struct, frozen=True):
    seat: SeatId
    who: str
    # A base move's or team move's id, or none to leave that to whoever acts.
    move: str
    words: str


class Outcome(Struct, frozen=True):
    """A roll, or with no seat a move of the GM's, and what came of it."""

    number: int
    seat: SeatId | None = None
    who: str = ""
    move: str = ""
    roll: Roll | None = None
    words: str = ""
    changes: tuple[Change, ...] = ()
    # The table itself shows an attempt's answer and dice.
    attempt: bool = False
    # What the move itself says of this result.
    text: str = ""
    # The line that the pack offers for the chronicle, and whether its mover has told it their own way instead.
    line: str = ""
    retold: bool = False


class Review(Struct, frozen=True):
    mission: str
    plan: str | None
    success: bool
    rating: int
    text: str


class Team(Struct, frozen=True):
    name: str
    moves: tuple[str, ...] = ()
    # Team moves earned, and not yet chosen.
    picks: int = 0
    # Every team move that ratings have bought, so that a corrected rating never buys one twice.
    earned: int = 0
    items: tuple[tuple[int, Item], ...] = ()
    items_ever: int = 0
    reviews: tuple[Review, ...] = ()
    rivals: tuple[Rival, ...] = ()

    @property
    def points(self) -> int:
        return sum(review.rating for review in self.reviews)

    @property
    def place(self) -> int:
        return 1 + sum(rival.points > self.points for rival in self.rivals)


class Tally(Struct, frozen=True):
    actions: int = 0
    calls: int = 0
    hold: int = 0
    openings: int = 0
    scenes: int = 0
    harm: int = 0
    hits: int = 0
    ammo: int = 0
    casualties: int = 0


class Situation(CastState, frozen=True, kw_only=True):
    """What lies open on the table. The state and every view have it, so a rule can ask either."""

    bonds: bool
    team: Team
    team_moves: tuple[TeamMove, ...]
    stats: tuple[StatKind, ...]
    wary_foes: bool
    phase: Phase = "base"
    squad: tuple[Character, ...] = ()
    mission: Mission | None = None
    scene: Scene | None = None
    call: Call | None = None
    # Whether the last thing that happened was a call that nobody answered.
    unanswered: bool = False
    # Whether the scene has yet to see an action.
    fresh: bool = False
    # Whether its foes have seen a team move, and are ready for the next.
    wary: bool = False
    # How the last mission ended, and the story of it.
    ending: tuple[str, str] = ("", "")
    # Each character who has been harmed on this mission, and by what.
    injuries: tuple[tuple[str, str], ...] = ()
    suggestions: tuple[Suggestion, ...] = ()
    attempts: Attempts = Attempts()

    def name_of(self, character: str) -> str:
        return self.character(character).name

    def character(self, id: str) -> Character:
        return self.squad[int(id)]

    def characters(self, ids: Iterable[str]) -> list[Character]:
        return [self.squad[int(id)] for id in ids]

    def team_move(self, id: str) -> TeamMove:
        return by_id(self.team_moves, id)

    def stat(self, id: Stat) -> StatKind:
        return by_id(self.stats, id)

    def score(self, who: Character, stat: Stat) -> int:
        return self.stat(stat).score(who.archetype)

    @property
    def wounded(self) -> list[Character]:
        """Worst first, and those in play before any who have left it."""
        return sorted([who for who in self.squad if who.harm], key=lambda who: (self.cast[who.id].benched, -who.harm))

    @property
    def able(self) -> list[str]:
        return [id for id in self.cast.in_play if not self.squad[int(id)].out]

    @property
    def foes(self) -> list[Foe]:
        return self.scene.standing if self.scene else []

    @property
    def unlearned(self) -> tuple[TeamMove, ...]:
        return tuple(move for move in self.team_moves if move.id not in self.team.moves)


class State(Situation, frozen=True, kw_only=True):
    pack: Pack
    size: int
    openings: tuple[Opening, ...] = ()
    # Each player's last in this scene, and the GM's, oldest first.
    outcomes: tuple[Outcome, ...] = ()
    own_foes: tuple[FoeKind, ...] = ()
    # Players who have had the spotlight since everyone last had.
    acted: tuple[SeatId, ...] = ()
    chosen: dict[SeatId, str] = {}
    standing: dict[SeatId, Standing] = {}
    tally: Tally = Tally()

    @property
    def foe_kinds(self) -> tuple[FoeKind, ...]:
        return self.own_foes + self.pack.foes

    @property
    def plan(self) -> MissionPlan | None:
        return by_id(self.pack.missions, self.mission.plan) if self.mission and self.mission.plan else None

    def with_character(self, id: str, **changes: object) -> "State":
        return replace(self, squad=tuple([replace(who, **changes) if who.id == id else who for who in self.squad]))

    def with_call(self, **changes: object) -> "State":
        assert self.call
        return replace(self, call=replace(self.call, **changes))

    def with_scene(self, **changes: object) -> "State":
        assert self.scene
        return replace(self, scene=replace(self.scene, **changes))

    def with_mission(self, **changes: object) -> "State":
        assert self.mission
        return replace(self, mission=replace(self.mission, **changes))

    def with_team(self, **changes: object) -> "State":
        return replace(self, team=replace(self.team, **changes))

    def counting(self, **more: int) -> "State":
        return replace(self, tally=tallied(self.tally, **more))

    def with_outcome(self, seat: SeatId | None, **details: object) -> "State":
        number = self.outcomes[-1].number + 1 if self.outcomes else 0
        others = [each for each in self.outcomes if each.seat != seat]
        return replace(self, outcomes=(*others, replace(Outcome(number, seat), **details)))

    @property
    def outcome(self) -> Outcome | None:
        """The last roll or GM's move, while it is unfolding. Answers and Hold have the team move's own panel."""
        return self.outcomes[-1] if self.outcomes and not (self.call and self.call.stage != "acting") else None

    def amending(self, **changes: object) -> "State":
        return (
            replace(self, outcomes=(*self.outcomes[:-1], replace(last, **changes))) if (last := self.outcome) else self
        )

    def noting(self, change: Change, line: str = "") -> "State":
        """Adds to what came of it."""
        last = self.outcome
        return self.amending(changes=(*last.changes, change), line=f"{last.line} {line}".strip()) if last else self
