"""Rule 20: foes come and go, and reach only those who perceive them.

A foe's number counts only those that players have met, or it would betray the hidden.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.editing import editing
from crosscut.engine.fields import Option, Picks
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import listed
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.naming import free_names, id_from
from crosscut.games.way_of_the_earth.pack import FoeKind
from crosscut.games.way_of_the_earth.perception import audience, channelled, perceives
from crosscut.games.way_of_the_earth.rules.base import SCENE, SceneTool
from crosscut.games.way_of_the_earth.rules.space import elsewhere, spot_name
from crosscut.games.way_of_the_earth.state import EVERYONE, Character, Foe, State
from crosscut.games.way_of_the_earth.view import View

MOST_FOES = 40

_WANTED = (
    "{foe} was there, and seemed to want {wants}.",
    "Then there was {foe}, who wanted {wants}.",
    "{foe} wanted {wants}.",
    "Anyone could see that {foe} wanted {wants}.",
    "{foe} had come wanting {wants}.",
    "All that {foe} seemed to want was {wants}.",
)


def veiled(state: State, foe: Foe, line: Line, otherwise: Line | None = None) -> Iterator[Line]:
    seats = audience(state, foe)
    if seats is None:
        yield line
        return
    yield replace(line, only=seats, style="private")
    if otherwise:
        yield replace(otherwise, unless=seats)


def with_foe(state: State, id: str, **changes: object) -> State:
    return replace(state, foes=tuple(replace(foe, **changes) if foe.id == id else foe for foe in state.foes))


class FoeEvent(GameEvent, frozen=True):
    """The GM's doing. It may be hidden, so it must apply whatever has since been undone."""

    foe: str

    def touches(self, state: State) -> frozenset[str]:
        foe = state.foe(self.foe)
        return SCENE if foe and foe.known_to_all else frozenset()

    def lines(self, state: State) -> Iterable[Line]:
        foe = state.foe(self.foe)
        return veiled(state, foe, self.line(state, foe)) if foe else ()

    def line(self, state: State, foe: Foe) -> Line:
        raise NotImplementedError


class FoeTool(SceneTool):
    foe: str

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for foe in view.gm.foes for offer in cls.on_foe(view, foe)]

    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterable[Offer]:
        return ()

    def decide(self, step: Step[State]) -> None:
        self.take(step, by_id(step.state.foes, self.foe))

    def take(self, step: Step[State], foe: Foe) -> None:
        raise NotImplementedError


def enter(step: Step[State], kind: FoeKind, count: int, spot: int, hidden: bool) -> None:
    if sum(not foe.gone for foe in step.state.foes) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes. Remove some first.")
    noticed = not hidden or channelled(step.state, Foe("", "", kind, spot, kind.falls_at))
    for _ in range(count):
        foes = step.state.foes
        taken = {foe.name for foe in foes if foe.met or not noticed}
        name = next(free_names(kind.name, taken, alone=count == 1 or hidden))
        if other := step.state.foe(id_from(name)):
            # A hidden foe has that name, and gives it up.
            spare = next(free_names(other.kind.name, {foe.name for foe in foes}, alone=True))
            step.emit(FoeRenamed(other.id, id_from(spare), spare, met=False))
        step.emit(FoeEntered(id_from(name), name, kind, spot, hidden, noticed))


class FoeEntered(FoeEvent, frozen=True, tag="foe-entered.1"):
    name: str
    kind: FoeKind
    spot: int
    hidden: bool
    # Some player perceives it at once, if only by channelling.
    met: bool

    def apply(self, state: State) -> State:
        sighted = () if self.hidden else (EVERYONE,)
        foe = Foe(self.foe, self.name, self.kind, self.spot, self.kind.falls_at, sighted, met=self.met)
        return replace(state, foes=(*(each for each in state.foes if each.id != self.foe), foe))

    def line(self, state: State, foe: Foe) -> Line:
        where = f"at {spot_name(state, foe.spot)}" if len(state.now.space.spots) > 1 else "here"
        wants = f", and seems to want {foe.kind.wants}" * bool(foe.kind.wants)
        line = Line(f"{foe.name} is {'hidden ' * self.hidden}{where}{wants}.", rule=20)
        if self.hidden or not wants:
            return line
        told = stock(_WANTED, "met", foe=foe.told, wants=foe.kind.wants)
        return replace(line, detail=Beat(("wants", foe.kind.name))).telling(told)


def introduce(step: Step[State], foe: Foe) -> Foe:
    """Gives a foe that players are about to perceive the lowest number that they have not heard."""
    if foe.met:
        return foe
    taken = {each.name for each in step.state.foes if each.met}
    name = next(free_names(foe.kind.name, taken, alone=True))
    step.emit(FoeRenamed(foe.id, id_from(name), name, met=True))
    return replace(foe, id=id_from(name), name=name, met=True)


def introduce_through(step: Step[State], who: Character, source: str) -> None:
    """Introduces each foe that the character would perceive by channelling this source."""
    who = replace(who, channel=source)
    while foe := next((f for f in step.state.foes if not (f.met or f.gone) and perceives(step.state, who, f)), None):
        introduce(step, foe)


