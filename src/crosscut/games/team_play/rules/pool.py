"""Rules 2 to 6: taking a sheet in hand, putting it back, and the token."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.game_events import GameEvent
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.rules.spotlight import FreeMove
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import View


def in_hand(state: State, seat: SeatId) -> str | None:
    """A pool sheet that was picked up, or else one's own: the one chosen, or the one idle longest."""
    if state.call:
        return state.call.caller if state.call.seat == seat else None
    sheets = [s for s in state.cast.sheets if (s.holder or s.owner) == seat and not s.benched]
    able = [sheet for sheet in sheets if not state.character(sheet.character).out]
    held = [sheet.character for sheet in able if sheet.holder]
    own = [sheet.character for sheet in able if not sheet.holder]
    own.sort(key=lambda id: (id != state.chosen.get(seat), state.character(id).last_action))
    return next(iter(held + own), None)


def within_reach(view: View, seat: SeatId) -> list[str]:
    """Whom this player could act with now."""
    able = view.able
    return [id for id in able if not view.cast.why_not(view.seats, seat, id, able)]


class Take(FreeMove, tag="take"):
    """Picks up a pool sheet, or turns to another of one's own. Either way, the last goes back."""

    rule = 4
    who: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        assert view.you
        able, stat = view.able, view.scene.stat if view.scene else "nerve"
        for who in sorted(view.characters(able), key=lambda who: (-view.score(who, stat), who.harm)):
            owner = view.cast[who.id].owner
            if who.id != view.in_hand and (owner in (None, view.you) or owner in view.seats.absent):
                # A sheet that someone else holds stays on offer, blocked, so that a slower grab is told why it failed.
                blocked = view.cast.why_not(view.seats, view.you, who.id, able)
                yield cls.offer(f"Take {who.name}", about={"who": who.id}, blocked=blocked)

    def decide(self, step: Step[State]) -> None:
        take(step, self.who)


def take(step: Step[State], who: str) -> None:
    cast.put_back(step, *step.state.cast.held_by(step.seat))
    if step.state.cast[who].owner == step.seat:
        step.emit(Chosen(step.seat, who))
    cast.pick_up(step, who)


class Chosen(GameEvent, frozen=True, tag="chosen.1"):
    seat: SeatId
    who: str

    def apply(self, state: State) -> State:
        return replace(state, chosen=state.chosen | {self.seat: self.who})


class PutBack(Move, tag="put_back"):
    rule = 4
    who: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.in_hand and not view.call and view.cast[view.in_hand].holder:
            yield cls.offer(f"Put {view.name_of(view.in_hand)} back", about={"who": view.in_hand})

    def decide(self, step: Step[State]) -> None:
        cast.put_back(step, self.who)


class PassToken(Move, tag="pass_token"):
    rule = 6

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        has_it = view.playing and view.cast.token == view.you
        if has_it and not view.call and sum(seat.present for seat in view.seats.players) > 1:
            yield cls.offer("Pass the token")

    def decide(self, step: Step[State]) -> None:
        cast.put_back(step, *step.state.cast.held_by(step.seat))
        cast.pass_token(step)
