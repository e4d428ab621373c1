"""The Way of the Earth, as the engine meets it."""

from crosscut.cast import state as cast
from crosscut.cast.events import EVENTS as CAST_EVENTS
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.events import events_in
from crosscut.engine.fields import AnyField, Args, Choice, Option
from crosscut.engine.game import Game, Trial
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth import (
    board,
    bots,
    chronicle,
    flow,
    keeping,
    lab,
    moves,
    narration,
    offers,
    pack,
    undoing,
    view,
)
from crosscut.games.way_of_the_earth.events import actions, scenes, sheets, spaces
from crosscut.games.way_of_the_earth.offers.corrections import corrections
from crosscut.games.way_of_the_earth.pack import Pack
from crosscut.games.way_of_the_earth.state import Options, State
from crosscut.games.way_of_the_earth.view import View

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
    events = (*events_in(sheets, spaces, actions, scenes), *CAST_EVENTS)
    pack_type = Pack

    policies = ("sensible", "random", "success", "innocence")
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    pack_faults = staticmethod(pack.faults)
    start = staticmethod(flow.start)
    view = staticmethod(view.view)
    waiting = staticmethod(flow.waiting)
    asides = staticmethod(offers.asides)
    corrections = staticmethod(corrections)
    offers = staticmethod(offers.offers)
    decide = staticmethod(moves.decide)
    settle = staticmethod(flow.settle)
    touches = staticmethod(undoing.touches)
    discloses = staticmethod(undoing.discloses)
    narrate = staticmethod(narration.narrate)
    chronicle = staticmethod(chronicle.chronicle)
    board = staticmethod(board.board)
    drafted_pack = staticmethod(keeping.as_pack)
    metrics = staticmethod(lab.metrics)

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        stories = Option("ready", pack.adventure.title, "and go on from there"), Option("own", "Your own campaign")
        return (
            Choice("adventure", "Story", stories),
            Choice("party", "Characters", _PARTIES, help="Any sheet can be rewritten at the table."),
            Choice("harm", "Risk and conditions", _HARMS),
            *cast.options("own"),
        )

    def initial(self, options: Args, pack: Pack) -> State:
        chosen = Options(options["adventure"], options["party"], options["harm"])
        staffed = cast.from_options(options)
        return State(chosen, pack, pack.attributes, pack.factions, pack.foes, pack.spaces, cast=staffed)

    def cannot_start(self, state: State) -> str | None:
        # Characters are made as they are needed, so there are always enough.
        players = len(state.seats.players)
        return cast.cannot_staff(state.cast, players, 2 * players + 1)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def policy(self, name: str, settings: Args) -> Policy:
        return at_random if name == "random" else bots.preferring(name)
