"""The cast, and what it allows. All of it is public."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from crosscut.engine.fields import AnyField, Args, Choice, Flag, Option
from crosscut.engine.seats import GameState, SeatId, Seats

Staffing = Literal["own", "several", "alternates", "spare", "shared"]

_STAFFINGS = (
    Option("own", "One each"),
    Option("several", "Several each"),
    Option("alternates", "Alternates", "several each, one in play"),
    Option("spare", "One each, and a pool"),
    Option("shared", "All in the pool"),
)


class Sheet(Struct, frozen=True):
    character: str
    owner: SeatId | None = None
    # Waiting off stage: an alternate, or one too many for a table of one each.
    benched: bool = False
    # Who has picked it up from the pool.
    holder: SeatId | None = None


class Cast(Struct, frozen=True, cache_hash=True):
    staffing: Staffing
    no_repeat: bool = False
    uses_token: bool = False
    sheets: tuple[Sheet, ...] = ()
    token: SeatId | None = None
    last_to_act: SeatId | None = None

    def __getitem__(self, character: str) -> Sheet:
        for sheet in self.sheets:
            if sheet.character == character:
                return sheet
        raise KeyError(character)

    @property
    def in_play(self) -> list[str]:
        return [sheet.character for sheet in self.sheets if not sheet.benched]

    def held_by(self, *seats: SeatId) -> list[str]:
        return [sheet.character for sheet in self.sheets if sheet.holder in seats]

    def controller(self, seats: Seats, character: str) -> SeatId | None:
        """Who has the sheet. With nobody, it is in the pool, as an absent player's characters are."""
        sheet = self[character]
        return sheet.holder or (None if sheet.owner in seats.absent else sheet.owner)

    def why_not(
        self,
        seats: Seats,
        seat: SeatId,
        character: str,
        able: Collection[str] | None = None,
        *,
        answering: bool = False,
    ) -> str | None:
        """Why this player may not act with this character now.

        `able` is the characters that could act at all, for knowing when nobody else can. The token and the
        no-repeat rule do not bind someone who is `answering`: joining in another's move, or making a save.
        """
        if reason := self._out_of_reach(seats, seat, character, answering):
            return reason
        if self.no_repeat and seat == self.last_to_act and not answering and self[character].holder != seat:
            others = [each.id for each in seats.players if each.present and each.id != seat]
            candidates = self.in_play if able is None else able
            if any(not self._out_of_reach(seats, other, each, False) for other in others for each in candidates):
                return "You acted last, so someone else goes next."
        return None

    def _out_of_reach(self, seats: Seats, seat: SeatId, character: str, answering: bool) -> str | None:
        sheet, controller = self[character], self.controller(seats, character)
        if sheet.benched:
            return "That character is not in play."
        if controller not in (None, seat):
            name = seats.name(controller or "")
            return f"{name} picked up that sheet first." if sheet.holder else f"{name} plays that character."
        if controller is None and self.token not in (None, seat) and not answering:
            return f"{seats.name(self.token or '')} has the token."
        return None

    def able_players(self, seats: Seats, able: Collection[str], *, answering: bool = False) -> list[SeatId]:
        """Those present who may act with any of these characters."""
        found = []
        for seat in seats.ever:
            if seat.id != seats.gm and seat.id not in seats.absent:
                for character in able:
                    if not self.why_not(seats, seat.id, character, able, answering=answering):
                        found.append(seat.id)
                        break
        return found


class CastState(GameState, frozen=True, kw_only=True):
    cast: Cast

    def name_of(self, character: str) -> str:
        raise NotImplementedError

    def touched_by_staffing(self) -> frozenset[str]:
        """For undo, when a sheet or the token changes hands."""
        return self.everything()


def options(staffing: Staffing) -> tuple[AnyField, ...]:
    """The table options, given the game's usual staffing."""
    return (
        Choice("staffing", "Who plays whom", _STAFFINGS, staffing),
        Flag("no_repeat", "No two actions running", help="Someone else must act before you act again."),
        Flag("token", "A token for the pool", help="Only its holder may take a pool character. Then it passes left."),
    )


def from_options(given: Args) -> Cast:
    return Cast(given["staffing"], given["no_repeat"], given["token"])


def deciders(seats: Seats) -> list[SeatId]:
    """Whom a group decision waits for. Bots leave it to any person who is there, and a lone GM makes it."""
    return seats.people_first([seat.id for seat in seats.players if seat.present]) or [seats.gm or ""]


def characters_needed(staffing: Staffing, players: int) -> int:
    return {"shared": 1, "own": players, "spare": players + 1}.get(staffing, 2 * players)


def cannot_staff(cast: Cast, players: int, characters: int) -> str | None:
    """Why this staffing cannot work with these numbers."""
    if cast.uses_token and cast.staffing not in ("spare", "shared"):
        return "The token needs a pool. Open a table with a pool of characters, or without the token."
    needed = characters_needed(cast.staffing, players)
    if characters < needed:
        label = next(option.label for option in _STAFFINGS if option.value == cast.staffing)
        return f"“{label}” needs {needed} characters for {players} players, and there are {characters}."
    return None
