"""Rules 10 and 23: threads to factions, each of which can be woven once a session, in a long break."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Number, Option, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import counted, signed
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import flow
from crosscut.games.way_of_the_earth.pack import HIGHEST_RANK, Faction
from crosscut.games.way_of_the_earth.rules.base import ActionEvent, Aside, GmMove, SheetEvent, SheetMove, about
from crosscut.games.way_of_the_earth.rules.rolls import rolled, throw, way, with_rolls
from crosscut.games.way_of_the_earth.state import Character, Detail, Roll, State, Thread
from crosscut.games.way_of_the_earth.view import View

MOST_DEBTS = 9

_OWED = (
    "There would be a price for {name} to pay.",
    "{faction} would remember it.",
    "It went down against {name}’s name.",
    "Nothing from {faction} came free.",
)


class ThreadEvent(SheetEvent, frozen=True):
    faction: str

    def _thread(self, state: State, **changes: object) -> State:
        threads = {each.faction: each for each in state.character(self.character).threads}
        # Cutting a thread and tying it again does not refresh it.
        untied = Thread(self.faction, 0, woven=self.faction in state.character(self.character).woven_in_session)
        threads[self.faction] = replace(threads.get(self.faction) or untied, **changes)
        return self._sheet(state, threads=tuple(each for each in threads.values() if each.rank))

    def _names(self, state: State) -> tuple[str, str]:
        return self._name(state), state.faction(self.faction).name


class SetThread(SheetMove, tag="set_thread"):
    faction: str
    rank: int
    debts: int

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return lasting(cls.drawn, who.id, who.threads, view.factions) if view.factions else ()

    @classmethod
    def drawn(cls, id: str, threads: tuple[Thread, ...], factions: tuple[Faction, ...]) -> Iterator[Offer]:
        to = Choice("faction", "To", tuple(Option(each.id, each.name) for each in factions))
        rank = Number("rank", "Rank", 0, HIGHEST_RANK, help="0 cuts the thread.")
        debts = Number("debts", "Debts owed", 0, MOST_DEBTS)
        tied = {each.id: Thread(each.id, 0) for each in factions} | {each.faction: each for each in threads}
        edits = tuple(today({"faction": t.faction}, rank=t.rank, debts=t.debts) for t in tied.values())
        yield cls.offer("Set a thread", to, rank, debts, about={"character": id}, rule=10, edits=edits)

    def take(self, step: Step[State], who: Character) -> None:
        before = who.thread(self.faction).rank
        if self.debts and not (before or self.rank):
            raise Refused("A debt is owed along a thread. Give it a rank of 1 or more.")
        step.emit(ThreadSet(who.id, self.faction, step.seat, before, self.rank, self.debts))


class ThreadSet(ThreadEvent, frozen=True, tag="thread-set.1"):
    by: SeatId
    before: int
    rank: int
    debts: int

    def apply(self, state: State) -> State:
        return self._thread(state, rank=self.rank, debts=self.debts)

    def lines(self, state: State) -> Iterator[Line]:
        name, faction = self._names(state)
        change = f"from rank {self.before} to {self.rank}, with {counted(self.debts, 'debt')}"
        yield Line(f"{state.seats.name(self.by)} sets {name}’s thread to {faction} {change}.", "note")


def resting(view: View) -> list[Character]:
    """The seat's characters who are free to use the break."""
    between = view.stage == "between" and view.scene and view.due != "session" and not view.chair
    return (
        [view.character(id) for id in view.party if id not in view.rolling and view.answers_for(id)] if between else []
    )


