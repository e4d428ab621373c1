"""Rule 1: everyone is dealt a secret character, and reads their dossier."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.conspiracy.beliefs import objective
from crosscut.games.conspiracy.casting import AGAINST, legal_deals
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId, stakes_in
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, SealedMove, ask_everyone
from crosscut.games.conspiracy.state import Objective, Player, State, Tally
from crosscut.games.conspiracy.view import View


def deal(step: Step[State]) -> None:
    state = step.state
    scenario, seats, stakes = state.scenario, state.seats.seated, stakes_in(state.mode)
    draws = step.pick(legal_deals(scenario, state.mode, len(seats)))
    cast = step.shuffled(sorted(at for count, camp in draws for at in step.shuffled(camp)[:count]))
    hands = tuple(
        (seat.id, at, tuple(objective(scenario.characters[at], stake) for stake in stakes))
        for seat, at in zip(seats, cast, strict=True)
    )
    facts = step.shuffled([fact.id for fact in scenario.facts]) if state.mode == "beliefs" else []
    hiding = tuple(tuple(facts[place :: len(scenario.places)]) for place in range(len(scenario.places)))
    step.emit(Dealt(hands, stakes, hiding, leader=step.pick(range(len(seats)))))
    ask_everyone(step, "brief")


class Dealt(Irrevocable, frozen=True, tag="dealt.1"):
    hands: tuple[tuple[SeatId, int, tuple[Objective, ...]], ...]
    stakes: tuple[StakeId, ...]
    hiding: tuple[tuple[str, ...], ...]
    leader: int

    def apply(self, state: State) -> State:
        players, tallies = tuple(Player(*hand) for hand in self.hands), tuple(map(Tally, self.stakes))
        state = replace(state, deals=state.deals + 1, day=0, plans=(), showings=(), bargains=(), tellings={})
        return replace(state, players=players, tallies=tallies, hiding=self.hiding, leader=self.leader)

    def lines(self, state: State) -> Iterator[Line]:
        title = state.scenario.name if state.deals == 1 else f"A fresh deal: {state.scenario.name}"
        yield Line(title, "heading", detail=Mark("deal"))
        plots = (f"{AGAINST[len(self.hands)]} want {state.scenario.stake(stake).strike}" for stake in self.stakes)
        yield Line(f"Of the {len(self.hands)} of you, {listed(plots)}.", rule=1)


class Ready(SealedMove, tag="ready"):
    """After the deal, and again at dusk, when every dossier has a new page."""

    during, waits_to = ("brief", "dusk"), "open the dossier"

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        return cls.offer("I have read it", when=view.beat, rule=5 if view.phase == "dusk" else 1, secret=True)
