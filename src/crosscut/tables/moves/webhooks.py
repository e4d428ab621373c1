"""Saying where notices go. The journal names the service, and the address is in no event."""

from collections.abc import Iterator

from crosscut import limits
from crosscut.engine.fields import Flag, Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId, Seats
from crosscut.tables import addresses
from crosscut.tables.channels import EVERYONE, Setup, webhook_of
from crosscut.tables.draft import Draft
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.state import TableState

URL = Text("url", "The address", optional=True, max=limits.NOTIFY_ADDRESS, help="Leave it blank to stop.")


def _point(draft: Draft, holder: str, typed: str, story: bool = False) -> str | None:
    """The name of the service, which is empty for none. Nothing if it was so already."""
    channels = draft.channels
    if not typed:
        old = webhook_of(channels.held, holder)
        return "" if channels.drop(lambda each: each is old) else None
    url = addresses.completed(typed)
    setup = Setup(addresses.service_at(url, channels.hosts), url, story)
    changed = channels.put(holder, setup, draft.table.journal.count(holder or None))
    return addresses.NAMES[setup.service] if changed else None


class SetWebhook(TableMove, tag="set_webhook"):
    url: str
    story: bool

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        if at.hosting:
            yield cls.offer("Post notices there", URL, Flag("story", "Post the public story too"))

    def decide(self, draft: Draft) -> None:
        if (service := _point(draft, EVERYONE, self.url, self.story)) is not None:
            draft.emit(NoticesSent(draft.seat, service, self.story and bool(service)))


class NoticesSent(TableEvent, frozen=True, tag="table.notices.1"):
    """Everyone should know when what they do is told elsewhere."""

    seat: SeatId
    to: str
    story: bool

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        what = "whose move it is, and the public story," if self.story else "whose move it is"
        does = f"has the table post {what} to {self.to}" if self.to else "stops the table posting elsewhere"
        yield Line(f"{seats.name(self.seat)} {does}.", "note")


class SetOwnWebhook(TableMove, tag="set_own_webhook"):
    url: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Notify me there", URL)

    def decide(self, draft: Draft) -> None:
        _point(draft, draft.seat, self.url)
