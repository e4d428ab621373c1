"""The party, the scene, the call, and what the GM has prepared."""

from typing import Literal

from msgspec import Struct

from crosscut.cast.state import CastState
from crosscut.engine.attempts import Attempts
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth import distance
from crosscut.games.way_of_the_earth.pack import (
    Ability,
    Attribute,
    CallKind,
    Condition,
    Faction,
    FoeKind,
    Harm,
    Hero,
    Length,
    Movement,
    Pack,
    Purpose,
    Script,
    Side,
    Space,
    Speed,
)

Stage = Literal["between", "scene", "cut", "travel"]
Outcome = Literal["won", "lost", "open"]
Scores = tuple[tuple[str, int], ...]

CONDITIONS: tuple[Condition, ...] = ("bashing", "lethal", "scar", "chaos")
LASTING: tuple[Condition, ...] = ("scar", "chaos")
CONFLICTS = ("martial", "social", "stealth", "battle", "chase")
OTHER: dict[Side, Side] = {"players": "foes", "foes": "players"}
MAX_RISK = 6
MOST_CONDITIONS = 12
WOUNDED_AT = 4
MOST_GROUND = 5
DEFAULT_CHALLENGE = 4
EVERYONE = "everyone"
# Among the names of what a character has used this session.
SIGN = "their star sign"


class Options(Struct, frozen=True):
    adventure: Literal["ready", "own"]
    party: Literal["ready", "blank"]
    harm: Literal["house", "by-hand"]
    # Rules 24 to 26. The defaults here are how a table from release 0.1.0 plays.
    motives: bool = False
    first_release: bool = True

    @property
    def volunteered(self) -> bool:
        """Whether a hindering detail counts only on the roll of someone who picks it."""
        return self.first_release


def is_talk(purpose: Purpose, kind: FoeKind) -> bool:
    """Whether this is someone to talk with: anyone in a social scene, and the harmless outside a conflict."""
    return purpose == "social" or (kind.harm == "none" and purpose not in CONFLICTS)


def for_talk(attributes: tuple[Attribute, ...]) -> tuple[Attribute, ...]:
    return tuple([each for each in attributes if not each.bodily]) or attributes


class Thread(Struct, frozen=True):
    faction: str
    rank: int
    debts: int = 0
    woven: bool = False


class Tally(Struct, frozen=True):
    """The numbers on a sheet that can be set by hand."""

    risk: int
    conditions: tuple[Condition, ...]
    insight: int


class Character(Struct, frozen=True, cache_hash=True):
    id: str
    # The ready character that this began as, if any.
    origin: str
    name: str
    calling: str
    sign: str
    speed: Speed
    scores: Scores
    abilities: tuple[Ability, ...]
    threads: tuple[Thread, ...]
    risk: int = 0
    conditions: tuple[Condition, ...] = ()
    equipped: bool = True
    laden: bool = False
    insight: int = 0
    used_in_scene: tuple[str, ...] = ()
    used_in_session: tuple[str, ...] = ()
    spot: int = 0
    acts: int = 0
    # The character or foe whose senses they are borrowing.
    channel: str = ""
    may_heal: int = 0
    # Has yet to say whether they will weave in this break.
    pondering: bool = False
    retired: bool = False
    # The factions woven in this break, which a new session does not refresh, and in this session, tied or since cut.
    woven_in_break: tuple[str, ...] = ()
    woven_in_session: tuple[str, ...] = ()
    # The player who last put this character aside, to play another.
    kept_by: SeatId | None = None

    def score(self, attribute: str) -> int:
        return next((score for id, score in self.scores if id == attribute), 0)

    def thread(self, faction: str) -> Thread:
        return next((each for each in self.threads if each.faction == faction), Thread(faction, 0))

    def spent(self, ability: Ability) -> bool:
        return ability.name in self.used_in_scene or ability.name in self.used_in_session

    def can_use(self, ability: Ability) -> bool:
        return not self.spent(ability) and (self.equipped or not ability.equipped)

    def pace(self, by_hand: bool) -> Speed:
        return "slow" if self.laden or (len(self.conditions) >= WOUNDED_AT and not by_hand) else self.speed

    @property
    def healable(self) -> list[int]:
        """Where the conditions that rest can remove stand in the list, worst first."""
        places = [at for at, condition in enumerate(self.conditions) if condition not in LASTING]
        return sorted(places, key=lambda at: self.conditions[at] != "lethal") if self.may_heal else []

    @property
    def weavable(self) -> list[Thread]:
        return [each for each in self.threads if not each.woven and each.faction not in self.woven_in_break]

    @property
    def tally(self) -> Tally:
        return Tally(self.risk, self.conditions, self.insight)


