"""A move as a page posts it, and what is asked of a page beyond what is asked of a program."""

from typing import Any

from msgspec import Struct

from crosscut.engine.fields import Args, Choice, Picks, Spread
from crosscut.engine.offers import Offer
from crosscut.engine.text import listed, shortened
from crosscut.errors import Gone, Invalid
from crosscut.tables.moves import safety
from crosscut.web.callers import Caller
from crosscut.web.drawn_offers import as_typed


class FormMove(Struct):
    id: str
    offer: str
    form: dict[str, list[str]]
    # On a form that edits, the values that it was opened with.
    opened: dict[str, list[str]] = {}
    # On a retry, how many journal lines the page had when it first sent this.
    first_sent_after: int | None = None
    # What was in the writing box.
    words: str = ""
    voice: str = ""

    def args(self, offer: Offer) -> Args:
        if offer.whom and isinstance(whom := offer.field(offer.whom), Choice) and not any(self.form.get(whom.name, ())):
            raise Invalid(f"{whom.label}: choose who.")
        # A browser sends nothing for boxes that are all unticked. Any other field that is left out keeps its value.
        sent = [
            field for field in offer.fields if field.name in self.form or isinstance(field, Picks) or not offer.edits
        ]
        args = {field.name: field.parse(self.form.get(field.name, [])) for field in sent}
        changed = [
            f"{offer.field(name).label}: now {_in_words(offer.field(name), value)}."
            for name, value in offer.current(args).items()
            if self.opened.get(name, as_typed(value)) != as_typed(value)
        ]
        if changed:
            raise Gone(
                f"That has changed since you opened it. {' '.join(changed)} Send yours again if it still stands."
            )
        return args

    async def make(self, caller: Caller) -> None:
        after, seat = self.first_sent_after, caller.seat
        # An X-card is stored with no id, so a retry that reaches another node is known only by its line.
        if self.offer == "x_card" and after is not None and safety.carded_since(caller.room.table, seat, after):
            return
        await caller.room.move(seat, caller.secret, self.id, self.offer, self.args, self.words, self.voice)


def _in_words(field: Any, value: Any) -> str:
    if isinstance(field, Choice | Picks):
        return listed(option.label for option in field.options if str(option.value) in as_typed(value)) or "none"
    if isinstance(field, Spread):
        return listed(f"{part.label} {value[part.name]}" for part in field.parts)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if value in (None, ""):
        return "blank"
    return f"“{shortened(value, 400)}”" if isinstance(value, str) else f"{value:,}"