class Weave(Aside, tag="weave"):
    character: str
    faction: str
    advantage: str

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        """Nobody waits for a second weave, or for someone who has said no."""
        return [o for who in resting(view) if not (who.pondering or who.healable) for o in cls.by(view, who)]

    @classmethod
    def by(cls, view: View, who: Character) -> Iterator[Offer]:
        factions, threads = {each.id: each for each in view.factions}, who.weavable
        if view.weaving and threads:
            ways = (
                way(t.faction, factions[t.faction].name, t.rank, factions[t.faction].challenge, f"rank {t.rank}")
                for t in sorted(threads, key=lambda thread: -thread.rank)
            )
            hope = Text("advantage", "What do you ask for?", optional=True, placeholder="Or take what they offer")
            which, when = Choice("faction", "Which thread?", tuple(ways)), (view.now.number, len(threads))
            yield cls.offer("Weave a thread", which, hope, about=about(who), when=when, rule=10)
        if flow.ponders(who):
            yield DeclineWeave.offer("Not this time", about=about(who), when=view.now.number)

    def decide(self, step: Step[State]) -> None:
        who, faction = step.state.character(self.character), step.state.faction(self.faction)
        faces, favour = throw(step, who), faction.favour or f"A favour from {faction.name}"
        step.emit(ThreadPulled(who.id, faction.id))
        roll = Roll(who.id, "weave", faction.name, who.thread(faction.id).rank, faction.challenge, faces=faces)
        step.emit(WeaveRolled(who.id, replace(roll, using=faction.id, advantage=favour), self.advantage))


class ThreadPulled(ThreadEvent, frozen=True, tag="thread-pulled.1"):
    def apply(self, state: State) -> State:
        who = state.character(self.character)
        in_break, in_session = ((*each, self.faction) for each in (who.woven_in_break, who.woven_in_session))
        state = self._thread(state, woven=True)
        return self._sheet(state, pondering=False, woven_in_break=in_break, woven_in_session=in_session)


class WeaveRolled(SheetEvent, frozen=True, tag="weave-rolled.1"):
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        return with_rolls(state, replace(self.roll, advantage=self.words or self.roll.advantage))

    def lines(self, state: State) -> Iterator[Line]:
        yield rolled(state, self.roll, f"weaves the thread to {self.roll.label}", self.words)


def finish_weave(step: Step[State], who: Character, roll: Roll, success: bool, innocent: bool) -> None:
    if success:
        step.emit(AdvantageWoven(who.id, 1))
    for thread in who.threads:
        if thread.faction == roll.using and not innocent:
            step.emit(DebtOwed(who.id, thread.faction, min(thread.debts + 1, MOST_DEBTS)))


class AdvantageWoven(ActionEvent, frozen=True, tag="advantage-woven.1"):
    bonus: int

    def apply(self, state: State) -> State:
        detail = Detail(state.details_made + 1, state.roll(self.character).advantage, self.bonus)
        return replace(state, details_made=detail.number, advantages=(*state.advantages, detail))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"The party has {signed(self.bonus)} on one roll in the next scene.", rule=10)


class DebtOwed(ThreadEvent, frozen=True, tag="debt-owed.1"):
    debts: int

    def apply(self, state: State) -> State:
        return self._thread(state, debts=self.debts)

    def lines(self, state: State) -> Iterator[Line]:
        name, faction = self._names(state)
        yield Line(f"{name} owes {faction} a debt.", rule=10).telling(stock(_OWED, name=name, faction=faction))


class DeclineWeave(Move, tag="decline_weave"):
    character: str

    def decide(self, step: Step[State]) -> None:
        step.emit(WeaveDeclined(self.character))


class WeaveDeclined(SheetEvent, frozen=True, tag="weave-declined.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, pondering=False)


class EaseThread(SheetMove, GmMove, tag="ease_thread"):
    faction: str

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        for faction in [by_id(view.factions, thread.faction) for thread in who.threads if thread not in who.weavable]:
            yield cls.offer(f"Let {who.name} weave {faction.name} again", about=about(who, faction=faction.id), rule=6)

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(ThreadEased(who.id, self.faction))


class ThreadEased(ThreadEvent, frozen=True, tag="thread-eased.1"):
    def apply(self, state: State) -> State:
        who = state.character(self.character)
        in_break, in_session = (
            tuple(f for f in each if f != self.faction) for each in (who.woven_in_break, who.woven_in_session)
        )
        return self._sheet(self._thread(state, woven=False), woven_in_break=in_break, woven_in_session=in_session)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("The GM lets {} weave {} again.".format(*self._names(state)), rule=6)
