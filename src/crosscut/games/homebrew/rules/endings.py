"""How a game ends: by its file, by everyone's wish, or for want of a move."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import Ended, SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised, listed
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.language.meaning import Env, held_to
from crosscut.games.homebrew.loading.rules import Ending
from crosscut.games.homebrew.rules import resolving
from crosscut.games.homebrew.rules.events import with_changes
from crosscut.games.homebrew.state import Finale, State
from crosscut.games.homebrew.view import View

# In a game with no endings, a client that always takes the first offer stops after this many moves, as bots do.
LONG_ENOUGH = 60


def end(step: Step[State], ending: Ending | None, env: Env, *, stuck: bool = False) -> None:
    state = step.state
    score, cast = state.rules.score, state.roster.in_play
    scores = [(who, held_to(int(score.run(env.of(who))))) for who in cast] if score else []
    scores.sort(key=lambda each: -each[1])
    winners = tuple(who for who, points in scores if points == scores[0][1]) if scores else None
    finale = Finale(winners=winners, scores=tuple(scores))
    if ending:
        winners = tuple(who for who in cast if ending.wins.run(env.of(who))) if ending.wins else winners
        say, reveals = ending.say.run(env) if ending.say else "", resolving.revealed(state, ending.reveals, env, {})
        finale = Finale(ending.name, say, winners, tuple(scores), reveals)
    step.emit(Concluded(finale, stuck))
    step.emit(Ended())


def ended(step: Step[State], env: Env) -> bool:
    """Ends the game if an ending holds."""
    for ending in step.state.rules.endings:
        if ending.when.run(env):
            end(step, ending, env)
            return True
    return False


class Finish(Move, tag="finish"):
    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.stuck and view.you in (view.movers or view.roster.deciders):
            yield cls.offer("End the game", confirm="End the game here? That cannot be undone.")

    def decide(self, step: Step[State]) -> None:
        end(step, None, step.state.env(), stuck=True)


class EndGame(Move, tag="end_game"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        yield cls.offer("End the game now", confirm="End the game here? That cannot be undone.")

    def decide(self, step: Step[State]) -> None:
        end(step, None, step.state.env())


class Done(Move, tag="done"):
    """A game with no endings ends once everyone has said this."""

    @classmethod
    def _offer(cls, view: View) -> Iterator[Offer]:
        if not (view.rules.endings or view.finale) and view.you in view.roster.deciders and view.you not in view.done:
            yield cls.offer("I’m done", hint="The game ends when everyone is.")

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.you in view.movers or view.open_ended:
            yield from cls._offer(view)

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if not (view.you in view.movers or view.open_ended):
            yield from cls._offer(view)

    def decide(self, step: Step[State]) -> None:
        step.emit(DoneSaid(step.seat, True))


class PlayOn(Move, tag="play_on"):
    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.you in view.done and not view.finale:
            yield cls.offer("Play on after all")

    def decide(self, step: Step[State]) -> None:
        step.emit(DoneSaid(step.seat, False))


class DoneSaid(GameEvent, frozen=True, tag="homebrew.done.1"):
    seat: SeatId
    done: bool

    def apply(self, state: State) -> State:
        others = tuple(seat for seat in state.done if seat != self.seat)
        return replace(state, done=(*others, self.seat) if self.done else others, idle=0)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.seat)} {'is ready to stop' if self.done else 'plays on'}.", "note")


class Concluded(GameEvent, frozen=True, tag="homebrew.concluded.1"):
    finale: Finale
    stuck: bool = False

    def apply(self, state: State) -> State:
        state = replace(state, **with_changes(state, (), self.finale.reveals))
        return replace(state, finale=self.finale, pending=None, dead_ends=state.dead_ends + self.stuck)

    def lines(self, state: State) -> Iterator[Line]:
        it = self.finale
        title = f"The end: {capitalised(it.name)}" if it.name else "There the story ends"
        parts = [it.say, *(telling.shown(each, state.rules, state.name_of) for each in it.reveals)]
        scores = ", ".join(f"{state.name_of(who)} scores {points}" for who, points in it.scores)
        won = "" if it.winners is None else f"{listed(map(state.name_of, it.winners)) or 'Nobody'} won"
        text = " ".join(telling.sentence(part) for part in (title, *parts, scores, won) if part)
        # The story gives the scores only where nothing else says how it came out.
        told = ("" if it.say else title, *parts, won or scores)
        yield Line(text, "moment", story=" ".join(telling.sentence(part) for part in told if part))
