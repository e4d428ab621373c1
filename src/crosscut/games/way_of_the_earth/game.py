"""The Way of the Earth, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from crosscut.cast import events as staffing
from crosscut.cast.state import cannot_staff, from_options
from crosscut.cast.state import options as staffing_options
from crosscut.engine import attempts
from crosscut.engine.board import Region
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Choice, Flag, Option
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.packs import built_in
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.way_of_the_earth import (
    board,
    bots,
    by_post,
    chronicle,
    flow,
    lab,
    preparing,
    secrets,
    stage,
    view,
    voices,
)
from crosscut.games.way_of_the_earth.pack import Pack, faults
from crosscut.games.way_of_the_earth.pages import printed
from crosscut.games.way_of_the_earth.rules import (
    abilities,
    actions,
    atlas,
    bestiary,
    breaks,
    calls,
    characters,
    details,
    enemy,
    factions,
    foes,
    framing,
    judging,
    light_and_truth,
    lives,
    profiles,
    risk,
    rolls,
    saves,
    scenes,
    sessions,
    signs,
    skipping,
    something_else,
    space,
    talk,
    wants,
    weaving,
)
from crosscut.games.way_of_the_earth.saved_pack import as_pack
from crosscut.games.way_of_the_earth.state import Options, State
from crosscut.games.way_of_the_earth.view import View

_MOTIVES = "Our additions. Without them, talk is played like any conflict."
_PARTIES = Option("ready", "The ready party"), Option("blank", "Blank sheets")
_HARMS = Option("house", "Our stand-in rule"), Option("by-hand", "By hand", "for a table that owns the book")


class WayOfTheEarth(Game[State, View, Pack]):
    id = "way-of-the-earth"
    name = "The Way of the Earth"
    pitch = "The reborn walk against false gods. Roll two dice, then choose: one is success, and the other its price."
    duration = "An evening, or a campaign"
    min_seats = 2
    max_seats = 7
    trial = Trial(seats=4)
    shelf_place = 4
    rules = (
        something_else, light_and_truth, breaks, actions, saves, rolls, enemy, judging, scenes, framing, skipping,
        risk, calls, wants, talk, signs, lives, attempts,
        sessions, space, details, foes, characters, profiles, abilities, weaving, bestiary, atlas, factions, staffing,
    )  # fmt: skip
    pack_type = Pack
    only_own = {"adventure.scenes": ("adventure", "own")}

    policies = ("sensible", "random", "success", "innocence")
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        stories = Option("ready", pack.adventure.title, "and go on from there"), Option("own", "Your own campaign")
        return (
            Choice("adventure", "Story", stories),
            Choice("party", "Characters", _PARTIES, help="Any sheet can be rewritten at the table."),
            Choice("harm", "Risk and conditions", _HARMS),
            Flag("motives", "Wants, talk and star signs", True, help=_MOTIVES),
            *staffing_options("own"),
        )

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return faults(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        # A table from release 0.1.0 has no such option.
        newer = options.get("motives", False), "motives" not in options
        chosen = Options(options["adventure"], options["party"], options["harm"], *newer)
        to_come = preparing.to_come(chosen, pack, built_in(self))
        shelves = pack.attributes, pack.factions, pack.foes, pack.spaces
        return State(chosen, pack, *shelves, to_come=to_come, cast=from_options(options))

    def with_pack(self, state: State, pack: Pack) -> State:
        return preparing.with_pack(state, pack)

    def cannot_start(self, state: State) -> str | None:
        # Characters are made as they are needed, so there are always enough.
        players = len(state.seats.players)
        return cannot_staff(state.cast, players, 2 * players + 1)

    def start(self, step: Step[State]) -> None:
        if step.state.options.adventure == "ready":
            step.emit(framing.AdventureBegan(step.state.pack.adventure.title, step.state.pack.adventure.opening))

    def settle(self, step: Step[State]) -> None:
        if not step.state.over:
            characters.fill_the_party(step)
            saves.settle(step)

    def waiting(self, state: State) -> Sequence[Waiting]:
        return flow.waiting(state)

    def phase(self, view: View) -> Hashable:
        return view.phase

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view.view(state, viewer)

    def as_known_to(self, state: State, viewer: SeatId | None) -> State:
        return secrets.as_known_to(state, viewer)

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: View) -> Stage:
        return stage.stage(view)

    def moments(self, event: GameEvent, state: State, lines: Sequence[Line]) -> Iterable[Moment]:
        return stage.moments(event, state, lines)

    def sheets(self, view: View | None) -> object:
        return view and printed(view)

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        return voices.voices(view, offer)

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

    def drafted_pack(self, state: State) -> str:
        return as_pack(state)

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.GM if view.chair else by_post.PLAYERS

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def policy(self, name: str, settings: Args) -> Policy:
        return attempts.answering(at_random if name == "random" else bots.preferring(name))
