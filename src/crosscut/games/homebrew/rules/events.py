"""What moves and phases leave in the log."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.state import Change, Drawn, Pending, Result, State

RECENT = 4


def with_changes(state: State, changes: Iterable[Change], reveals: Iterable[Change] = ()) -> dict[str, Any]:
    """The parts of the state that differ. A value that was revealed is secret again once it is set."""
    shared, sheets, revealed = state.shared, state.sheets, state.revealed
    for change in changes:
        if change.who:
            sheets = {**sheets, change.who: {**sheets[change.who], change.key: change.now}}
        else:
            shared = {**shared, change.key: change.now}
        revealed = revealed and revealed - {(change.who, change.key)}
    if reveals:
        revealed |= {(each.who, each.key) for each in reveals}
    return {"shared": shared, "sheets": sheets, "revealed": revealed}


def _laid(card: Drawn, cards: dict[str, Drawn], state: State) -> dict[str, Drawn]:
    """Decks of one name share a place on the board."""
    decks = state.rules.decks
    place = decks[card.source].label
    kept = {key: each for key, each in cards.items() if key == card.source or decks[key].label != place}
    return kept | {card.source: card}


class Moved(Result, frozen=True, tag="homebrew.moved.1"):
    def apply(self, state: State) -> State:
        parts = with_changes(state, self.changes, self.reveals)
        for card in self.cards:
            if card.at is None:
                continue
            drawn = parts.get("drawn", state.drawn)
            parts["drawn"] = {**drawn, card.source: (*(() if card.afresh else drawn.get(card.source, ())), card.at)}
            if card.only_for is None or not self.secret:
                parts["cards"] = _laid(card, parts.get("cards", state.cards), state)
        if self.kind != "phase":
            parts["idle"], parts["moves"] = 0, state.moves + 1
            parts["passes"] = (state.passes + 1) * (self.kind == "pass")
        if self.acted is not None:
            parts["acted"] = self.acted
        if self.next:
            parts["next"] = self.next
        parts["pending"], parts["recent"] = None, (*state.recent[1 - RECENT :], self)
        return replace(state, **parts)

    def lines(self, state: State) -> Iterator[Line]:
        return telling.lines(self, state)

    def discloses(self, state: State) -> bool:
        return self.telling


class Awaited(GameEvent, frozen=True, tag="homebrew.awaited.1"):
    pending: Pending
    words: Words = ""

    def apply(self, state: State) -> State:
        return replace(state, pending=self.pending)

    def lines(self, state: State) -> Iterator[Line]:
        making = self.pending.making
        if self.pending.kind == "help":
            helper, title = state.name_of(str(making.locals["helper"])), state.rules.moves[making.move].label
            text = f"{state.name_of(making.who)} asks {helper} for help: {telling.sentence(title)}"
            yield Line(text, quote=self.words, voice=making.who)


class HelpRefused(GameEvent, frozen=True, tag="homebrew.help-refused.1"):
    who: str

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.name_of(self.who)} does not help.")
