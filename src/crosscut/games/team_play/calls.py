"""Team moves: the call, the answers, the Hold, and what is settled at the end."""

from collections.abc import Sequence

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play import actions
from crosscut.games.team_play.events.actions import FoeChanged
from crosscut.games.team_play.events.calls import Answered, AnsweringClosed, Called, CallEnded, Declined, HoldSpent
from crosscut.games.team_play.events.missions import OpeningGiven
from crosscut.games.team_play.events.squad import ForwardGained
from crosscut.games.team_play.pack import Purchase, Support, TeamMove
from crosscut.games.team_play.rolls import HOLD, Modifier, net, rolled
from crosscut.games.team_play.state import Answer, Call, Character, Forward, State

AIMED_AT_FOES = ("forward-against", "wound", "strip-armour", "take-out")
# What Hold can buy with no thought for the story, best first.
ROUTINE = ("extra-move", "forward", "ignore-ammo")


def modifiers(
    who: Character, caller: str, move: TeamMove, support: Support, takes: bool, bonds: bool, foe: int | None = None
) -> tuple[Modifier, ...]:
    more = (
        Modifier(move.name, move.modifier),
        Modifier("bond", who.bonds[int(caller)] * bonds),
        Modifier("saving Ammo", -takes),
    )
    return who.modifiers(support.stat, move.id, *more, foe=foe if support.damage else None)


def best_support(who: Character, move: TeamMove) -> Support:
    """The one that they roll best. Of two as good, the one that does damage."""
    return max(move.support, key=lambda support: (who.score(support.stat), support.damage))


def by_aptitude(state: State, call: Call) -> list[str]:
    """Everyone who might answer, best first. Forward is left out, so the order holds still as they roll."""
    move = state.team_move(call.move)

    def aptitude(id: str) -> tuple[int, bool]:
        who = replace(state.character(id), forwards=())
        support = best_support(who, move)
        return net(modifiers(who, call.caller, move, support, False, state.bonds)), support.damage

    return sorted((id for id in state.able if id != call.caller), key=aptitude, reverse=True)


def suggested(state: State, call: Call, seat: SeatId) -> str | None:
    """Whom this player should answer as. Each is shown a different one from the pool, so quick taps do not collide."""
    awaited = unheard(state, call)
    if seat not in awaited and (seat != call.seat or awaited or call.answers):
        return None
    ranked, free = by_aptitude(state, call), free_to_answer(state, call, seat)
    held = {id: state.cast.controller(state.seats, id) for id in ranked}
    drawing = [each.id for each in state.seats.players if each.present and each.id not in (call.seat, *held.values())]
    shares = dict(zip(drawing, (id for id in ranked if held[id] is None), strict=False))
    promised = [shares.get(other) for other in awaited if other != seat]
    ranked.sort(key=lambda id: (held[id] != seat, id != shares.get(seat), id in promised))
    return next((id for id in ranked if id in free), None)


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
    step.emit(Called(move, caller, step.seat))
    for seat in step.state.seats.players:
        if seat.id != step.seat:
            answer_by_standing_order(step, seat.id)


def answer(
    step: Step[State],
    seat: SeatId,
    id: str,
    support: Support | None,
    takes: bool,
    target: actions.Target,
    *,
    standing: bool,
) -> None:
    """With no `support`, they answer without a roll."""
    state, call, who = step.state, step.state.call, step.state.character(id)
    assert call
    move, roll = state.team_move(call.move), None
    foe = target if isinstance(target, int) else next((each.number for each in state.foes), None)
    if support:
        faces = step.roll(2, 6, by=None if standing else seat, label=who.name)
        roll = rolled(faces, modifiers(who, call.caller, move, support, takes, state.bonds, foe))
    hold = HOLD[roll.result] if roll else 0
    given = Answer(id, seat, support.name if support else "", roll, hold, move.pool and not takes, standing)
    step.emit(Answered(given))
    if hold and support and support.damage and state.scene and foe is not None:
        hit = state.scene.foes[foe]
        actions.wound(step, hit, actions.through(hit.armour, who.archetype.damage), id)


def answer_by_standing_order(step: Step[State], seat: SeatId) -> None:
    """With the seat's own characters, or failing those with the best in the pool. It holds while they are away."""
    state, call, order = step.state, step.state.call, step.state.standing.get(seat, "ask")
    if not call or call.stage != "answering" or order == "ask" or seat in (call.seat, *call.declined):
        return
    if any(given.seat == seat for given in call.answers):
        return
    if order == "decline":
        step.emit(Declined(seat))
        return
    move = state.team_move(call.move)
    sheets = [state.cast[id] for id in by_aptitude(state, call) if id not in call.members]
    own = [sheet.character for sheet in sheets if (sheet.holder or sheet.owner) == seat]
    pool = [sheet.character for sheet in sheets if not (sheet.holder or sheet.owner)]
    for who in map(state.character, own or pool[:1]):
        takes = move.pool and (order == "take" or not who.ammo)
        answer(step, seat, who.id, best_support(who, move), takes, None, standing=True)


def close(step: Step[State]) -> None:
    assert step.state.call
    if step.state.call.answers:
        step.emit(AnsweringClosed())
    else:
        end(step)


def spend(step: Step[State], purchase: Purchase, target: actions.Target) -> None:
    state, call, effect = step.state, step.state.call, purchase.effect
    assert call
    foe = state.scene.foes[target] if state.scene and isinstance(target, int) else None
    member = target if isinstance(target, str) else None
    name = foe.name if foe else state.character(member).name if member else ""
    excused = member if effect == "ignore-ammo" else None
    step.emit(HoldSpent(purchase.id, name, excused, int(effect == "extra-move")))
    match effect:
        case "forward" | "forward-to-treat" | "forward-against":
            forward = Forward(1, effect == "forward-to-treat", foe.number if foe else None)
            step.emit(ForwardGained(call.caller, forward))
        case "cancel-harm" if member:
            actions.mark(step, member, "harm", -1)
        case "wound" | "take-out" if foe:
            actions.wound(step, foe, 1 if effect == "wound" else foe.left, call.caller)
        case "strip-armour" if foe:
            step.emit(FoeChanged(foe, replace(foe, armour=0), call.caller))


def usual_spending(call: Call, move: TeamMove, squad: Sequence[Character]) -> list[tuple[Purchase, str | None]]:
    """What most callers would buy, and for whom. A menu that calls for judgement has no usual way."""
    if any(purchase.effect not in ROUTINE for purchase in move.menu):
        return []
    owing = sorted(call.debtors, key=lambda id: squad[int(id)].ammo) + [call.caller] * (call.caller not in call.excused)
    wanted: list[tuple[Purchase, str | None]] = []
    for purchase in sorted(move.menu, key=lambda purchase: ROUTINE.index(purchase.effect)):
        room = purchase.most - call.bought.count(purchase.id)
        if purchase.effect == "ignore-ammo":
            wanted += [(purchase, id) for id in owing[:room]]
            owing = owing[room:]
        else:
            wanted += [(purchase, None)] * room
    return wanted[: call.hold]


def end(step: Step[State]) -> None:
    call = step.state.call
    assert call
    for id in call.debtors:
        actions.mark(step, id, "ammo", -1, "answering the call")
    step.emit(CallEnded(bool(call.answers), call.hold))
    if call.missed:
        step.emit(OpeningGiven(call.missed, in_team_move=True))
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
