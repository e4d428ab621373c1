"""Far Apart, as the engine meets it."""

from crosscut.engine.bots import Policy, at_random
from crosscut.engine.events import Event, events_in
from crosscut.engine.fields import AnyField, Args, Choice, Number, Option, Text
from crosscut.engine.game import Game, Trial
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.far_apart import (
    board,
    bots,
    chronicle,
    events,
    flow,
    lab,
    moves,
    narration,
    offers,
    pack,
    view,
)
from crosscut.games.far_apart.pack import Pack
from crosscut.games.far_apart.state import MAX_SCORE, Options, State
from crosscut.games.far_apart.view import View

_GRIEF = (
    Option("as-written", "As written", "one step for each lost roll"),
    Option("deep", "Deep", "a house rule: great Love can be fatal"),
)


class FarApart(Game[State, View, Pack]):
    id = "far-apart"
    name = "Far Apart"
    pitch = "You play both halves of a couple parted by war. Either can suffer so that the other may live."
    duration = "One evening"
    min_seats = 2
    max_seats = 8
    trial = Trial(seats=3, options={"periods": 6})
    events = events_in(events)
    pack_type = Pack

    policies = ("sensible", "random", "optimal")
    bot_settings = (lab.GM_OFFSET, lab.SACRIFICES)
    lab_options = {"periods": 12}
    questions = lab.QUESTIONS
    solver = lab.SOLVER
    metric_labels = lab.METRICS

    pack_faults = staticmethod(pack.faults)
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
        return (
            Choice("setting", "Setting", tuple(Option(setting.id, setting.name) for setting in pack.settings)),
            Text(
                "bond",
                "Bond",
                "sweethearts",
                help="Any pair who depend on each other: brothers, a mother and son.",
            ),
            Number(
                "periods",
                "Periods each",
                1,
                200,
                optional=True,
                help="Leave it empty, and the GM ends the war.",
            ),
            Choice("grief", "Grief", _GRIEF),
            Number("die", "Sides on each die", 2, 100, 10),
            Number("start", "Starting attributes", 1, MAX_SCORE, 3),
            Number("start_love", "Starting Love", 0, 99, 1),
        )

    def initial(self, options: Args, pack: Pack) -> State:
        return State(Options(**options), by_id(pack.settings, options["setting"]))

    def start(self, step: Step[State]) -> None:
        step.emit(events.StocksCut(step.roll(1, 840)[0] - 1))

    def touches(self, state: State, event: Event) -> frozenset[str]:
        if isinstance(event, events.CoupleMade):
            return frozenset({"muster", str(event.couple)})
        if isinstance(event, events.CoupleEvent):
            return frozenset({str(event.couple)})
        return frozenset({"muster", *map(str, range(len(state.couples)))})

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return True

    def policy(self, name: str, settings: Args) -> Policy:
        offset, sacrifices = settings["gm_offset"], settings["sacrifices"]
        policy: Policy = bots.sensible if name == "sensible" else at_random
        if name == "optimal":
            # Late, as it needs NumPy.
            from crosscut.games.far_apart.optimal import optimal

            policy = optimal(offset, sacrifices)
        if not sacrifices:
            policy = bots.without_sacrifices(policy)
        return policy if offset is None else bots.with_steady_gm(policy, offset)


GAME = FarApart()
