"""Changing the rules of a game that is under way."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec.structs import replace

from crosscut import limits
from crosscut.engine import pack_shape, pack_source, packs
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.errors import Invalid, Refused
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.loading.rulemaking import rules_of
from crosscut.games.homebrew.pack import Pack
from crosscut.games.homebrew.rules import staffing
from crosscut.games.homebrew.rules.dealing import Dealer, Dealt
from crosscut.games.homebrew.rules.events import with_changes
from crosscut.games.homebrew.state import Change, Sheet, State
from crosscut.games.homebrew.view import View

_RULES = Text(
    "text",
    "The lines to add or change",
    long=True,
    placeholder="shared.doom = { min = 0, max = 6 }",
    help="In the file’s own TOML. Everyone sees them.",
)


def _laid_over(content: Any, patch: Any) -> Any:
    if not (isinstance(content, dict) and isinstance(patch, dict)):
        return patch
    joined = content | {key: _laid_over(content.get(key), value) for key, value in patch.items()}
    return {key: value for key, value in joined.items() if value is not None}


def patched(pack: Pack, patch: Mapping[str, Any]) -> Pack:
    """Tables are joined by key, None takes a key away, and anything else replaces what was there."""
    content = pack_shape.tidied(_laid_over(packs.content_of(pack), patch), Pack)
    changed: Pack = pack_shape.converted(content, Pack, False)
    return changed


def under(state: State, pack: Pack) -> State:
    """The game with other rules. Values keep what they hold, within any new limits, and new ones are at their start."""
    if (pack.gm, pack.staffing) != (state.pack.gm, state.pack.staffing):
        pack = replace(pack, gm=state.pack.gm, staffing=state.pack.staffing)
    rules, old = rules_of(pack), state.rules.values

    def refitted(who: str, held: Sheet) -> Sheet:
        slots = [slot for slot in (rules.values.sheet if who else rules.values.shared).values() if not slot.equals]
        alike = {slot.key for slot in slots if (was := old.at(who, slot.key)) and was.kind == slot.kind}
        return {slot.key: slot.fitted(held.get(slot.key)) if slot.key in alike else slot.start for slot in slots}

    # A choice that was waiting stands only if its moves are as they were.
    pending = state.pending
    moves = [pending.making.move, *filter(None, pending.forms)] if pending else []
    stands = all(pack.moves.get(key) == state.pack.moves[key] for key in moves)
    people = (
        state.people
        if pack.playbooks
        else {k: replace(p, needs=p.needs and "details") for k, p in state.people.items()}
    )
    return replace(
        state,
        pack=pack,
        shared=refitted("", state.shared),
        sheets={who: refitted(who, held) for who, held in state.sheets.items()},
        people=people,
        cards={deck: card for deck, card in state.cards.items() if deck in pack.decks},
        pending=pending if stands else None,
        idle=0,
    )


def amend(step: Step[State], patch: Mapping[str, Any], what: str) -> None:
    """`what` follows the name of the seat that did it, as "adds Doom". Refuses a patch that leaves a mistake."""
    before = step.state
    if fixed := [key for key in ("gm", "staffing") if key in patch]:
        raise Refused(f"A game keeps the {listed(fixed)} that it began with. Open a new table to change that.")
    try:
        pack = patched(before.pack, patch)
        rules_of(pack)
    except Invalid as mistake:
        raise Refused(str(mistake)) from None
    if len(msgspec.json.encode(pack)) > limits.PACK_BYTES:
        raise Refused("That would take the game past its limit of 1 MB.")
    # A value that was secret must not be shown by a change that its owner had no say in.
    for old, new in ((before.pack.sheet, pack.sheet), (before.pack.shared, pack.shared)):
        for key in (key for key in old if key in new and old[key].seen_by not in ("all", new[key].seen_by)):
            raise Refused(f"{key} is secret, and stays so. To show it, add a move that reveals it.")
    step.emit(RulesChanged(step.seat, what, dict(patch)))
    dealer = Dealer(step, staffing.ids(len(before.sheets)))
    changes: list[Change] = []
    for who in ("", *before.sheets):
        slots = (step.state.rules.values.sheet if who else step.state.rules.values.shared).values()
        fresh = [s for s in slots if (s.rolled or s.dealt) and not before.rules.values.at(who, s.key)]
        starts = dealer.starts(who, fresh, {}, step.state.sheets[who] if who else step.state.shared)
        changes += [Change(who, key, value, value) for key, value in starts.items()]
    if changes:
        step.emit(Begun(tuple(changes), dealer.dealt))


class ChangeRules(Move, tag="change_rules"):
    text: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        yield cls.offer("Change the rules", _RULES)

    def decide(self, step: Step[State]) -> None:
        try:
            patch = pack_shape.folded(pack_source.parsed(pack_source.tidied(self.text)), "")
            patch = pack_shape.tidied({k: v for k, v in patch.items() if k not in ("format", "game")}, Pack)
        except Invalid as mistake:
            raise Refused(str(mistake).replace("The pack is", "That is")) from None
        named = [
            f"{key}.{each}" if isinstance(part, dict) else key
            for key, part in patch.items()
            for each in (part if isinstance(part, dict) else [key])
        ]
        amend(step, patch, f"changes the rules: {listed(named[:12]) or 'nothing'}")


class RulesChanged(GameEvent, frozen=True, tag="homebrew.rules.1"):
    by: SeatId
    what: str
    patch: dict[str, Any]

    def apply(self, state: State) -> State:
        return under(state, patched(state.pack, self.patch))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(telling.sentence(f"{state.seats.name(self.by)} {self.what}"), "note")


class Begun(GameEvent, frozen=True, tag="homebrew.begun.1"):
    """New values that are rolled or dealt."""

    changes: tuple[Change, ...]
    dealt: Dealt = {}

    def apply(self, state: State) -> State:
        return replace(state, dealt=self.dealt, **with_changes(state, self.changes))

    def discloses(self, state: State) -> bool:
        return self.dealt != state.dealt
