"""Rules 6 and 23: a session ends, insight buys improvements, and at last the story closes."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Flag, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike, told_apart
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import fields
from crosscut.games.way_of_the_earth.chronicle import NARRATED
from crosscut.games.way_of_the_earth.pack import (
    HIGHEST_RANK,
    HIGHEST_SCORE,
    MOST_ABILITIES,
    Ability,
    Attribute,
    Faction,
)
from crosscut.games.way_of_the_earth.rules.abilities import AbilityLearned
from crosscut.games.way_of_the_earth.rules.base import (
    Awaited,
    GmMove,
    SheetEvent,
    SheetMove,
    about,
    with_sheets,
)
from crosscut.games.way_of_the_earth.rules.breaks import heal
from crosscut.games.way_of_the_earth.state import LASTING, Character, Scores, State, Thread, attribute_name
from crosscut.games.way_of_the_earth.view import View

COSTS = {"attribute": 4, "thread": 2, "ability": 3}


class EndSession(GmMove, Awaited, tag="end_session"):
    rule, during = 6, ("interval",)
    insight: int
    mend: bool

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.due not in ("session", "rolls"):
            insight = Number("insight", "Insight for each character", 0, 10, 2)
            mend = Flag("mend", "Scars and chaos conditions go", True)
            hint = "For the end of the evening. The table keeps its place, and per-session limits refresh."
            yield cls.offer("End this session", insight, mend, when=view.session, hint=hint)

    def decide(self, step: Step[State]) -> None:
        step.emit(SessionEnded(self.insight))
        for who in step.state.living:
            if self.mend and (deep := [at for at, each in enumerate(who.conditions) if each in LASTING]):
                heal(step, who, deep, between_sessions=True)


class SessionEnded(GameEvent, frozen=True, tag="session-ended.1"):
    insight: int

    def apply(self, state: State) -> State:
        def refreshed(who: Character) -> Character:
            threads = tuple(replace(each, woven=False) for each in who.threads)
            return replace(
                who, insight=who.insight + self.insight, used_in_session=(), woven_in_session=(), threads=threads
            )

        return replace(with_sheets(state, refreshed), recess=True, interval=False)

    def lines(self, state: State) -> Iterator[Line]:
        text = f"Session {state.session} ends. Each character gains {self.insight} insight, and limits refresh."
        yield Line(text, "moment", rule=6)


class BeginSession(Move, tag="begin_session"):
    rule, during = 6, ("session",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        yield cls.offer(f"Begin session {view.session + 1}", when=view.session)

    def decide(self, step: Step[State]) -> None:
        step.emit(SessionBegan())


class SessionBegan(GameEvent, frozen=True, tag="session-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, recess=False, session=state.session + 1)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"Session {state.session} begins.", "moment")


class Improve(SheetMove, tag="improve"):
    what: str
    name: str = ""

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return () if view.playing else lasting(cls.drawn, who, view.attributes, view.factions)

    @classmethod
    def drawn(cls, who: Character, attributes: tuple[Attribute, ...], factions: tuple[Faction, ...]) -> Iterator[Offer]:
        names = {each.id: each.name for each in factions}
        ways = [("attribute", a.id, f"{a.name} +1") for a in attributes if who.score(a.id) < HIGHEST_SCORE]
        ways += [("thread", t.faction, f"{names[t.faction]} +1") for t in who.threads if t.rank < HIGHEST_RANK]
        ways += [("ability", "new", "A new ability")] * (len(who.abilities) < MOST_ABILITIES)
        affordable = [each for each in ways if COSTS[each[0]] <= who.insight]
        if options := tuple(Option(f"{kind}.{id}", label, f"{COSTS[kind]} insight") for kind, id, label in affordable):
            starts = "It starts as a feat at +1, once a scene. Change it under “Edit the sheet”."
            name = [Text("name", "If a new ability, its name", optional=True, help=starts)] * (
                affordable[-1][0] == "ability"
            )
            yield cls.offer(
                "Spend insight", Choice("what", "On", options), *name, about=about(who), when=who.insight, rule=6
            )

    def take(self, step: Step[State], who: Character) -> None:
        kind, _, id = self.what.partition(".")
        scores, threads, what = who.scores, who.threads, "a new ability"
        if kind == "attribute":
            scores = tuple((dict(scores) | {id: who.score(id) + 1}).items())
            what = attribute_name(step.state.attributes, id)
        elif kind == "thread":
            threads = tuple(replace(each, rank=each.rank + 1) if each.faction == id else each for each in threads)
            what = f"the thread to {step.state.faction(id).name}"
        step.emit(Improved(who.id, what, COSTS[kind], scores, threads))
        if kind == "ability":
            known = [each.name for each in who.abilities]
            *_, name = [self.name] if self.name else told_apart([*known, "New ability"])
            check_unlike(name, known, "an ability")
            best = max(step.state.attributes, key=lambda each: who.score(each.id))
            step.emit(AbilityLearned(who.id, Ability(name, attribute=best.id, bonus=1, limit="scene")))


class Improved(SheetEvent, frozen=True, tag="improved.1"):
    what: str
    cost: int
    scores: Scores
    threads: tuple[Thread, ...]

    def apply(self, state: State) -> State:
        insight = state.character(self.character).insight - self.cost
        return self._sheet(state, insight=insight, scores=self.scores, threads=self.threads)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self._name(state)} spends {self.cost} insight on {self.what}.", rule=6)


class Finish(GmMove, Awaited, tag="finish"):
    during = ("finish",)
    words: str

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        confirm = "This ends the whole story for good. To stop for the evening, end the session instead."
        yield cls.offer("Close the story", fields.words("A last word"), confirm=confirm)

    def decide(self, step: Step[State]) -> None:
        step.emit(StoryClosed(self.words))
        step.emit(Ended())


class StoryClosed(GameEvent, frozen=True, tag="story-closed.1"):
    words: Words = ""

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("Afterwards", "heading")
        names = listed(map(state.name_of, state.cast.in_play))
        yield Line(
            "The story closes.",
            quote=self.words,
            story=f"So ends what is told of {names}." * bool(names),
            bare="",
            detail=NARRATED,
        )
