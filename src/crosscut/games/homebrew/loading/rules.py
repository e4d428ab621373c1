"""A file's rules, ready to be played."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from crosscut.games.homebrew import pack
from crosscut.games.homebrew.language.meaning import Expr, Held
from crosscut.games.homebrew.loading.actions import Action
from crosscut.games.homebrew.loading.effects import Target, Values
from crosscut.games.homebrew.loading.moves import Rule

# What values start at, where that is not the sheet's own start.
Starts = Mapping[str, Held | Expr]


@dataclass(slots=True)
class Phase:
    """A file with none has one, with no name."""

    name: str
    text: str
    turns: pack.Turns
    when: Expr
    until: Expr | None
    # The players' moves and the GM's, with the free ones last.
    moves: list[Rule]
    gm_moves: list[Rule]
    # Whether a secret bears on who can move, in which case everyone has a turn.
    guarded: bool
    action: Action | None

    @property
    def has_secret_moves(self) -> bool:
        return any(rule.spec.secret for rule in (*self.moves, *self.gm_moves))


class Ending(NamedTuple):
    name: str
    when: Expr
    say: Expr | None
    wins: Expr | None
    reveals: list[Target]


class Deck(NamedTuple):
    label: str
    # With any last card at the end.
    cards: tuple[pack.Card, ...]
    # How many are drawn in all.
    size: int
    spec: pack.Deck


@dataclass(eq=False)
class Rules:
    pack: pack.Pack
    values: Values
    decks: Mapping[str, Deck]
    moves: Mapping[str, Rule]
    phases: Mapping[str, Phase]
    endings: list[Ending]
    aim: Expr | None
    score: Expr | None
    playbooks: Mapping[str, Starts]
    characters: list[Starts]
    # The keys of the secret values, on the sheet and on the table.
    secret_sheet: frozenset[str]
    secret_shared: frozenset[str]
    # Whatever has been worked out about them, and is worth keeping.
    kept: dict[Any, Any] = field(default_factory=dict)

    @cached_property
    def open(self) -> bool:
        """Whether it is an open table, as a file with nothing to play is unless it says otherwise."""
        return not (self.moves or self.endings or self.pack.phases) if self.pack.open is None else self.pack.open

    @cached_property
    def saveable(self) -> bool:
        """Whether every seat may have the file."""
        secret_lists = any(slot.secret and slot.dealt for slots in self.values for slot in slots.values())
        return self.open and not secret_lists and all(deck.spec.seen_by == "all" for deck in self.decks.values())

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each move's, in the rulebook."""
        return {key: number for number, key in enumerate(self.moves, 1)}

    @cached_property
    def endings_read_the_clock(self) -> bool:
        reads = (read for ending in self.endings for read in ending.when.uses.reads)
        return any(read.whose == "table" and read.key in ("round", "phase") for read in reads)

    @cached_property
    def has_secrets(self) -> bool:
        secret_decks = any(deck.spec.seen_by != "all" for deck in self.decks.values())
        return bool(self.secret_sheet or self.secret_shared or secret_decks)
