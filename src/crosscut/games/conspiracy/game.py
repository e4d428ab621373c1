"""Conspiracy, as the engine meets it."""

from crosscut.engine.bots import Policy, at_random
from crosscut.engine.events import Event, events_in
from crosscut.engine.fields import AnyField, Args, Choice, Number, Option
from crosscut.engine.game import Game, Trial
from crosscut.engine.records import by_id
from crosscut.games.conspiracy import (
    board,
    bots,
    checker,
    chronicle,
    days,
    events,
    flow,
    lab,
    moves,
    narration,
    offers,
    view,
)
from crosscut.games.conspiracy.casting import cannot_deal
from crosscut.games.conspiracy.pack import Pack
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View

_MODES = (
    Option("beliefs", "Beliefs", "what you learn can change your side"),
    Option("crossed", "Crossed", "two stakes, and fixed sides on each"),
    Option("teams", "Teams", "one stake, and killers who know each other"),
)


class Conspiracy(Game[State, View, Pack]):
    id = "conspiracy"
    name = "Conspiracy"
    pitch = "One guest, one fortune, and a house full of motives. What you learn by day changes what you want by night."
    duration = "Twenty minutes"
    min_seats = 5
    max_seats = 10
    has_gm = False
    has_dice = False
    trial = Trial(seats=5)
    shelf_place = 5
    events = events_in(events)
    pack_type = Pack

    bot_settings = (
        Number("lie_low", "Percentage of chances on which a plotter lies low", 0, 100, bots.LIE_LOW),
        Number("openness", "Percentage of showings that are to everyone", 0, 100, bots.OPENNESS),
    )
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    pack_faults = staticmethod(checker.faults)
    pack_warnings = staticmethod(checker.warnings)
    start = staticmethod(days.deal)
    view = staticmethod(view.view)
    waiting = staticmethod(flow.waiting)
    asides = staticmethod(offers.asides)
    corrections = staticmethod(offers.corrections)
    offers = staticmethod(offers.offers)
    decide = staticmethod(moves.decide)
    settle = staticmethod(flow.settle)
    narrate = staticmethod(narration.narrate)
    chronicle = staticmethod(chronicle.chronicle)
    board = staticmethod(board.board)
    metrics = staticmethod(lab.metrics)

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        scenarios = tuple(Option(scenario.id, scenario.name) for scenario in pack.scenarios)
        return Choice("mode", "What is hidden", _MODES), Choice("scenario", "Scenario", scenarios)

    def initial(self, options: Args, pack: Pack) -> State:
        return State(options["mode"], pack, by_id(pack.scenarios, options["scenario"]))

    def cannot_start(self, state: State) -> str | None:
        return cannot_deal(state.scenario, state.mode, len(state.seats.seated))

    def discloses(self, state: State, event: Event) -> bool:
        """Only a proposal can be taken back, and only until the first vote on it."""
        return not (
            isinstance(event, events.Proposed) or (isinstance(event, events.PhaseBegan) and event.phase == "ballot")
        )

    def policy(self, name: str, settings: Args) -> Policy:
        return bots.sensible(settings["lie_low"] / 100, settings["openness"] / 100) if name == "sensible" else at_random
