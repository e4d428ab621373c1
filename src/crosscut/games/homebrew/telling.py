"""A move's result in words, for the board and the journal alike."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from crosscut.dice.terms import Chain, Pool
from crosscut.engine.lines import Hand, Line, only
from crosscut.engine.seats import SeatId, Seats
from crosscut.engine.stock import stock
from crosscut.engine.text import capitalised, listed, signed
from crosscut.games.homebrew.language.meaning import Held, spoken
from crosscut.games.homebrew.loading.actions import NOTHING
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.pack import Card
from crosscut.games.homebrew.state import Change, Result, Rolled, State
from crosscut.games.homebrew.view import sight

_MARKUP = re.compile(
    r"^#{1,6} |^> |(?<![\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_])[*_]{1,3}(?![\w*])|\[(?P<link>[^\[\]]*)\]\([^()]*\)",
    re.MULTILINE,
)

NameOf = Callable[[str], str]

_CHOSE = ("{name} chose “{title}”.", "For {name} it was “{title}”.", "{name} settled on “{title}”.")
_CAME_TO = (
    "{name} tried “{title}”, and the answer was “{outcome}”.",
    "“{title}” ended in “{outcome}” for {name}.",
    "When {name} came to “{title}”, it was “{outcome}”.",
)


class Told(Struct, frozen=True):
    number: int
    actor: str
    title: str
    answers: str
    outcome: str
    # With a name for any `who`.
    rolls: tuple[Rolled, ...]
    # Each one's heading and text.
    cards: tuple[tuple[str, str], ...]
    say: str
    changes: tuple[str, ...]
    tells: tuple[str, ...]
    words: str
    # What was added to each roll's dice, where its total is a plain sum.
    added: tuple[int, ...]


def sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?…”\"'" else f"{text}."


def unmarked(markdown: str) -> str:
    """For the journal and the chronicle, which show text as it is."""
    return " ".join(_MARKUP.sub(lambda mark: mark["link"] or "", markdown).split())


def _called(change: Change, rules: Rules, name_of: NameOf) -> str:
    slot = rules.values.at(change.who, change.key)
    label = slot.label if slot else titled(change.key)
    return f"{name_of(change.who)}’s {label}" if change.who else label


def _value(change: Change, value: Held, rules: Rules, name_of: NameOf) -> str:
    slot = rules.values.at(change.who, change.key)
    return spoken(value, slot.kind if slot else "text", name_of) or "nothing"


def shown(change: Change, rules: Rules, name_of: NameOf) -> str:
    return f"{_called(change, rules, name_of)}: {_value(change, change.now, rules, name_of)}"


def changed(change: Change, rules: Rules, name_of: NameOf) -> str:
    was, now = change.was, change.now
    if type(was) is int and type(now) is int:
        return f"{_called(change, rules, name_of)} {signed(now - was)}, to {_value(change, now, rules, name_of)}"
    if isinstance(was, tuple) and isinstance(now, tuple):
        gained = [f"+{tag}" for tag in dict.fromkeys(now) if now.count(tag) > was.count(tag)]
        lost = [f"−{tag}" for tag in dict.fromkeys(was) if now.count(tag) < was.count(tag)]
        return f"{_called(change, rules, name_of)}: {', '.join(gained + lost) or 'reordered'}"
    if isinstance(now, bool) and change.who and (slot := rules.values.sheet.get(change.key)):
        return f"{name_of(change.who)}: {slot.label if now else f'no longer {slot.label}'}"
    return shown(change, rules, name_of)


def answers(move: str, given: dict[str, Held], rules: Rules, name_of: NameOf) -> str:
    said = []
    for ask in rules.moves[move].asks if move in rules.moves else ():
        value, kind = given.get(ask.key), ask.name.kind
        if value is None or value is False or value in ("", ()):
            continue
        if ask.key == "helper":
            said.append(f"helped by {name_of(str(value))}")
        elif kind in ("flag", "number"):
            said.append(titled(ask.key).lower() + ("" if kind == "flag" else f" {spoken(value, kind, name_of)}"))
        else:
            slot = rules.values.sheet.get(str(value)) or rules.values.shared.get(str(value))
            said.append(slot.label if slot and kind == "text" else spoken(value, kind, name_of))
    return ", ".join(said)


def _worth_telling(change: Change, rules: Rules) -> bool:
    slot = rules.values.at(change.who, change.key)
    return change.was != change.now and not (slot and slot.spec.show == "no")


def _added(roll: Rolled, rule: Rule | None) -> int:
    written = rule and rule.action.rolls.get(roll.name)
    if not (written and isinstance(term := written.example, Chain)):
        return 0
    for sign, part in (("+", term.first), *term.rest):
        summed = sign == "+" and isinstance(part, Pool) and part.success is None
        if not (summed or (sign in "+-" and isinstance(part, int))):
            return 0
    return roll.total - sum(face for _, face, kept in roll.dice if kept)


def told(result: Result, rules: Rules, name_of: NameOf, seats: Seats, on_show: Sequence[Card] = ()) -> Told:
    changes = [changed(each, rules, name_of) for each in result.changes if _worth_telling(each, rules)]
    return Told(
        result.number,
        name_of(result.who) if result.who else seats.names.get(result.seat, ""),
        result.title,
        answers(result.move, result.answers, rules, name_of),
        "Nothing comes of it" if result.outcome == NOTHING else capitalised(result.outcome),
        tuple([replace(roll, who=name_of(roll.who)) if roll.who else roll for roll in result.rolls]),
        tuple((drawn.card.name, unmarked(drawn.card.text)) for drawn in result.cards if drawn.card not in on_show),
        result.say,
        (*changes, *(shown(each, rules, name_of) for each in result.reveals)),
        tuple(text for _, text in result.tells),
        result.words,
        tuple([_added(roll, rules.moves.get(result.move)) for roll in result.rolls]),
    )


def shows_anything(result: Result) -> bool:
    parts = result.say, result.changes, result.tells, result.rolls, result.cards, result.outcome, result.reveals
    return result.kind != "phase" or any(parts)


def _head(result: Result, it: Told) -> str:
    if result.kind == "pass":
        return f"{it.actor} passes"
    if not it.title:
        return f"{it.actor} moves in secret"
    if result.kind == "choice":
        return f"{it.actor} chooses: {it.outcome}"
    title = f"{it.title} ({it.answers})" if it.answers else it.title
    return f"{it.actor}: {title}" if it.actor else title


def roll_title(roll: Rolled) -> str:
    """Of one that has been `told`."""
    return f"{roll.who}’s {titled(roll.name)}" if roll.who else titled(roll.name)


def _reading(roll: Rolled) -> str:
    faces = ", ".join(str(face) for _, face, kept in roll.dice[:30] if kept) or "no dice"
    return spoken(roll.total, "number", str) if roll.totalled else faces


def _sentences(result: Result, it: Told) -> list[str]:
    rolls = [f"{roll_title(roll)} {_reading(roll)}" for roll in it.rolls]
    outcome = "" if result.kind == "choice" else it.outcome
    cards = [f"{name}: {text}" if name and text else name or text for name, text in it.cards]
    parts = [_head(result, it), *cards, listed(rolls), outcome, it.say, *it.tells, *it.changes]
    return [sentence(part) for part in parts if part]


def _hands(rolls: tuple[Rolled, ...]) -> tuple[Hand, ...]:
    return tuple(
        Hand(tuple(face for _, face, _ in dice), sides, roll_title(roll) if roll.who or len(rolls) > 1 else "")
        for roll in rolls
        for sides, dice in groupby(roll.dice, lambda die: die[0])
    )


def _with_story(line: Line, result: Result, it: Told) -> Line:
    """The file's own prose. Where it has none, the names of the move and its outcome must do."""
    cards = " ".join(sentence(text or name) for name, text in it.cards)
    if it.say or cards or result.kind in ("pass", "phase") or not it.title:
        return replace(line, story=" ".join(filter(None, (cards, it.say))))
    title, outcome = (it.title, it.outcome) if result.kind == "move" else (it.outcome, "")
    told = stock(_CAME_TO if outcome else _CHOSE, f"{title}: {outcome}", name=it.actor, title=title, outcome=outcome)
    return replace(line, bare="").telling(told)


def lines(result: Result, state: State) -> Iterator[Line]:
    """One for everyone, and one for each seat that sees more."""

    def seen_by(viewer: SeatId | None) -> tuple[Result, Told]:
        seen = sight(state, viewer).result(result)
        return seen, told(seen, state.rules, state.name_of, state.seats)

    seen, it = seen_by(None)
    public = _sentences(seen, it)
    # A phase that shows nothing is not worth a line, and one would betray what it did in secret.
    if result.kind != "phase" or len(public) > 1:
        rule = state.rules.numbers.get(seen.move)
        hands = _hands(it.rolls)
        yield _with_story(Line(" ".join(public), "plain", it.words, hands, rule, voice=result.who), seen, it)
    for seat in state.seats.names if result.hides else ():
        own, its = seen_by(seat)
        more, words = [each for each in _sentences(own, its) if each not in public], "" if it.words else its.words
        if more or words:
            hands = _hands(tuple(roll for roll in its.rolls if roll not in it.rolls))
            yield Line(" ".join(more) or "In secret:", "private", words, hands, only=only(seat))
