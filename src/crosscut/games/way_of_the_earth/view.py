"""What a seat sees. A foe reaches it only through a character who perceives that foe."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.cast.state import Cast
from crosscut.engine.attempts import Attempts
from crosscut.engine.lasting import lasting
from crosscut.engine.records import by_id
from crosscut.engine.seats import BOT, SeatId, Seats
from crosscut.games.way_of_the_earth import flow
from crosscut.games.way_of_the_earth.pack import Attribute, Faction, FoeKind, Script, Space, Speed
from crosscut.games.way_of_the_earth.perception import eyes, perceives, sees
from crosscut.games.way_of_the_earth.prompts import Omen, omens
from crosscut.games.way_of_the_earth.state import (
    Call,
    Character,
    Detail,
    Foe,
    Frame,
    Life,
    Roll,
    Scene,
    Stage,
    Stakes,
    State,
    Threat,
    Travel,
)


class FoeView(Struct, frozen=True):
    id: str
    name: str
    spot: int
    marks: int
    falls_at: int
    challenge: int
    speed: Speed
    known_to_all: bool
    # Of the viewer's own characters only.
    seen_by: tuple[str, ...]
    perceived_by: tuple[str, ...]
    wants: str
    promised: bool
    # Someone to talk with, or who was won over.
    talk: bool

    @property
    def standing(self) -> bool:
        return self.marks < self.falls_at


class Chair(Struct, frozen=True):
    """What the GM alone sees."""

    foes: tuple[Foe, ...]
    # The foes that may take the call.
    called: tuple[str, ...]
    bestiary: tuple[FoeKind, ...]
    atlas: tuple[Space, ...]
    script: Script | None
    coming: Script | None
    fulfilled: bool
    # The place and title of each prepared scene still to come.
    to_come: tuple[tuple[int, str], ...]


class View(Struct, frozen=True):
    you: SeatId | None
    seats: Seats
    cast: Cast
    title: str
    # The story so far: how the last scene ended, or else the adventure's opening.
    previously: str
    over: bool
    by_hand: bool
    session: int
    stage: Stage
    due: flow.Due
    strip: tuple[Frame, ...]
    scenes_to_come: int
    attributes: tuple[Attribute, ...]
    factions: tuple[Faction, ...]
    characters: tuple[Character, ...]
    # Ready characters that nobody has taken: id, name and calling.
    spare: tuple[tuple[str, str, str], ...]
    party: tuple[str, ...]
    called: tuple[str, ...]
    scene: Scene | None
    call: Call
    foes: tuple[FoeView, ...]
    rolls: tuple[Roll, ...]
    threat: Threat | None
    travel: Travel | None
    weaving: bool
    advantages: tuple[Detail, ...]
    chair: Chair | None
    motives: bool
    volunteered: bool
    ground: int
    most_ground: int
    attempts: Attempts
    stakes: tuple[Stakes, ...]
    lives: tuple[Life, ...]
    omens: tuple[Omen, ...]
    # Whether a bot GM, out of patience, would call this scene a setback. None with a person in the chair.
    bot_would_lose: bool | None

    def talks(self, roll: Roll | None = None) -> bool:
        """Whether the scene is talk, or this roll is."""
        with_one = roll is not None and any(foe.talk and foe.id in roll.foes for foe in self.foes)
        return self.stage == "scene" and (self.now.purpose == "social" or with_one)

    def character(self, id: str) -> Character:
        return by_id(self.characters, id)

    def roll(self, character: str) -> Roll:
        return next(each for each in self.rolls if each.character == character)

    def answers_for(self, character: str) -> bool:
        return not self.cast.why_not(self.seats, self.you or "", character, answering=True)

    @property
    def phase(self) -> str | None:
        """What is due from the GM, or whether a player is to play. None is for someone who only watches."""
        if self.you is None or self.over:
            return None
        if self.chair is None:
            return "wait" if self.due in ("end", "session") else "play"
        return "script" if self.due == "frame" and self.chair.coming else self.due

    @property
    def rolling(self) -> list[str]:
        return [roll.character for roll in self.rolls if roll.pending]

    @property
    def writable(self) -> Sequence[Character]:
        """Every sheet for the GM, and for a player their own and those in the pool."""
        if self.chair:
            return self.characters
        ids = {s.character for s in self.cast.sheets if s.owner == self.you or not (s.owner or s.benched)}
        return [who for who in self.characters if who.id in ids]

    @property
    def gm(self) -> Chair:
        assert self.chair
        return self.chair

    @property
    def now(self) -> Scene:
        assert self.scene
        return self.scene

    @property
    def playing(self) -> bool:
        """Whether a scene is going on at this moment."""
        return self.stage == "scene" and self.due != "session"


def _foes(state: State, viewer: SeatId | None) -> tuple[FoeView, ...]:
    own, found = eyes(state, viewer) if state.foes else [], []
    for foe in state.foes:
        to_all = foe.known_to_all
        perceivers = tuple([who.id for who in own if to_all or perceives(state, who, foe)])
        if not foe.gone and (perceivers or to_all or viewer == state.seats.gm):
            standing = foe.spot, foe.marks, foe.falls_at, foe.kind.challenge, foe.kind.speed
            seers = tuple([who.id for who in own if sees(who, foe)])
            motive = foe.kind.wants, foe.promised, state.talks(foe) if foe.standing else foe.won_over
            found.append(FoeView(foe.id, foe.name, *standing, to_all, seers, perceivers, *motive))
    return tuple(found)


def _among(known: set[str], ids: tuple[str, ...]) -> tuple[str, ...]:
    return tuple([id for id in ids if id in known])


def _chair(state: State) -> Chair:
    # A player who stands in for the GM sees the GM's offers, so nothing secret may shape them.
    lent = state.seats[state.seats.gm or ""].lent_to not in (None, BOT)
    in_scene, standing = state.stage == "scene", [f for f in state.foes if f.standing and (f.known_to_all or not lent)]
    return Chair(
        tuple(foe for foe in state.foes if not foe.gone),
        tuple(foe.id for foe in flow.may_answer(state, "foes", standing)) if in_scene else (),
        () if lent else state.bestiary,
        () if lent else state.atlas,
        state.script,
        state.coming,
        in_scene and flow.fulfilled(state),
        () if lent else tuple([(at, state.pack.adventure.scenes[at].title) for at in state.to_come]),
    )


def view(state: State, viewer: SeatId | None) -> View:
    foes, call, gm = _foes(state, viewer), state.call, viewer is not None and viewer == state.seats.gm
    living = state.living
    known = {foe.id for foe in foes} | {who.id for who in living}
    # How many actions the enemy has would say whether it is alone.
    left = call.left if gm or call.side == "players" else min(call.left, 1)
    shown = [roll for roll in state.rolls if roll.character in known]
    ready, adventure = state.options.adventure == "ready", state.pack.adventure
    return View(
        you=viewer,
        seats=state.seats,
        cast=state.cast,
        title=adventure.title if ready else "",
        previously=state.ending or adventure.opening * (ready and all(not f.outcome for f in state.strip)),
        over=state.over,
        by_hand=state.by_hand,
        session=state.session,
        stage=state.stage,
        due=flow.due(state),
        strip=state.strip,
        scenes_to_come=len(state.to_come),
        attributes=state.attributes,
        factions=state.factions,
        characters=tuple([w if not w.channel or w.channel in known else replace(w, channel="") for w in living]),
        spare=tuple([(hero.id, hero.name, hero.calling) for hero in state.spare]),
        party=tuple([who.id for who in state.party]),
        called=tuple([who.id for who in flow.called(state)]),
        scene=state.scene,
        # Which foe acted last would say, once it is perceived, that it was the one that struck unseen.
        call=replace(call, left=left, last=_among(known if gm else {who.id for who in living}, call.last)),
        foes=foes,
        rolls=tuple([r if known.issuperset(r.foes) else replace(r, foes=_among(known, r.foes)) for r in shown]),
        threat=state.threat and replace(state.threat, foe=""),
        travel=state.travel,
        weaving=state.weaving,
        advantages=state.advantages,
        chair=_chair(state) if gm else None,
        motives=state.options.motives,
        volunteered=state.options.volunteered,
        ground=state.ground,
        most_ground=state.most_ground,
        attempts=state.attempts,
        stakes=state.stakes,
        lives=state.lives,
        omens=lasting(omens, state.pack.signs, tuple([(w.id, w.name, w.sign) for w in living if w.sign])),
        bot_would_lose=state.script is not None if state.bot_gm else None,
    )
