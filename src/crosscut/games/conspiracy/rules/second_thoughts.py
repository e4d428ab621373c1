"""Rule 7: any secret choice may be changed, unseen, until everyone's is in."""

from collections.abc import Iterator

from msgspec import convert

from crosscut.engine.fields import Args
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.games.conspiracy.rules.night import KeepWatch
from crosscut.games.conspiracy.rules.plan import Ballot
from crosscut.games.conspiracy.rules.search import Search
from crosscut.games.conspiracy.rules.showing import Show
from crosscut.games.conspiracy.state import NOTHING, State
from crosscut.games.conspiracy.view import View

_CHOICES = {phase: move for move in (Search, Show, Ballot, KeepWatch) for phase in move.during}


class ChangeChoice(Move, tag="change"):
    """The move of this phase, made over again."""

    choice: Args

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for stake, sealed in view.choices:
            if sealed and view.dossier and (move := _CHOICES.get(view.phase)):
                form = move.form(view, view.dossier, stake)
                yield cls.offer(
                    "Change my choice",
                    *form.fields,
                    about=dict(form.subject),
                    when=form.when,
                    rule=form.rule,
                    secret=True,
                    # Whoever is showing a fact has already said to whom.
                    whom=form.whom if sealed.pick == NOTHING else "",
                    edits=(today({}, **move.unsealed(view, form, sealed)),),
                )

    @classmethod
    def gathered(cls, values: Args) -> Args:
        return {"choice": values}

    def decide(self, step: Step[State]) -> None:
        convert(self.choice, _CHOICES[step.state.phase]).decide(step)
