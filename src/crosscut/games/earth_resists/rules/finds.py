"""Rule 19: a safe place may hold civilians, a witness or technology."""

from msgspec.structs import replace

from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists.pack import Find
from crosscut.games.earth_resists.rules.devices import discover
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import OperativeEvent
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch

_FINDS = {
    "civilians": ("Lead the civilians out", "One will volunteer: +1 reserve."),
    "witness": ("Question the witness", "Reveals the map, and prepares everyone here."),
    "technology": ("Collect the technology", "+1 intel."),
}
_TOLD = {
    "civilians": "leads the civilians out, and one joins the reserve",
    "witness": "questions the witness, and the whole map is known",
    "technology": "collects the technology, for 1 intel",
}


class Attend(Order, tag="attend"):
    rule = 19

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        find = view.field.here(op).find
        if not find:
            return None
        hint = (
            "+1 intel, and an alien find to keep." if find == "technology" and view.world.unfound else _FINDS[find][1]
        )
        return cls.order(view, op, _FINDS[find][0], hint=hint)

    def act(self, step: Step[State]) -> None:
        state, now, place = step.state, step.state.field, step.state.operative(self.who).place
        find = now.map.places[place].find
        assert find
        intel, reserve = state.intel + (find == "technology"), state.reserve + (find == "civilians")
        shows = tuple(range(len(now.links))) if find == "witness" else ()
        prepares = tuple(each.id for each in now.at(place)) if find == "witness" else ()
        step.emit(Attended(self.who, place, find, intel, reserve, shows, prepares))
        if find == "technology":
            discover(step, self.who, "skirmish")


class Attended(OperativeEvent, frozen=True, tag="attended.1"):
    place: int
    find: Find
    intel: int
    reserve: int
    shows: tuple[int, ...] = ()
    prepares: tuple[str, ...] = ()

    def record(self, state: State) -> State:
        if self.find == "civilians":
            state = state.with_deed(self.who, f"led the survivors out of {state.city('skirmish')}")
        state = state.with_operative(*self.prepares, prepared=True).with_operative(self.who, acted=True)
        state = state.with_field(attended=state.field.attended | {self.place}, seen=state.field.seen.union(self.shows))
        return replace(state, intel=self.intel, reserve=self.reserve)

    def dispatch(self, state: State) -> Dispatch:
        found = state.field.map.places[self.place].found
        return Dispatch(f"{state.name_of(self.who)} {_TOLD[self.find]}. {found}".strip(), 19, story=found)

    def discloses(self, state: State) -> bool:
        return bool(self.shows)
