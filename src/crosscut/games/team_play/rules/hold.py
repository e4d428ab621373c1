"""Rule 15: the caller spends Hold from the team move's menu, just before they act."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised, filled
from crosscut.games.team_play.pack import Purchase
from crosscut.games.team_play.rules.foes import FoeChanged, wound
from crosscut.games.team_play.rules.sheets import ForwardGained, mark
from crosscut.games.team_play.state import Call, Forward, Situation, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import foe_options, member_options, told, wounded_options

# What Hold can buy with no thought for the story, best first.
_ROUTINE = ("extra-move", "forward", "ignore-ammo")


def _usual(at: Situation, call: Call) -> list[tuple[Purchase, str | None]]:
    """What most callers would buy, and for whom. A menu that calls for judgement has no usual way."""
    menu = at.team_move(call.move).menu
    if any(purchase.effect not in _ROUTINE for purchase in menu):
        return []
    owing = sorted(call.debtors, key=lambda id: at.character(id).ammo) + [call.caller] * (
        call.caller not in call.excused
    )
    wanted: list[tuple[Purchase, str | None]] = []
    for purchase in sorted(menu, key=lambda purchase: _ROUTINE.index(purchase.effect)):
        room = purchase.most - call.bought.count(purchase.id)
        if purchase.effect == "ignore-ammo":
            wanted += [(purchase, id) for id in owing[:room]]
            owing = owing[room:]
        else:
            wanted += [(purchase, None)] * room
    return wanted[: call.hold]


class SpendUsual(Move, tag="spend_usual"):
    rule, during = 15, ("calling",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if (call := view.call) and call.stage == "spending" and call.hold and (usual := _usual(view, call)):
            counts = Counter(purchase for purchase, _ in usual)
            hint = " · ".join(purchase.name + f" × {count}" * (count > 1) for purchase, count in counts.items())
            yield cls.offer(f"Spend {len(usual)} Hold", when=(call.number, len(call.bought)), hint=hint)

    def decide(self, step: Step[State]) -> None:
        assert step.state.call
        for purchase, target in _usual(step.state, step.state.call):
            Spend(purchase.id, target).decide(step)


def _recipients(view: View, call: Call, purchase: Purchase) -> Sequence[Option] | None:
    match purchase.effect:
        case "ignore-ammo":
            owing = [Option(id, view.name_of(id), "owes 1") for id in call.debtors]
            own = Option(call.caller, view.name_of(call.caller), "their next")
            return owing if call.caller in call.excused else [*owing, own]
        case "cancel-harm":
            return wounded_options(view)
        case "forward-against" | "wound" | "strip-armour" | "take-out":
            return foe_options([foe for foe in view.foes if foe.armour or purchase.effect != "strip-armour"])
    # A fallen alternate has left play, and still lies in the scene.
    fallen = [who for who in view.squad if who.out and view.cast[who.id].benched]
    return member_options(view.characters(view.cast.in_play) + fallen) if "{target}" in purchase.fact else None


class Spend(Move, tag="spend"):
    rule, during = 15, ("calling",)
    purchase: str
    # A foe's number or a character's id.
    target: int | str | None = None

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if not ((call := view.call) and call.stage == "spending" and call.hold):
            return
        for purchase in view.team_move(call.move).menu:
            targets, bought = _recipients(view, call, purchase), call.bought.count(purchase.id)
            spent = "That is as much as Hold can buy." if bought >= purchase.most else None
            blocked = spent or ("Nobody needs that now." if targets is not None and not targets else None)
            fields = (Choice("target", "For whom?", tuple(targets)),) if targets else ()
            about = {"purchase": purchase.id}
            yield cls.offer(purchase.name, *fields, about=about, when=(call.number, bought), blocked=blocked)

    def decide(self, step: Step[State]) -> None:
        state, call = step.state, step.state.call
        assert call
        effect = by_id(state.team_move(call.move).menu, self.purchase).effect
        foe = state.scene.foes[self.target] if state.scene and isinstance(self.target, int) else None
        member = self.target if isinstance(self.target, str) else None
        name = foe.name if foe else state.name_of(member) if member else ""
        step.emit(
            HoldSpent(self.purchase, name, member if effect == "ignore-ammo" else None, int(effect == "extra-move"))
        )
        match effect:
            case "forward" | "forward-to-treat" | "forward-against":
                forward = Forward(1, effect == "forward-to-treat", foe.number if foe else None)
                step.emit(ForwardGained(call.caller, forward))
            case "cancel-harm" if member:
                mark(step, member, "harm", -1)
            case "wound" | "take-out" if foe:
                wound(step, foe, 1 if effect == "wound" else foe.left, call.caller)
            case "strip-armour" if foe:
                step.emit(FoeChanged(foe, replace(foe, armour=0), call.caller))


class HoldSpent(GameEvent, frozen=True, tag="hold-spent.1"):
    purchase: str
    # The name of whoever it was spent on.
    target: str = ""
    excused: str | None = None
    actions: int = 0

    def apply(self, state: State) -> State:
        call = state.call
        assert call
        excused = call.excused if self.excused is None else (*call.excused, self.excused)
        return state.with_call(
            bought=(*call.bought, self.purchase), excused=excused, actions=call.actions + self.actions
        )

    def lines(self, state: State) -> Iterator[Line]:
        assert state.call
        caller, purchase = state.name_of(state.call.caller), by_id(state.team_move(state.call.move).menu, self.purchase)
        fact = capitalised(filled(purchase.fact, caller=caller, target=told(state, self.target)))
        fact = fact or f"{caller} made it count: {purchase.name}." * (purchase.effect == "fact")
        whom = f" ({self.target})" * bool(self.target and self.target not in fact)
        yield Line(f"{caller} spends 1 Hold: {purchase.name}{whom}. {fact}".strip(), rule=15, story=fact)


class AmmoSaved(GameEvent, frozen=True, tag="ammo-saved.1"):
    who: str

    def apply(self, state: State) -> State:
        assert state.call
        return state.with_call(excused=tuple(who for who in state.call.excused if who != self.who))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.name_of(self.who)} ignores the Ammo cost.", rule=15)
