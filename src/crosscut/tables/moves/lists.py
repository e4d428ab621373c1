"""Lists, to roll on or to draw from as decks."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut import limits
from crosscut.binder import drawing, pasted
from crosscut.binder.contents import ListText
from crosscut.binder.state import TABLE, Binder, Kept, List
from crosscut.engine.events import Words
from crosscut.engine.fields import Flag, Text
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.text import alike_key
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.moves.base import Place
from crosscut.tables.moves.binder_base import (
    LIST,
    BinderEvent,
    BinderMove,
    between,
    check_room,
    check_title,
    list_for,
    new_id,
    reader_named,
    readers,
)
from crosscut.tables.state import TableState

PASTED = 200_000

_HELP = "One entry a line. Ranges such as 1-3, dice and [[Another list]] work too, and so does a pasted table."
_FIELDS = Text("title", "Title"), Text("text", "Paste or type it", long=True, max=PASTED, help=_HELP)
_PRIVATE = Flag("private", "Only I see it")


class WriteList(BinderMove, tag="write_list"):
    title: str
    text: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Keep this list", *_FIELDS)

    def decide(self, draft: Draft) -> None:
        check_title(self.title)
        check_room(draft.state.binder.lists.values(), draft.seat, 1, limits.LISTS, "lists")
        draft.emit(ListWritten(new_id(), draft.seat, pasted.read_list(self.title, self.text)))


class EditList(BinderMove, tag="edit_list"):
    list: str
    title: str
    text: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer | None:
        kept = at.table.state.binder.lists.get(about)
        if kept is None or kept.keeper != at.seat or kept.known_since(at.seat) is None:
            return None
        now = today({}, title=kept.text.title, text=pasted.as_text(kept.text))
        return cls.offer("Save", *_FIELDS, about={"list": about}, edits=(now,), hint="Changing an entry shuffles it.")

    def decide(self, draft: Draft) -> None:
        check_title(self.title)
        if (text := pasted.read_list(self.title, self.text)) != (was := list_for(draft, self.list)).text:
            draft.emit(ListWritten(self.list, draft.seat, text, shuffled=text.entries != was.text.entries))


class ListWritten(BinderEvent, frozen=True, tag="table.list-written.1"):
    """A new list, or the whole of a changed one."""

    keeper: SeatId
    text: ListText
    shuffled: bool = False

    def change(self, binder: Binder) -> Binder:
        if was := binder.lists.get(self.id):
            return binder.with_(replace(was, text=self.text, drawn=frozenset() if self.shuffled else was.drawn))
        return binder.with_(Kept(self.id, self.keeper, self.text, {}), self.keeper)


class ShowList(BinderMove, tag="show_list"):
    list: str
    seat: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        hint = "They can read every entry, and roll on it."
        yield cls.offer("Show the list", LIST, readers(at, "To"), hint=hint, whom="seat")

    def decide(self, draft: Draft) -> None:
        if list_for(draft, self.list).known_since(None if self.seat == TABLE else self.seat) is not None:
            raise Refused("They can see that list already.")
        draft.emit(ListShown(self.list, self.seat))


class ListShown(BinderEvent, frozen=True, tag="table.list-shown.1"):
    to: str

    def change(self, binder: Binder) -> Binder:
        return binder.with_(binder.lists[self.id], self.to)

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        kept = table.binder.lists[self.id]
        text = f"{seats.name(kept.keeper)} shows {reader_named(seats, self.to)} a list: {kept.text.title}"
        yield Line(text, "note" if self.to == TABLE else "private", only=between(kept.keeper, self.to), card=self.id)


def _roll(draft: Draft, kept: List, private: bool, among: list[int] | None) -> None:
    """An entry reaches only the lists that the roller can see, their own before anyone else's."""
    known = sorted(draft.state.binder.seen_by(draft.seat).lists, key=lambda each: each.own)
    by_title = {alike_key(each.text.title): each.text for each in known}
    drawn = drawing.roll_on(kept.text, draft.dice, lambda title: by_title.get(alike_key(title)), among)
    if among is not None:
        draft.emit(EntryDrawn(kept.id, drawn.at))
    told = kept.text.title, drawn.text, drawn.faces, drawn.sides
    draft.emit(ListRolled(kept.id, kept.keeper, draft.seat, *told, deck=among is not None, private=private))


class RollList(BinderMove, tag="roll_list"):
    list: str
    private: bool

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Roll on it", LIST, _PRIVATE)

    def decide(self, draft: Draft) -> None:
        _roll(draft, list_for(draft, self.list, own=False), self.private, None)


class DrawList(BinderMove, tag="draw_list"):
    list: str
    private: bool

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Draw from it", LIST, _PRIVATE)

    def decide(self, draft: Draft) -> None:
        kept = list_for(draft, self.list, own=False)
        if not (left := [at for at in range(len(kept.text.entries)) if at not in kept.drawn]):
            raise Refused(f"Every entry of “{kept.text.title}” has been drawn. Shuffle it to draw again.")
        _roll(draft, kept, self.private, left)


class EntryDrawn(BinderEvent, frozen=True, tag="table.entry-drawn.1"):
    at: int

    def change(self, binder: Binder) -> Binder:
        kept = binder.lists[self.id]
        return binder.with_(replace(kept, drawn=kept.drawn | {self.at}))


class ListRolled(BinderEvent, frozen=True, tag="table.list-rolled.1"):
    """Its words are the keeper's, whoever rolled."""

    keeper: SeatId
    seat: SeatId
    title: Words
    result: Words
    faces: tuple[int, ...] = ()
    sides: int = 0
    deck: bool = False
    private: bool = False

    def apply(self, state: TableState) -> TableState:
        return state

    def change(self, binder: Binder) -> Binder:
        return binder

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        how = ("draws from" if self.deck else "rolls on") + f" {self.title}" + " in private" * self.private
        text, hands = (
            f"{seats.name(self.seat)} {how}: {self.result}",
            (Hand(self.faces, self.sides),) * bool(self.faces),
        )
        audience = only(self.seat) if self.private else None
        yield Line(text, "private" if self.private else "plain", hands=hands, only=audience, card=self.id)


class ShuffleList(BinderMove, tag="shuffle_list"):
    list: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Shuffle", LIST, confirm="All that has been drawn goes back in the deck.")

    def decide(self, draft: Draft) -> None:
        if list_for(draft, self.list, own=False).drawn:
            draft.emit(ListShuffled(self.list))


class ListShuffled(BinderEvent, frozen=True, tag="table.list-shuffled.1"):
    def change(self, binder: Binder) -> Binder:
        return binder.with_(replace(binder.lists[self.id], drawn=frozenset()))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        kept = table.binder.lists[self.id]
        yield Line(f"{kept.text.title} is shuffled.", "private" if kept.audience else "note", only=kept.audience)
