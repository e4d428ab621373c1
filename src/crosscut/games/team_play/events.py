"""What can happen, and how each thing is recorded."""

from typing import Literal

from msgspec.structs import replace

from crosscut.engine.events import Event, Words
from crosscut.engine.seats import SeatId
from crosscut.games.team_play.pack import Item, Rival
from crosscut.games.team_play.rolls import Roll
from crosscut.games.team_play.state import (
    TRACKS,
    Answer,
    Call,
    Character,
    Foe,
    Forward,
    Latest,
    Mission,
    Opening,
    Review,
    Scene,
    Standing,
    State,
    Track,
)


def _character(state: State, id: str, **changes: object) -> State:
    return replace(state, squad=tuple([replace(who, **changes) if who.id == id else who for who in state.squad]))


def _call(state: State, **changes: object) -> State:
    assert state.call
    return replace(state, call=replace(state.call, **changes))


def _scene(state: State, **changes: object) -> State:
    assert state.scene
    return replace(state, scene=replace(state.scene, **changes))


def _mission(state: State, **changes: object) -> State:
    assert state.mission
    return replace(state, mission=replace(state.mission, **changes))


def _team(state: State, **changes: object) -> State:
    return replace(state, team=replace(state.team, **changes))


def _counted(state: State, **more: int) -> State:
    totals = {name: getattr(state.tally, name) + amount for name, amount in more.items()}
    return replace(state, tally=replace(state.tally, **totals))


# The squad


class Mustered(Event, frozen=True, tag="mustered.1"):
    squad: tuple[Character, ...]
    moves: tuple[str, ...]
    picks: int
    items: tuple[Item, ...]
    rivals: tuple[Rival, ...]

    def apply(self, state: State) -> State:
        items = tuple(enumerate(self.items))
        state = _team(state, moves=self.moves, picks=self.picks, items=items, items_ever=len(items), rivals=self.rivals)
        return replace(state, squad=self.squad)


class Recruited(Event, frozen=True, tag="recruited.1"):
    was: str
    character: Character

    def apply(self, state: State) -> State:
        return _character(state, self.character.id, name=self.character.name, archetype=self.character.archetype)


class BondSet(Event, frozen=True, tag="bond-set.1"):
    who: str
    toward: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        bonds = list(state.character(self.who).bonds)
        bonds[int(self.toward)] = self.after
        return _character(state, self.who, bonds=tuple(bonds))


class Chosen(Event, frozen=True, tag="chosen.1"):
    seat: SeatId
    who: str

    def apply(self, state: State) -> State:
        return replace(state, chosen=state.chosen | {self.seat: self.who})


class Marked(Event, frozen=True, tag="marked.1"):
    who: str
    track: Track
    before: int
    after: int
    cause: str = ""
    # Here and below, `by` is set only on a correction.
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        change = self.after - self.before
        if self.track == "harm" and change > 0:
            state = _counted(state, harm=change, casualties=self.after == TRACKS["harm"])
        if self.track == "ammo" and change < 0:
            state = _counted(state, ammo=-change)
        return _character(state, self.who, **{self.track: self.after})


class ForwardGained(Event, frozen=True, tag="forward-gained.1"):
    who: str
    forward: Forward

    def apply(self, state: State) -> State:
        return _character(state, self.who, forwards=(*state.character(self.who).forwards, self.forward))


class ForwardCorrected(Event, frozen=True, tag="forward-corrected.1"):
    who: str
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        return _character(state, self.who, forwards=(Forward(self.after),) if self.after else ())


# Acting


class Rolled(Event, frozen=True, tag="rolled.1"):
    who: str
    move: str
    roll: Roll

    def apply(self, state: State) -> State:
        state = _counted(state, actions=1)
        if state.call:
            missed = state.call.missed + (self.who,) * (self.roll.result == "miss")
            state = _call(state, stage="acting", actions=state.call.actions - 1, missed=missed)
        state = _character(state, self.who, forwards=(), last_action=state.tally.actions)
        return replace(state, latest=Latest(self.who, self.move, self.roll), unanswered=False)


class SpotlightMoved(Event, frozen=True, tag="spotlight-moved.1"):
    seat: SeatId
    acted: tuple[SeatId, ...]

    def apply(self, state: State) -> State:
        chosen = {seat: who for seat, who in state.chosen.items() if seat != self.seat}
        return replace(state, acted=self.acted, chosen=chosen)


class FoeChanged(Event, frozen=True, tag="foe-changed.1"):
    before: Foe
    after: Foe
    who: str | None = None
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        assert state.scene
        return _scene(state, foes=tuple(self.after if f.number == self.after.number else f for f in state.scene.foes))


class GroundChanged(Event, frozen=True, tag="ground-changed.1"):
    before: int
    after: int
    who: str | None = None
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        return _scene(state, ground=self.after)


# Team moves


class Called(Event, frozen=True, tag="called.1"):
    move: str
    caller: str
    seat: SeatId

    def apply(self, state: State) -> State:
        state = _counted(state, calls=1)
        return replace(state, call=Call(state.tally.calls, self.move, self.caller, self.seat), latest=None)


class Answered(Event, frozen=True, tag="answered.1"):
    answer: Answer
    standing: bool = False

    def apply(self, state: State) -> State:
        call, answer = state.call, self.answer
        assert call
        missed = call.missed + (answer.who,) * bool(answer.roll and answer.roll.result == "miss")
        state = _counted(_call(state, answers=(*call.answers, answer), missed=missed), hold=answer.hold)
        return _character(state, answer.who, forwards=()) if answer.roll else state


class Declined(Event, frozen=True, tag="declined.1"):
    seat: SeatId

    def apply(self, state: State) -> State:
        assert state.call
        return _call(state, declined=(*state.call.declined, self.seat))


