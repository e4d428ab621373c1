"""What values start at: as written, as rolled, or as dealt."""

from collections.abc import Iterable, Mapping, Sequence

from crosscut.engine.step import Step
from crosscut.games.homebrew import chance
from crosscut.games.homebrew.language.meaning import NO_SHEET, Env, Expr, Held
from crosscut.games.homebrew.loading.doubts import dealt as needed
from crosscut.games.homebrew.loading.rules import Starts
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.state import Sheet, State

Dealt = dict[str, tuple[int, ...]]


class Dealer:
    """For one event, which records `dealt`."""

    def __init__(self, step: Step[State], cast: Sequence[str]) -> None:
        self.step, self.cast = step, cast
        self.dealt: Dealt = dict(step.state.dealt)

    def _entries(self, slot: Slot) -> list[str]:
        name, found = slot.spec.deal, []
        for _ in range(slot.spec.count or 1):
            gone = set(self.dealt.get(name, ()))
            left = [at for at in range(len(slot.dealt)) if at not in gone]
            if slot.spec.from_top:
                left = left[: max(1, needed(self.step.state.rules, len(self.cast))[name] - len(gone))]
            if left:
                self.dealt[name] = (*self.dealt.get(name, ()), at := self.step.pick(left))
                found.append(slot.dealt[at])
        return found

    def _start(self, slot: Slot, start: Held | Expr | None, env: Env) -> Held:
        if isinstance(start, Expr):
            chance.rolled("", start, env, self.step.roll)
            return slot.fitted(env.locals[""])
        if start is not None:
            return start
        entries = self._entries(slot)
        return slot.fitted((*slot.start, *entries)) if isinstance(slot.start, tuple) else next(iter(entries), "")

    def starts(self, who: str, slots: Iterable[Slot], given: Starts, held: Mapping[str, Held] = NO_SHEET) -> Sheet:
        """These values of a character's, or with no `who` of the table's. Each may read those before it."""
        state, values, found = self.step.state, dict(held), {}
        env = Env(state.shared if who else values, {**state.sheets, who: values}, self.cast, left=state.left).of(who)
        for slot in slots:
            if not slot.equals:
                start = given.get(slot.key, slot.rolled)
                plain = start is None and not slot.dealt
                values[slot.key] = found[slot.key] = slot.start if plain else self._start(slot, start, env)
        return found
