"""What can happen, and how each thing is recorded."""

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.seats import SeatId
from crosscut.games.far_apart.contest import Contest
from crosscut.games.far_apart.pack import Pronouns
from crosscut.games.far_apart.state import (
    ATTRIBUTES,
    OTHER,
    Attribute,
    Beat,
    Character,
    Clash,
    Couple,
    Ending,
    Role,
    Scores,
    State,
    Turn,
)

UNTOLD_KEPT = 12


class Prompt(Struct, frozen=True):
    """A suggested line, with its blanks unfilled, and the stock that it was drawn from."""

    stock: str
    text: str


def _scored(who: Character, attribute: Attribute, score: int) -> Scores:
    scores = list(who.scores)
    scores[ATTRIBUTES.index(attribute)] = score
    return scores[0], scores[1], scores[2]


def _drew(state: State, prompt: Prompt) -> dict[str, int]:
    drawn = state.drawn.copy()
    drawn[prompt.stock] = drawn.get(prompt.stock, 0) + 1
    return drawn


class CoupleEvent(Event, frozen=True):
    couple: int

    def _with(self, state: State, couple: Couple, **changes: object) -> State:
        couples = list(state.couples)
        couples[self.couple] = couple
        return replace(state, couples=tuple(couples), **changes)

    def _turn(self, state: State, **changes: object) -> Couple:
        couple = state.couples[self.couple]
        assert couple.turn
        return replace(couple, turn=replace(couple.turn, **changes))


class CharacterEvent(CoupleEvent, frozen=True):
    role: Role

    def _changed(self, couple: Couple, **changes: object) -> Couple:
        if self.role == "front":
            return replace(couple, front=replace(couple.front, **changes))
        return replace(couple, home=replace(couple.home, **changes))

    def _beat(self, state: State, couple: Couple, about: str, prompt: Prompt) -> State:
        number = couple.beats + 1
        untold = (*couple.untold[1 - UNTOLD_KEPT :], Beat(number, self.role, about, prompt.text))
        at_risk = couple.first_at_risk
        if at_risk is None and min(couple.character(self.role).scores) <= 1:
            at_risk = state.periods_played.get(couple.seat)
        couple = replace(couple, beats=number, untold=untold, first_at_risk=at_risk)
        return self._with(state, couple, drawn=_drew(state, prompt))


class StocksCut(Event, frozen=True, tag="stocks-cut.1"):
    cut: int

    def apply(self, state: State) -> State:
        return replace(state, cut=self.cut)


class CoupleMade(CoupleEvent, frozen=True, tag="couple-made.1"):
    seat: SeatId
    front: tuple[str, Pronouns]
    home: tuple[str, Pronouns]
    score: int
    love: int

    def apply(self, state: State) -> State:
        scores = (self.score, self.score, self.score)
        couple = Couple(
            self.couple, self.seat, Character(*self.front, scores), Character(*self.home, scores), self.love
        )
        return replace(state, couples=(*state.couples, couple))


class PeriodBegan(Event, frozen=True, tag="period-began.1"):
    period: int
    playing: tuple[int, ...]

    def apply(self, state: State) -> State:
        played = dict(state.periods_played)
        for number in self.playing:
            seat = state.couples[number].seat
            played[seat] = played.get(seat, 0) + 1
        return replace(state, phase="war", period=self.period, playing=self.playing, periods_played=played)


class TurnsBegan(Event, frozen=True, tag="turns-began.1"):
    role: Role
    couples: tuple[int, ...]

    def apply(self, state: State) -> State:
        turn = Turn(self.role)
        couples = tuple([replace(c, turn=turn) if c.number in self.couples else c for c in state.couples])
        return replace(state, half=self.role, couples=couples)


