"""Rule 27: each character has a face, a home and someone waiting there, and is remembered."""

from collections.abc import Iterator, Sequence
from zlib import crc32

from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.earth_resists.pack import MOST_PHRASE
from crosscut.games.earth_resists.state import Life, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Scene, sentence

# Six skins, six heads of hair in four colours, and four extras. The stride changes all four at once.
FACES, STRIDE, SHOWN = 576, 187, 6


def face_of(name: str) -> int:
    return crc32(name.encode()) % FACES


def _unused(stock: Sequence[str], start: int, taken: Sequence[str]) -> str:
    turned = [stock[(start + n) % len(stock)] for n in range(len(stock))]
    return min(turned, key=taken.count, default="")


def introduce(step: Step[State], id: str) -> None:
    """The name was drawn by lot, and the rest follows from it."""
    state, prompts, who = step.state, step.state.pack.prompts, step.state.who(id)
    if prompts.looks or prompts.ties:
        lot, cities = crc32(f"{who.name}{who.number}{who.skills}".encode()), state.pack.regions[who.region].cities
        look = _unused(prompts.looks, lot >> 8, [life.look for life in state.lives])
        ties = _unused(prompts.ties, lot >> 16, [life.ties for life in state.lives])
        step.emit(Introduced(id, look, cities[lot % len(cities)], ties))


class Introduced(GameEvent, frozen=True, tag="introduced.1"):
    who: str
    look: str
    town: str
    ties: str

    def apply(self, state: State) -> State:
        return state.with_life(self.who, look=self.look, town=self.town, ties=self.ties)

    def lines(self, state: State) -> Iterator[Line]:
        ties = self.ties and f"At home: {sentence(self.ties)}"
        yield Line(f"{state.name_of(self.who)} is from {self.town}. {sentence(self.look)} {ties}".strip(), rule=27)


def fields(life: Life) -> tuple[AnyField, ...]:
    faces = tuple([Option((life.face + n * STRIDE) % FACES, f"Face {n + 1}") for n in range(SHOWN)])
    return (
        Choice("face", "Face", faces),
        Text("look", "What do people notice first?", life.look, optional=True, max=MOST_PHRASE),
        Text("town", "Where is home?", life.town, optional=True),
        Text("ties", "Who is waiting there?", life.ties, optional=True, max=MOST_PHRASE),
    )


class LifeWritten(GameEvent, frozen=True, tag="life-written.1"):
    """Holds only what has changed, so that the rest stays its own author's."""

    who: str
    face: int | None = None
    look: Words | None = None
    town: Words | None = None
    ties: Words | None = None

    def apply(self, state: State) -> State:
        given = {"face": self.face, "look": self.look, "town": self.town, "ties": self.ties}
        return state.with_life(self.who, **{k: "" if v == ERASED else v for k, v in given.items() if v is not None})

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"There is more in {state.name_of(self.who)}’s file.", rule=27)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.who})


class Remember(Move, tag="remember"):
    rule = 27
    who: str
    text: str

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for who in view.characters if view.you else ():
            if who.dead:
                text = Text("text", f"What will you remember of {who.name}?", long=True)
                yield cls.offer("Say a few words", text, about={"who": who.id})

    def decide(self, step: Step[State]) -> None:
        step.emit(Remembered(step.seat, self.who, self.text))


class Remembered(GameEvent, frozen=True, tag="remembered.1"):
    by: SeatId
    who: str
    text: Words

    def apply(self, state: State) -> State:
        """Each seat's latest words stand on the memorial."""
        others = tuple(each for each in state.life(self.who).tributes if each[0] != self.by)
        return state.with_life(self.who, tributes=others + ((self.by, self.text),) * (self.text != ERASED))

    def lines(self, state: State) -> Iterator[Line]:
        text = f"{state.seats.name(self.by)} remembers {state.name_of(self.who)}:"
        yield Line(text, quote=self.text, rule=27, detail=Scene(memorial=True))

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.who})
