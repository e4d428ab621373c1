"""A card that is laid on the table as a scene heads every screen. Several can lie open, and anyone can cut."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.binder.state import TABLE, Binder
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Seats
from crosscut.errors import Refused
from crosscut.tables.draft import Draft
from crosscut.tables.moves.base import Place
from crosscut.tables.moves.binder_base import CARD, BinderEvent, BinderMove, card_for
from crosscut.tables.state import TableState

OPEN_SCENES = 8


class LayScene(BinderMove, tag="lay_scene"):
    card: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Lay it on the table as a scene", CARD, hint="Everyone sees its face.")

    def decide(self, draft: Draft) -> None:
        # A card that all can see is anyone's to lay.
        card_for(draft, self.card, own=TABLE not in card_for(draft, self.card, own=False).readers)
        binder = draft.state.binder
        if self.card in binder.scenes:
            CutTo(self.card).decide(draft)
        elif len(binder.seen_by(None).scenes) >= OPEN_SCENES:
            raise Refused(f"The limit is {OPEN_SCENES} open scenes. Close one first.")
        else:
            draft.emit(SceneEntered(self.card, first=True))


class CutTo(BinderMove, tag="cut_to"):
    card: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Cut to it", CARD)

    def decide(self, draft: Draft) -> None:
        card_for(draft, self.card, own=False)
        if self.card not in (scenes := draft.state.binder.scenes):
            raise Refused("That scene is not open. Lay its card on the table.")
        if self.card != scenes[-1]:
            draft.emit(SceneEntered(self.card))


class SceneEntered(BinderEvent, frozen=True, tag="table.scene-entered.1"):
    first: bool = False

    def change(self, binder: Binder) -> Binder:
        others = (id for id in binder.scenes if id != self.id)
        return replace(binder.with_(binder.cards[self.id], TABLE), scenes=(*others, self.id))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        text = table.binder.cards[self.id].text
        yield Line(text.title, "scene", story=text.face if self.first else "", card=self.id)


class CloseScene(BinderMove, tag="close_scene"):
    card: str

    @classmethod
    def asides(cls, at: Place) -> Iterator[Offer]:
        yield cls.offer("Close the scene", CARD)

    def decide(self, draft: Draft) -> None:
        card_for(draft, self.card, own=False)
        if self.card in (scenes := draft.state.binder.scenes):
            draft.emit(SceneClosed(self.card))
            if self.card == scenes[-1] and (back := draft.state.binder.seen_by(None).scene):
                draft.emit(SceneEntered(back.id))


class SceneClosed(BinderEvent, frozen=True, tag="table.scene-closed.1"):
    def change(self, binder: Binder) -> Binder:
        return replace(binder, scenes=tuple(id for id in binder.scenes if id != self.id))

    def lines(self, table: TableState, seats: Seats) -> Iterator[Line]:
        yield Line(f"The scene closes: {table.binder.cards[self.id].text.title}", "note", card=self.id)
