"""Rule 7: anyone may suggest what a character does, and whoever may act with that character decides."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play.pack import BaseMove, TeamMove
from crosscut.games.team_play.state import Situation, State, Suggestion
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import member_options


def decider(at: Situation, who: str) -> SeatId | None:
    """Whose choice it is what this character does. With nobody, it is anyone's."""
    return at.cast.controller(at.seats, who) or at.cast.token


def move_name(at: Situation, moves: tuple[BaseMove, ...], id: str) -> str:
    every: list[BaseMove | TeamMove] = [*moves, *at.team_moves]
    return next((move.name for move in every if move.id == id), "")


class Suggest(Move, tag="suggest"):
    rule = 7
    who: str
    words: str
    move: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if not (view.playing and view.phase == "mission") or sum(seat.present for seat in view.seats.players) < 2:
            return
        others = [id for id in view.able if decider(view, id) != view.you]
        # Those whom the token's holder could take come first.
        others.sort(key=lambda id: decider(view, id) != view.cast.token)
        if others:
            moves = [Option(move.id, move.name) for move in view.moves]
            moves += [Option(id, view.team_move(id).name) for id in view.team.moves]
            yield cls.offer(
                "Suggest an action",
                Choice("who", "For whom?", member_options(view.characters(others))),
                Text("words", "What could they do?", optional=True, long=True),
                Choice("move", "With which move?", (Option("", "Leave that to them"), *moves)),
            )

    def decide(self, step: Step[State]) -> None:
        who = step.state.character(self.who)
        for move in step.state.pack.moves:
            if move.id == self.move and not move.open_to(who.archetype):
                raise Refused(f"{move.name} is not a move that {who.name} can make. Suggest another.")
        step.emit(Suggested(step.seat, self.who, self.move, self.words))


class Suggested(GameEvent, frozen=True, tag="suggested.1"):
    seat: SeatId
    who: str
    move: str
    words: Words = ""

    def apply(self, state: State) -> State:
        others = [each for each in state.suggestions if each.seat != self.seat]
        return replace(state, suggestions=(*others, Suggestion(self.seat, self.who, self.move, self.words)))

    def lines(self, state: State) -> Iterator[Line]:
        what = move_name(state, state.pack.moves, self.move) or "an action"
        text = (
            f"{state.seats.name(self.seat)} suggests {what} for {state.name_of(self.who)}{':' if self.words else '.'}"
        )
        yield Line(text, "talk", self.words, rule=7, seat=self.seat)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({f"suggestion.{self.seat}"})
