"""The rules page, written from the file."""

import re
from collections.abc import Iterable, Iterator

from crosscut.engine.rulebook import Rule, Rulebook, Section
from crosscut.engine.text import capitalised, listed
from crosscut.games.homebrew import pack
from crosscut.games.homebrew.language.meaning import Held
from crosscut.games.homebrew.loading import actions, moves
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.telling import sentence

_TURNS = {
    "round": "Take turns, making one move each.",
    "free": "Anyone may move at any time.",
    "together": "Everyone makes one move, in any order.",
}
_GMS = {
    "none": "There is no GM.",
    "fixed": "One of you is the GM.",
    "rotating": "The GM’s chair passes left each round.",
}
_SEEN_BY = {
    "owner": "Only its player",
    "gm": "Only the GM",
    "owner_and_gm": "Only its player and the GM",
    "nobody": "Nobody",
}
# Of the whole page, as Markdown takes a while to draw.
_LONGEST = 100_000
_MARKS = re.compile(r"[\\`*_\[\]<>|~#&!]")
_TOKEN = re.compile(
    r"""'[^']*'|"[^"]*"|[<>!=]=|[<>=*]|\bme\[(\w+)\]|\b(?:(me|each|shared)\.)?([^\W0-9]\w*)(\.(?=\w))?"""
)
_SIGNS = {">=": "≥", "<=": "≤", "==": "is", "=": "is", "!=": "is not", "*": "×", "<": "is under", ">": "is over"}
_WHOSE = {"me": "your ", "each": "each one’s "}


def _plain(text: str) -> str:
    return _MARKS.sub(r"\\\g<0>", " ".join(text.split()))


