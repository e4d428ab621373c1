"""Trimming and adding to the chronicle. None of it is told in the journal, or changes it.

The chronicle's page gives the keys. They are not looked up here, which would mean telling the whole story each time.
"""

from msgspec.structs import replace

from crosscut import limits
from crosscut.engine.events import ERASED, Words
from crosscut.engine.fields import Text
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import shortened
from crosscut.errors import Invalid, Refused
from crosscut.tables.draft import Draft, Rewording
from crosscut.tables.edition import KEY, OWN, Addition, Edition
from crosscut.tables.events import TableEvent
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.moves.binder_base import new_id
from crosscut.tables.state import TableState

_KEYS = Text("keys", "The passage’s keys", max=limits.TEXT)
_TEXT = Text("text", "Your words", long=True)


def _checked(key: str) -> str:
    if not KEY.fullmatch(key) or key.startswith(OWN):
        raise Invalid(f"“{shortened(key, 40)}” is not the key of anything in the table’s chronicle.")
    return key


def _check_room(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refused(f"The limit is {most:,} {what} in one chronicle.")


def _check_words(text: str) -> None:
    if text == ERASED:
        raise Refused(f"“{ERASED}” marks what is gone. Write something else.")


class EditionEvent(TableEvent, frozen=True):
    def apply(self, state: TableState) -> TableState:
        return replace(state, edition=self.change(state.edition))

    def change(self, edition: Edition) -> Edition:
        raise NotImplementedError


class LeaveOut(TableMove, tag="omit_passage"):
    keys: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        return cls.offer("Leave it out", _KEYS)

    def decide(self, draft: Draft) -> None:
        left_out = draft.state.edition.left_out
        if keys := sorted(set(map(_checked, self.keys.split())) - left_out):
            _check_room(len(left_out) + len(keys), limits.CHRONICLE_LEFT_OUT, "sentences left out")
            draft.emit(PassageLeftOut(tuple(keys)))


class PassageLeftOut(EditionEvent, frozen=True, tag="table.passage-left-out.1"):
    keys: tuple[str, ...]

    def change(self, edition: Edition) -> Edition:
        return replace(edition, left_out=edition.left_out.union(self.keys))


class PutBack(TableMove, tag="restore_passage"):
    keys: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        return cls.offer("Put it back", _KEYS)

    def decide(self, draft: Draft) -> None:
        if keys := sorted(draft.state.edition.left_out.intersection(map(_checked, self.keys.split()))):
            draft.emit(PassagePutBack(tuple(keys)))


class PassagePutBack(EditionEvent, frozen=True, tag="table.passage-put-back.1"):
    keys: tuple[str, ...]

    def change(self, edition: Edition) -> Edition:
        return replace(edition, left_out=edition.left_out.difference(self.keys))


class Retitle(TableMove, tag="retitle_part"):
    key: str
    title: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        title = Text("title", "Title", optional=True, help="With none, it has its first title again.")
        return cls.offer("Retitle it", Text("key", "The part’s key"), title)

    def decide(self, draft: Draft) -> None:
        titles = draft.state.edition.titles
        _check_words(self.title)
        if self.title != titles.get(_checked(self.key), ""):
            _check_room(len(titles) + (self.key not in titles), limits.CHRONICLE_EDITS, "new titles")
            draft.emit(PartRetitled(self.key, self.title))


class PartRetitled(EditionEvent, frozen=True, tag="table.part-retitled.1"):
    key: str
    title: Words

    def change(self, edition: Edition) -> Edition:
        others = {key: title for key, title in edition.titles.items() if key != self.key}
        return replace(edition, titles=others if self.title in ("", ERASED) else others | {self.key: self.title})


class AddPassage(TableMove, tag="add_passage"):
    after: str
    text: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        return cls.offer("Add it", Text("after", "The key of what it follows"), _TEXT)

    def decide(self, draft: Draft) -> None:
        _check_words(self.text)
        standing = sum(each.text != ERASED for each in draft.state.edition.added)
        _check_room(standing + 1, limits.CHRONICLE_EDITS, "added passages")
        draft.emit(PassageAdded(new_id(), draft.seat, _checked(self.after), self.text))


class PassageAdded(EditionEvent, frozen=True, tag="table.passage-added.1"):
    """One that is erased keeps its place, as others may follow it."""

    id: str
    seat: SeatId
    after: str
    text: Words

    def change(self, edition: Edition) -> Edition:
        return replace(edition, added=(*edition.added, Addition(self.id, self.seat, self.after, self.text)))


def _reword(draft: Draft, key: str, text: str) -> None:
    own = (each for each in draft.state.edition.added if each.seat == draft.seat and each.text != ERASED)
    if (found := next((each for each in own if each.key == key), None)) is None:
        raise Refused("That is not a passage that you added, or it has been erased.")
    draft.rewording = Rewording(draft.seat, text, kept=found.id)


class EditPassage(TableMove, tag="edit_passage"):
    key: str
    text: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        return cls.offer("Save", Text("key", "The passage’s key"), _TEXT)

    def decide(self, draft: Draft) -> None:
        _check_words(self.text)
        _reword(draft, self.key, self.text)


class ErasePassage(TableMove, tag="erase_passage"):
    key: str

    @classmethod
    def unlisted(cls, at: Place, about: str) -> Offer:
        return cls.offer("Erase", Text("key", "The passage’s key"))

    def decide(self, draft: Draft) -> None:
        _reword(draft, self.key, ERASED)
