"""The draft as one seat's phone would show it. It is played afresh for each request, from its seed and its moves."""

from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any

from msgspec import Meta, Struct

from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.board import Region
from crosscut.engine.events import Event
from crosscut.engine.fields import Args, check_all
from crosscut.engine.game import AnyGame
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.errors import Gone, Problem
from crosscut.games.homebrew.rules import staffing
from crosscut.web.rendering import Renderer

MOST_MOVES = 300
# Where the bots could go on for ever without the seat that is looking.
_BOTS_RUN = 60
_LINES_SHOWN = 8
_NAMES = ("Ada", "Bo", "Cal", "Dot", "Eve", "Fen", "Gil", "Hob")


class Made(Struct, frozen=True):
    offer: str
    form: dict[str, list[str]] = {}


class Chosen(Struct, frozen=True):
    """A bot's move."""

    seat: SeatId
    offer: str
    args: Args


class Play(Struct, frozen=True):
    seed: int = 0
    as_gm: bool = False
    # Otherwise a bot makes the character, so that the board itself is what shows first.
    makes_character: bool = False
    moves: Annotated[tuple[Made, ...], Meta(max_length=MOST_MOVES)] = ()
    # From the last reply. Choosing is most of the work, and the past should not change with each keystroke.
    bots: tuple[Chosen, ...] = ()


@dataclass(frozen=True)
class Preview:
    html: str
    # How many of the moves could be made under today's rules, and why the next could not.
    made: int
    refusal: str
    bots: list[Chosen]


def names(seats: int) -> list[str]:
    return [_NAMES[n] if n < len(_NAMES) else f"Bot {n + 1}" for n in range(seats)]


def _found(offers: Iterable[Offer], id: str) -> Offer:
    # An id ends with when it was offered, which any change to the rules may alter.
    for offer in offers:
        if offer.id.split(":")[:2] == id.split(":")[:2]:
            return offer
    raise Gone("That move is no longer on offer.")


class _Sitting:
    def __init__(self, game: AnyGame, pack: Any, play: Play) -> None:
        self.game, self._play = game, play
        self._dice, self._random = SeededDice(play.seed), Random(play.seed)
        self._policy = game.policy("sensible", check_all(game.bot_settings, {}))
        seats = game.trial.seats
        self.seat = match.seat_id(int(game.has_gm and not play.as_gm and seats > 1))
        self.state: Any = game.initial(check_all(game.options(pack), {}), pack)
        self._remembered, self.chosen = deque(play.bots), list[Chosen]()
        self.lines: deque[Line] = deque(maxlen=_LINES_SHOWN)
        self._take(match.begin(game, {}, pack, names(seats), self._dice, bots=False).events)
        self._run_bots(set(self._waited()))

    def _take(self, events: Iterable[Event]) -> None:
        for event in events:
            self.state = event.apply(self.state)
            if isinstance(event, GameEvent):
                self.lines.extend(line for line in event.lines(self.state) if line.reaches(self.seat))

    def _waited(self) -> list[SeatId]:
        return [] if self.state.over else [each.seat for each in self.game.waiting(self.state)]

    def offers(self) -> list[Offer]:
        return [] if self.state.over else list(self.game.offers(self.game.view(self.state, self.seat)))

    def _make(self, seat: SeatId, offer: Offer, args: Args) -> None:
        step = Step(self.state, seat, self._dice)
        match.play(self.game, step, offer, args)
        self._take(step.events)

    def _run_bots(self, moved: set[SeatId]) -> None:
        """Where anyone may move at any time, each bot makes one move for each of the person's."""
        for _ in range(_BOTS_RUN):
            waited = self._waited()
            unmade = staffing.awaited(self.state) if waited else ()
            making = [seat for seat in unmade if seat != self.seat or not self._play.makes_character]
            due = [seat for seat in waited if seat != self.seat and (self.seat not in waited or seat not in moved)]
            if not (seat := next(iter(making + due), None)):
                return
            self._move_bot(seat)
            moved.add(seat)

    def _move_bot(self, seat: SeatId) -> None:
        view = self.game.view(self.state, seat)
        offers = self.game.open_offers(view)
        if self._remembered and (was := self._remembered.popleft()).seat == seat:
            with suppress(Problem):
                self._make(seat, _found(offers, was.offer), was.args)
                self.chosen.append(was)
                return
        self._remembered.clear()
        offer, args = self._policy(view, offers, self._random)
        self._make(seat, offer, args)
        self.chosen.append(Chosen(seat, offer.id, args))

    def make(self, made: Made) -> None:
        offer = _found(
            self.game.open_offers(self.game.view(self.state, self.seat)) if self._waited() else (), made.offer
        )
        self._make(self.seat, offer, {f.name: f.parse(made.form.get(f.name, [])) for f in offer.fields})
        self._run_bots(set())

    def status(self) -> tuple[bool, str]:
        if self.state.over:
            return False, "The game is over."
        waiting = self.game.waiting(self.state)
        first = next((each for each in waiting if each.seat == self.seat), waiting[0])
        yours = first.seat == self.seat
        return yours, first.to if yours else f"Waiting for {self.state.seats.name(first.seat)} to {first.to}"


def preview(renderer: Renderer, game: AnyGame, pack: Any, play: Play) -> Preview:
    sitting, made, refusal = _Sitting(game, pack, play), 0, ""
    try:
        for move in play.moves:
            sitting.make(move)
            made += 1
    except Problem as problem:
        refusal = str(problem)
    offers = sitting.offers()
    regions = list(game.board(game.view(sitting.state, sitting.seat), offers))
    placed, shown = [(game.id, region) for region in regions], {o.id for region in regions for o in region.offers}
    if left := tuple(offer for offer in offers if offer.id not in shown):
        placed.insert(0, ("table", Region("tray", "tray", "Your move", left, "status.html")))
    who = sitting.state.seats.name(sitting.seat)
    args = game.name, who, sitting.status(), renderer.area(placed), sitting.lines
    return Preview(str(renderer.macro("workshop/parts.html", "phone", *args)), made, refusal, sitting.chosen)
