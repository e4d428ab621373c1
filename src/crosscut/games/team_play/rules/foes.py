"""Rule 9: foes have wounds, armour and damage. The GM brings them in, and may make up more."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Flag, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line, only
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer, today
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import counted
from crosscut.errors import Refused
from crosscut.games.team_play.pack import LONGEST_TRACK, MOST_FOES, FoeKind
from crosscut.games.team_play.rules.chair import ChairTool, GmMoved
from crosscut.games.team_play.rules.sheets import through
from crosscut.games.team_play.state import Change, Character, Foe, State
from crosscut.games.team_play.view import Screen, View
from crosscut.games.team_play.wording import corrected

MOST_OWN_FOES = 100

_REPLACE = Flag("replace", "Replace my foe of this name")
_MORE = ("Another {kind} joined the fight.", "One more {kind} came up.", "Then there was another {kind}.")
_JOINED = ("{foe} joined the fight.", "That was when {foe} turned up.", "The noise brought {foe}.")
_FELLED = (
    "{name} put {foe} down.",
    "{foe} fell to {name}.",
    "{foe} broke cover, and {name} was waiting.",
    "{name} took care of {foe}.",
    "{foe} got no further than {name}.",
    "{name} dealt with {foe}, and got back down.",
    "{foe} saw {name} a moment too late.",
    "It was {name} who stopped {foe}.",
    "{foe} made the mistake of trying {name}.",
    "{name} finished {foe}.",
)


def _numbers(kind: FoeKind) -> str:
    return f"{counted(kind.wounds, 'wound')}, {kind.armour} armour, {kind.damage} damage"


def joining(present: Sequence[Foe], kinds: Sequence[FoeKind]) -> tuple[Foe, ...]:
    """A foe of each kind, numbered wherever there is another like it."""
    foes = list(present)
    for kind in kinds:
        alike = sum(foe.kind == kind.name for foe in foes)
        name = f"{kind.name} {alike + 1}" if alike or kinds.count(kind) > 1 else kind.name
        foes.append(Foe(len(foes), name, kind.name, kind.wounds, kind.damage, kind.armour, told=kind.told))
    return tuple(foes[len(present) :])


def bring_in(step: Step[State], kind: FoeKind, count: int) -> None:
    assert step.state.scene
    if len(step.state.foes) + count > MOST_FOES:
        raise Refused(f"A scene holds at most {MOST_FOES} foes at once.")
    for foe in joining(step.state.scene.foes, [kind] * count):
        step.emit(FoeArrived(foe))


class AddFoe(ChairTool, tag="add_foe"):
    rule = 9
    kind: str
    count: int

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.scene:
            kinds = Choice("kind", "Foe", tuple(Option(kind.id, kind.name, _numbers(kind)) for kind in screen.foes))
            yield cls.offer("Bring in a foe", kinds, Number("count", "How many", 1, MOST_FOES))

    def decide(self, step: Step[State]) -> None:
        step.emit(GmMoved(owed=False))
        bring_in(step, by_id(step.state.foe_kinds, self.kind), self.count)


class FoeArrived(GameEvent, frozen=True, tag="foe-arrived.1"):
    foe: Foe

    def apply(self, state: State) -> State:
        assert state.scene
        return state.with_scene(foes=(*state.scene.foes, self.foe)).noting(Change("arrival", name=self.foe.name))

    def lines(self, state: State) -> Iterator[Line]:
        assert state.scene
        foe = self.foe
        another = sum(each.kind == foe.kind for each in state.scene.foes) > 1
        told = stock(_MORE if another else _JOINED, "joined", kind=foe.kind, foe=foe.told or foe.kind)
        yield Line(f"{foe.name} joins the fight.", bare="").telling(told)


class OwnFoe(ChairTool, tag="own_foe"):
    """It stays on the GM's list for the campaign."""

    rule = 9
    name: str
    wounds: int
    armour: int
    damage: int
    count: int
    replace: bool = False

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        most = MOST_FOES if view.scene else 0
        yield cls.offer(
            "Make up a foe",
            Text("name", "Foe"),
            Number("wounds", "Wounds", 1, LONGEST_TRACK, 3),
            Number("armour", "Armour", 0, 3),
            Number("damage", "Damage", 1, 6, 2),
            Number("count", "How many arrive now", 0, most, min(1, most), help="It stays on your list for later."),
            *[_REPLACE] * screen.has_own_foes,
        )

    def decide(self, step: Step[State]) -> None:
        own, taken = step.state.own_foes, {kind.id for kind in step.state.foe_kinds}
        earlier = next((kind for kind in own if kind.name == self.name), None)
        id = earlier.id if earlier else next(id for n in range(len(taken) + 1) if (id := f"own-{n}") not in taken)
        kind = FoeKind(id, self.name, self.wounds, self.damage, self.armour)
        if not earlier:
            check_unlike(self.name, (each.name for each in step.state.foe_kinds), "a foe")
            if len(own) >= MOST_OWN_FOES:
                raise Refused(f"A table keeps at most {MOST_OWN_FOES} foes of your own. Replace an earlier one.")
        elif kind != earlier and not self.replace:
            has = f"You already have a foe called “{self.name}” ({_numbers(earlier)})."
            raise Refused(f"{has} Give another name, or tick “{_REPLACE.label}”.")
        step.emit(FoeInvented(kind))
        if self.count:
            step.emit(GmMoved(owed=False))
            bring_in(step, kind, self.count)


