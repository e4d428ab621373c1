"""Rule 7: each watcher secretly guards or strikes, and only the number of strikes is told."""

from collections.abc import Iterator

from msgspec import convert
from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer, today
from crosscut.engine.step import Step
from crosscut.engine.text import counted, mid_sentence
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.day import Search, Show
from crosscut.games.conspiracy.rules.dusk import Ballot
from crosscut.games.conspiracy.rules.phases import Irrevocable, Mark, SealedMove
from crosscut.games.conspiracy.rules.stakes import settle_stakes
from crosscut.games.conspiracy.state import NOTHING, Sealed, State
from crosscut.games.conspiracy.view import View

_GUARD, _STRIKE = Option("guard", "Guard"), Option("strike", "Strike")


class KeepWatch(SealedMove, tag="watch"):
    rule, during, waits_to = 7, ("night",), "keep watch"
    act: str

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        assert stake
        act = Choice("act", view.post(stake).post, (_GUARD, _STRIKE) if own.wants(stake) == "strike" else (_GUARD,))
        return cls.offer("Keep watch", act, about={"stake": stake}, when=view.beat, secret=True)

    def sealed(self, state: State) -> Sealed:
        return Sealed(self.act)


def end_watches(step: Step[State]) -> None:
    state = step.state
    for watch in state.plans[-1].watches:
        strikers = tuple(at for at in watch.players if state.sealed.get((at, watch.stake)) == Sealed(_STRIKE.value))
        tally = state.tally(watch.stake)
        step.emit(WatchEnded(watch.stake, strikers, tally.breaches + bool(strikers), tally.quiet + (not strikers)))
        settle_stakes(step)


class WatchEnded(Irrevocable, frozen=True, tag="watch-ended.1"):
    stake: StakeId
    strikers: tuple[int, ...]
    breaches: int
    quiet: int

    def apply(self, state: State) -> State:
        for at in self.strikers:
            state = state.with_player(at, strikes=(*state.players[at].strikes, (state.day, self.stake)))
        watches = state.plans[-1].watches
        watches = tuple(replace(w, strikes=len(self.strikers)) if w.stake == self.stake else w for w in watches)
        return state.with_plan(watches=watches).with_tally(self.stake, breaches=self.breaches, quiet=self.quiet)

    def lines(self, state: State) -> Iterator[Line]:
        stake = state.scenario.stake(self.stake)
        story = stake.account(breached=bool(self.strikers), nth=self.breaches if self.strikers else self.quiet)
        result = f"a breach, with {counted(len(self.strikers), 'strike')}" if self.strikers else "a quiet night"
        plainly = f"The night {'brought a breach' if self.strikers else 'was quiet'} at {mid_sentence(stake.post)}."
        text, mark = f"{stake.post}: {result}. {story}".rstrip(), Mark(self.stake, state.day, plainly)
        yield Line(text, "moment", rule=7, story=story or plainly, detail=mark)


_CHOICES = {phase: move for move in (Search, Show, Ballot, KeepWatch) for phase in move.during}


class ChangeChoice(Move, tag="change"):
    """Any secret choice may be made over again, unseen, until everyone's is in."""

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
