"""Stepping away and coming back, and what the table can do about someone who has vanished."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import BOT, CameBack, GmChanged, Seat, SeatId, Seats, SteppedAway
from crosscut.errors import Gone, Refused
from crosscut.tables.draft import Draft, Handler, gm_in_person, seat_options
from crosscut.tables.events import CaughtUp, TableEvent
from crosscut.tables.moves.hosting import HostChanged
from crosscut.tables.moves.votes import agreed
from crosscut.tables.state import TableState, Vote
from crosscut.tables.table import Table

NOBODY = "nobody"


class Reissued(TableEvent, frozen=True, tag="table.reissued.1"):
    seat: SeatId

    def apply(self, state: TableState) -> TableState:
        return replace(state, unclaimed=state.unclaimed | {self.seat})

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"{seats.name(self.seat)} can take their seat again by opening the invite.", "note")


class SeatAskedFor(TableEvent, frozen=True, tag="table.seat-asked-for.1"):
    """Someone with the invite, and no seat, calls a vote to re-issue what they say is theirs."""

    seat: SeatId
    question: str

    def apply(self, state: TableState) -> TableState:
        number = state.votes_called + 1
        vote = Vote(number, self.seat, "reissue", {"seat": self.seat}, self.question, subject=self.seat, unseated=True)
        return replace(state, votes=(*state.votes, vote), votes_called=number)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"Someone on a new device says that they are {seats.name(self.seat)}.", "note")


def being_reissued(state: TableState, seat: SeatId) -> bool:
    return any(vote.offer == "reissue" and vote.subject == seat for vote in state.votes)


def ask_for(draft: Draft, seat: SeatId) -> None:
    if not any(each.id == seat and not each.bot for each in draft.seats.seated):
        raise Gone("That seat is no longer at the table.")
    if seat in draft.state.unclaimed or being_reissued(draft.state, seat):
        return
    if draft.state.locked:
        raise Gone(f"The table is locked. Ask someone there to re-issue {draft.seats.name(seat)}’s seat.")
    name = draft.seats.name(seat)
    draft.emit(SeatAskedFor(seat, f"Is that {name}? If so, give them {name}’s seat, with its secrets?"))


def asked_offer(draft: Draft, vote: Vote) -> Offer | None:
    """What a vote that was called from the invite would carry out."""
    lost = draft.seats[vote.by]
    return None if lost.gone or lost.id in draft.state.unclaimed else _reissuing([lost])


def _reissuing(people: list[Seat]) -> Offer:
    return Offer(
        "reissue",
        "Re-issue a lost seat",
        (Choice("seat", "Who lost their seat?", seat_options(people)),),
        hint="For a dead phone or a cleared browser.",
        confirm="Their devices will be signed out. Whoever takes the seat from the invite can read its secrets.",
        whom="seat",
    )


def offers(table: Table, seat: SeatId) -> Iterator[Offer]:
    seats = table.seats
    if seats[seat].away:
        yield Offer("come_back", "I’m back")
        return
    people = [each for each in seats.seated if not each.bot and each.id != seat]
    stand_ins = (Option(NOBODY, "Nobody", "play goes on around you"), Option(BOT, "A bot"))
    lend_to = Choice("lend_to", "Who plays for you?", stand_ins + seat_options(p for p in people if p.in_person))
    yield Offer("step_away", "Step away", (lend_to,), hint="A bot makes any choices that are secret.")
    yield Offer("caught_up", "I’m caught up")
    if people:
        who = Choice("seat", "Who is missing?", seat_options(people))
        covers = (Option(BOT, "A bot"), Option(seat, "I will"), Option(NOBODY, "Nobody", "skip them"))
        yield Offer(
            "cover", "Play on without someone", (who, Choice("lend_to", "Who plays for them?", covers)), whom="seat"
        )
        yield _reissuing(people)
    heirs = [each for each in seats.players if each.present]
    if table.game.has_gm and seat != seats.gm and heirs and not table.match.over:
        confirm = "The new GM will see whatever the GM sees." if table.match.started else ""
        heir = Choice("seat", "With", seat_options(heirs), seat)
        yield Offer("replace_gm", "Replace the GM", (heir,), confirm=confirm, whom="seat")
    if seat != table.state.host:
        hosts = seat_options(each for each in seats.seated if each.in_person and each.id != table.state.host)
        yield Offer("replace_host", "Replace the host", (Choice("seat", "With", hosts, seat),), whom="seat")


def _stand_in(args: Args) -> str | None:
    return None if args["lend_to"] == NOBODY else str(args["lend_to"])


def _cover(draft: Draft, offer: Offer, args: Args) -> None:
    absent, stand_in, seats = args["seat"], _stand_in(args), draft.seats
    if seats[absent].away and seats[absent].lent_to == stand_in:
        raise Refused("That is already so.")
    how = (
        "skipping them" if stand_in is None else f"with {'a bot' if stand_in == BOT else seats.name(stand_in)} playing"
    )
    question = f"Play on without {seats.name(absent)}, {how}?"
    if draft.seat == gm_in_person(seats) or agreed(draft, offer, args, question, subject=absent):
        draft.emit(SteppedAway(absent, stand_in))


def _reissue(draft: Draft, offer: Offer, args: Args) -> None:
    lost = args["seat"]
    if agreed(draft, offer, args, f"Re-issue {draft.seats.name(lost)}’s seat?", subject=lost):
        draft.emit(Reissued(lost))
        draft.revokes.append(lost)


def _replace_gm(draft: Draft, offer: Offer, args: Args) -> None:
    if agreed(draft, offer, args, f"Make {draft.seats.name(args['seat'])} the GM?", subject=draft.seats.gm):
        draft.emit(GmChanged(args["seat"]))


def _replace_host(draft: Draft, offer: Offer, args: Args) -> None:
    if agreed(draft, offer, args, f"Make {draft.seats.name(args['seat'])} the host?", subject=draft.state.host):
        draft.emit(HostChanged(args["seat"]))


def _caught_up(draft: Draft, offer: Offer, args: Args) -> None:
    if draft.seat in draft.table.missed:
        draft.emit(CaughtUp(draft.seat))


def relend(draft: Draft) -> None:
    """A bot takes over from a stand-in who has left in turn."""
    for seat in draft.seats.ever:
        if seat.lent_to and seat.lent_to != BOT and not draft.seats[seat.lent_to].in_person:
            draft.emit(SteppedAway(seat.id, BOT))


MOVES: dict[str, Handler] = {
    "step_away": lambda draft, offer, args: draft.emit(SteppedAway(draft.seat, _stand_in(args))),
    "come_back": lambda draft, offer, args: draft.emit(CameBack(draft.seat)),
    "caught_up": _caught_up,
    "cover": _cover,
    "reissue": _reissue,
    "replace_gm": _replace_gm,
    "replace_host": _replace_host,
}