class FoeInvented(GameEvent, frozen=True, tag="foe-invented.1"):
    kind: FoeKind

    def apply(self, state: State) -> State:
        return replace(state, own_foes=(self.kind, *(kind for kind in state.own_foes if kind.name != self.kind.name)))

    def lines(self, state: State) -> Iterator[Line]:
        if state.seats.gm:
            yield Line(f"{self.kind.name} is on your list of foes.", "private", only=only(state.seats.gm))

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({"foes"})


def shoot(step: Step[State], foe: Foe, who: Character) -> None:
    wound(step, foe, through(foe.armour, who.archetype.damage), who.id)


def wound(step: Step[State], foe: Foe, wounds: int, who: str) -> None:
    step.emit(FoeChanged(foe, replace(foe, taken=min(foe.wounds, foe.taken + wounds)), who))


class CorrectFoe(Move, tag="correct_foe"):
    foe: int
    wounds: int
    armour: int | None

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if (scene := view.scene) and scene.foes:
            which = Choice("foe", "Which", tuple(Option(foe.number, foe.name) for foe in scene.foes))
            numbers = Number("wounds", "Wounds left", 0, LONGEST_TRACK), Number("armour", "Armour", 0, 3, optional=True)
            edits = tuple(today({"foe": foe.number}, wounds=foe.left, armour=foe.armour) for foe in scene.foes)
            yield cls.offer("Correct a foe", which, *numbers, when=scene.number, edits=edits)

    def decide(self, step: Step[State]) -> None:
        assert step.state.scene
        foe = step.state.scene.foes[self.foe]
        wounds, armour = max(foe.wounds, self.wounds), foe.armour if self.armour is None else self.armour
        step.emit(FoeChanged(foe, replace(foe, wounds=wounds, taken=wounds - self.wounds, armour=armour), by=step.seat))


class FoeChanged(GameEvent, frozen=True, tag="foe-changed.1"):
    before: Foe
    after: Foe
    # The character who did it, or else the seat that corrected it.
    who: str | None = None
    by: SeatId | None = None

    def apply(self, state: State) -> State:
        foe = self.after
        if not self.by:
            state = state.noting(Change("wounds" if foe.left else "down", self.before.left - foe.left, foe.name))
        assert state.scene
        return state.with_scene(foes=tuple([foe if each.number == foe.number else each for each in state.scene.foes]))

    def lines(self, state: State) -> Iterator[Line]:
        before, foe, name = self.before, self.after, state.name_of(self.who) if self.who else ""
        if self.by:
            sides = (f"{counted(each.left, 'wound')} and {each.armour} armour" for each in (before, foe))
            yield corrected(state, self.by, foe.name, *sides)
        elif foe.armour < before.armour:
            yield Line(f"{foe.name} has no armour now.")
        elif foe.left:
            yield Line(f"{name} hits {foe.name} for {counted(before.left - foe.left, 'wound')}: {foe.left} left.")
        else:
            last = state.scene and len(state.scene.foes) > 1 and not any(each.left for each in state.scene.foes)
            told = stock(_FELLED, "felled last" if last else "felled", name=name, foe=foe.told or foe.name)
            yield Line(f"{name} puts {foe.name} down.", "moment").telling(told)