class AnsweringClosed(Event, frozen=True, tag="answering-closed.1"):
    def apply(self, state: State) -> State:
        assert state.mission
        return _call(_mission(state, team_moves=state.mission.team_moves + 1), stage="spending")


class HoldSpent(Event, frozen=True, tag="hold-spent.1"):
    purchase: str
    # The name of whoever it was spent on.
    target: str = ""
    excused: str | None = None
    actions: int = 0

    def apply(self, state: State) -> State:
        call = state.call
        assert call
        excused = call.excused if self.excused is None else (*call.excused, self.excused)
        return _call(state, bought=(*call.bought, self.purchase), excused=excused, actions=call.actions + self.actions)


class AmmoSaved(Event, frozen=True, tag="ammo-saved.1"):
    who: str

    def apply(self, state: State) -> State:
        assert state.call
        return _call(state, excused=tuple(who for who in state.call.excused if who != self.who))


class CallEnded(Event, frozen=True, tag="call-ended.1"):
    answered: bool
    lapsed: int

    def apply(self, state: State) -> State:
        return replace(state, call=None, unanswered=not self.answered)


class StandingSet(Event, frozen=True, tag="standing-set.1"):
    seat: SeatId
    standing: Standing

    def apply(self, state: State) -> State:
        return replace(state, standing=state.standing | {self.seat: self.standing})


# The GM


class OpeningGiven(Event, frozen=True, tag="opening-given.1"):
    missed: tuple[str, ...]

    def apply(self, state: State) -> State:
        state = _counted(state, openings=1)
        return replace(state, openings=(*state.openings, Opening(state.tally.openings, self.missed)))


class GmMoved(Event, frozen=True, tag="gm-moved.1"):
    # Whether this answers the oldest opening.
    owed: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state, openings=state.openings[self.owed :])


class FoeArrived(Event, frozen=True, tag="foe-arrived.1"):
    foe: Foe

    def apply(self, state: State) -> State:
        assert state.scene
        return _scene(state, foes=(*state.scene.foes, self.foe))


class ClockChanged(Event, frozen=True, tag="clock-changed.1"):
    before: int
    after: int
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        return _counted(_mission(state, ticks=self.after), ticks=self.after - self.before)


class MissionBegan(Event, frozen=True, tag="mission-began.1"):
    mission: Mission
    words: Words = ""

    def apply(self, state: State) -> State:
        mission = replace(self.mission, briefing=self.words or self.mission.briefing)
        return replace(state, phase="mission", mission=mission, scene=None, acted=())


class SceneBegan(Event, frozen=True, tag="scene-began.1"):
    scene: Scene
    planned: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        assert state.mission
        state = _counted(_mission(state, scenes_played=state.mission.scenes_played + self.planned), scenes=1)
        # Foes are numbered afresh, so a Forward against one of the old must not find a new one.
        squad = tuple(replace(c, forwards=tuple(f for f in c.forwards if f.against is None)) for c in state.squad)
        scene = replace(self.scene, text=self.words or self.scene.text)
        return replace(state, scene=scene, squad=squad, openings=(), latest=None)


class MissionEnded(Event, frozen=True, tag="mission-ended.1"):
    outcome: Literal["success", "failure", "late", "wiped-out"]

    def apply(self, state: State) -> State:
        state = _mission(state, success=self.outcome == "success")
        return replace(state, phase="debrief", scene=None, openings=(), latest=None, chosen={})


class Skipped(Event, frozen=True, tag="skipped.1"):
    what: str
    by: SeatId
    picks: int = 0

    def apply(self, state: State) -> State:
        return _team(state, picks=state.team.picks - self.picks)


# The team sheet


class Rated(Event, frozen=True, tag="rated.1"):
    review: Review
    rivals: tuple[Rival, ...]
    earned: int
    ammo: int
    words: Words = ""

    def apply(self, state: State) -> State:
        team, review = state.team, replace(self.review, text=self.words or self.review.text)
        state = _team(state, reviews=(*team.reviews, review), rivals=self.rivals, picks=team.picks + self.earned)
        squad = tuple(replace(who, harm=0, stress=0, ammo=self.ammo, forwards=()) for who in state.squad)
        return replace(state, phase="base", mission=None, squad=squad)


class RatingCorrected(Event, frozen=True, tag="rating-corrected.1"):
    place: int
    before: int
    after: int
    by: SeatId

    def apply(self, state: State) -> State:
        reviews = enumerate(state.team.reviews)
        return _team(state, reviews=tuple(replace(r, rating=self.after) if n == self.place else r for n, r in reviews))


class MoveLearned(Event, frozen=True, tag="move-learned.1"):
    move: str

    def apply(self, state: State) -> State:
        return _team(state, moves=(*state.team.moves, self.move), picks=state.team.picks - 1)


class MovesCorrected(Event, frozen=True, tag="moves-corrected.1"):
    before: tuple[str, ...]
    after: tuple[str, ...]
    picks: int
    by: SeatId

    def apply(self, state: State) -> State:
        return _team(state, moves=self.after, picks=self.picks)


class ItemWritten(Event, frozen=True, tag="item-written.1"):
    number: int
    item: Item
    seat: SeatId
    before: int = 0

    def apply(self, state: State) -> State:
        items = dict(state.team.items) | {self.number: self.item}
        return _team(state, items=tuple(items.items()), items_ever=max(state.team.items_ever, self.number + 1))


class ItemStruck(Event, frozen=True, tag="item-struck.1"):
    number: int
    item: Item
    seat: SeatId

    def apply(self, state: State) -> State:
        return _team(state, items=tuple(entry for entry in state.team.items if entry[0] != self.number))


class Retired(Event, frozen=True, tag="retired.1"):
    pass
