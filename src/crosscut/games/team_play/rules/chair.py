"""Rules 11 and 19: the GM may step in at any time, except during a team move."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.games.team_play.chronicle import GM_SAYS
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import Screen, View

UNINTERRUPTED = "Nothing interrupts a team move. This can wait until it ends."
WORDS = Text("words", "In your own words", optional=True, long=True)


class ChairTool(Move):
    """A move on the GM's screen."""

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        raise NotImplementedError

    @classmethod
    def on_screen(cls, view: View) -> list[Offer]:
        """Blocked and not withdrawn during a team move, so that a call does not take away a half-written form."""
        forms = cls.forms(view, view.screen) if view.screen and not view.over else ()
        return [replace(offer, blocked=UNINTERRUPTED) if view.call else offer for offer in forms]

    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return [] if view.cue in cls.during else cls.on_screen(view)


class ChairMove(ChairTool):
    """One that the table waits for `during` its cue."""

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        return cls.on_screen(view)


class GmMoved(GameEvent, frozen=True, tag="gm-moved.1"):
    # Whether this answers the oldest opening.
    owed: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state.with_outcome(None, words=self.words), openings=state.openings[self.owed :])

    def lines(self, state: State) -> Iterator[Line]:
        if self.words:
            yield Line(GM_SAYS, quote=self.words)
        elif self.owed:
            yield Line("The GM answers the miss.", "note", rule=20)
