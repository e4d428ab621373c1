"""Cards: a face that can be shown, a back that only its keeper reads, and perhaps a picture."""

from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from crosscut import limits
from crosscut.binder.contents import ALT, CardText, Kind
from crosscut.binder.state import TABLE, Binder, Kept
from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId, Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.moves.base import Place
from crosscut.tables.moves.binder_base import (
    CARD,
    BinderEvent,
    BinderMove,
    between,
    card_for,
    check_room,
    check_title,
    new_id,
    reader_named,
    readers,
)
from crosscut.tables.state import TableState

_FIELDS: tuple[AnyField, ...] = (
    Text("title", "Title"),
    Choice("kind", "It is a", tuple(Option(kind, kind.title()) for kind in get_args(Kind)), "note"),
    Text("face", "Face", optional=True, long=True, help="What others read once you show it. [[Title]] links a card."),
    Text("back", "Back", optional=True, long=True, help="Only you read this, unless you share it."),
    Text("picture", "The picture’s id", optional=True),
    Text("alt", "What the picture shows", optional=True, max=ALT, help="For anyone who cannot see it."),
)


class CardForm(BinderMove):
    title: str
    kind: Kind
    face: str
    back: str
    picture: str
    alt: str

    def write(self, draft: Draft, id: str, was: CardText | None = None) -> None:
        check_title(self.title)
        if self.picture and self.picture != (was and was.picture):
            draft.pictures.append(self.picture)
        clocks, alt = was.clocks if was else (), self.alt if self.picture else ""
        text = CardText(self.title, self.face, self.back, self.kind, self.picture, alt, clocks)
        if text != was:
            draft.emit(CardWritten(id, draft.seat, text))


class WriteCard(CardForm, tag="write_card"):
    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Keep this card", *_FIELDS, hint="Nobody else can tell that it exists until you show it.")

    def decide(self, draft: Draft) -> None:
        check_room(draft.state.binder.cards.values(), draft.seat, 1, limits.CARDS, "cards")
        self.write(draft, new_id())


class EditCard(CardForm, tag="edit_card"):
    card: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer | None:
        card = at.table.state.binder.cards.get(about)
        if card is None or card.keeper != at.seat or card.known_since(at.seat) is None:
            return None
        now = today({}, **{field.name: getattr(card.text, field.name) for field in _FIELDS})
        return cls.offer("Save", *_FIELDS, about={"card": about}, edits=(now,))

    def decide(self, draft: Draft) -> None:
        self.write(draft, self.card, card_for(draft, self.card).text)


class CardWritten(BinderEvent, frozen=True, tag="table.card-written.1"):
    """A new card, or the whole of a changed one."""

    keeper: SeatId
    text: CardText

    def change(self, binder: Binder) -> Binder:
        if was := binder.cards.get(self.id):
            return binder.with_(replace(was, text=self.text))
        return binder.with_(Kept(self.id, self.keeper, self.text, {}), self.keeper)


class ShowCard(BinderMove, tag="show_card"):
    card: str
    seat: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Show its face", CARD, readers(at, "To"), whom="seat")

    def decide(self, draft: Draft) -> None:
        card = card_for(draft, self.card)
        # Showing it to the table again is how a keeper points at it.
        if self.seat != TABLE and card.known_since(self.seat) is not None:
            raise Refused(f"{draft.seats.name(self.seat)} can see that card already.")
        draft.emit(CardShown(self.card, self.seat))


class CardShown(BinderEvent, frozen=True, tag="table.card-shown.1"):
    to: str

    def change(self, binder: Binder) -> Binder:
        return binder.with_(binder.cards[self.id], self.to)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        card = table.binder.cards[self.id]
        text = f"{seats.name(card.keeper)} shows {reader_named(seats, self.to)} a card: {card.text.title}"
        yield Line(text, "moment" if self.to == TABLE else "private", only=between(card.keeper, self.to), card=self.id)


class ShareBack(BinderMove, tag="share_back"):
    card: str
    seat: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        confirm = "They will read both sides, and whatever you write there later. They cannot be made to forget it."
        yield cls.offer("Share its back", CARD, readers(at, "With"), confirm=confirm, whom="seat")

    def decide(self, draft: Draft) -> None:
        if card_for(draft, self.card).confidants & {TABLE, self.seat}:
            raise Refused("They can read its back already.")
        draft.emit(BackShared(self.card, self.seat))


class BackShared(BinderEvent, frozen=True, tag="table.back-shared.1"):
    to: str

    def change(self, binder: Binder) -> Binder:
        card = binder.cards[self.id]
        return binder.with_(replace(card, confidants=card.confidants | {self.to}), self.to)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        card = table.binder.cards[self.id]
        text = f"{seats.name(card.keeper)} shows {reader_named(seats, self.to)} the back of a card: {card.text.title}"
        yield Line(text, "moment" if self.to == TABLE else "private", only=between(card.keeper, self.to), card=self.id)
