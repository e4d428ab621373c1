"""Rule 26: what an attempt can win or cost, on the map, on a case and between missions."""

from msgspec.structs import replace

from crosscut.engine.fields import Option
from crosscut.engine.step import Step
from crosscut.engine.text import counted
from crosscut.games.earth_resists.rules.clocks import clocked, clocks
from crosscut.games.earth_resists.rules.devices import discover
from crosscut.games.earth_resists.rules.firefights import left_standing, shoot
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.radio import CharacterEvent
from crosscut.games.earth_resists.state import MAX_MORALE, MAX_THREAT, Operative, State
from crosscut.games.earth_resists.view import SkirmishView, View
from crosscut.games.earth_resists.wording import Dispatch

_LABELS = {
    "hit": "Hits on an alien",
    "objective": "Objective progress",
    "ready": "All here prepared",
    "cover": "In cover",
    "calm": "−1 Threat here",
    "scout": "The whole map",
    "lead": "Counts as a lead",
    "unseen": "−1 exposure",
    "heart": "+1 morale",
    "mend": "A week’s healing",
    "intel": "+1 intel",
    "reserve": "+1 reserve",
    "find": "An alien find",
    "morale": "A morale check",
    "flushed": "Cover is lost",
    "alarm": "+1 Threat here",
    "alien": "An alien appears",
    "shot": "Shot at",
    "exposed": "Exposure, morale check",
    "home": "+1 Threat at home",
}
Effects = tuple[Option, ...]


def _options(**open: object) -> Effects:
    return tuple([Option(effect, _LABELS[effect]) for effect, possible in open.items() if possible])


def _on_the_map(now: SkirmishView, op: Operative, find: bool) -> tuple[Effects, Effects]:
    here, hidden = now.here(op), any(spot is None or spot.secret for spot in now.spots)
    working = op.place == len(now.spots) - 1 and not here.aliens
    exposed = not op.cover and op.heading is None
    gains = _options(
        hit=here.aliens, objective=working, ready=True, cover=exposed, calm=here.threat, scout=hidden, find=find
    )
    return gains, _options(morale=True, flushed=op.cover, alarm=here.threat < MAX_THREAT, alien=True, shot=True)


def open_to(view: View, id: str) -> tuple[Effects, Effects]:
    """Gains and losses. The first of each matches what an order would have done there."""
    find = view.world.unfound
    if posted := view.posting(id):
        if posted[0] is view.skirmish:
            return _on_the_map(view.field, posted[1], find)
        return _options(lead=True, ready=True, unseen=view.inquiry.exposure, find=find), _options(
            exposed=True, morale=True
        )
    if view.screen and id in view.screen.tried:
        return (), ()
    gains = _options(heart=True, mend=view.who(id).wound, intel=True, reserve=True, find=find)
    return gains, _options(morale=True, home=True)


def befall(step: Step[State], id: str, effect: str, successes: int) -> None:
    state, who = step.state, step.state.who(id)
    match effect:
        case "find":
            discover(step, id, state.front_of(id))
        case "morale":
            check_morale(step, [id])
        case "shot":
            shoot(step, state.operative(id))
        case "hit" | "alien":
            before = state.field.aliens[state.operative(id).place]
            after = left_standing(before, successes) if effect == "hit" else (*before, state.field.toughness)
            step.emit(Befell(id, effect, max(0, len(before) - len(after)), after))
        case "lead":
            progress, _, opened = clocks(state, successes)
            step.emit(Befell(id, effect, progress, opened=opened))
        case "exposed":
            step.emit(Befell(id, effect, clocks(state, successes)[1]))
            check_morale(step, [id])
        case "unseen":
            step.emit(Befell(id, effect, state.inquiry.exposure - 1))
        case "objective":
            step.emit(Befell(id, effect, min(state.field.progress + successes, state.field.needed)))
        case "calm" | "alarm":
            threat = state.field.map.places[state.operative(id).place].threat
            step.emit(Befell(id, effect, threat + (1 if effect == "alarm" else -1)))
        case _:
            scores = {
                "heart": min(who.morale + 1, MAX_MORALE),
                "mend": who.wound - 1,
                "intel": state.intel + 1,
                "reserve": state.reserve + 1,
                "home": min(state.threats[who.region] + 1, MAX_THREAT),
            }
            step.emit(Befell(id, effect, scores.get(effect, 0)))


class Befell(CharacterEvent, frozen=True, tag="befell.1"):
    is_news = False

    effect: str
    # The score that it changes, as it now stands. For a hit, the aliens that fall.
    to: int = 0
    aliens: tuple[int, ...] = ()
    opened: int = 0

    def record(self, state: State) -> State:
        id, to = self.who, self.to
        match self.effect:
            case "heart":
                return state.with_character(id, morale=to)
            case "mend":
                return state.with_character(id, wound=to)
            case "intel" | "reserve":
                return replace(state, **{self.effect: to})
            case "home":
                return state.with_threats((state.who(id).region, to))
            case "lead":
                return clocked(state, id, to, state.inquiry.exposure, self.opened)
            case "exposed" | "unseen":
                return state.with_mission("shadow", exposure=to)
        _, mission, op = state.posting(id)
        match self.effect:
            case "ready":
                return state.with_operative(*(each.id for each in mission.at(op.place)), prepared=True)
            case "cover" | "flushed":
                return state.with_operative(id, cover=self.effect == "cover")
            case "calm" | "alarm":
                return state.with_place(op.place, threat=to)
            case "scout":
                return state.with_field(seen=frozenset(range(len(state.field.links))))
            case "objective":
                done = state.with_deed(id, f"finished the job in {state.city('skirmish')}")
                return (done if to == mission.needed else state).with_field(progress=to)
        return state.with_character(id, kills=state.who(id).kills + to).with_aliens(op.place, self.aliens, met=True)

    def dispatch(self, state: State) -> Dispatch:
        name, to = state.name_of(self.who), self.to
        if self.effect in ("hit", "alien"):
            alien = state.field.alien.name
            if self.effect == "alien":
                return Dispatch(f"One {alien} takes position.", 26, story=f"It brought one {alien} down on them.")
            return Dispatch(f"{counted(to, alien)} down." if to else f"The {alien} is hurt.", 26)
        text = {
            "objective": f"The objective is at {to}.",
            "ready": f"Everyone with {name} is prepared.",
            "cover": f"{name} is in cover.",
            "flushed": f"{name} is caught in the open.",
            "calm": f"Threat there falls to {to}.",
            "alarm": f"Threat there rises to {to}.",
            "scout": "The whole map is known.",
            "lead": f"The case’s progress is {to}.",
            "unseen": f"Exposure falls to {to}.",
            "exposed": f"Exposure is {to}.",
            "heart": f"{name} is at morale {to}.",
            "mend": f"{name}’s wound is now {counted(to, 'week')}." if to else f"{name}’s wound has healed.",
            "intel": f"Intel is {to}.",
            "reserve": f"The reserve is {to}.",
            "home": f"Threat in {state.pack.regions[state.who(self.who).region].name} is {to}.",
        }[self.effect]
        return Dispatch(text, 26)

    def discloses(self, state: State) -> bool:
        return self.effect in ("scout", "lead", "alien")
