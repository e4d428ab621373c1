"""Rule 1: a player brings on another character, between missions or for an alternate who has fallen."""

from collections.abc import Iterable, Iterator

from crosscut.cast import moves as cast
from crosscut.engine.fields import Choice, Option
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.state import Situation, State
from crosscut.games.team_play.view import View


def replacements(at: Situation, seat: SeatId | None) -> list[str]:
    staffing, sheets = at.cast.staffing, at.cast.sheets
    if seat is None or (staffing != "alternates" and at.phase != "base"):
        return []
    playing = [sheet.character for sheet in sheets if sheet.owner == seat and not sheet.benched]
    if playing and staffing == "alternates" and (at.phase == "base" or at.character(playing[0]).out):
        return [s.character for s in sheets if s.owner == seat and s.benched and not at.character(s.character).out]
    return (
        [sheet.character for sheet in sheets if sheet.owner is None] if playing and staffing in ("own", "spare") else []
    )


class BringOn(Move, tag="bring_on"):
    rule, during = 1, ("free",)
    who: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if waiting := replacements(view, view.you):
            options = tuple(Option(who.id, who.name, who.archetype.name) for who in view.characters(waiting))
            yield cls.offer("Play someone else", Choice("who", "Who comes on?", options))

    @classmethod
    def asides(cls, view: View) -> Iterable[Offer]:
        return cls.offers(view) if view.playing and (view.lull or view.phase == "base") else ()

    def decide(self, step: Step[State]) -> None:
        cast.bring_on(step, self.who)