class FoeRenamed(GameEvent, frozen=True, tag="foe-renamed.1"):
    """A foe that no player has met takes a new id and name. Any foe that had them gets its old ones."""

    foe: str
    id: str
    name: str
    # Players are about to meet it.
    met: bool

    def apply(self, state: State) -> State:
        foe, other = state.foe(self.foe), state.foe(self.id)
        if foe is None:
            return state
        swapped, renamed = {foe.id: self.id, self.id: foe.id}, replace(foe, id=self.id, name=self.name, met=self.met)
        call = replace(state.call, last=tuple(swapped.get(id, id) for id in state.call.last))
        rolls = tuple(replace(roll, foes=tuple(swapped.get(id, id) for id in roll.foes)) for roll in state.rolls)
        # It moves to the end, as the order of their entering would count the hidden too.
        rest = (replace(f, id=foe.id, name=foe.name) if f is other else f for f in state.foes if f is not foe)
        return replace(state, foes=(*rest, renamed), call=call, rolls=rolls)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset()


def move_foe(step: Step[State], foe: Foe, spot: int | None) -> Foe:
    if spot is not None and spot != foe.spot:
        if channelled(step.state, replace(foe, spot=spot)):
            foe = introduce(step, foe)
        step.emit(FoeMoved(foe.id, spot))
        for who in step.state.characters:
            introduce_through(step, who, who.channel)
    return foe


class MoveFoe(FoeTool, tag="move_foe"):
    spot: int

    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        if len(view.now.space.spots) > 1:
            yield cls.offer("Move it", elsewhere(view.now.space, foe.spot), about={"foe": foe.id}, rule=18)

    def take(self, step: Step[State], foe: Foe) -> None:
        move_foe(step, foe, self.spot)


class FoeMoved(FoeEvent, frozen=True, tag="foe-moved.1"):
    spot: int

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, spot=self.spot)

    def line(self, state: State, foe: Foe) -> Line:
        return Line(f"{foe.name} moves to {spot_name(state, foe.spot)}.", "note")


class RemoveFoe(FoeTool, tag="remove_foe"):
    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        yield cls.offer("Remove it", about={"foe": foe.id})

    def take(self, step: Step[State], foe: Foe) -> None:
        step.emit(FoeLeft(foe.id))


class FoeLeft(FoeEvent, frozen=True, tag="foe-left.1"):
    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, gone=True)

    def line(self, state: State, foe: Foe) -> Line:
        return Line(f"{foe.name} is gone.", "note")


def notice(step: Step[State], foe: Foe, sighted: tuple[str, ...], sensed: tuple[str, ...]) -> Foe:
    if (sighted, sensed) != (foe.sighted, foe.sensed):
        foe = introduce(step, foe)
        step.emit(FoeNoticed(foe.id, sighted, sensed, foe.sighted + foe.sensed))
    return foe


class NoticeFoe(FoeTool, tag="notice_foe"):
    rule = 20
    sighted: tuple[str, ...] = (EVERYONE,)
    sensed: tuple[str, ...] = ()

    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        eyes = (Option(EVERYONE, "Everyone"), *(Option(id, view.character(id).name) for id in view.cast.in_play))
        known, hint = {option.value for option in eyes}, "With nobody ticked, it is hidden."
        sighted = Picks("sighted", "In sight of", eyes, 0, len(eyes), tuple(id for id in foe.sighted if id in known))
        sensed = Picks("sensed", "Only perceived by", eyes, 0, len(eyes), tuple(id for id in foe.sensed if id in known))
        yield editing(cls.offer("Who perceives it", sighted, sensed, about={"foe": foe.id}, hint=hint))

    def take(self, step: Step[State], foe: Foe) -> None:
        notice(step, foe, self.sighted, self.sensed)


class RevealFoe(NoticeFoe, tag="reveal_foe"):
    @classmethod
    def on_foe(cls, view: View, foe: Foe) -> Iterator[Offer]:
        if EVERYONE not in foe.sighted:
            confirm = "" if foe.known_to_all else f"Everyone will know of {foe.name}. This cannot be undone."
            yield cls.offer("Show it to everyone", about={"foe": foe.id}, confirm=confirm)


class FoeNoticed(FoeEvent, frozen=True, tag="foe-noticed.1"):
    sighted: tuple[str, ...]
    sensed: tuple[str, ...]
    # Everyone who did either until now.
    before: tuple[str, ...]

    def apply(self, state: State) -> State:
        return with_foe(state, self.foe, sighted=self.sighted, sensed=self.sensed)

    def discloses(self, state: State) -> bool:
        return EVERYONE not in self.before and not {*self.sighted, *self.sensed} <= set(self.before)

    def lines(self, state: State) -> Iterator[Line]:
        if (foe := state.foe(self.foe)) is None:
            return
        was, now = audience(state, replace(foe, sighted=self.before, sensed=())), audience(state, foe)
        where, lost = spot_name(state, foe.spot), Line(f"You lose track of {foe.name}.", rule=20)
        if now is None:
            how = "in sight" if EVERYONE in foe.sighted else "perceived, but not in sight,"
            story = "" if was is None else wording.sentence("Only then did they notice {foe}.", foe=foe.told)
            yield Line(f"{foe.name} is {how} at {where}.", "moment", rule=20, story=story)
            return
        names = listed(map(state.name_of, dict.fromkeys(foe.sighted + foe.sensed))) or "nobody"
        yield Line(f"{foe.name} is now perceived by {names}.", "private", only=only(state.seats.gm))
        if was is None:
            yield replace(lost, unless=now)
        else:
            yield Line(f"You perceive {foe.name}, at {where}.", "private", rule=20, only=now - was)
            yield replace(lost, only=was - now)
