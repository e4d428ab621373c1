"""The protocol that a game fulfils. `docs/architecture.md` walks through it."""

import inspect
import sys
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Generic, Self, TypeVar

import msgspec
from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.bots import Decision, OpenOffers, Policy
from crosscut.engine.chronicle import Chapter, by_headings
from crosscut.engine.events import Event, events_in
from crosscut.engine.fields import AnyField, Args
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move, MoveList, moves_in
from crosscut.engine.offers import Offer
from crosscut.engine.questions import Question, Solver
from crosscut.engine.rulebook import Rulebook
from crosscut.engine.seats import S, SeatId
from crosscut.engine.staging import Moment, Stage, all_as_told
from crosscut.engine.standing_orders import StandingOrder, for_each
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised
from crosscut.engine.voices import Voice
from crosscut.errors import Invalid

V = TypeVar("V")
P = TypeVar("P", bound=Struct)


class Waiting(Struct, frozen=True):
    """Read as "Waiting for Ana to `to`"."""

    seat: SeatId
    to: str


class Trial(Struct, frozen=True):
    """The ready start: the "try it now" table, and what the lab plays unless told otherwise."""

    seats: int
    options: Mapping[str, Any] = {}


class Game(ABC, Generic[S, V, P]):
    """State `S`, view `V` and content pack `P`. Every method is a pure function of its arguments."""

    id: ClassVar[str]
    name: str
    pitch: str
    duration: ClassVar[str]
    # Both count the GM.
    min_seats: int
    max_seats: int
    has_gm: bool = True
    # Whether any roll is ever a seat's own.
    has_dice: bool = True
    # Whether a screenshot could prove a role. If so, no picture can be sent between the start and the end.
    hidden_roles: bool = False
    trial: Trial
    # Lower comes first on the home page, and then by name.
    shelf_place: ClassVar[int] = 100
    # The modules that define its moves and events. Offers come in this order, and then in each module's own.
    rules: ClassVar[tuple[ModuleType, ...]] = ()
    pack_type: type[P]
    # Whether the game itself checks the {blanks} in a pack's text. Otherwise only the built-in pack's are expected.
    checks_blanks: ClassVar[bool] = False
    # Rules that read each other are written in the workshop, and not an entry at a time on the Prepare page.
    pack_is_rules: ClassVar[bool] = False
    # By a section of the pack: the option, and its value, under which only the GM's own entries there are played.
    only_own: ClassVar[Mapping[str, tuple[str, str]]] = {}

    # Setting up

    def for_pack(self, pack: P) -> Self:
        """The game as this pack makes it. A pack that holds rules sets its name, seats, rulebook and questions."""
        return self

    def for_state(self, state: S) -> Self:
        """`for_pack`, of the pack that is in play."""
        return self

    @abstractmethod
    def options(self, pack: P) -> tuple[AnyField, ...]: ...

    @abstractmethod
    def initial(self, options: Args, pack: P) -> S:
        """No seats and no randomness: seats come by events, and dealing belongs to `start`."""

    def pack_from(self, text: str) -> str | None:
        """A pack's TOML, if this is a file of some other kind that the game can read."""
        return None

    def pack_faults(self, pack: P) -> Iterable[str]:
        """Mistakes that the pack's types cannot catch, each naming its key. Any one refuses the pack."""
        return ()

    def pack_warnings(self, pack: P) -> Iterable[str]:
        """What `crosscut check` should mention in a pack that is playable all the same."""
        return ()

    def with_pack(self, state: S, pack: P) -> S:
        """A game under way, with more prepared. Nothing already in play may be lost, or change under the players.

        The pack has passed its checks, and has every entry of the old one in its old place, some perhaps rewritten.
        This is called again whenever the table loads, so it must stay the same from release to release.
        """
        return msgspec.structs.replace(state, pack=pack) if hasattr(state, "pack") else state

    def cannot_start(self, state: S) -> str | None:
        return None

    @abstractmethod
    def start(self, step: Step[S]) -> None: ...

    # Playing. None of these is called before the start.

    @abstractmethod
    def view(self, state: S, viewer: SeatId | None) -> V:
        """Built up from what this seat may know. `None` is the shared screen."""

    def lends_view(self, state: S, seat: SeatId) -> bool:
        """Whether someone who plays for this seat may see its board. Otherwise they get its offers in a plain tray."""
        return False

    @abstractmethod
    def waiting(self, state: S) -> Sequence[Waiting]:
        """Shown to everyone. Never empty until the game is over, and each seat named has a move."""

    def phase(self, view: V) -> Hashable:
        """Where play stands for this seat. A move whose `during` names other phases is not asked for its offers."""
        return None

    def offers(self, view: V) -> Sequence[Offer]:
        """Best first."""
        return [offer for offers in self._listed.offers[self.phase(view)] for offer in offers(view)]

    def open_offers(self, view: V) -> Sequence[Offer]:
        """For bots."""
        return OpenOffers(offer for offers in self._listed.offers[self.phase(view)] for offer in offers(view))

    def asides(self, view: V) -> Sequence[Offer]:
        return [offer for asides in self._listed.asides for offer in asides(view)]

    def corrections(self, view: V) -> Sequence[Offer]:
        return [offer for corrections in self._listed.corrections for offer in corrections(view)]

    def settle(self, step: Step[S]) -> None:
        """Does what now follows by itself. Runs after every move, undo and change of seats."""

    def as_known_to(self, state: S, viewer: SeatId | None) -> S:
        """Declares the game's secrets: the state with all that this viewer must not know replaced by something else.

        `crosscut verify` fails if the viewer could tell the two apart.
        """
        return state

    # Playing by post. Whether either has an answer may depend on nothing secret.

    def formality(self, view: V, offers: Sequence[Offer]) -> Decision | None:
        """The move that takes itself, when everyone can tell that this seat has nothing to choose."""
        return None

    def standing_orders(self, view: V) -> Iterable[StandingOrder]:
        """Those that this seat may leave now, and that may answer for it now."""
        return () if self.hidden_roles else for_each(self.open_offers(view))

    # Telling

    def voices(self, view: V, offer: Offer | None) -> Sequence[Voice]:
        """Whom this seat may speak as. The first is whoever makes that move, or with none, whoever is acting.

        With no voices, a GM narrates and a player speaks under their own name.
        """
        return ()

    def chronicle(self, view: V, lines: Sequence[Line]) -> Sequence[Chapter]:
        """The story, from the lines that this seat has seen."""
        return by_headings(lines)

    def open_pack(self, state: S) -> P | None:
        """A pack that the whole table has made in play. Every seat may save it, and the next game is played with it."""
        return None

    def drafted_pack(self, state: S) -> str | None:
        """What the GM has made at the table, as the text of a pack. Only the GM is given it."""
        return None

    @abstractmethod
    def board(self, view: V, offers: Sequence[Offer]) -> Iterable[Region]:
        """Offers that no region takes fall into a plain tray."""

    def stage(self, view: V) -> Stage:
        """How things stand on the shared screen, given its view."""
        return Stage()

    def moments(self, event: GameEvent, state: S, lines: Sequence[Line]) -> Iterable[Moment]:
        """How the shared screen shows an event, given the state just after it and those of its lines that all may see.

        It is not asked about an event with no such line. It must show nothing that `as_known_to` keeps from anyone.
        """
        return all_as_told(lines)

    def sheets(self, view: V | None) -> object:
        """What the `sheets` macro of its keepsakes is given. With no view, the sheets are blank."""
        return view

    # Bots and the lab

    policies: ClassVar[tuple[str, ...]] = ("sensible", "random")
    # Settings that only bots heed, and options that differ in the lab.
    bot_settings: ClassVar[tuple[AnyField, ...]] = ()
    lab_options: ClassVar[Mapping[str, Any]] = {}
    questions: tuple[Question, ...] = ()
    solver: ClassVar[Solver | None] = None
    # Each metric's name, and what it measures.
    metric_labels: Mapping[str, str]

    @abstractmethod
    def policy(self, name: str, settings: Args) -> Policy: ...

    @abstractmethod
    def metrics(self, state: S) -> Mapping[str, float]:
        """Measures of a finished game. Leave out any that does not apply to it."""

    def move_name(self, offer: Offer) -> str:
        """What "How it went" counts this move as. Everyone may read it, and it is stored, so keep it short."""
        return capitalised(" ".join("GM" if word == "gm" else word for word in offer.move.split("_")))

    @cached_property
    def moves(self) -> tuple[type[Move], ...]:
        return moves_in(*self.rules)

    @cached_property
    def events(self) -> tuple[type[Event], ...]:
        return events_in(*self.rules)

    @cached_property
    def _listed(self) -> MoveList:
        return MoveList(self.moves)

    # Its files

    @cached_property
    def folders(self) -> list[Path]:
        """Its package's folder, then those of the classes that it builds on. A lone module has none."""
        modules = (sys.modules[kind.__module__] for kind in type(self).__mro__ if issubclass(kind, Game))
        return list(dict.fromkeys(Path(inspect.getfile(module)).parent for module in modules if module.__package__))

    def file(self, name: str) -> Path | None:
        return next((folder / name for folder in self.folders if (folder / name).is_file()), None)

    def _text(self, name: str) -> str:
        if path := self.file(name):
            return path.read_text(encoding="utf-8")
        raise Invalid(f"It has no {name}.")

    @cached_property
    def pack_text(self) -> str:
        return self._text("pack.toml")

    @cached_property
    def rulebook(self) -> Rulebook:
        return msgspec.toml.decode(self._text("rules.toml"), type=Rulebook)

    @cached_property
    def assets(self) -> Mapping[str, bytes]:
        paths = (path for folder in reversed(self.folders) for path in (folder / "static").glob("*.*"))
        return {path.name: path.read_bytes() for path in paths if path.is_file()}


AnyGame = Game[Any, Any, Any]