class Foe(Struct, frozen=True):
    # Made from the name, as a serial number would count the hidden.
    id: str
    name: str
    kind: FoeKind
    spot: int
    falls_at: int
    # Characters' ids, or `EVERYONE`.
    sighted: tuple[str, ...] = ()
    sensed: tuple[str, ...] = ()
    # Some player has had its name.
    met: bool = False
    marks: int = 0
    acts: int = 0
    gone: bool = False
    # In talk its marks count how far it has come round. Those of the other kind wait here.
    marks_aside: int = 0
    won_over: bool = False
    # Someone has offered what it wants.
    promised: bool = False

    @property
    def told(self) -> str:
        return self.kind.told or self.name

    @property
    def known_to_all(self) -> bool:
        return EVERYONE in self.sighted or EVERYONE in self.sensed

    @property
    def standing(self) -> bool:
        return self.marks < self.falls_at and not self.gone


class Detail(Struct, frozen=True):
    """Something added to the space, or an advantage brought into it. Its bonus counts on one roll."""

    number: int
    text: str
    bonus: int
    by: SeatId | None = None
    used: bool = False


class Call(Struct, frozen=True):
    kind: CallKind = "open"
    side: Side = "players"
    # Who held the call before this one.
    previous: Side | None = None
    # Actions left in a strong call.
    left: int = 0
    # Where the last action was, who took it, and the side that its Truth favoured.
    near: int | None = None
    last: tuple[str, ...] = ()
    favoured: Side | None = None
    number: int = 0


class Roll(Struct, frozen=True):
    character: str
    kind: Literal["act", "save", "weave"]
    label: str
    bonus: int
    challenge: int
    # The number of the call that it belongs to.
    call: int = -1
    # An action's targets, or the foe that a save is against.
    foes: tuple[str, ...] = ()
    marks: int = 1
    harm: Harm = "none"
    # A save's attribute, or a weave's faction.
    using: str = ""
    advantage: str = ""
    # Empty while a save waits to be rolled.
    faces: tuple[int, ...] = ()
    light: int | None = None
    success: bool = False
    innocent: bool = False
    # What came of it: the story's next words, and after a failed save the risk die and what that marked.
    told: tuple[str, ...] = ()
    risk_die: int = 0
    marked: Condition | None = None

    @property
    def pending(self) -> bool:
        return self.light is None


class Threat(Struct, frozen=True):
    """Saves that are rolled together."""

    characters: tuple[str, ...]
    foe: str
    call: int
    # What everyone feels of it.
    text: str = ""


class Scene(Struct, frozen=True, cache_hash=True):
    """All of this is public."""

    number: int
    title: str
    purpose: Purpose
    setting: str
    aim: str
    space: Space
    challenge: int
    movement: Movement
    # Successes that fulfil the aim, and the actions after which the GM is asked whether to cut.
    goal: int
    length: int
    script: int | None
    details: tuple[Detail, ...] = ()
    progress: int = 0
    beats: int = 0
    threats: int = 0
    since_threat: int = 0
    judged: tuple[str, ...] = ()
    # Whose last Truth the GM may still give a kind, oldest first.
    unjudged: tuple[str, ...] = ()
    played_on: bool = False

    def hindrance(self, volunteered: bool) -> Detail | None:
        """What the next roll here must put up with."""
        return None if volunteered else next((d for d in self.details if d.bonus < 0 and not d.used), None)

    def stride(self, speed: Speed, *, acting: bool) -> int:
        """How far someone can move on a call. Speed binds only when movement is not free."""
        if self.movement == "free":
            return distance.FAR if acting and speed != "fleet" else distance.reach("fleet", acting=False)
        return distance.reach(speed, acting=acting)


class Frame(Struct, frozen=True):
    """A scene on the film strip, and what came after it."""

    number: int
    title: str
    purpose: Purpose
    session: int
    outcome: Outcome | None = None
    then: Length | None = None


class Travel(Struct, frozen=True):
    length: Length
    possessions: bool
    stakes: str


class Stakes(Struct, frozen=True):
    """What the GM has hung on a character's roll for something else, each as an effect and in words."""

    character: str
    gain: tuple[str, str]
    loss: tuple[str, str]


