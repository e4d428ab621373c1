"""Team moves: the call, the answers, the Hold, and what is settled at the end."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play import actions, events
from crosscut.games.team_play.pack import Purchase, Support, TeamMove
from crosscut.games.team_play.rolls import HOLD, Modifier, net, rolled
from crosscut.games.team_play.state import Answer, Call, Character, Forward, State

AIMED_AT_FOES = ("forward-against", "wound", "strip-armour", "take-out")


def modifiers(
    who: Character, caller: str, move: TeamMove, support: Support, takes: bool, bonds: bool, foe: int | None = None
) -> tuple[Modifier, ...]:
    more = (
        Modifier(move.name, move.modifier),
        Modifier("bond", who.bonds[int(caller)] * bonds),
        Modifier("the pool’s", -takes),
    )
    return who.modifiers(support.stat, move.id, *more, foe=foe if support.damage else None)


def free_to_answer(state: State, call: Call, seat: SeatId) -> list[str]:
    if seat in call.declined:
        return []
    members = call.members
    return [c for c in state.able if c not in members and not state.cast.why_not(state.seats, seat, c, answering=True)]


def may_answer(state: State, call: Call) -> list[SeatId]:
    return [seat.id for seat in state.seats.players if seat.present and free_to_answer(state, call, seat.id)]


def unheard(state: State, call: Call) -> list[SeatId]:
    heard = {call.seat, *(answer.seat for answer in call.answers)}
    return [seat for seat in may_answer(state, call) if seat not in heard]


def begin(step: Step[State], caller: str, move: str) -> None:
    step.emit(events.Called(move, caller, step.seat))
    for seat in step.state.seats.players:
        if seat.id != step.seat:
            answer_by_standing_order(step, seat.id)


def answer(
    step: Step[State], seat: SeatId, id: str, support: Support | None, takes: bool, foe: int | None, *, standing: bool
) -> None:
    """With no `support`, they answer without a roll."""
    state, call, who = step.state, step.state.call, step.state.character(id)
    assert call
    move, roll = state.team_move(call.move), None
    if support:
        faces = step.roll(2, 6, by=None if standing else seat, label=who.name)
        roll = rolled(faces, modifiers(who, call.caller, move, support, takes, state.bonds, foe))
    hold = HOLD[roll.result] if roll else 0
    given = Answer(id, seat, support.name if support else "", roll, hold, move.pool and not takes)
    step.emit(events.Answered(given, standing))
    if hold and support and support.damage and state.scene and foe is not None:
        target = state.scene.foes[foe]
        actions.wound(step, target, actions.through(target.armour, who.archetype.damage), id)


def answer_by_standing_order(step: Step[State], seat: SeatId) -> None:
    """With the seat's own characters, or failing those with the best in the pool. It holds while they are away."""
    state, call, order = step.state, step.state.call, step.state.standing.get(seat, "ask")
    if not call or call.stage != "answering" or order == "ask" or seat in (call.seat, *call.declined):
        return
    if any(given.seat == seat for given in call.answers):
        return
    if order == "decline":
        step.emit(events.Declined(seat))
        return
    move = state.team_move(call.move)
    support = move.support[0]
    sheets = [state.cast[id] for id in state.able if id not in call.members]
    own = [sheet.character for sheet in sheets if (sheet.holder or sheet.owner) == seat]
    pool = [state.character(sheet.character) for sheet in sheets if not (sheet.holder or sheet.owner)]
    pool.sort(key=lambda who: -net(modifiers(who, call.caller, move, support, False, state.bonds)))
    for id in own or [who.id for who in pool[:1]]:
        takes = move.pool and (order == "take" or not state.character(id).ammo)
        foe = next((foe.number for foe in step.state.foes), None)
        answer(step, seat, id, support, takes, foe, standing=True)


def close(step: Step[State]) -> None:
    assert step.state.call
    if step.state.call.answers:
        step.emit(events.AnsweringClosed())
    else:
        end(step)


def spend(step: Step[State], purchase: Purchase, target: actions.Target) -> None:
    state, call, effect = step.state, step.state.call, purchase.effect
    assert call
    foe = state.scene.foes[target] if state.scene and isinstance(target, int) else None
    member = target if isinstance(target, str) else None
    name = foe.name if foe else state.character(member).name if member else ""
    excused = member if effect == "ignore-ammo" else None
    step.emit(events.HoldSpent(purchase.id, name, excused, int(effect == "extra-move")))
    match effect:
        case "forward" | "forward-to-treat" | "forward-against":
            forward = Forward(1, effect == "forward-to-treat", foe.number if foe else None)
            step.emit(events.ForwardGained(call.caller, forward))
        case "cancel-harm" if member:
            actions.mark(step, member, "harm", -1)
        case "wound" | "take-out" if foe:
            actions.wound(step, foe, 1 if effect == "wound" else foe.left, call.caller)
        case "strip-armour" if foe:
            step.emit(events.FoeChanged(foe, replace(foe, armour=0), call.caller))


def end(step: Step[State]) -> None:
    call = step.state.call
    assert call
    for id in call.debtors:
        actions.mark(step, id, "ammo", -1, "the −1 left in the pool")
    step.emit(events.CallEnded(bool(call.answers), call.hold))
    if call.missed:
        step.emit(events.OpeningGiven(call.missed))
    if call.answers:
        cast.put_back(step, *call.members)
        actions.finish(step, call.seat, call.caller)


def settle(step: Step[State], call: Call) -> None:
    state = step.state
    lost = call.caller not in state.able or state.cast.controller(state.seats, call.caller) != call.seat
    if lost or not call.actions:
        end(step)
    elif call.stage == "answering" and not may_answer(state, call):
        close(step)
