"""Rule 27: room on each sheet for a life story."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.events import Words
from crosscut.engine.fields import Text
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import fields
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.rules.base import SheetEvent, SheetMove
from crosscut.games.way_of_the_earth.state import Character, Life, State
from crosscut.games.way_of_the_earth.view import View

# Each part's title, and what it asks.
PARTS = {
    "life": ("The first life", "What is left of it? Who would still know your face?"),
    "death": ("Death and return", "How did it end? What did you see first, on waking?"),
    "oath": ("What they live for now", "What have you sworn to break, or to mend?"),
}


def life_of(lives: tuple[Life, ...], character: str) -> Life:
    return next((each for each in lives if each.character == character), Life(character))


def with_life(state: State, life: Life) -> State:
    return replace(state, lives=tuple({each.character: each for each in (*state.lives, life)}.values()))


class WriteLife(SheetMove, tag="write_life"):
    rule, gathers = 27, "parts"
    parts: dict[str, str]

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterable[Offer]:
        return lasting(cls.drawn, life_of(view.lives, who.id))

    @classmethod
    def drawn(cls, life: Life) -> Iterator[Offer]:
        blanks = (
            Text(part, title, getattr(life, part), optional=True, long=True, placeholder=asks, max=fields.ERASABLE)
            for part, (title, asks) in PARTS.items()
        )
        yield editing(cls.offer("Write their life story", *blanks, about={"character": life.character}))

    def take(self, step: Step[State], who: Character) -> None:
        for part, text in self.parts.items():
            if text != getattr(life_of(step.state.lives, who.id), part):
                step.emit(LifeWritten(who.id, part, text))


class LifeWritten(SheetEvent, frozen=True, tag="life-written.1"):
    part: str
    text: Words = ""

    def apply(self, state: State) -> State:
        return with_life(state, replace(life_of(state.lives, self.character), **{self.part: self.text}))

    def lines(self, state: State) -> Iterator[Line]:
        name, title = self._name(state), PARTS[self.part][0].lower()
        text = f"{name}’s story, {title}:" if self.text else f"{name}’s story no longer tells of {title}."
        yield Line(text, "note", self.text, rule=27, detail=Beat(speaker=name, life=self.character))
