"""Dealing sheets out, picking them up and putting them back."""

from collections.abc import Sequence

from msgspec.structs import replace

from crosscut.cast.events import Acted, C, SheetHeld, SheetsDealt, TokenPassed
from crosscut.cast.state import Cast, Sheet
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.step import Step


def restaff(step: Step[C], characters: Sequence[str], *, everyone_plays: bool = False) -> None:
    """Brings the cast in line with these characters and with who is seated. It does nothing if it already is.

    With `everyone_plays`, nobody is benched: characters that the staffing leaves over go to the pool.
    """
    cast, seats = step.state.cast, step.state.seats
    dealt = _dealt(cast, seats, characters, everyone_plays)
    if dealt != list(cast.sheets):
        changed = tuple(sheet for sheet in dealt if sheet not in cast.sheets)
        removed = tuple(sheet.character for sheet in cast.sheets if sheet.character not in characters)
        if changed or removed:
            step.emit(SheetsDealt(changed, removed))
    if cast.uses_token and (cast.token is None or cast.token == seats.gm or not seats[cast.token].present):
        pass_token(step)


def _dealt(cast: Cast, seats: Seats, characters: Sequence[str], everyone_plays: bool) -> list[Sheet]:
    known = {sheet.character: sheet for sheet in cast.sheets}
    sheets = [known.get(character) or Sheet(character, benched=True) for character in characters]
    hands: dict[SeatId, list[Sheet]] = {seat.id: [] for seat in seats.players}
    present = [seat for seat in hands if seat not in seats.absent]
    free: list[Sheet] = []
    for sheet in sheets:
        hands.get(sheet.owner or "", free).append(sheet)
    many = cast.staffing in ("several", "alternates")
    while present and cast.staffing != "shared":
        poorest = min(present, key=lambda seat: len(hands[seat]))
        # Nobody is handed a sheet that someone else is in the middle of using.
        source = free if free or hands[poorest] else max(hands.values(), key=len)
        idle = [sheet for sheet in source if sheet.holder in (None, poorest)]
        if not idle or (hands[poorest] and not many) or (source is not free and len(source) < 2):
            break
        sheet = idle[0] if source is free else idle[-1]
        source.remove(sheet)
        hands[poorest].append(sheet if source is free and sheet.benched else replace(sheet, benched=False))
    pooled = everyone_plays or cast.staffing in ("spare", "shared")
    one_in_play = cast.staffing == "alternates" and not everyone_plays
    result = {s.character: Sheet(s.character, None, not pooled, s.holder) for s in free}
    for seat, hand in hands.items():
        lead = min(hand, key=lambda sheet: sheet.benched, default=None) if one_in_play else None
        for sheet in hand:
            result[sheet.character] = Sheet(sheet.character, seat, one_in_play and sheet is not lead, sheet.holder)
    return [
        s if s.holder is None or s.holder in present else replace(s, holder=None)
        for s in map(result.__getitem__, characters)
    ]


def pick_up(step: Step[C], character: str) -> None:
    """Claims a pool sheet for the step's seat until it is put back. It does nothing with one's own."""
    if step.state.cast.controller(step.state.seats, character) is None:
        step.emit(SheetHeld(character, step.seat))


def put_back(step: Step[C], *characters: str) -> None:
    for sheet in step.state.cast.sheets:
        if sheet.holder and sheet.character in characters:
            step.emit(SheetHeld(sheet.character, None))


def finish_action(step: Step[C], seat: SeatId, character: str) -> None:
    """Ends a player's action: a pool sheet goes back, and the token moves on. Answering is no action."""
    cast = step.state.cast
    own = any(sheet.character == character and sheet.owner == seat for sheet in cast.sheets)
    put_back(step, character)
    if cast.no_repeat and cast.last_to_act != seat:
        step.emit(Acted(seat))
    if cast.token == seat and not own:
        pass_token(step)


def pass_token(step: Step[C]) -> None:
    """To the next player on the left who is present."""
    token, seats = step.state.cast.token, step.state.seats
    heir = next((seat.id for seat in seats.after(token) if seat.id != seats.gm), None)
    if heir != token:
        step.emit(TokenPassed(heir))


def bring_on(step: Step[C], character: str) -> None:
    """Swaps a benched character for the one that the step's seat has in play. The game says when that is allowed."""
    cast, seat = step.state.cast, step.seat
    owner = seat if cast.staffing == "alternates" else None
    leaving = [Sheet(s.character, owner, True) for s in cast.sheets if s.owner == seat and not s.benched]
    step.emit(SheetsDealt((Sheet(character, seat), *leaving)))
