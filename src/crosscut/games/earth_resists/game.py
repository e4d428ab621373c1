"""Earth Resists, as the engine meets it."""

from crosscut.cast import events as cast_events
from crosscut.cast import state as cast
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.events import events_in
from crosscut.engine.fields import AnyField, Args, Choice, Number, Option
from crosscut.engine.game import Game, Trial
from crosscut.engine.seats import SeatId
from crosscut.games.earth_resists import (
    board,
    bots,
    campaign,
    chronicle,
    drafts,
    flow,
    lab,
    moves,
    narration,
    offers,
    pack,
    undoing,
    view,
)
from crosscut.games.earth_resists.events import missions, skirmish, world
from crosscut.games.earth_resists.offers.corrections import corrections
from crosscut.games.earth_resists.pack import Pack
from crosscut.games.earth_resists.state import State
from crosscut.games.earth_resists.view import View

_HEALING = (Option("roll", "By a roll", "once a week, on request"), Option("weeks", "Counted down", "week by week"))


class EarthResists(Game[State, View, Pack]):
    id = "earth-resists"
    name = "Earth Resists"
    pitch = (
        "They are here, and the odds are poor. Cut between a firefight and a secret war, and try to bring people home."
    )
    duration = "One or two evenings"
    min_seats = 2
    max_seats = 7
    trial = Trial(seats=3)
    shelf_place = 2
    events = (*events_in(world, missions, skirmish), *cast_events.EVENTS)
    pack_type = Pack

    policies = bots.POLICIES
    bot_settings = (Number("finale_week", "Take the big swing after week", 1, 12, optional=True),)
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    pack_faults = staticmethod(pack.faults)
    start = staticmethod(campaign.start)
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
    drafted_pack = staticmethod(drafts.as_pack)
    metrics = staticmethod(lab.metrics)

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        return (*cast.options("several"), Choice("healing", "Wounds heal", _HEALING))

    def initial(self, options: Args, pack: Pack) -> State:
        return State(pack, options["healing"], pack.numbers.reserve, cast=cast.from_options(options))

    def cannot_start(self, state: State) -> str | None:
        # The start calls up as many founders as the staffing needs.
        players = len(state.seats.players)
        return cast.cannot_staff(state.cast, players, 2 * players)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def policy(self, name: str, settings: Args) -> Policy:
        policy: Policy = at_random if name == "random" else getattr(bots, name)
        return policy if settings["finale_week"] is None else bots.striking_after(policy, settings["finale_week"])
