"""Rule 28: two who come through a mission become comrades. Each steadies the other, and grieves for them."""

from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.rules.radio import CharacterEvent, OperativeEvent
from crosscut.games.earth_resists.state import BROKEN, Front, State
from crosscut.games.earth_resists.wording import Dispatch


def _comrade(state: State, id: str) -> str | None:
    """One who is still alive."""
    other = state.life(id).comrade
    return other if other and not state.who(other).dead and state.life(other).comrade == id else None


def bond(step: Step[State], front: Front) -> None:
    state = step.state
    alone = [each.id for each in state.under_way(front).active if not _comrade(state, each.id)]
    if state.pack.numbers.comrade and len(alone) > 1:
        step.emit(Bonded(*alone[:2]))


def steadied(state: State, id: str) -> int:
    """What this character adds to a morale die."""
    other = _comrade(state, id)
    if not other or not (front := state.front_of(id)) or state.front_of(other) != front:
        return 0
    return state.pack.numbers.comrade * (state.operative(id).place == state.operative(other).place)


def mourn(step: Step[State], dead: str) -> None:
    state = step.state
    if (id := state.life(dead).comrade) and _comrade(state.with_character(dead, dead=False), dead):
        morale = state.who(id).morale
        step.emit(Grieved(id, dead, morale - (morale > BROKEN + 1)))


class Bonded(OperativeEvent, frozen=True, tag="bonded.1"):
    other: str

    def record(self, state: State) -> State:
        return state.with_life(self.who, comrade=self.other).with_life(self.other, comrade=self.who)

    def dispatch(self, state: State) -> Dispatch:
        pair = state.names((self.who, self.other))
        return Dispatch(f"{pair} are comrades now.", 28, aside=True)

    def story(self, state: State) -> Stock | None:
        ways = phrases.FOUGHT_TOGETHER if self.where(state) == "skirmish" else phrases.WORKED_TOGETHER
        return stock(ways, pair=state.names((self.who, self.other)))


class Grieved(CharacterEvent, frozen=True, tag="grieved.1"):
    dead: str
    morale: int

    def record(self, state: State) -> State:
        return state.with_character(self.who, morale=self.morale)

    def dispatch(self, state: State) -> Dispatch:
        name, dead = state.name_of(self.who), state.name_of(self.dead)
        text = f"{name} has lost a comrade, and is at morale {self.morale}."
        return Dispatch(text, 28, story=f"{name} kept turning to say something to {dead}.", aside=True)
