"""Rule 29: the squad keeps what it takes from the aliens, and can use each find once a skirmish."""

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.engine.text import capitalised
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.pack import Device, Links, Power, distances
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.radio import OperativeEvent, Radioed
from crosscut.games.earth_resists.state import Front, Operative, State
from crosscut.games.earth_resists.view import SkirmishView, View
from crosscut.games.earth_resists.wording import Dispatch, the

POWERS: dict[Power, str] = {
    "strike": "Fells one alien here, with no roll.",
    "veil": "Everyone here is in cover.",
    "still": "No Threat is rolled this round.",
    "jump": "All here who have yet to act go two locations towards the objective.",
    "ward": "Turns aside the first hit on the squad, by itself.",
}
JUMP = 2

_THEN = {
    "strike": "there was one fewer of them",
    "veil": "nothing could quite see them",
    "still": "for a minute nothing came",
    "jump": "the way was suddenly shorter",
}


def discover(step: Step[State], who: str, front: Front | None) -> None:
    """One of those that are left, if any is."""
    if unfound := step.state.unfound:
        step.emit(DeviceFound(who, step.pick(unfound), front))


class DeviceFound(Radioed, frozen=True, tag="device-found.1"):
    who: str
    device: Device
    front: Front | None = None

    def where(self, state: State) -> Front | None:
        return self.front

    def record(self, state: State) -> State:
        state = state.with_deed(self.who, f"brought back {the(self.device.name)}")
        return replace(state, devices=(*state.devices, self.device))

    def dispatch(self, state: State) -> Dispatch:
        name, it = state.name_of(self.who), self.device
        text = f"{name} has {the(it.name)}. {it.look} Once a skirmish: {POWERS[it.power]}"
        over = self.front is not None and not state.running(self.front)
        return Dispatch(text, 29, aside=over)

    def story(self, state: State) -> Stock | None:
        return stock(phrases.FOUND, name=state.name_of(self.who), it=the(self.device.name), look=self.device.look)

    def discloses(self, state: State) -> bool:
        return True


def _landing(links: Links, place: int) -> int | None:
    near, left = distances(links, place), distances(links, len(links) - 1)
    return next((n for n in near if near[n] == JUMP and left[n] == left[place] - JUMP), None)


def _worth(now: SkirmishView, op: Operative, power: Power) -> int:
    """0 if it would do nothing here, 1 if it would do something, and 2 if this is the time for it."""
    here, mates = now.here(op), now.at(op.place)
    match power:
        case "strike" if here.aliens:
            return 1 + (max(here.aliens) > 1)
        case "veil" if (here.threat or here.aliens) and (exposed := sum(not each.cover for each in mates)):
            return 1 + (exposed > 1 and now.has_roll_for(op))
        case "still" if any(now.here(each).threat or each.heading is not None for each in now.active):
            return 1 + (here.threat > 2 and len(mates) > 2 and now.has_roll_for(op))
        case "jump" if _landing(now.links, op.place) is not None:
            ready = [each for each in mates if not each.acted]
            return 1 + (len(ready) == len(now.active) and not (here.find or now.retreating))
    return 0


def called_for(now: SkirmishView, op: Operative) -> bool:
    return any(_worth(now, op, each.power) > 1 for each in now.devices)


class UseDevice(Order, tag="use_device"):
    rule = 29
    device: str

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        worth = {each: _worth(view.field, op, each.power) for each in view.field.devices}
        useful = sorted(filter(worth.__getitem__, worth), key=worth.__getitem__, reverse=True)
        options = tuple([Option(each.id, capitalised(each.name), POWERS[each.power]) for each in useful])
        return (
            cls.order(view, op, "Use an alien find", Choice("device", "Use an alien find", options))
            if options
            else None
        )

    def act(self, step: Step[State]) -> None:
        now, place = step.state.field, step.state.operative(self.who).place
        used = DeviceUsed(self.who, self.device, by_id(step.state.devices, self.device).power)
        if used.power == "strike":
            used = replace(used, aliens=tuple(sorted(now.aliens[place])[:-1]))
        elif used.power == "veil":
            used = replace(used, on=tuple(each.id for each in now.at(place) if each.heading is None))
        elif used.power == "jump":
            ready = tuple(each.id for each in now.at(place) if not each.acted)
            used = replace(used, on=ready, to=_landing(now.links, place))
        step.emit(used)


def warded(step: Step[State], id: str) -> bool:
    """Whether a find turns this hit aside."""
    state = step.state
    ward = next((each for each in state.devices if each.power == "ward" and each.id not in state.field.used), None)
    if ward:
        step.emit(DeviceUsed(id, ward.id, "ward"))
    return ward is not None


class DeviceUsed(OperativeEvent, frozen=True, tag="device-used.1"):
    device: str
    power: Power
    # Whom it hides or carries, where to, and the aliens that it leaves standing.
    on: tuple[str, ...] = ()
    to: int | None = None
    aliens: tuple[int, ...] = ()

    def record(self, state: State) -> State:
        state = state.with_field(used=state.field.used | {self.device})
        match self.power:
            case "ward":
                return state
            case "strike":
                state = state.with_character(self.who, kills=state.who(self.who).kills + 1)
                state = state.with_aliens(state.operative(self.who).place, self.aliens, met=True)
            case "veil":
                state = state.with_operative(*self.on, cover=True)
            case "still":
                state = state.with_field(threatened=frozenset(range(len(state.field.links))))
            case "jump":
                state = state.with_operative(*self.on, heading=self.to, cover=False, acted=True)
        return state.with_operative(self.who, acted=True)

    def dispatch(self, state: State) -> Dispatch:
        name, it = state.name_of(self.who), the(by_id(state.devices, self.device).name)
        if self.power == "ward":
            story = f"A shot that had {name}’s name on it met {it} instead."
            return Dispatch(f"{capitalised(it)} turns it aside, and {name} is unhurt.", 29, story=story)
        if self.power == "strike":
            now = f"One {state.field.alien.name} down."
        else:
            on = state.names(self.on)
            now = {"veil": f"In cover: {on}.", "still": POWERS["still"], "jump": f"Two locations on: {on}."}[self.power]
        return Dispatch(f"{name} uses {it}. {now}", 29)

    def story(self, state: State) -> Stock | None:
        name, it = state.name_of(self.who), the(by_id(state.devices, self.device).name)
        return stock(phrases.USED, "used", name=name, it=it, then=_THEN[self.power]) if self.power in _THEN else None