class Life(Struct, frozen=True, cache_hash=True):
    """Apart from the sheet, which changes with every scratch."""

    character: str
    life: str = ""
    death: str = ""
    oath: str = ""


class State(CastState, frozen=True):
    options: Options
    pack: Pack
    attributes: tuple[Attribute, ...]
    factions: tuple[Faction, ...]
    bestiary: tuple[FoeKind, ...]
    atlas: tuple[Space, ...]
    characters: tuple[Character, ...] = ()
    session: int = 1
    recess: bool = False
    stage: Stage = "between"
    # The scene in play, or else the last one.
    scene: Scene | None = None
    strip: tuple[Frame, ...] = ()
    # The prepared scenes still to come, and those played or skipped, by their places in the adventure.
    to_come: tuple[int, ...] = ()
    behind: tuple[int, ...] = ()
    foes: tuple[Foe, ...] = ()
    call: Call = Call()
    # How the last scene to finish ended.
    ending: str = ""
    # Each character's latest roll, oldest first.
    rolls: tuple[Roll, ...] = ()
    threat: Threat | None = None
    travel: Travel | None = None
    late: bool = False
    weaving: bool = False
    # The adventure suggests ending the session here.
    interval: bool = False
    advantages: tuple[Detail, ...] = ()
    details_made: int = 0
    # Ground that the party has given in this scene's talk.
    ground: int = 0
    attempts: Attempts = Attempts()
    stakes: tuple[Stakes, ...] = ()
    lives: tuple[Life, ...] = ()
    # Counts of public happenings, for the lab.
    counts: dict[str, int] = {}

    def name_of(self, character: str) -> str:
        return self.character(character).name

    def everything(self) -> frozenset[str]:
        return frozenset(["scene", *[who.id for who in self.characters]])

    def character(self, id: str) -> Character:
        return by_id(self.characters, id)

    def foe(self, id: str) -> Foe | None:
        return next((each for each in self.foes if each.id == id), None)

    def roll(self, character: str) -> Roll:
        return next(each for each in self.rolls if each.character == character)

    def faction(self, id: str) -> Faction:
        return by_id(self.factions, id)

    @property
    def now(self) -> Scene:
        assert self.scene
        return self.scene

    @property
    def by_hand(self) -> bool:
        return self.options.harm == "by-hand"

    @property
    def pending(self) -> list[Roll]:
        return [roll for roll in self.rolls if roll.light is None]

    @property
    def living(self) -> list[Character]:
        return [who for who in self.characters if not who.retired]

    @property
    def spare(self) -> list[Hero]:
        """Ready characters that nobody has taken."""
        used = {who.origin for who in self.characters}
        return [hero for hero in self.pack.party if hero.id not in used]

    @property
    def party(self) -> list[Character]:
        """Those in play, but for an absent player's own."""
        absent = self.seats.absent
        here = [sheet.character for sheet in self.cast.sheets if not sheet.benched and sheet.owner not in absent]
        return [each for each in self.characters if each.id in here]

    @property
    def attended(self) -> bool:
        """Whether any player is there to answer."""
        return len(self.seats.ever) > len(self.seats.absent | {self.seats.gm})

    @property
    def script(self) -> Script | None:
        number = self.scene.script if self.scene else None
        return None if number is None else self.pack.adventure.scenes[number]

    @property
    def coming(self) -> Script | None:
        return self.pack.adventure.scenes[self.to_come[0]] if self.to_come else None

    @property
    def most_ground(self) -> int:
        """The ground at which the others have their way, or 0 where none is counted."""
        counts = self.options.motives and self.stage == "scene" and self.now.purpose == "social" and not self.by_hand
        return MOST_GROUND if counts else 0

    def talks(self, foe: Foe | None) -> bool:
        """Whether dealing with this foe, or with nobody in particular, is talk."""
        return is_talk(self.now.purpose, foe.kind) if foe else self.now.purpose == "social"

    def stakes_of(self, character: str) -> Stakes | None:
        return next((each for each in self.stakes if each.character == character), None)

    @property
    def bot_gm(self) -> bool:
        return self.seats.gm is not None and self.seats[self.seats.gm].automated


def attribute_name(attributes: tuple[Attribute, ...], id: str) -> str:
    return next((each.name for each in attributes if each.id == id), attributes[0].name)
