"""Rounds and phases, and all else that follows by itself."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import GmChanged
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.language.meaning import Env
from crosscut.games.homebrew.loading.actions import NOTHING
from crosscut.games.homebrew.loading.rules import Phase
from crosscut.games.homebrew.rules import amending, endings, resolving, staffing
from crosscut.games.homebrew.state import State
from crosscut.games.homebrew.view import View


def _current(state: State) -> Phase | None:
    return None if state.phase is None else state.rules.phases.get(state.phase)


def _next(state: State, env: Env) -> tuple[int, str | None]:
    """The round, and the first phase after this one that is not skipped."""
    names = list(phases := state.rules.phases)
    after = names.index(state.phase) + 1 if state.phase in names else len(names)
    if state.next in names and state.next:
        return state.round + (names.index(state.next) < after), state.next
    for env.round, rest in ((state.round, names[after:]), (state.round + 1, names)):
        for name in rest:
            if phases[name].when.run(env):
                return env.round, name
    return state.round + 1, None


def _close(step: Step[State], phase: Phase) -> None:
    if action := phase.action:
        env = step.state.env()
        told = resolving.by_chance(step, action, env, None, False)
        outcome = action.outcome(env)
        telling = bool(action.uses.secrets or outcome.effects.reveals)
        name = "" if outcome.name == NOTHING else outcome.name
        resolving.happen(
            step,
            outcome.effects,
            env,
            title=capitalised(phase.name),
            outcome=name,
            kind="phase",
            telling=telling,
            **told,
        )


def _go_on(step: Step[State]) -> None:
    """Ends this phase, and then the game or else begins the next."""
    if (phase := _current(step.state)) and phase.action and not step.state.next:
        _close(step, phase)
        if endings.ended(step, step.state.env()):
            return
    state = step.state
    env = state.env()
    env.round, name = _next(state, env)
    env.phase = name or ""
    # A round or a phase that would end the game is never announced.
    if state.round and (state.rules.endings_read_the_clock or not state.moves) and endings.ended(step, env):
        return
    if state.pack.gm == "rotating" and state.round and env.round > state.round:
        heirs = state.seats.after(state.seats.gm)
        if heirs and heirs[0].id != state.seats.gm:
            step.emit(GmChanged(heirs[0].id))
    step.emit(PhaseBegun(env.round, name, env.round > state.round))


def settle(step: Step[State]) -> None:
    if step.state.over:
        return
    if step.state.fresh:
        amending.begin_new_values(step)
    staffing.staff(step)
    state = step.state
    if state.done and not state.pack.endings and set(state.roster.deciders) <= set(state.done):
        endings.end(step, None, state.env())
        return
    if state.pending or (not state.round and staffing.awaited(state)):
        return
    if state.moves and endings.ended(step, state.env()):
        return
    phases = state.rules.phases
    while not (state := step.state).over:
        phase = None if state.phase is None else phases.get(state.phase)
        over = phase is None or bool(state.next) or bool(phase.until and phase.until.run(state.env()))
        if not over and (state.movers or state.open_ended):
            return
        if phase and phase.until and not over:
            if not state.acted:
                return
            step.emit(LapBegun())
        # Phases go by without a move for two rounds at most, and then the table is asked.
        elif state.idle < max(1, 2 * len(state.pack.phases)):
            _go_on(step)
        else:
            return


class GoOn(Move, tag="go_on"):
    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.stuck and not view.movers and view.you in view.roster.deciders:
            yield cls.offer(f"Go on to the next {'phase' if view.rules.pack.phases else 'round'}", when=view.round)

    def decide(self, step: Step[State]) -> None:
        step.emit(WentOn())
        _go_on(step)


class WentOn(GameEvent, frozen=True, tag="homebrew.went-on.1"):
    def apply(self, state: State) -> State:
        return replace(state, idle=0, dead_ends=state.dead_ends + 1)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line("Nobody could move, so play goes on.", "note")


class LapBegun(GameEvent, frozen=True, tag="homebrew.lap.1"):
    def apply(self, state: State) -> State:
        return replace(state, acted=())


class PhaseBegun(GameEvent, frozen=True, tag="homebrew.phase.1"):
    round: int
    phase: str | None
    new_round: bool

    def apply(self, state: State) -> State:
        return replace(state, round=self.round, phase=self.phase, acted=(), next="", idle=state.idle + 1)

    def lines(self, state: State) -> Iterator[Line]:
        phase = _current(state)
        if self.new_round and not state.open_ended:
            yield Line(f"Round {self.round}", "heading" if self.phase else "note")
        if phase and phase.name and (phase.text or any(not r.spec.free for r in (*phase.moves, *phase.gm_moves))):
            text = telling.unmarked(phase.text) * (self.round == 1)
            yield Line(f"{telling.sentence(capitalised(phase.name))} {text}".strip(), "moment", story=text)
