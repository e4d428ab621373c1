"""Changing the rules of a game that is under way."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from msgspec.structs import replace

from crosscut.engine import pack_shape, pack_source, packs
from crosscut.engine.fields import Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid, Refused
from crosscut.games.homebrew import telling
from crosscut.games.homebrew.loading.rulemaking import rules_of
from crosscut.games.homebrew.pack import Pack
from crosscut.games.homebrew.rules.dealing import Dealer, Dealt
from crosscut.games.homebrew.rules.events import with_changes
from crosscut.games.homebrew.state import Change, Sheet, State
from crosscut.games.homebrew.view import View

# The whole file is checked again, while other tables wait.
LARGEST_CHANGED = 100_000
_BY_NAME = ("sheet", "shared", "lists", "decks", "playbooks", "moves")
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
    # One change is worked out several times over on its way into the log.
    if vars(pack).get("patched", ("",))[0] != repr(patch):
        content = pack_shape.tidied(_laid_over(packs.content_of(pack), patch), Pack)
        vars(pack)["patched"] = repr(patch), pack_shape.converted(content, Pack, False)
    changed: Pack = vars(pack)["patched"][1]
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
    holders = [("", rules.values.shared), *((who, rules.values.sheet) for who in state.sheets)]
    new = [(who, slot) for who, slots in holders for slot in slots.values() if not old.at(who, slot.key)]
    return replace(
        state,
        pack=pack,
        fresh=(*state.fresh, *((who, slot.key) for who, slot in new if slot.rolled or slot.dealt)),
        shared=refitted("", state.shared),
        sheets={who: refitted(who, held) for who, held in state.sheets.items()},
        people=people,
        cards={deck: card for deck, card in state.cards.items() if deck in pack.decks},
        pending=pending if stands else None,
        idle=0,
    )


def _differences(old: Any, new: Any) -> Any:
    """The patch that makes one into the other."""
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: _differences(old.get(key), new.get(key)) for key in old | new if old.get(key) != new.get(key)}


def prepared(state: State, pack: Pack) -> State:
    """With a file that the GM has changed. Rules that were changed in play stay changed, if they still fit."""
    if state.pack != state.prepared:
        with suppress(Invalid):
            patch = _differences(packs.content_of(state.prepared), packs.content_of(pack))
            return replace(under(state, patched(state.pack, patch)), prepared=pack)
    return replace(under(state, pack), prepared=pack)


def _check(state: State, patch: Mapping[str, Any]) -> None:
    before = state.pack
    if fixed := [key for key in ("gm", "staffing") if patch.get(key, getattr(before, key)) != getattr(before, key)]:
        raise Refused(f"A game keeps the {listed(fixed)} that it began with. Open a new table to change that.")
    if len(msgspec.json.encode((before, patch))) > LARGEST_CHANGED:
        raise Refused(f"Rules over {LARGEST_CHANGED // 1000} KB are changed only on the Prepare page, by a GM.")
    try:
        pack = patched(before, patch)
        rules_of(pack)
    except Invalid as mistake:
        dealt = (
            entry for slots in state.rules.values for slot in slots.values() if slot.secret for entry in slot.dealt
        )
        telltale = any(f"“{shortened(entry, 40)}”" in str(mistake) for entry in dealt)
        raise Refused("That does not fit a list that is dealt in secret." if telltale else str(mistake)) from None
    for old, new in ((before.sheet, pack.sheet), (before.shared, pack.shared)):
        for key in (key for key in old if key in new and old[key].seen_by not in ("all", new[key].seen_by)):
            raise Refused(f"{key} is secret, and stays so. To show it, add a move that reveals it.")


def amend(step: Step[State], patch: Mapping[str, Any], what: str) -> None:
    """`what` follows the name of the seat that did it, as "adds Doom". Refuses a patch that leaves a mistake."""
    _check(step.state, patch)
    step.emit(RulesChanged(step.seat, what, msgspec.json.decode(msgspec.json.encode(patch))))


def begin_new_values(step: Step[State]) -> None:
    state, changes = step.state, list[Change]()
    dealer = Dealer(step, list(state.sheets))
    for who in ("", *state.sheets):
        slots = (state.rules.values.sheet if who else state.rules.values.shared).values()
        fresh = [slot for slot in slots if (who, slot.key) in state.fresh]
        starts = dealer.starts(who, fresh, {}, state.sheets[who] if who else state.shared)
        changes += [Change(who, key, value, value) for key, value in starts.items()]
    step.emit(Begun(tuple(changes), dealer.dealt))


class ChangeRules(Move, tag="change_rules"):
    text: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        yield cls.offer("Change the rules", _RULES)

    def _patch(self) -> dict[str, Any]:
        try:
            typed = pack_shape.folded(pack_source.parsed(pack_source.tidied(self.text)), "")
            patch: dict[str, Any] = pack_shape.tidied(
                {k: v for k, v in typed.items() if k not in ("format", "game")}, Pack
            )
        except Invalid as mistake:
            raise Refused(str(mistake).replace("The pack is", "That is")) from None
        return patch

    def before_vote(self, state: State) -> None:
        _check(state, self._patch())

    def decide(self, step: Step[State]) -> None:
        patch = self._patch()
        named = [name for key, part in patch.items() for name in (part if key in _BY_NAME else [key])]
        amend(step, patch, f"changes the rules for {listed(named[:12]) or 'nothing'}")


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
        return replace(state, fresh=(), dealt=self.dealt, **with_changes(state, self.changes))

    def discloses(self, state: State) -> bool:
        return self.dealt != state.dealt
