"""Rule 19: every change is a story. Each comes with a line, which its player may write afresh, redraw or drop."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Hand, Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.errors import Refused
from crosscut.games.far_apart.prompts import SHOCK, Prompt, draw, filled, lines_for, plain
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.turns import TurnMove, further
from crosscut.games.far_apart.state import Beat, Character, Couple, State
from crosscut.games.far_apart.stock import PLAINLY
from crosscut.games.far_apart.view import View

UNTOLD_KEPT = 12
# In place of a beat's number, for what belongs to the turn and to no one change.
THE_TURN = 0
WORDS = Text("words", "What happened?", optional=True, long=True)


class Change(CharacterEvent, frozen=True):
    """A number has moved."""

    def beat(self, state: State, couple: Couple, about: str, prompt: Prompt) -> State:
        """The state with the couple as it now stands, and this change left to be told."""
        beat, at_risk = Beat(couple.beats + 1, self.role, about, prompt.text), couple.first_at_risk
        if at_risk is None and min(couple.character(self.role).scores) <= 1:
            at_risk = state.periods_played.get(couple.seat)
        untold = {**state.untold, self.couple: (*state.untold.get(self.couple, ())[1 - UNTOLD_KEPT :], beat)}
        sources = {**state.sources, self.couple: (prompt.kind, "")}
        couple = replace(couple, beats=beat.number, latest=beat, first_at_risk=at_risk)
        return state.with_couple(couple, untold=untold, sources=sources, drawn=prompt.drawn(state))

    def line(
        self,
        state: State,
        text: str,
        prompt: Prompt,
        rule: int,
        hands: tuple[Hand, ...] = (),
        leads: tuple[str, ...] = (),
    ) -> Line:
        beat, pair = state.couples[self.couple].beats, self.pair(state)
        plainly = PLAINLY.get(prompt.kind.removeprefix(SHOCK), ())
        ways = stock(leads or ("",), bare=plainly, name=pair[0].name, partner=pair[1].name)
        lead = f"{ways.text} ".lstrip()
        bare = filled(plain(self.role, prompt.kind).text, *pair)
        mark = self.mark(state, self.role, beat, "change", lead=lead, plain=bare)
        return Line(text, hands=hands, rule=rule, story=lead + filled(prompt.text, *pair), detail=mark, stock=ways)


class Explained(TurnMove):
    """Its words tell the change that it makes or, where it makes none, the one just before."""

    words: str

    def decide(self, step: Step[State]) -> None:
        couple = step.state.couples[self.couple]
        assert couple.turn
        self.take(step, couple, couple.turn)
        if self.words:
            role, now = couple.turn.role, step.state.couples[self.couple]
            latest = None if now.stage == "confirm" else now.latest
            beat = latest.number if latest and latest.role == role and not latest.told else THE_TURN
            step.emit(BeatTold(self.couple, role, beat, self.words))


class Tell(Move, tag="tell"):
    rule = 19
    couple: int
    beat: int
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        if view.own is None:
            return ()
        found: tuple[Offer, ...] = ()
        for number, untold in ((view.own, view.untold), *view.earlier):
            found += lasting(cls.drawn, number, untold, view.couples[number].front, view.couples[number].home)
        return found

    @classmethod
    def drawn(cls, couple: int, untold: tuple[Beat, ...], front: Character, home: Character) -> Iterator[Offer]:
        for beat in reversed(untold):
            who, partner = (front, home) if beat.role == "front" else (home, front)
            text, about = Text("text", f"{who.name}: {beat.about}", long=True), {"couple": couple, "beat": beat.number}
            yield cls.offer("Write it down", text, about=about, hint=filled(beat.prompt, who, partner))

    def decide(self, step: Step[State]) -> None:
        role = next(each.role for each in step.state.untold[self.couple] if each.number == self.beat)
        step.emit(BeatTold(self.couple, role, self.beat, self.text))


class BeatTold(CharacterEvent, frozen=True, tag="beat-told.1"):
    beat: int
    text: Words

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        left = tuple(each for each in state.untold.get(self.couple, ()) if each.number != self.beat)
        if couple.latest and self.beat == couple.latest.number:
            couple = replace(couple, latest=replace(couple.latest, told=self.text))
        return state.with_couple(couple, untold={**state.untold, self.couple: left})

    def lines(self, state: State) -> Iterator[Line]:
        mark = self.mark(state, self.role, self.beat, "words" if self.beat == THE_TURN else "telling")
        yield Line(f"Of {self.pair(state)[0].name}:", quote=self.text, rule=19, detail=mark)


class Redraw(Move, tag="redraw"):
    """For the suggestion that is on the table: the question before a roll, or else the latest change's line."""

    rule = 19
    couple: int
    to: str

    @classmethod
    def asides(cls, view: View) -> tuple[Offer, ...]:
        if view.own is None or view.phase == "epilogue":
            return ()
        own = view.couples[view.own]
        if own.turn and view.stage in ("pool", "roll"):
            return () if own.turn.worded else (_redraw_form(view.own),)
        return (_redraw_form(view.own),) if own.latest and not own.latest.told else ()

    def decide(self, step: Step[State]) -> None:
        state, couple = step.state, step.state.couples[self.couple]
        if (turn := couple.turn) and couple.stage in ("pool", "roll"):
            role, beat, kind, friend = turn.role, THE_TURN, f"{turn.attribute}.scenes", ""
        else:
            assert couple.latest
            role, beat, (kind, friend) = couple.latest.role, couple.latest.number, state.sources[self.couple]
        if self.to == "plain":
            prompt = plain(role, kind)
        elif lines_for(state, couple, role, kind):
            prompt = draw(state, couple, role, kind, friend)
        else:
            raise Refused("The setting has nothing else for this. Say or write your own.")
        step.emit(PromptRedrawn(self.couple, role, beat, prompt))


@lru_cache(maxsize=256)
def _redraw_form(couple: int) -> Offer:
    to = Choice("to", "The suggestion", (Option("another", "Suggest another"), Option("plain", "Drop it")))
    return Redraw.offer("Change the suggestion", to, about={"couple": couple})


class PromptRedrawn(CharacterEvent, frozen=True, tag="prompt-redrawn.1"):
    beat: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple, text, drawn = state.couples[self.couple], self.prompt.text, self.prompt.drawn(state)
        if self.beat == THE_TURN:
            return state.with_couple(further(couple, scene=text), drawn=drawn)
        untold = tuple(replace(e, prompt=text) if e.number == self.beat else e for e in state.untold[self.couple])
        couple = replace(couple, latest=couple.latest and replace(couple.latest, prompt=text))
        return state.with_couple(couple, untold={**state.untold, self.couple: untold}, drawn=drawn)

    def lines(self, state: State) -> Iterator[Line]:
        line = filled(self.prompt.text, *self.pair(state))
        mark = None if self.beat == THE_TURN else self.mark(state, self.role, self.beat, "redrawn", plain=line)
        yield Line(f"Instead: {line}", "note", detail=mark)
