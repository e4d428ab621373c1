"""Rules 11 and 22: outside a round, the GM may say what a guilt or an innocence brings."""

from collections.abc import Iterator

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.games.way_of_the_earth import fields
from crosscut.games.way_of_the_earth.chronicle import NARRATED
from crosscut.games.way_of_the_earth.rules.base import ActionEvent, Awaited, SceneTool, SheetEvent, about, with_scene
from crosscut.games.way_of_the_earth.rules.details import with_detail
from crosscut.games.way_of_the_earth.rules.profiles import Equipped
from crosscut.games.way_of_the_earth.rules.rolls import lapsed, telling
from crosscut.games.way_of_the_earth.rules.saves import demand_saves
from crosscut.games.way_of_the_earth.state import Character, State, Threat, for_talk
from crosscut.games.way_of_the_earth.view import View

_JUDGED = {
    "reveal": "Something unwelcome comes to light.",
    "challenge": "They are put to the test.",
    "secret": "A secret is theirs.",
    "recovery": "They catch their breath.",
}
_ASKS = {True: "What does {} learn, regain or find?", False: "What comes to light, or comes for {}?"}


def _kinds(who: Character, *, innocent: bool, talk: bool) -> tuple[Option, ...]:
    if innocent:
        return (
            Option("secret", "Secret", "they learn something"),
            Option("recovery", "Recovery", "risk falls by 1" if who.risk else "no risk to shed"),
            Option("taking", "Taking", "+1 on a later roll"),
        )
    return (
        Option("reveal", "Reveal", "bad news"),
        Option("challenge", "Challenge", "they must answer" if talk else "they must save"),
        Option("taking", "Taking", "they lose their gear" if who.equipped else "no gear left to lose"),
    )


class Judge(SceneTool, Awaited, tag="judge"):
    rule, during = 11, ("judge",)
    character: str
    kind: str
    words: str
    ready: bool = True

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        scene, script = view.now, view.gm.script
        # A challenge is a new danger, and there is room for one at a time.
        for who in (view.character(id) for id in scene.unjudged if id in view.party and not view.threat):
            innocent = view.roll(who.id).innocent
            kinds = _kinds(who, innocent=innocent, talk=view.talks())
            blanks = Choice("kind", "What does it bring?", kinds), fields.words("In your own words")
            label = f"{who.name}’s {'innocence' if innocent else 'guilt'}"
            ready = script.next_line(str(kinds[0].value), scene.judged, who.name) if script else ""
            hint = "" if ready else _ASKS[innocent].format(who.name)
            offered = fields.ready_line(f"For a {kinds[0].value}: {ready}" * bool(ready))
            yield cls.offer(label, *blanks, *offered, about=about(who), when=(scene.number, who.acts), hint=hint)

    def decide(self, step: Step[State]) -> None:
        state, scene, script = step.state, step.state.now, step.state.script
        who, innocent = state.character(self.character), state.roll(self.character).innocent
        text = script.next_line(self.kind, scene.judged, who.name) if script and self.ready and not self.words else ""
        step.emit(Judged(who.id, self.kind, innocent, text, self.words))
        if self.kind == "challenge" and state.options.motives and state.talks(None):
            demand_saves(step, Threat((who.id,), "", -1), for_talk(state.attributes)[-1].id, scene.challenge, "none")
        elif self.kind == "challenge":
            demand_saves(step, Threat((who.id,), "", -1), state.attributes[0].id, scene.challenge, "bashing")
        elif self.kind == "recovery" and who.risk and not state.by_hand:
            step.emit(RiskShed(who.id, who.risk - 1))
        elif self.kind == "taking" and innocent:
            step.emit(OpeningTaken(who.id, f"{who.name}’s find", 1))
        elif self.kind == "taking" and who.equipped:
            step.emit(Equipped(who.id, False))


class Judged(ActionEvent, frozen=True, tag="judged.1"):
    kind: str
    innocent: bool
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        state = telling(state, self.character, self.words or self.text)
        return with_scene(state, unjudged=lapsed(state, self.character), judged=(*state.now.judged, self.kind))

    def discloses(self, state: State) -> bool:
        return bool(self.text)

    def lines(self, state: State) -> Iterator[Line]:
        told = self.text or ("" if self.words else _JUDGED.get(self.kind, ""))
        text = f"{self._name(state)}’s {'innocence' if self.innocent else 'guilt'} is a {self.kind}. {told}".strip()
        yield Line(text, quote=self.words, rule=11, story=self.text, detail=NARRATED)


class RiskShed(SheetEvent, frozen=True, tag="risk-shed.1"):
    risk: int

    def apply(self, state: State) -> State:
        return self._sheet(state, risk=self.risk)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self._name(state)}’s risk falls to {self.risk}.")


class OpeningTaken(ActionEvent, frozen=True, tag="opening-taken.1"):
    text: str
    bonus: int

    def apply(self, state: State) -> State:
        return with_detail(state, self.text, self.bonus)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{self.text} is worth {signed(self.bonus)} on one roll.", "note", rule=11)
