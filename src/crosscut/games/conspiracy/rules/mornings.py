"""Rule 12: the scenario offers a line for what each night left behind, and anyone may tell it another way."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.phases import Mark
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import Post, View

_LIMIT = 500


class Retelling(Struct, frozen=True):
    """Marks words that the chronicle puts in place of an earlier line's."""

    of: Mark
    dropped: bool


def _question(post: Post) -> str:
    where = mid_sentence(post.post)
    if post.fate == "fell":
        return f"The plot has succeeded. What is found at {where}?"
    if post.fate == "safe":
        return f"The plot has failed. What puts {mid_sentence(post.name)} beyond its reach?"
    breached = post.last_night and post.last_night.strikes
    return f"Someone struck at {where}. What gives it away?" if breached else f"How did the night pass at {where}?"


class TellMorning(Move, tag="tell_morning"):
    rule = 12
    stake: StakeId
    night: int
    words: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for post in view.posts:
            if post.untold is not None:
                drop = "Send it empty to drop the scenario’s line." if post.news else ""
                words = Text("words", _question(post), "", True, True, post.news, _LIMIT, help=drop)
                about = {"stake": post.stake, "night": post.untold}
                yield cls.offer("Tell it this way", words, about=about, when=(view.deal, post.fate or ""))

    def decide(self, step: Step[State]) -> None:
        step.emit(MorningTold(step.seat, self.stake, self.night, self.words))


class MorningTold(GameEvent, frozen=True, tag="morning-told.1"):
    seat: SeatId
    stake: StakeId
    # 0 is the stake's ending.
    night: int
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state, tellings=state.tellings | {(self.stake, self.night): self.words})

    def lines(self, state: State) -> Iterator[Line]:
        name, where = state.seats.name(self.seat), mid_sentence(state.scenario.stake(self.stake).post)
        text = f"{name} tells what happened at {where}:" if self.words else f"{name} drops the line about {where}."
        yield Line(
            text, quote=self.words, seat=self.seat, detail=Retelling(Mark(self.stake, self.night), not self.words)
        )
