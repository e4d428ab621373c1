"""Conspiracy, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from crosscut.engine.board import Region
from crosscut.engine.bots import Decision, Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number, Option
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.conspiracy import (
    board,
    bots,
    by_post,
    checker,
    chronicle,
    haggling,
    lab,
    preparing,
    secrets,
    stage,
    view,
    voices,
)
from crosscut.games.conspiracy.beliefs import clues_in
from crosscut.games.conspiracy.casting import cannot_deal
from crosscut.games.conspiracy.pack import Pack
from crosscut.games.conspiracy.rules import (
    absence,
    bargains,
    day,
    deal,
    dusk,
    mornings,
    night,
    phases,
    rounds,
    slips,
    stakes,
    turning,
    winning,
)
from crosscut.games.conspiracy.state import State
from crosscut.games.conspiracy.view import View

_MODES = (
    Option("beliefs", "Beliefs", "what you learn can change your side"),
    Option("crossed", "Crossed", "two stakes, and fixed sides on each"),
    Option("teams", "Teams", "one stake, and killers who know each other"),
)
_BARGAINS = Flag("bargains", "Bargains", True, help="Players may trade promises in private. All are told at the end.")
_AWAITED = (deal.Ready, day.Search, day.Show, dusk.Propose, dusk.Ballot, night.KeepWatch)
_WAITS_TO = {phase: move.waits_to for move in _AWAITED for phase in move.during}


class Conspiracy(Game[State, View, Pack]):
    id = "conspiracy"
    name = "Conspiracy"
    pitch = "One guest, one fortune, and a house full of motives. What you learn by day changes what you want by night."
    duration = "Twenty minutes"
    min_seats = 5
    max_seats = 10
    has_gm = False
    has_dice = False
    hidden_roles = True
    trial = Trial(seats=5)
    shelf_place = 5
    rules = (phases, rounds, deal, day, turning, night, absence, slips, stakes, winning, dusk, bargains, mornings)
    pack_type = Pack

    bot_settings = (
        Number("lie_low", "Percentage of chances on which a plotter lies low", 0, 100, bots.LIE_LOW),
        Number("openness", "Percentage of showings that are to everyone", 0, 100, bots.OPENNESS),
    )
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        scenarios = tuple(Option(scenario.id, scenario.name) for scenario in pack.scenarios)
        return Choice("mode", "What is hidden", _MODES), Choice("scenario", "Scenario", scenarios), _BARGAINS

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return checker.faults(pack)

    def pack_warnings(self, pack: Pack) -> Iterable[str]:
        return checker.warnings(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        scenario = by_id(pack.scenarios, options["scenario"])
        # Tables from before there were bargains have no such option, and play on without them.
        mode, bargaining = options["mode"], options.get("bargains", False)
        return State(mode, pack, scenario, clues_in(scenario), preparing.titles(pack, mode), bargaining)

    def with_pack(self, state: State, pack: Pack) -> State:
        return preparing.with_pack(state, pack)

    def cannot_start(self, state: State) -> str | None:
        return cannot_deal(state.scenario, state.mode, len(state.seats.seated))

    def start(self, step: Step[State]) -> None:
        deal.deal(step)

    def settle(self, step: Step[State]) -> None:
        was = step.state.phase
        rounds.settle(step)
        if step.state.bargaining and not step.state.over:
            if step.state.phase == "plan" and was not in ("plan", "ballot"):
                haggling.make_offers(step)
            haggling.answer_offers(step)
            haggling.think_again(step)

    def waiting(self, state: State) -> Sequence[Waiting]:
        return [Waiting(state.players[at].seat, _WAITS_TO[state.phase]) for at in state.awaited]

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

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        return voices.voices(view)

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

    def formality(self, view: View, offers: Sequence[Offer]) -> Decision | None:
        return by_post.formality(offers)

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.orders(view)

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)

    def policy(self, name: str, settings: Args) -> Policy:
        return bots.sensible(settings["lie_low"] / 100, settings["openness"] / 100) if name == "sensible" else at_random
