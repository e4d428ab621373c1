"""The course of the war: periods, the GM's chair, the armistice and the epilogues."""

from crosscut.engine.game import Waiting
from crosscut.engine.seats import Ended, GmChanged, SeatId
from crosscut.engine.step import Step
from crosscut.games.far_apart import events, prompts
from crosscut.games.far_apart.state import OTHER, ROLES, Couple, Role, State, stage


def _has_periods_left(state: State, couple: Couple) -> bool:
    limit = state.options.periods
    return couple.in_play and (limit is None or state.periods_played.get(couple.seat, 0) < limit)


def unmustered(state: State) -> list[SeatId]:
    # A seat that has played a period has a couple, and for most of a war every seat has.
    if len(state.periods_played) == len(state.seats.ever) or state.phase not in ("muster", "war"):
        return []
    mustered = {couple.seat for couple in state.couples}
    return [seat.id for seat in state.seats.ever if seat.id not in mustered and seat.present]


def settle(step: Step[State]) -> None:
    if step.state.phase == "muster" and not unmustered(step.state):
        begin_period(step)
    if step.state.phase == "war":
        _excuse_the_absent(step)
        if not [couple for couple in step.state.couples if couple.turn]:
            _next_half(step)
    if step.state.phase == "armistice":
        _settle_debts(step)
    if step.state.phase == "epilogue":
        _close(step)


def _excuse_the_absent(step: Step[State]) -> None:
    seats = step.state.seats
    if seats.gm in seats.absent and len(heirs := seats.after(seats.gm)) > 1:
        # The new GM's couple must rest, so the chair goes first to someone with no turn to lose.
        busy = {couple.seat for couple in step.state.couples if couple.turn}
        step.emit(GmChanged(min(heirs, key=lambda seat: seat.id in busy).id))
    for couple in step.state.couples:
        if turn := couple.turn:
            resting = couple.seat == step.state.seats.gm and not turn.faced
            if resting or couple.seat in seats.absent:
                step.emit(events.TurnEnded(couple.number, turn.role, skipped=True))


def _begin_turns(step: Step[State], role: Role) -> bool:
    state = step.state
    couples = [state.couples[number] for number in state.playing]
    due = [
        c.number
        for c in couples
        if c.character(role).in_play and c.seat != state.seats.gm and c.seat not in state.seats.absent
    ]
    if due:
        step.emit(events.TurnsBegan(role, tuple(due)))
    return bool(due)


def _next_half(step: Step[State]) -> None:
    if step.state.half != "front" or not _begin_turns(step, "home"):
        begin_period(step)


def begin_period(step: Step[State]) -> None:
    state, seats = step.state, step.state.seats
    left = [c for c in state.couples if _has_periods_left(state, c) and not seats[c.seat].gone]
    if not left and state.options.periods is not None and state.couples:
        step.emit(events.ArmisticeCame())
        return
    heirs = seats.after(seats.gm)
    if state.half is None:
        # No period has just ended, so whoever has the chair has not had their go in it.
        heirs = tuple(sorted(heirs, key=lambda seat: seat.id != seats.gm))
    for gm in heirs:
        if playing := tuple([c.number for c in left if c.seat != gm.id and c.seat not in seats.absent]):
            if gm.id != seats.gm:
                step.emit(GmChanged(gm.id))
            step.emit(events.PeriodBegan(state.period + 1, playing))
            if not _begin_turns(step, "front"):
                _begin_turns(step, "home")
            return
    _lull(step)


def _lull(step: Step[State]) -> None:
    """Nobody can play. Whether to wait or end the war is for a person to say, if there is one."""
    seats = step.state.seats
    if step.state.half is not None or step.state.phase == "muster":
        step.emit(events.LullBegan())
    heirs = [seat for seat in seats.after(seats.gm) if seat.in_person] or seats.after(seats.gm)
    if heirs and all(seat.id != seats.gm for seat in heirs):
        step.emit(GmChanged(heirs[0].id))


def _settle_debts(step: Step[State]) -> None:
    for couple in step.state.couples:
        present = step.state.seats[couple.seat].present
        if couple.turn and not present:
            step.emit(events.TurnEnded(couple.number, couple.turn.role, skipped=True))
        elif not couple.turn and present and couple.number not in step.state.excused:
            for role in ROLES:
                who = couple.character(role)
                if who.in_play and (who.received or couple.character(OTHER[role]).lost):
                    step.emit(events.TurnsBegan(role, (couple.number,)))
                    break
    if not any(couple.turn for couple in step.state.couples):
        step.emit(events.EpiloguesBegan())


def tell_epilogues(step: Step[State], couple: Couple, front: str = "", home: str = "") -> None:
    for role, text in zip(ROLES, (front, home), strict=True):
        prompt = prompts.epilogue(step.state, couple, role)
        step.emit(events.EpilogueTold(couple.number, role, couple.ending(role), prompt, text))


def _close(step: Step[State]) -> None:
    owed = [couple for couple in step.state.couples if couple.front.epilogue is None]
    if not step.state.over and not any(step.state.seats[couple.seat].present for couple in owed):
        for couple in owed:
            tell_epilogues(step, couple)
        step.emit(Ended())


_TO = {
    "place": "place the points sent to {}",
    "shock": "meet {}’s shock",
    "name": "choose {}’s challenge",
    "pool": "set the dice against {}",
    "roll": "roll for {}",
    "sacrifice": "decide what {} gives up",
    "confirm": "decide what {} gives up",
    "love": "say how {}’s Love fares",
}


def waiting(state: State) -> list[Waiting]:
    gm = state.seats.gm or ""
    if state.phase == "epilogue":
        owing = (c.seat for c in state.couples if c.front.epilogue is None and state.seats[c.seat].present)
        return [Waiting(seat, "tell how it ended") for seat in dict.fromkeys(owing)]
    waits = [Waiting(seat, "name a couple") for seat in unmustered(state)]
    for couple in state.couples:
        if couple.turn and (now := stage(couple)):
            to = _TO[now].format(couple.character(couple.turn.role).name)
            waits.append(Waiting(gm if now == "pool" else couple.seat, to))
    return waits or [Waiting(gm, "end the war, or wait for a couple to join it")]
