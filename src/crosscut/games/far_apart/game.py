"""Far Apart, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property

from crosscut.engine.board import Region
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Choice, Number, Option, Text
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.far_apart import board, bots, chronicle, lab, view
from crosscut.games.far_apart.pack import Pack, faults
from crosscut.games.far_apart.rules import (
    armistice,
    challenge,
    corrections,
    love,
    muster,
    periods,
    placing,
    sacrifice,
    shock,
    telling,
    turns,
)
from crosscut.games.far_apart.state import MAX_SCORE, Billing, Options, State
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
    shelf_place = 1
    rules = (placing, challenge, shock, sacrifice, love, telling, muster, armistice, periods, turns, corrections)
    pack_type = Pack

    policies = ("sensible", "random", "optimal")
    bot_settings = (lab.GM_OFFSET, lab.SACRIFICES)
    lab_options = {"periods": 12}
    questions = lab.QUESTIONS
    solver = lab.SOLVER
    metric_labels = lab.METRICS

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

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return faults(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        chosen = Options(**options)
        setting = by_id(pack.settings, chosen.setting)
        titles = setting.front.title, setting.home.title
        billing = Billing(setting.name, setting.opening, chosen.bond, titles, chosen.die, chosen.periods)
        return State(chosen, setting, billing)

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

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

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
        return policy if offset is None else bots.with_steady_gm(policy, offset)
