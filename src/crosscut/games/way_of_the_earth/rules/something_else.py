"""Rule 28: a player tries what no button lists, and the GM says yes, no, or what hangs on Light and Truth."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.attempts import NOTHING, Answered, Attempt, Resolved, Ruling, Terms, Try
from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.engine.voices import Voice
from crosscut.games.way_of_the_earth import distance, flow
from crosscut.games.way_of_the_earth.lab import odds_in_words
from crosscut.games.way_of_the_earth.pack import Harm
from crosscut.games.way_of_the_earth.rules.abilities import ability_named, limit_in_words, spend, usable
from crosscut.games.way_of_the_earth.rules.actions import ActedPlainly, ActionRolled
from crosscut.games.way_of_the_earth.rules.base import ActionEvent
from crosscut.games.way_of_the_earth.rules.calls import pass_on
from crosscut.games.way_of_the_earth.rules.details import MOST_DETAILS
from crosscut.games.way_of_the_earth.rules.helps import lean_on
from crosscut.games.way_of_the_earth.rules.judging import OpeningTaken, RiskShed
from crosscut.games.way_of_the_earth.rules.profiles import Equipped
from crosscut.games.way_of_the_earth.rules.risk import hit, take_risk
from crosscut.games.way_of_the_earth.rules.scenes import advance, change_purpose
from crosscut.games.way_of_the_earth.rules.talk import give_ground
from crosscut.games.way_of_the_earth.state import CONFLICTS, Character, Roll, Stakes, State, attribute_name, for_talk
from crosscut.games.way_of_the_earth.view import FoeView, View

_FOE = "foe."
_HARMS: dict[str, Harm] = {"bashing": "bashing", "lethal": "lethal", "chaos": "chaos"}
_EFFECTS = {
    "aim": "A step toward the aim",
    "opening": "An opening: +1 on a later roll",
    "recovery": "Risk falls by 1",
    "talk": "It turns to talk",
    "ground": "The party gives ground",
    "bashing": "Risk of a bashing condition",
    "lethal": "Risk of a lethal condition",
    "chaos": "Risk of a chaos condition",
    "hindrance": "A hindrance: −1 on the next roll",
    "gear": "Their gear is lost",
    "blows": "It comes to blows",
    str(NOTHING.value): NOTHING.label,
}


def _on_foe(name: str, talk: bool) -> str:
    return f"{name} comes round a little" if talk else f"{name} takes a condition"


def _options(**open_to: object) -> list[Option]:
    return [Option(effect, _EFFECTS[effect]) for effect, possible in open_to.items() if possible]


def _foes(view: View, who: Character) -> list[FoeView]:
    """Only those that everyone knows, as the stakes are said aloud. Nearest first."""
    known = [foe for foe in view.foes if foe.standing and foe.known_to_all and not view.by_hand]
    return sorted(known, key=lambda foe: distance.between(view.now.space, who.spot, foe.spot))


def _roll_fields(view: View, who: Character, challenge: int) -> tuple[AnyField, ...]:
    hindrance = view.now.hindrance(view.volunteered)
    usual = max(for_talk(view.attributes) if view.talks() else view.attributes, key=lambda each: who.score(each.id))
    ways = [Option(each.id, each.name, signed(who.score(each.id))) for each in view.attributes]
    for value, each in usable(who, "feat") + usable(who, "strike"):
        if each.talk or not view.talks():
            ways.append(
                Option(value, each.name, f"{signed(who.score(each.attribute) + each.bonus)} {limit_in_words(each)}")
            )
    bonus = who.score(usual.id) + (hindrance.bonus if hindrance else 0)
    numbers = sorted({3, 4, 5, 6, challenge})
    challenges = tuple(
        Option(n, str(n), odds=f"{odds_in_words(n - bonus).split()[0]} with {usual.name}") for n in numbers
    )
    return Choice("how", "Rolling with", tuple(ways), usual.id), Choice("challenge", "Challenge", challenges, challenge)


class Answer(Ruling, tag="answer_attempt"):
    rule = 28
    how: str = ""
    challenge: int = 0

    @classmethod
    def terms(cls, view: View, attempt: Attempt) -> Terms | None:
        if view.chair is None:
            return None
        if not view.playing or attempt.who.key not in view.party or attempt.who.key in view.rolling:
            return Terms(None)
        scene, who, talk = view.now, view.character(attempt.who.key), view.talks()
        foes, aiming, room = _foes(view, who), scene.progress < scene.goal, len(scene.details) < MOST_DETAILS
        gains = _options(aim=aiming) + [Option(_FOE + foe.id, _on_foe(foe.name, foe.talk)) for foe in foes]
        gains += _options(
            opening=room, recovery=who.risk and not view.by_hand, talk=scene.purpose in CONFLICTS and not talk
        )
        harmful = not view.by_hand and not view.most_ground
        losses = _options(
            ground=view.most_ground, bashing=harmful, lethal=harmful and not talk, chaos=harmful and not talk
        )
        losses += _options(hindrance=room and not view.volunteered, gear=who.equipped and not talk, blows=talk)
        challenge = foes[0].challenge if foes and not aiming else scene.challenge
        # In the middle of a danger the dice belong to those who must save.
        return Terms(None if view.threat else _roll_fields(view, who, challenge), tuple(gains), tuple(losses))

    def decide(self, step: Step[State]) -> None:
        """The dice are only thrown here. Its player still chooses Light and Truth, and `resolve` does the rest."""
        state, attempt = step.state, step.state.attempts.of(self.seat)
        assert attempt
        who = state.character(attempt.who.key)
        on_call = who in flow.called(state)
        step.emit(Answered(self.seat, attempt.who, self.answer, self.words))
        if self.answer == "roll":
            self._throw(step, attempt, who, state.call.number if on_call else -1)
        elif self.answer == "yes":
            if on_call:
                step.emit(ActedPlainly(who.id))
                cast.finish_action(step, self.seat, who.id)
                pass_on(step, who.id, who.spot, None)
            _befall(step, who, self.gain)

    def _throw(self, step: Step[State], attempt: Attempt, who: Character, call: int) -> None:
        state, ability = step.state, ability_named(who, self.how)
        roller = state.cast.controller(state.seats, who.id) or attempt.seat
        faces = step.roll(2, 6, roller if state.seats[roller].present else None, who.name)
        spend(step, who, ability)
        label = ability.name if ability else attribute_name(state.attributes, self.how)
        bonus = who.score(ability.attribute) + ability.bonus if ability else who.score(self.how)
        bonus += lean_on(step, who, 0)
        step.emit(ActionRolled(who.id, Roll(who.id, "act", label, bonus, self.challenge, call, faces=faces)))
        foe = state.foe(self.gain.removeprefix(_FOE)) if self.gain.startswith(_FOE) else None
        gain = _on_foe(foe.name, state.talks(foe)) if foe else _EFFECTS[self.gain]
        step.emit(Staked(who.id, Stakes(who.id, (self.gain, gain), (self.loss, _EFFECTS[self.loss]))))


class TrySomething(Try, tag="attempt"):
    rule = 28

    @classmethod
    def able(cls, view: View) -> tuple[SeatId, Sequence[Voice]] | None:
        if view.you is None or view.scene is None or view.phase != "play":
            return None
        if view.playing:
            able = [id for id in view.called if not view.cast.why_not(view.seats, view.you, id, view.called)]
        else:
            able = [id for id in view.party if id not in view.rolling and view.answers_for(id)]
        return view.you, [Voice(id, view.character(id).name) for id in able]

    @classmethod
    def voice(cls, state: State, key: str) -> Voice:
        return Voice(key, state.name_of(key))


class Staked(ActionEvent, frozen=True, tag="staked.1"):
    stakes: Stakes

    def apply(self, state: State) -> State:
        return replace(state, stakes=(*state.stakes, self.stakes))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"If it works: {self.stakes.gain[1]}. If not: {self.stakes.loss[1]}.", rule=28)


def resolve(step: Step[State], stakes: Stakes, success: bool) -> None:
    who = step.state.character(stakes.character)
    step.emit(Resolved(Voice(who.id, who.name), "works" if success else "fails"))
    _befall(step, who, (stakes.gain if success else stakes.loss)[0])


def _befall(step: Step[State], who: Character, effect: str) -> None:
    """Play may have moved on since the stakes were set, so each does what it still can."""
    if effect.startswith(_FOE):
        hit(step, who.id, [effect.removeprefix(_FOE)], 1)
    elif effect in _HARMS:
        take_risk(step, who, _HARMS[effect])
    elif effect == "aim":
        advance(step, who)
    elif effect == "opening":
        step.emit(OpeningTaken(who.id, f"{who.name}’s opening", 1))
    elif effect == "hindrance":
        step.emit(OpeningTaken(who.id, f"{who.name}’s misstep", -1))
    elif effect == "recovery" and who.risk:
        step.emit(RiskShed(who.id, who.risk - 1))
    elif effect == "ground":
        give_ground(step)
    elif effect == "gear" and who.equipped:
        step.emit(Equipped(who.id, False))
    elif effect in ("talk", "blows"):
        change_purpose(step, "social" if effect == "talk" else "martial")
