"""Far Apart, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property

from crosscut.engine import attempts
from crosscut.engine.board import Region
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Choice, Number, Option, Text
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.far_apart import board, bots, by_post, chronicle, lab, stage, view
from crosscut.games.far_apart.pack import Pack, faults
from crosscut.games.far_apart.rules import (
    agreeing,
    armistice,
    challenge,
    corrections,
    friends,
    love,
    muster,
    periods,
    placing,
    sacrifice,
    setting,
    shock,
    something_else,
    telling,
    turns,
)
from crosscut.games.far_apart.rules.couples import acting_first, voice
from crosscut.games.far_apart.state import MAX_SCORE, ROLES, Options, State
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
    # From 3, no die can lose anyone before the seventh period. From 2, one can in the fourth.
    trial = Trial(seats=3, options={"periods": 5, "start": 2})
    shelf_place = 1
    rules = (
        *(attempts, something_else, placing, challenge, shock, sacrifice, love, telling, agreeing, muster, friends),
        *(armistice, periods, turns, corrections, setting),
    )
    pack_type = Pack

    policies = ("sensible", "random", "optimal")
    bot_settings = (lab.GM_OFFSET, lab.SACRIFICES)
    lab_options = {"periods": 12, "start": 3}
    questions = lab.QUESTIONS
    solver = lab.SOLVER
    metric_labels = lab.METRICS

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        return (
            Choice("setting", "Setting", tuple(Option(each.id, each.name) for each in pack.settings)),
            Text(
                "bond",
                "Bond",
                "sweethearts",
                help="Suggested to each player, who may choose another: brothers, a mother and son.",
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

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return faults(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        chosen = Options(**options)
        return setting.initial(chosen, pack, chosen.setting)

    def with_pack(self, state: State, pack: Pack) -> State:
        return setting.set_in(state, pack, state.setting.id)

    def start(self, step: Step[State]) -> None:
        step.emit(muster.StocksCut(step.roll(1, 840)[0] - 1))

    def settle(self, step: Step[State]) -> None:
        periods.settle(step)
        armistice.settle(step)

    def waiting(self, state: State) -> Sequence[Waiting]:
        gm = state.seats.gm or ""
        if state.phase == "epilogue":
            return [Waiting(seat, "tell how it ended") for seat in armistice.owing_epilogues(state)]
        waits = [Waiting(seat, "name a couple") for seat in state.unmustered()]
        if state.attempts.open:
            waits[:0] = attempts.awaited(state)
        for couple in state.couples:
            if couple.turn and (stage := couple.stage):
                to = self._waits_to[stage].format(couple.character(couple.turn.role).name)
                waits.append(Waiting(gm if stage == "pool" else couple.seat, to))
        return waits or [Waiting(gm, "end the war, or wait for a couple to join it")]

    @cached_property
    def _waits_to(self) -> dict[Hashable, str]:
        return {
            stage: m.waits_to for m in self.moves if issubclass(m, turns.TurnMove) for stage in m.during or ["pool"]
        }

    def phase(self, view: View) -> Hashable:
        return view.stage

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view.view(state, viewer)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return True

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        if offer and offer.makes is armistice.Epilogue:
            return [voice(view.couples[armistice.Epilogue.of(offer).couple], role) for role in ROLES]
        if view.own is None or (offer and not issubclass(offer.makes, turns.TurnMove | telling.Tell)):
            return ()
        own = view.couples[view.own]
        # The GM's couple rests, and the GM narrates.
        if (
            view.you == view.gm
            and view.phase == "war"
            and (not own.turn or (offer and offer.makes is challenge.NamePool))
        ):
            return ()
        return [voice(own, role) for role in acting_first(own)]

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: View) -> Stage:
        return stage.stage(view)

    def moments(self, event: GameEvent, state: State, lines: Sequence[Line]) -> Iterable[Moment]:
        return stage.moments(event, state, lines)

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.ORDERS

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)

    def policy(self, name: str, settings: Args) -> Policy:
        offset, sacrifices = settings["gm_offset"], settings["sacrifices"]
        policy: Policy = bots.sensible if name == "sensible" else at_random
        if name == "optimal":
            # Late, as it needs NumPy.
            from crosscut.games.far_apart.optimal import optimal

            policy = optimal(offset, sacrifices)
        if not sacrifices:
            policy = bots.without_sacrifices(policy)
        return attempts.answering(policy if offset is None else bots.with_steady_gm(policy, offset))
