"""Earth Resists, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from crosscut.cast import events as cast_events
from crosscut.cast import state as cast
from crosscut.engine import attempts
from crosscut.engine.board import Region
from crosscut.engine.bots import OpenOffers, Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.earth_resists import (
    board,
    bots,
    by_post,
    chronicle,
    control,
    flow,
    lab,
    preparing,
    secrets,
    stage,
    view,
)
from crosscut.games.earth_resists.pack import Pack, faults
from crosscut.games.earth_resists.rules import (
    approaches,
    big_swing,
    briefing,
    cases,
    cells,
    characters,
    comrades,
    corrections,
    cover,
    cut,
    devices,
    drawing,
    effects,
    field_corrections,
    finds,
    firefights,
    ideas,
    kinds,
    lives,
    morale,
    moving,
    objective,
    orders,
    outcomes,
    questions,
    radio,
    replacements,
    rounds,
    skipping,
    something_else,
    teams,
    threat,
    weeks,
    wounds,
)
from crosscut.games.earth_resists.state import State
from crosscut.games.earth_resists.view import View

_HEALING = (Option("roll", "By a roll", "once a week, on request"), Option("weeks", "Counted down", "week by week"))
_RULES = (
    Flag("open_cases", "Open cases", True, help="Agents follow their own ideas, and choose any kind of case."),
    Flag("cells_apart", "Cells act apart", True, help="Otherwise a broken organisation answers one event a week."),
)
_ATTEMPTS = (something_else, effects, attempts)
_CAMPAIGN = (characters, lives, comrades, wounds, teams, kinds, cells, briefing, outcomes, weeks, big_swing)
_SKIRMISH = (rounds, moving, cover, threat, finds, devices, firefights, replacements, objective)
_EITHER_FRONT = (cases, ideas, cut, radio, approaches, questions, morale, orders)
_THE_GMS_OWN = (drawing, skipping, corrections, field_corrections)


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
    rules = (*_ATTEMPTS, *_CAMPAIGN, *_SKIRMISH, *_EITHER_FRONT, *_THE_GMS_OWN, cast_events)
    pack_type = Pack

    policies = bots.POLICIES
    bot_settings = (Number("finale_week", "Take the big swing after week", 1, 12, optional=True),)
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        return (*cast.options("several"), Choice("healing", "Wounds heal", _HEALING), *_RULES)

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return faults(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        # A table from before these options plays without them.
        rules = options.get("open_cases", False), options.get("cells_apart", False)
        return State(pack, options["healing"], pack.numbers.reserve, *rules, cast=cast.from_options(options))

    def with_pack(self, state: State, pack: Pack) -> State:
        return preparing.with_pack(state, pack)

    def cannot_start(self, state: State) -> str | None:
        # The start calls up as many founders as the staffing needs.
        players = len(state.seats.players)
        return cast.cannot_staff(state.cast, players, 2 * players)

    def start(self, step: Step[State]) -> None:
        characters.found(step)
        weeks.begin_week(step)

    def settle(self, step: Step[State]) -> None:
        flow.settle(step)

    def waiting(self, state: State) -> Sequence[Waiting]:
        return flow.waiting(state)

    def phase(self, view: View) -> Hashable:
        return view.awaited

    def open_offers(self, view: View) -> Sequence[Offer]:
        ordering = view.awaited == "orders" and not view.attempts.open
        return OpenOffers(rounds.every_order(view)) if ordering else super().open_offers(view)

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view.view(state, viewer)

    def as_known_to(self, state: State, viewer: SeatId | None) -> State:
        return state if viewer and viewer == state.seats.gm else secrets.as_players_know(state)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: View) -> Stage:
        return stage.stage(view)

    def moments(self, event: GameEvent, state: State, lines: Sequence[Line]) -> Iterable[Moment]:
        return stage.moments(event, state, lines)

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        if view.you not in control.players(view.seats):
            return ()
        acting = [str(dict(offer.subject)["who"])] if offer and issubclass(offer.makes, orders.Order) else []
        on_stage = [op.id for op in view.on_stage if view.player(op.id) == view.you]
        return [Voice(id, view.who(id).name) for id in dict.fromkeys([*acting, *view.able, *on_stage, *view.own])]

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

    def drafted_pack(self, state: State) -> str | None:
        return drawing.as_pack(state)

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.GM if view.screen else by_post.PLAYERS

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)

    def policy(self, name: str, settings: Args) -> Policy:
        policy: Policy = at_random if name == "random" else getattr(bots, name)
        week = settings["finale_week"]
        return attempts.answering(policy if week is None else bots.striking_after(policy, week))
