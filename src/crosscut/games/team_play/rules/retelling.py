"""A line from the pack is only an offer: whoever made the move may tell it their own way, or drop it."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Flag, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.team_play.chronicle import Retelling
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import View


class Retell(Move, tag="retell"):
    outcome: int
    text: str
    drop: bool

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for each in view.outcomes if view.taking_part else ():
            if each.line and not (each.words or each.retold) and view.you == (each.seat or view.seats.gm):
                yield cls.offer(
                    "Tell it my way",
                    Text("text", "How did it go?", each.line, optional=True, long=True),
                    Flag("drop", "Drop the line"),
                    about={"outcome": each.number},
                    when=view.scene.number if view.scene else 0,
                )

    def decide(self, step: Step[State]) -> None:
        if not (self.text or self.drop):
            raise Refused("Write how it went, or drop the line.")
        step.emit(Retold(step.seat, self.outcome, "" if self.drop else self.text))


class Retold(GameEvent, frozen=True, tag="retold.1"):
    seat: SeatId
    outcome: int
    words: Words = ""

    def apply(self, state: State) -> State:
        told = [replace(o, line=self.words, retold=True) if o.number == self.outcome else o for o in state.outcomes]
        return replace(state, outcomes=tuple(told))

    def lines(self, state: State) -> Iterator[Line]:
        name, detail = state.seats.name(self.seat), Retelling(self.outcome)
        if self.words:
            # The story is the words themselves, which the chronicle puts where the line was.
            yield Line(f"{name} tells it this way:", quote=self.words, story=self.words, detail=detail)
        else:
            yield Line(f"{name} drops a line from the chronicle.", "note", detail=detail)
