"""Checks a whole file, and compiles it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from crosscut.cast.state import characters_needed
from crosscut.engine.pack_checks import repeated
from crosscut.engine.text import shortened
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.meaning import Expr, Held, Name, Scope, constant
from crosscut.games.homebrew.language.names import known, likely
from crosscut.games.homebrew.loading import doubts, moves
from crosscut.games.homebrew.loading.actions import action
from crosscut.games.homebrew.loading.checker import Abandoned, Checker, titled
from crosscut.games.homebrew.loading.effects import Values, reveals
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Deck, Ending, Phase, Rules, Starts
from crosscut.games.homebrew.loading.values import Slot, as_start, rolled_start, slots, work_out
from crosscut.games.homebrew.pack import Card, Changes, Pack, Value
from crosscut.games.homebrew.pack import Phase as PhaseSpec


class Loaded(NamedTuple):
    rules: Rules | None
    faults: list[str]
    doubts: list[str]


def most_players(pack: Pack) -> int:
    return max(1, pack.seats.max - (pack.gm == "fixed"))


def characters_for(pack: Pack, players: int) -> int:
    """How many are in the cast, in play or not."""
    needed = characters_needed(pack.staffing, players)
    if pack.staffing == "own":
        return needed
    return max(needed, len(pack.characters) or (players if pack.staffing == "shared" else 0))


def _optional(checker: Checker, path: str, text: str, scope: Scope, kind: str) -> Expr | None:
    with checker.at(path):
        if text:
            return checker.saying(text, scope) if kind == "say" else checker.expr(text, scope, kind)  # type: ignore[arg-type]
    return None


def _named(checker: Checker, path: str, keys: Iterable[str], among: Mapping[str, object], what: str) -> None:
    for key in keys:
        if key not in among:
            checker.fault(path, f"There is no {what} “{shortened(key, 40)}”. {likely(key, among)}")


def _decks(checker: Checker) -> dict[str, Deck]:
    decks = {}
    for key, spec in checker.pack.decks.items():
        checker.key("decks", key)
        given = (*spec.cards, *([] if spec.last is None else [spec.last]))
        cards = tuple(Card(text=card) if isinstance(card, str) else card for card in given)
        for number, card in enumerate(cards, 1):
            if not (card.name or card.text):
                checker.fault(f"decks.{key}.cards[{number}]", "The card is blank. Give it a name or some text.")
        if key in checker.pack.lists:
            checker.fault(f"decks.{key}", f"A list is called {key} already. Choose another name.")
        size = min(spec.count or len(spec.cards), len(spec.cards)) + (spec.last is not None)
        decks[key] = Deck(titled(key, spec.name), cards, size, spec)
    return decks


def _starts(checker: Checker, path: str, given: Changes, scope: Scope, values: Values) -> Starts:
    found: dict[str, Held | Expr] = {}
    for key, start in given.items():
        with checker.at(f"{path}.start"):
            slot = values.sheet[known(key, scope.sheet, "on the sheet")]
            if slot.kind != "number" or not isinstance(start, str) or slot.equals:
                found[key] = as_start(slot, start)
            elif rolled := rolled_start(checker, f"{path}.start.{key}", start, scope, True):
                found[key] = rolled
    return found


def _characters(checker: Checker, scope: Scope, values: Values) -> tuple[dict[str, Starts], list[Starts]]:
    pack, books, ready = checker.pack, {}, []
    for key, book in pack.playbooks.items():
        checker.key("playbooks", key, read=False)
        _named(checker, f"playbooks.{key}.moves", book.moves, pack.moves, "move")
        books[key] = _starts(checker, f"playbooks.{key}", book.start, scope, values)
    for number, each in enumerate(pack.characters, 1):
        _named(checker, f"characters[{number}].playbook", filter(None, [each.playbook]), pack.playbooks, "playbook")
        ready.append(_starts(checker, f"characters[{number}]", each.start, scope, values))
    numbers = {key: slot for key, slot in values.sheet.items() if slot.kind == "number" and not slot.equals}
    _named(checker, "points.among", pack.points.among if pack.points else (), numbers, "number on the sheet called")
    return books, ready


def _phase(checker: Checker, path: str, spec: PhaseSpec, scope: Scope, values: Values, rules: list[Rule]) -> Phase:
    named = {key for phase in checker.pack.phases for key in phase.moves or ()}
    _named(checker, f"{path}.moves", spec.moves or (), checker.pack.moves, "move")
    own = [
        rule
        for rule in sorted(rules, key=lambda rule: rule.spec.free)
        if not rule.spec.follows
        and (rule.key in (spec.moves or ()) or (rule.key not in named and (spec.moves is None or rule.spec.free)))
    ]
    when = constant(True)
    with checker.at(f"{path}.when"):
        when = checker.expr(spec.when, scope, "flag")
    until = _optional(checker, f"{path}.until", spec.until, scope, "flag")
    made = action(checker, path, spec, scope, values, set())
    bare = spec == PhaseSpec(
        name=spec.name, text=spec.text, moves=spec.moves, turns=spec.turns, when=spec.when, until=spec.until
    )
    players, gm = ([rule for rule in own if rule.spec.by == by] for by in ("player", "gm"))
    guarded = any(rule.offering.secrets for rule in own if not rule.spec.free)
    turns = spec.turns or checker.pack.turns
    return Phase(spec.name, spec.text, turns, when, until, players, gm, guarded, None if bare else made)


def _endings(checker: Checker, scope: Scope, values: Values) -> list[Ending]:
    found = []
    for number, spec in enumerate(checker.pack.endings, 1):
        path, when = f"endings[{number}]", constant(False)
        with checker.at(f"{path}.when"):
            when = checker.expr(spec.when, scope, "flag")
        say = _optional(checker, f"{path}.say", spec.say, scope, "say")
        wins = _optional(checker, f"{path}.wins", spec.wins, replace(scope, me=True), "flag")
        found.append(Ending(spec.name, when, say, wins, reveals(checker, path, spec.reveal, scope, values)))
    return found


def _check_work(checker: Checker, rules: Rules, characters: int) -> None:
    """Between two moves, every phase may go by twice."""
    ending = sum(each.when.uses.steps for each in rules.endings)
    closing = [expr.uses.steps for each in rules.endings for expr in (each.say, each.wins, rules.score) if expr]
    with checker.at("endings"):
        checker.within_work(ending + characters * sum(sorted(closing)[-3:]))
    # With a pool, each seat may look through every character's moves.
    lookers = characters * (rules.pack.seats.max if rules.pack.staffing in ("spare", "shared") else 1)
    total = 0
    for phase in rules.phases.values():
        total += lookers * sum(rule.offering.steps for rule in phase.moves) + ending
        total += sum(rule.offering.steps for rule in phase.gm_moves)
        total += sum(part.uses.steps for part in (phase.when, phase.until, phase.action) if part)
    # Each seat that could move is drawn a form for every move.
    hand = max(1, lookers // rules.pack.seats.max)
    forms = (
        sum(
            (100 + 100 * len(r.asks)) * (lookers if r.spec.free or phase.turns != "round" else hand)
            for r in phase.moves
        )
        for phase in rules.phases.values()
    )
    total += max(forms)
    with checker.at("phases" if rules.pack.phases else "moves"):
        checker.within_work(total)
    starts = [slot.rolled for slots in rules.values for slot in slots.values()]
    starts += [each for given in (*rules.playbooks.values(), *rules.characters) for each in given.values()]  # type: ignore[misc]
    shown = [slot.equals for slots in rules.values for slot in slots.values()]
    with checker.at("sheet"):
        # Every seat's board has every sheet.
        drawn = sum(each.uses.steps for each in shown if each) + sum(
            10 + s.bulk // 30 for s in rules.values.sheet.values()
        ) * (3 if rules.open else 1)
        rolled = sum(each.uses.steps for each in starts if isinstance(each, Expr))
        checker.within_work(characters * (rolled + drawn * rules.pack.seats.max))


def _rules(checker: Checker) -> Rules:
    pack = checker.pack
    if pack.seats.min > pack.seats.max:
        checker.fault("seats", "Its min is above its max. Give both, as { min = 2, max = 5 }.")
    elif pack.gm != "none" and pack.seats.max < 2:
        checker.fault("seats", "They count the GM, so max must be 2 or more.")
    if pack.gm == "rotating" and pack.staffing != "own":
        checker.fault("staffing", "With a rotating GM, each has a character of their own. Remove it.")
    for fault in repeated("phases", (phase.name for phase in pack.phases), "name"):
        checker.fault(*fault.split(": ", 1))
    sheet, shared = slots(checker, "sheet", pack.sheet), slots(checker, "shared", pack.shared)
    if pack.playbooks:
        name = Name("text", options=frozenset(pack.playbooks))
        sheet["playbook"] = Slot("playbook", "Playbook", "text", Value(show="no"), start="", name=name)
    values, decks = Values(sheet, shared), _decks(checker)
    checker.stop_at_faults()
    characters = characters_for(pack, most_players(pack))
    sheet_names, shared_names = ({key: slot.name for key, slot in each.items()} for each in values)
    scope = Scope(sheet_names, shared_names, tuple(decks), frozenset(each.name for each in pack.phases), characters)
    work_out(checker, scope, sheet, shared)
    made = moves.rules(checker, scope, values)
    specs = enumerate(pack.phases or [PhaseSpec(name="")], 1)
    phases = [_phase(checker, f"phases[{n}]", spec, scope, values, list(made.values())) for n, spec in specs]
    mine = replace(scope, me=True)
    score = _optional(checker, "score", pack.score, mine, "number")
    aim = _optional(checker, "aim", pack.aim, mine, "number") or score
    endings, (books, ready) = _endings(checker, scope, values), _characters(checker, scope, values)
    on_sheet, on_table = (frozenset(key for key, slot in each.items() if slot.secret) for each in values)
    by_name = {phase.name: phase for phase in phases}
    rules = Rules(pack, values, decks, made, by_name, endings, aim, score, books, ready, on_sheet, on_table)
    checker.stop_at_faults()
    _check_work(checker, rules, characters)
    checker.stop_at_faults()
    return rules


def loaded(pack: Pack) -> Loaded:
    """Worked out once for each pack."""
    kept = vars(pack)
    if "loaded" not in kept:
        checker, rules = Checker(pack), None
        with suppress(Abandoned):
            rules = _rules(checker)
        kept["loaded"] = Loaded(rules, checker.faults, checker.doubts)
    found: Loaded = kept["loaded"]
    return found


def warnings(pack: Pack) -> Iterable[str]:
    yield from dict.fromkeys(loaded(pack).doubts)
    yield from doubts.about(rules_of(pack), characters_for(pack, most_players(pack)))


def rules_of(pack: Pack) -> Rules:
    rules, faults, _ = loaded(pack)
    if rules is None:
        raise Invalid(" ".join(faults[:5]))
    vars(pack)["rules"] = rules
    return rules
