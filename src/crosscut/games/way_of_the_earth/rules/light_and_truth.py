"""Rule 2: after the roll, its player names one die Light and the other Truth."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Hand, Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import listed, signed
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.prompts import kind_of
from crosscut.games.way_of_the_earth.rules.base import ActionEvent, PlayerMove, about, counting, with_scene
from crosscut.games.way_of_the_earth.rules.calls import pass_on
from crosscut.games.way_of_the_earth.rules.foes import veiled
from crosscut.games.way_of_the_earth.rules.readings import reading, readings
from crosscut.games.way_of_the_earth.rules.risk import hit, take_risk
from crosscut.games.way_of_the_earth.rules.rolls import openly_talk, with_rolls
from crosscut.games.way_of_the_earth.rules.saves import Save
from crosscut.games.way_of_the_earth.rules.scenes import advance
from crosscut.games.way_of_the_earth.rules.something_else import resolve
from crosscut.games.way_of_the_earth.rules.weaving import finish_weave
from crosscut.games.way_of_the_earth.state import Character, Foe, Roll, State
from crosscut.games.way_of_the_earth.view import View

# By what was rolled, and whether it succeeded. The scene's count of actions picks among them.
_STORIES = {
    ("strike", True): (
        "{name} went at {foe} with {how}, and it told.",
        "{name} caught {foe} off guard.",
        "{foe} gave ground before {name}.",
        "{name} saw an opening, and {foe} paid for it.",
        "{foe} had not reckoned on {name}’s {how}.",
        "{name} drove {foe} back a step, and then another.",
    ),
    ("strike", False): (
        "{name} tried {how} on {foe}, and it came to nothing.",
        "{foe} was ready for {name}.",
        "{name} struck where {foe} had been a moment before.",
        "{foe} turned {name} aside.",
    ),
    ("argue", True): (
        "{name} said something that {foe} had no answer to.",
        "{name} pressed {foe}, and saw doubt.",
        "{foe} could not meet {name}’s eye.",
        "{name} spoke low, and {foe} leaned in to hear.",
    ),
    ("argue", False): (
        "{foe} heard {name} out, and was not moved.",
        "{name}’s words slid off {foe}.",
        "{foe} let {name} finish, and changed the subject.",
    ),
    ("talk", True): ("{name} found the right words.", "{name} was listened to.", "When {name} spoke, it went quiet."),
    ("talk", False): ("{name} could not find the words.", "Nobody took {name} up on it.", "{name} spoke too soon."),
    ("answer", True): ("{name} had an answer ready.", "{name} would not be drawn.", "{name} held firm."),
    ("answer", False): ("{name} had no answer.", "{name} gave away too much.", "{name} faltered."),
    ("act", True): (
        "{name} trusted to {how}, and it held.",
        "{name} found a way.",
        "{name}’s {how} was enough.",
        "It was {name} who saw how it might be done.",
    ),
    ("act", False): (
        "{name} tried, and got nowhere.",
        "{name}’s {how} was not enough.",
        "It was beyond {name}.",
        "{name} had to give it up.",
    ),
    ("save", True): (
        "{name} was equal to it.",
        "{name} did not flinch.",
        "It missed {name} by a breath.",
        "{name} had seen it coming.",
        "When it had passed, {name} was still standing.",
    ),
    ("save", False): (
        "{name} was caught.",
        "It was too much for {name}.",
        "{name} took the weight of it.",
        "{name} was a moment too slow.",
        "There was nowhere for {name} to go.",
    ),
    ("weave", True): (
        "{name} sent word to {how}, and help came back.",
        "{how} had not forgotten {name}.",
        "{name} asked {how} for a favour, and got it.",
        "A door opened for {name} among {how}.",
    ),
    ("weave", False): (
        "{name} sent word to {how}, and heard nothing.",
        "{how} had nothing for {name}.",
        "{name} waited on {how} in vain.",
    ),
}
# All that is added to someone's own words.
_BARE = {
    ("strike", False): ("{name} missed.", "It did not touch {foe}.", "{foe} was too quick."),
    ("strike", True): ("It told on {foe}.", "{foe} felt that.", "The blow went home."),
    ("argue", False): ("{foe} was not moved.", "It was wasted on {foe}."),
    ("argue", True): ("{foe} softened.", "That gave {foe} pause.", "{foe} was listening now."),
    ("talk", False): ("{name} got nowhere.", "It fell flat."),
    ("talk", True): ("{name} was heard.", "It was well said."),
    ("answer", False): ("{name} gave ground.", "It convinced nobody."),
    ("answer", True): ("{name} held firm.", "That was answer enough."),
    ("act", False): ("{name} got nowhere.", "It was no use.", "Nothing came of it."),
    ("act", True): ("{name} managed it.", "It was enough.", "And it was done."),
    ("save", False): ("{name} was caught.", "It did not save {name}.", "It came too late."),
    ("save", True): ("{name} came through.", "The danger passed {name} by.", "That saved {name}."),
    ("weave", False): ("No help came from {how}.", "{how} stayed silent."),
    ("weave", True): ("Help came from {how}.", "{how} answered."),
}


class Assign(PlayerMove, tag="assign"):
    character: str
    light: int

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        """In the order that the rolls came, with each save that has yet to be rolled in its place."""
        for roll in view.rolls:
            if roll.pending and view.answers_for(roll.character):
                who = view.character(roll.character)
                yield cls.form(view, who, roll) if roll.faces else Save.form(view, who, roll)

    @classmethod
    def form(cls, view: View, who: Character, roll: Roll) -> Offer:
        options = tuple([Option(r.light, r.label, f"{r.effect} {r.price}") for r in readings(view, roll)])
        when = view.now.number, who.acts, view.now.threats * (roll.kind == "save"), roll.using
        label = f"Choose Light and Truth from {who.name}’s {listed(roll.faces)}"
        return cls.offer(label, Choice("light", "Which die is Light?", options), about=about(who), when=when, rule=2)

    def decide(self, step: Step[State]) -> None:
        who, roll, call = step.state.character(self.character), step.state.roll(self.character), step.state.call
        light = roll.faces.index(self.light)
        success, innocent = reading(roll, light)
        # A roll that the GM has since overtaken with a new call does not move that call.
        on_call = roll.kind == "act" and roll.call == call.number
        step.emit(Assigned(who.id, light, success, innocent, unjudged=on_call and call.kind != "round"))
        if roll.kind == "save" and not success:
            take_risk(step, who, roll.harm)
        elif roll.kind == "weave":
            finish_weave(step, who, roll, success, innocent)
        elif roll.kind == "act":
            if stakes := step.state.stakes_of(who.id):
                resolve(step, stakes, success)
            elif success and roll.foes:
                hit(step, who.id, roll.foes, roll.marks)
            elif success:
                advance(step, who)
            cast.finish_action(step, step.seat, who.id)
        if on_call:
            pass_on(step, who.id, who.spot, innocent)


class Assigned(ActionEvent, frozen=True, tag="assigned.1"):
    # Which of the two dice is Light.
    light: int
    success: bool
    innocent: bool
    # It awaits the GM's choice of guilt or innocence.
    unjudged: bool = False

    def apply(self, state: State) -> State:
        roll = replace(state.roll(self.character), light=self.light, success=self.success, innocent=self.innocent)
        state = counting(with_rolls(state, roll), rolls=1, successes=self.success)
        return with_scene(state, unjudged=(*state.now.unjudged, self.character)) if self.unjudged else state

    def _told(self, state: State, roll: Roll, line: Line, foe: Foe | None = None) -> Line:
        kind = ("argue" if state.talks(foe) else "strike") if foe else kind_of(roll, openly_talk(state, roll))
        ways, bare = _STORIES[kind, roll.success], _BARE[kind, roll.success]
        return line.telling(stock(ways, bare=bare, name=self._name(state), how=roll.label, foe=foe.told if foe else ""))

    def lines(self, state: State) -> Iterator[Line]:
        roll, name = state.roll(self.character), self._name(state)
        light, truth = roll.faces[self.light], roll.faces[1 - self.light]
        total = f"Light {light} {signed(roll.bonus)} against {roll.challenge}"
        text = f"{name} {'succeeds' if roll.success else 'fails'} ({total}), with "
        text += f"{'innocence' if roll.innocent else 'guilt'} (Truth {truth})."
        hands = Hand((light,), 6, "Light"), Hand((truth,), 6, "Truth")
        # A step of the aim tells a success better than we could, and a group's save is told by who failed it.
        scripted = roll.kind == "act" and state.script and state.script.steps
        shared = roll.kind == "save" and state.threat and len(state.threat.characters) > 1
        # Something else is told by what was hung on it.
        attempted = roll.kind == "act" and state.stakes_of(self.character)
        once = (name, roll.success) if roll.kind == "act" else None
        beat = Beat(once, answer=roll.kind == "save", innocent=roll.innocent)
        untold = Line(text, hands=hands, rule=2, detail=beat, voice=self.character)
        plain = untold if attempted or (roll.success and (scripted or shared)) else self._told(state, roll, untold)
        if foe := state.foe(roll.foes[0]) if roll.foes and roll.kind == "act" else None:
            felled = roll.success and not state.by_hand and foe.marks + roll.marks >= foe.falls_at
            named = replace(untold, detail=replace(beat, once=(foe.name, name if roll.success else "")))
            yield from veiled(state, foe, named if felled else self._told(state, roll, named, foe), plain)
        else:
            yield plain
