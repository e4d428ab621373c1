"""A file's questions and metrics."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any

from crosscut.dice import bounds
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.questions import Question
from crosscut.games.homebrew.language.meaning import Env, Held, Kind, Name, local_key
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rulemaking import characters_for, most_players
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.loading.values import Slot, as_tags
from crosscut.games.homebrew.odds import Reckoner, deciding
from crosscut.games.homebrew.pack import LARGEST, LONGEST_TEXT, MOST_SEATS
from crosscut.games.homebrew.state import State

STEPS = 2_000_000
_OTHERS = tuple(f"#{number}" for number in range(2 * MOST_SEATS))
_USUAL = {
    "rounds": "Rounds played",
    "moves": "Moves made",
    "dead_end": "The share of games in which there came a time when nobody could move",
}


def usual_players(rules: Rules) -> int:
    seats, gm = rules.pack.seats, rules.pack.gm == "fixed"
    return max(1, seats.min - gm, min(3, seats.max - gm))


def _start(slot: Slot, rules: Rules) -> Held:
    """One that is rolled is in the middle of its range."""
    if slot.rolled is None:
        return slot.start
    starts = [{key: each.start for key, each in slots.items()} for slots in rules.values]
    env = Env(starts[1], {"me": starts[0]}, ["me"] * usual_players(rules)).of("me")
    return slot.fitted(sum(bounds.span(slot.rolled.term(env), 0)) // 2 if slot.rolled.term else slot.rolled.run(env))


def _field(key: str, label: str, name: Name, start: Held | None, options: tuple[int | str, ...] = ()) -> AnyField:
    if name.kind in ("number", "roll"):
        usual = start if isinstance(start, int) else max(name.low, min(name.high, 0))
        return Number(key, label, name.low, name.high, usual)
    if name.kind == "flag":
        return Flag(key, label, bool(start))
    if name.kind == "text" and options:
        return Choice(key, label, tuple(Option(each, str(each)) for each in options))
    text = ",".join(map(str, start)) if isinstance(start, tuple) else str(start or "")
    return Text(key, label, text, optional=True, max=max(LONGEST_TEXT, len(text)))


def _people(rule: Rule) -> list[str]:
    """The other characters that a question can tell apart."""
    return [
        key for key, name in rule.action.locals.items() if name.kind == "character" and key not in rule.action.rolls
    ]


def _card(rules: Rules, key: str, read: bool) -> Iterator[tuple[AnyField, bool]]:
    """One that an earlier move drew. Where cards have kinds or values, it is those that rules read."""
    cards = [card for deck in rules.decks.values() for card in deck.cards]
    kinds, valued = tuple(dict.fromkeys(card.kind for card in cards if card.kind)), any(card.value for card in cards)
    options = tuple(Option(kind, kind or "None") for kind in (*kinds, ""))
    yield Choice(f"{key}.kind", f"Kind of {key}", options), read and bool(kinds)
    yield Number(f"{key}.value", f"Value of {key}", -LARGEST, LARGEST, 0), read and valued
    yield Text(key, titled(key), optional=True, max=LONGEST_TEXT), read and not (kinds or valued)


def _asks(rules: Rules, rule: Rule) -> Iterator[tuple[AnyField, bool]]:
    read, own = deciding(rule).uses.locals, {ask.key: ask for ask in rule.asks}
    for key, name in {**rule.inherited, **{key: ask.name for key, ask in own.items()}}.items():
        fixed = own[key].fixed if key in own else None
        if key == "helper":
            yield Flag("helped", "Helped"), bool(read & {"helper", "helped"})
        elif name.kind == "card":
            yield from _card(rules, key, key in read)
        elif name.kind == "team":
            yield Number(key, f"How many are in {key}", 0, 2 * MOST_SEATS, 1), key in read
        elif name.kind not in ("character", "words") and key != "helped":
            options = tuple(sorted(name.options or ())) if not name.secrets else ()
            yield fixed or _field(key, titled(key), name, None, options), key in read
        if name.kind == "roll":
            yield Text(f"{key}.faces", f"The faces of {key}", optional=True), key in read


def _fields(rules: Rules, rule: Rule, *, shown: bool) -> Iterator[AnyField]:
    """Either its asks and whatever bears on the answer, or all the rest."""
    asked, uses = {ask.key for ask in rule.asks}, deciding(rule).uses
    yield from (field for field, bears in _asks(rules, rule) if (bears or field.name in asked) == shown)
    read = {(each.whose, each.key) for each in uses.reads}
    everyone = ("table", "players") in read
    for who in ("me", "", *_people(rule), "each"):
        whose = {"me": "me", "": "shared"}.get(who, "other")
        counts = who in ("me", "") or who in uses.locals or (who == "each" and everyone)
        for slot in (rules.values.sheet if who else rules.values.shared).values():
            bears = (counts and (whose, slot.key) in read) or (who == "me" and everyone and ("other", slot.key) in read)
            if bears == shown and not slot.equals and slot.kind != "character":
                key, label = f"{who}.{slot.key}".lstrip("."), slot.label + f" ({who})" * (whose == "other")
                options = tuple(rules.playbooks) if slot.key == "playbook" else slot.options
                options = tuple(sorted(options, key=lambda option: option != slot.start))
                yield _field(key, label, slot.name, _start(slot, rules), options)
    if shown and not any(whose == "table" for whose, _ in read):
        return
    most = characters_for(rules.pack, most_players(rules.pack))
    table: list[AnyField] = [
        Number("round", "Round", 1, LARGEST),
        Number("players", "Characters", 1, most, min(most, usual_players(rules))),
    ]
    if rules.pack.phases:
        table.append(Choice("phase", "Phase", tuple(Option(name, name) for name in rules.phases)))
    taken = {*rules.values.shared, *rule.action.locals}
    yield from (field for field in table if field.name not in taken and (("table", field.name) in read) == shown)


def _held(value: Any, kind: Kind) -> Held:
    if kind == "tags" and isinstance(value, str):
        return as_tags(value)
    held: Held = tuple(value) if isinstance(value, list) else value
    return held


def _answer(rules: Rules, rule: Rule, usual: Mapping[str, Any], /, **given: Any) -> Mapping[str, Fraction]:
    given = {**usual, **given}

    def values(who: str) -> dict[str, Held]:
        slots = (rules.values.sheet if who else rules.values.shared).values()
        named = f"{who}." if who else ""
        return {s.key: _held(given[key], s.kind) if (key := named + s.key) in given else s.start for s in slots}

    people = [who for who in _people(rule) if who != "helper" or given.get("helped")]
    players = given["players"] if "players" in given and "players" not in rules.values.shared else usual_players(rules)
    cast = ["me"] * (rule.spec.by == "player") + people
    others = list(_OTHERS)
    sheets = {who: values(who) for who in cast} | dict.fromkeys(others, values("each"))
    cast += others[: max(0, int(players) - len(cast))]
    left = {key: deck.size for key, deck in rules.decks.items()}
    env = Env(values(""), sheets, cast, given.get("round", 1), given.get("phase", ""), left).of("me")
    env.locals = {who: who for who in people}
    for key, name in rule.action.locals.items():
        if key in given:
            env.locals[key] = (
                tuple((cast + others)[: given[key]]) if name.kind == "team" else _held(given[key], name.kind)
            )
        if name.kind == "card":
            env.locals |= {part: given[part] for part in (f"{key}.kind", f"{key}.value") if part in given}
        if f"{key}.faces" in given:
            env.locals[f"{key}.faces"] = tuple(map(int, re.findall(r"-?[0-9]{1,9}", given[f"{key}.faces"])))
        if name.each:
            # One that an earlier move made for each character is given once, for them all.
            parts = [part for part in ("", ".faces") if key + part in env.locals]
            env.locals |= {local_key(key, who) + part: env.locals[key + part] for who in cast for part in parts}
    found = Reckoner(rules, STEPS, {}).outcomes(rule, env)
    return {name or "done": share for name, share in found.items()}


def question(rules: Rules, rule: Rule) -> Question:
    def also() -> tuple[AnyField, ...]:
        return tuple(_fields(rules, rule, shown=False))

    shown = tuple(_fields(rules, rule, shown=True))
    usual = {field.name: field.default() for field in shown}
    return Question(rule.key, f"How does “{rule.label}” come out?", shown, partial(_answer, rules, rule, usual), also)


def questions(rules: Rules) -> tuple[Question, ...]:
    chancy = (rule for rule in rules.moves.values() if rule.action.has_dice or deciding(rule).draws)
    return tuple(question(rules, rule) for rule in chancy)


def _measured(rules: Rules) -> list[Slot]:
    return [slot for slot in rules.values.shared.values() if slot.kind == "number" and not (slot.secret or slot.equals)]


def metric_labels(rules: Rules) -> dict[str, str]:
    labels = {ending.name: f"The share of games that end in “{ending.name}”" for ending in rules.endings}
    usual = _USUAL | (
        {"best_score": "The winner’s score", "first_wins": "The share of games that the first player wins"}
        if rules.score
        else {}
    )
    usual |= {slot.key: f"{slot.label} at the end" for slot in _measured(rules) if slot.key not in usual}
    return labels | {name: label for name, label in usual.items() if name not in labels}


def metrics(state: State) -> dict[str, float]:
    rules, finale = state.rules, state.finale
    found: dict[str, Any] = {slot.key: state.shared[slot.key] for slot in _measured(rules)}
    found |= {"rounds": state.round, "moves": state.moves, "dead_end": min(1, state.dead_ends)}
    if finale and finale.scores:
        found |= {"best_score": finale.scores[0][1], "first_wins": int("c1" in (finale.winners or ()))}
    return found | {ending.name: int(ending.name == state.ending) for ending in rules.endings}