class _Writer:
    def __init__(self, rules: Rules) -> None:
        self.rules, self.pack = rules, rules.pack
        slots = [slot for each in rules.values for slot in each.values()]
        self.labels = {slot.key: slot.label for slot in slots}
        self.unspoken = {entry for slot in slots if slot.secret for entry in slot.dealt}

    def _word(self, token: re.Match[str]) -> str:
        text, chosen, whose, word, dot = token[0], *token.groups()
        if text[0] in "'\"":
            return "a certain secret" if text[1:-1] in self.unspoken else f"“{text[1:-1]}”"
        if chosen:
            return f"your chosen {chosen}"
        if not word:
            return (
                text
                if re.search("cs|r[ro]", token.string[max(0, token.start() - 2) : token.start()])
                else f" {_SIGNS[text]} "
            )
        return (
            _WHOSE.get(whose or "", "")
            + self.labels.get(word, "you" if word == "me" else word.replace("_", " "))
            + ("’s " if dot else "")
        )

    def expr(self, given: Held) -> str:
        if isinstance(given, tuple):
            return _plain(listed("a certain secret" if tag in self.unspoken else tag for tag in given) or "nothing")
        if isinstance(given, bool):
            return "yes" if given else "no"
        return _plain(re.sub(r"-(?=[ 0-9(a-z])(?![^“]*”)", "−", _TOKEN.sub(self._word, str(given))))

    def effects(self, spec: pack.Effects) -> str:
        parts = [f"{self.expr(key)} becomes {self.expr(given)}" for key, given in spec.set.items()]
        for key, given in spec.add.items():
            amount = self.expr(given)
            parts.append(f"{self.expr(key)} {'' if amount.startswith('−') else '+'}{amount}")
        parts += [f"{self.expr(key)} loses {self.expr(given)}" for key, given in spec.remove.items()]
        parts += [f"{self.expr(key)} is revealed" for key in spec.reveal]
        parts += ["something is told in secret"] * bool(spec.tell) + [f"go to {_plain(spec.next)}"] * bool(spec.next)
        return "; ".join(parts)

    def move_names(self, keys: Iterable[str], joiner: str = "and") -> str:
        return listed((f"**{_plain(self.rules.moves[key].label)}**" for key in keys), joiner)

    def outcome(self, outcome: pack.Outcome, *, first: bool) -> str:
        when = f", if {self.expr(outcome.when)}" if outcome.when is not True else "" if first else ", otherwise"
        parts, chooser = [self.effects(outcome)], {"me": "you choose", "gm": "the GM chooses"}.get(outcome.chooser)
        chooser = chooser or f"{self.expr(outcome.chooser)} chooses"
        parts += [f"{chooser} {self.move_names(outcome.then, 'or')}"] * bool(outcome.then)
        parts += [f"{chooser} {self.expr(outcome.picks)} of these"] * bool(outcome.choose)
        does = "; ".join(filter(None, parts))
        options = (
            f"\n  - {_plain(o.name)}{f' ({does})' if (does := self.effects(o)) else ''}" for o in list(outcome.choose)
        )
        return f"- **{_plain(capitalised(outcome.name))}**{when}{f': {does}' if does else ''}." + "".join(options)

    def action(self, spec: pack.Action, made: actions.Action | None) -> Iterator[str]:
        steps = [f"Draw from {_plain(titled(source))}." for source in spec.draw.values()]
        for key, given in spec.dice.items():
            whose = ", for each character" if made and made.rolls[key].each else ""
            steps.append(f"{_plain(titled(key))}{whose}: {self.expr(given)}.")
        yield " ".join([*steps, sentence(capitalised(self.effects(spec)))]).strip()
        yield "\n".join(self.outcome(each, first=not at) for at, each in enumerate(spec.outcomes))

    def move(self, rule: moves.Rule) -> Iterator[str]:
        spec = rule.spec
        yield spec.text
        books = [_plain(titled(key, book.name)) for key, book in self.pack.playbooks.items() if key in rule.playbooks]
        facts = (
            (spec.by == "gm", "The GM’s move."),
            (books, f"Only for {listed(books)}."),
            (spec.follows, "It only follows another move."),
            (spec.when is not True, f"Only when {self.expr(spec.when)}."),
            (spec.free, "It takes no turn."),
            (spec.secret, "It is made in secret."),
            (spec.help is not False, "You may ask someone for help."),
        )
        yield " ".join(text for holds, text in facts if holds)
        yield from self.action(spec, rule.action)

    def value(self, slot: Slot) -> str:
        spec = slot.spec
        facts = [spec.text and sentence(_plain(spec.text)), spec.equals and f"It is {self.expr(spec.equals)}."]
        if slot.kind == "number" and not spec.equals:
            least, most = (None if end is None else self.expr(end) for end in (spec.min, spec.max))
            span = (
                f"from {least} to {most}"
                if least and most
                else f"{least} or more"
                if least
                else most and f"up to {most}"
            )
            start = "" if slot.options else f"starting at {self.expr(slot.start if spec.start is None else spec.start)}"
            facts.append(sentence(capitalised(", ".join(filter(None, (span, start))))))
        facts += ["It is chosen at the start." * bool(slot.options), "It is dealt at the start." * bool(slot.dealt)]
        facts.append(f"{_SEEN_BY[spec.seen_by]} can see it." if slot.secret else "")
        return f"- **{_plain(slot.label)}.** {' '.join(filter(None, facts))}"

    def phase(self, spec: pack.Phase) -> Iterator[str]:
        phase = self.rules.phases[spec.name]
        yield spec.text
        names = self.move_names(rule.key for rule in (*phase.moves, *phase.gm_moves))
        facts = [f"Only when {self.expr(spec.when)}." * (spec.when is not True)]
        facts += [f"{_TURNS[phase.turns]} The moves are {names}." * bool(names)]
        facts += [f"It lasts until {self.expr(spec.until)}." * bool(spec.until), "When it ends:" * bool(phase.action)]
        yield " ".join(filter(None, facts))
        yield from self.action(spec, phase.action)

    def endings(self) -> Iterator[str]:
        wins = [f" You win if {self.expr(each.wins)}." * bool(each.wins) for each in self.pack.endings]
        told = zip(self.pack.endings, wins, strict=True)
        yield "\n".join(f"- **{_plain(capitalised(e.name))}**, when {self.expr(e.when)}.{win}" for e, win in told)
        yield "It ends when everyone says that they are done." * (not wins)
        yield f"Your score is {self.expr(self.pack.score)}, and the highest wins." * bool(self.pack.score)

    def sections(self) -> Iterator[tuple[str, list[tuple[str, Iterable[str]]]]]:
        # Moves come first, so that their numbers are their places in the file.
        yield "Moves", [(rule.label, self.move(rule)) for rule in self.rules.moves.values()]
        yield "Each round", [(capitalised(spec.name), self.phase(spec)) for spec in self.pack.phases]
        books = self.pack.playbooks.items()
        own = {key: f"Its own moves: {self.move_names(book.moves)}." * bool(book.moves) for key, book in books}
        yield "Playbooks", [(titled(key, book.name), [book.text, own[key]]) for key, book in books]
        titles = zip(("On each sheet", "On the table"), self.rules.values, strict=True)
        shown = [(title, [s for s in slots.values() if s.spec.show != "no"]) for title, slots in titles]
        yield "What is tracked", [(title, ["\n".join(map(self.value, slots))]) for title, slots in shown if slots]
        yield "The end", [("How it ends", self.endings())]


def effects_in_words(rules: Rules, spec: pack.Effects) -> str:
    """As plain text."""
    if "writer" not in rules.kept:
        rules.kept["writer"] = _Writer(rules)
    return capitalised(re.sub(r"\\(.)", r"\1", rules.kept["writer"].effects(spec)))


def rulebook(rules: Rules) -> Rulebook:
    sections, number, room, file = [], 0, _LONGEST, rules.pack
    for title, entries in _Writer(rules).sections():
        made = []
        for name, parts in entries:
            text = "\n\n".join(filter(None, parts)) if room > 0 else ""
            number, room = number + 1, room - len(text)
            made.append(Rule(number, "text", name, text if room > 0 else "The rules are too long to show this one."))
        sections += [Section(title, tuple(made))] * bool(made)
    usual = " ".join(filter(None, (_plain(file.pitch), "" if file.phases else _TURNS[file.turns], _GMS[file.gm])))
    notes = file.content_notes or "This game gives none. Agree together on what to leave out."
    return Rulebook(file.credit, file.about or usual, notes, tuple(sections))