class LullBegan(Event, frozen=True, tag="lull-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, phase="war", half=None, playing=())


class PointsPlaced(CharacterEvent, frozen=True, tag="points-placed.1"):
    placed: Scores
    after: Scores
    wasted: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple = self._changed(state.couples[self.couple], scores=self.after, received=0)
        return self._beat(state, couple, "points received", self.prompt)


class AttributeNamed(CharacterEvent, frozen=True, tag="attribute-named.1"):
    attribute: Attribute
    scene: Prompt

    def apply(self, state: State) -> State:
        couple = self._turn(state, attribute=self.attribute, scene=self.scene.text)
        return self._with(state, replace(couple, clash=None), drawn=_drew(state, self.scene))


class PoolNamed(CharacterEvent, frozen=True, tag="pool-named.1"):
    dice: int

    def apply(self, state: State) -> State:
        return self._with(state, self._turn(state, gm_dice=self.dice))


class Rolled(CharacterEvent, frozen=True):
    attribute: Attribute
    contest: Contest
    before: int
    after: int
    prompt: Prompt

    def _rolled(self, state: State, couple: Couple, *, shock: bool, **changes: object) -> State:
        scores = _scored(couple.character(self.role), self.attribute, self.after)
        clash = Clash(self.role, self.attribute, self.contest, self.before, self.after, shock)
        couple = replace(self._changed(couple, scores=scores, **changes), clash=clash)
        return self._beat(state, couple, self.attribute.title(), self.prompt)


class ChallengeFaced(Rolled, frozen=True, tag="challenge-faced.1"):
    def apply(self, state: State) -> State:
        return self._rolled(state, self._turn(state, faced=True), shock=False, last_faced=self.attribute)


class ShockFaced(Rolled, frozen=True, tag="shock-faced.1"):
    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        shocked = (*couple.character(self.role).shocked, self.attribute)
        return self._rolled(state, couple, shock=True, shocked=shocked)


class SacrificeWeighed(CharacterEvent, frozen=True, tag="sacrifice-weighed.1"):
    """A final sacrifice is proposed or, with no amounts, thought better of."""

    amounts: Scores | None

    def apply(self, state: State) -> State:
        return self._with(state, self._turn(state, weighed=self.amounts))


class SacrificeDeclined(CharacterEvent, frozen=True, tag="sacrifice-declined.1"):
    def apply(self, state: State) -> State:
        return self._with(state, self._turn(state, sacrificed=True))


class Sacrificed(CharacterEvent, frozen=True, tag="sacrificed.1"):
    amounts: Scores
    after: Scores
    final: bool
    prompt: Prompt

    def apply(self, state: State) -> State:
        couple = self._changed(self._turn(state, sacrificed=True, weighed=None), scores=self.after)
        partner, points = couple.character(OTHER[self.role]), sum(self.amounts)
        couple = replace(couple, **{OTHER[self.role]: replace(partner, received=partner.received + points)})
        couple = replace(couple, points_sent=couple.points_sent + points, final_sacrifice=self.final)
        return self._beat(state, couple, "sacrifice", self.prompt)


class LoveChanged(CharacterEvent, frozen=True, tag="love-changed.1"):
    before: int
    after: int
    prompt: Prompt

    def apply(self, state: State) -> State:
        return self._beat(state, replace(state.couples[self.couple], love=self.after), "Love", self.prompt)


class CharacterLost(CharacterEvent, frozen=True, tag="character-lost.1"):
    cause: Attribute

    def apply(self, state: State) -> State:
        return self._with(state, self._changed(state.couples[self.couple], lost=True))


class ShockSurvived(CharacterEvent, frozen=True, tag="shock-survived.1"):
    def apply(self, state: State) -> State:
        return self._with(state, self._changed(state.couples[self.couple], survived=True))


class TurnEnded(CharacterEvent, frozen=True, tag="turn-ended.1"):
    skipped: bool = False
    # Who skipped it, when someone chose to.
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        couple = replace(state.couples[self.couple], turn=None)
        if self.skipped and state.phase == "armistice":
            return self._with(state, couple, excused=state.excused | {self.couple})
        return self._with(state, couple)


class BeatTold(CharacterEvent, frozen=True, tag="beat-told.1"):
    beat: int
    text: Words

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        return self._with(state, replace(couple, untold=tuple(b for b in couple.untold if b.number != self.beat)))


class ArmisticeCame(Event, frozen=True, tag="armistice-came.1"):
    def apply(self, state: State) -> State:
        couples = tuple(replace(couple, turn=None) for couple in state.couples)
        return replace(state, phase="armistice", half=None, playing=(), couples=couples)


class EpiloguesBegan(Event, frozen=True, tag="epilogues-began.1"):
    def apply(self, state: State) -> State:
        return replace(state, phase="epilogue", half=None)


class EpilogueTold(CharacterEvent, frozen=True, tag="epilogue-told.1"):
    ending: Ending
    prompt: str
    text: Words = ""

    def apply(self, state: State) -> State:
        return self._with(state, self._changed(state.couples[self.couple], epilogue=self.text))


class Renamed(CharacterEvent, frozen=True, tag="renamed.1"):
    before: str
    name: str
    pronouns: Pronouns

    def apply(self, state: State) -> State:
        return self._with(state, self._changed(state.couples[self.couple], name=self.name, pronouns=self.pronouns))


class ScoreCorrected(CharacterEvent, frozen=True, tag="score-corrected.1"):
    by: SeatId
    attribute: Attribute
    before: int
    after: int

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        scores = _scored(couple.character(self.role), self.attribute, self.after)
        return self._with(state, self._changed(couple, scores=scores))


class LoveCorrected(CoupleEvent, frozen=True, tag="love-corrected.1"):
    by: SeatId
    before: int
    after: int

    def apply(self, state: State) -> State:
        return self._with(state, replace(state.couples[self.couple], love=self.after))
