"""Changes to a character's sheet."""

from msgspec import Struct
from msgspec.structs import asdict, replace

from crosscut.engine.events import Words
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth.events.base import PartyEvent, SheetEvent, counting, with_roll
from crosscut.games.way_of_the_earth.pack import Ability, Attribute, Condition, Faction, Hero, Speed
from crosscut.games.way_of_the_earth.state import Character, Scores, State, Tally, Thread


class Profile(Struct, frozen=True):
    name: str
    calling: str
    sign: str
    speed: Speed
    laden: bool
    scores: Scores


class CharacterMade(PartyEvent, frozen=True, tag="character-made.1"):
    character: str
    hero: Hero

    def apply(self, state: State) -> State:
        hero = self.hero
        threads = tuple(Thread(faction, rank) for faction, rank in hero.threads.items())
        scores = tuple(hero.scores.items())
        made = Character(
            self.character, hero.id, hero.name, hero.calling, hero.sign, hero.speed, scores, hero.abilities, threads
        )
        return replace(state, characters=(*state.characters, made))


class AttributesNamed(PartyEvent, frozen=True, tag="attributes-named.1"):
    attributes: tuple[Attribute, ...]

    def apply(self, state: State) -> State:
        return replace(state, attributes=self.attributes)


class FactionMade(PartyEvent, frozen=True, tag="faction-made.1"):
    faction: Faction

    def apply(self, state: State) -> State:
        return replace(state, factions=tuple({f.id: f for f in (*state.factions, self.faction)}.values()))


class FactionDropped(PartyEvent, frozen=True, tag="faction-dropped.1"):
    faction: Faction

    def apply(self, state: State) -> State:
        return replace(state, factions=tuple(each for each in state.factions if each.id != self.faction.id))


class Rewritten(SheetEvent, frozen=True, tag="rewritten.1"):
    by: SeatId
    before: Profile
    after: Profile

    def apply(self, state: State) -> State:
        return self._sheet(state, **asdict(self.after))


class Retired(SheetEvent, frozen=True, tag="retired.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, retired=True)


class AbilityLearned(SheetEvent, frozen=True, tag="ability-learned.1"):
    ability: Ability
    text: Words = ""
    # The name of the ability whose place it takes.
    replaces: str = ""

    def apply(self, state: State) -> State:
        known = {each.name: each for each in state.character(self.character).abilities}
        known[self.replaces or self.ability.name] = replace(self.ability, text=self.text)
        return self._sheet(state, abilities=tuple(known.values()))


class AbilityForgotten(SheetEvent, frozen=True, tag="ability-forgotten.1"):
    name: str

    def apply(self, state: State) -> State:
        kept = (each for each in state.character(self.character).abilities if each.name != self.name)
        return self._sheet(state, abilities=tuple(kept))


class AbilitySpent(SheetEvent, frozen=True, tag="ability-spent.1"):
    name: str
    for_session: bool = False

    def apply(self, state: State) -> State:
        who = state.character(self.character)
        if self.for_session:
            return self._sheet(state, used_in_session=(*who.used_in_session, self.name))
        return self._sheet(state, used_in_scene=(*who.used_in_scene, self.name))


class AbilityEased(SheetEvent, frozen=True, tag="ability-eased.1"):
    name: str

    def apply(self, state: State) -> State:
        who = state.character(self.character)
        scene, session = (tuple(n for n in used if n != self.name) for used in (who.used_in_scene, who.used_in_session))
        return self._sheet(state, used_in_scene=scene, used_in_session=session)


class ThreadEvent(SheetEvent, frozen=True):
    faction: str

    def _thread(self, state: State, **changes: object) -> State:
        threads = {each.faction: each for each in state.character(self.character).threads}
        threads[self.faction] = replace(threads.get(self.faction) or Thread(self.faction, 0), **changes)
        return self._sheet(state, threads=tuple(each for each in threads.values() if each.rank))


class ThreadSet(ThreadEvent, frozen=True, tag="thread-set.1"):
    by: SeatId
    before: int
    rank: int
    debts: int

    def apply(self, state: State) -> State:
        return self._thread(state, rank=self.rank, debts=self.debts)


class ThreadPulled(ThreadEvent, frozen=True, tag="thread-pulled.1"):
    def apply(self, state: State) -> State:
        return self._sheet(self._thread(state, woven=True), pondering=False)


class ThreadEased(ThreadEvent, frozen=True, tag="thread-eased.1"):
    def apply(self, state: State) -> State:
        return self._thread(state, woven=False)


class DebtOwed(ThreadEvent, frozen=True, tag="debt-owed.1"):
    debts: int

    def apply(self, state: State) -> State:
        return self._thread(state, debts=self.debts)


class WeaveDeclined(SheetEvent, frozen=True, tag="weave-declined.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, pondering=False)


class Tallied(SheetEvent, frozen=True, tag="tallied.1"):
    by: SeatId
    before: Tally
    after: Tally

    def apply(self, state: State) -> State:
        return self._sheet(state, **asdict(self.after))


class RiskTaken(SheetEvent, frozen=True, tag="risk-taken.1"):
    risk: int
    face: int
    marked: Condition | None = None

    def apply(self, state: State) -> State:
        marked = (self.marked,) if self.marked else ()
        conditions = state.character(self.character).conditions + marked
        state = with_roll(state, self.character, risk_die=self.face, marked=self.marked)
        return counting(self._sheet(state, risk=self.risk, conditions=conditions), conditions=len(marked))


class RiskShed(SheetEvent, frozen=True, tag="risk-shed.1"):
    risk: int

    def apply(self, state: State) -> State:
        return self._sheet(state, risk=self.risk)


class Equipped(SheetEvent, frozen=True, tag="equipped.1"):
    equipped: bool
    cause: str = ""

    def apply(self, state: State) -> State:
        return self._sheet(state, equipped=self.equipped)


class Healed(SheetEvent, frozen=True, tag="healed.1"):
    removed: tuple[Condition, ...]
    left: tuple[Condition, ...]
    between_sessions: bool = False

    def apply(self, state: State) -> State:
        state = self._sheet(state, conditions=self.left)
        return state if self.between_sessions else self._sheet(state, may_heal=0)


class Improved(SheetEvent, frozen=True, tag="improved.1"):
    what: str
    cost: int
    scores: Scores
    threads: tuple[Thread, ...]

    def apply(self, state: State) -> State:
        insight = state.character(self.character).insight - self.cost
        return self._sheet(state, insight=insight, scores=self.scores, threads=self.threads)
