"""Seeded properties of the parser and the checker. `python -m tests.games.homebrew.test_language 120` fuzzes."""

import re
import sys
import time
from collections import Counter
from itertools import count, islice
from random import Random

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.bots import at_random
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.games.homebrew.language.compiling import compiled
from crosscut.games.homebrew.language.grammar import parsed
from crosscut.games.homebrew.language.meaning import Env, Name, Scope
from tests.games.homebrew.files import LAST_LAMP, SALT_RUN

SCOPE = Scope(
    {"n": Name("number", -3, 3)}, {"a": Name("number", -5, 5), "b": Name("number", 0, 9)}, (), frozenset(), 3, me=True
)
_QUOTED = re.compile(r'"([^"\n]*)"')
_WORDS = """
me each helper helped target round phase players nobody true false and or not in if else any all count sum min max
most who names floor ceil abs roll pool way stat item light miles alarm ambush weather marsh sight me.gear me.coin
me.debt me.load me.marked me.home each.strain each.debt me[way] me[stat] shared[way] pool.faces roll.highest
marsh.left sight.value 'fog' 0 1 7 1000000000 d6 2d6 d( d{0,1} dF kh1 ! !! ro1 rr<9 cs>=5 adv + - * / == != < >= ( )
[ ] { } , . ' ‘ é ² \u202e
"""
WORDS = _WORDS.split()


def number(random, depth):
    """As the file writes it, and as Python does."""
    kind = random.randrange(8 if depth else 2)
    if kind < 2:
        return random.choice([(str(n := random.randrange(10)), str(n)), ("a", "a"), ("b", "b"), ("me.n", "ns[0]")])
    (x, px), (y, py), (c, pc) = number(random, depth - 1), number(random, depth - 1), condition(random, depth - 1)
    sign, other = random.choice("+-*"), random.choice("+-*")
    return [
        (f"({x} {sign} {y} {other} -b)", f"({px} {sign} {py} {other} -b)"),
        (f"({x} / (0 + {y}))", f"({px} // {py} if {py} else 0)"),
        (f"({x} if {c} else {y})", f"({px} if {pc} else {py})"),
        (f"max({x}, abs({y}))", f"max({px}, abs({py}))"),
        (f"sum(each.n * {x})", f"sum(n * {px} for n in ns)"),
        (f"count(each.n > {y})", f"sum(n > {py} for n in ns)"),
    ][kind - 2]


def condition(random, depth):
    (x, px), (y, py), sign = number(random, depth), number(random, depth), random.choice(["<", "<=", "==", "!=", ">"])
    if not depth or random.random() < 0.5:
        return f"{x} {sign} {y}", f"{px} {sign} {py}"
    (c, pc), word = condition(random, depth - 1), random.choice(["and", "or", "and not"])
    return f"{x} {sign} {y} {word} {c}", f"{px} {sign} {py} {word} {pc}"


def test_an_expression_means_what_python_makes_of_it_and_stays_within_its_reckoned_range():
    random, checked = Random(1), 0
    for _ in range(300):
        text, python = random.choice([number, condition])(random, 2)
        if len(text) > 500:
            continue
        expr, checked = compiled(parsed(text), SCOPE)[0], checked + 1
        for _ in range(5):
            shared, ns = {"a": random.randint(-5, 5), "b": random.randint(0, 9)}, [random.randint(-3, 3) for _ in "xyz"]
            value = expr.run(Env(shared, {who: {"n": n} for who, n in zip("xyz", ns, strict=True)}, "xyz").of("x"))
            assert value == eval(python, {**shared, "ns": ns}), text
            assert expr.low <= value <= expr.high, text
    assert checked > 250


@pytest.mark.parametrize("typed", ["A≥2 AND b≠1", " a >= 2\nand b != 1 ", "a>=2 and b!=1"])
def test_case_spaces_and_a_phones_signs_make_no_difference(typed):
    assert parsed(typed) == parsed("a >= 2 and b != 1")


def mutated(random):
    text = random.choice([LAST_LAMP, SALT_RUN, SALT_RUN])
    for _ in range(random.randint(1, 2)):
        lines, spot = text.split("\n"), random.choice(list(_QUOTED.finditer(text))[3:])
        way, parts = random.random(), re.findall(r"[\w.]+|\S", spot[1]) or [""]
        if way < 0.25:
            line = lines.pop(random.randrange(4, len(lines)))
            lines[(at := random.randrange(4, len(lines))) : at] = [line] * random.randrange(2)
            text = "\n".join(lines)
        elif way < 0.4:
            digit = random.choice(list(re.finditer(r"(?<== )-?[0-9]+|true", text))[1:])
            text = (
                text[: digit.start()]
                + random.choice(["0", "-1", "40", "999999999", "true", '"1"', "[]", "{}"])
                + text[digit.end() :]
            )
        else:
            at = random.randrange(len(parts))
            parts[at : at + random.randrange(2)] = random.choices(WORDS, k=random.choice([1, 1, 2, 3]))
            said = random.choice(_QUOTED.findall(text)) if way < 0.55 else " ".join(parts)
            text = text[: spot.start(1)] + said + text[spot.end(1) :]
    return text


def try_out(seed):
    """Whether the file loaded. One that did must play, and answer its questions."""
    random = Random(seed)
    try:
        game, pack, _ = packs.noted(mutated(random), GAMES)
    except Invalid:
        return False
    game, dice = game.for_pack(pack), SeededDice(seed)
    assert game.rulebook.primer
    for question in game.questions:
        assert sum(question.answer().values()) == 1
    try:
        state = match.begin(
            game, {}, pack, ["Ana", "Ben", "Cy", "Dee"][: game.trial.seats] + ["Eli"] * (game.trial.seats - 4), dice
        ).state
    except Refused:
        return True
    policy = random.choice([at_random, game.policy("sensible", {})])
    for step in islice(match.play_out(game, state, policy, dice, random), 16):
        for event in step.events:
            state = event.apply(state)
            assert all(line.text for line in getattr(event, "lines", lambda state: ())(state))
        view = game.view(state, random.choice(list(state.seats.names)))
        assert all(map(hash, game.board(view, [*game.offers(view), *game.asides(view)])))
    return True


def test_a_mangled_file_is_refused_or_plays():
    loaded = Counter(map(try_out, range(150)))
    assert loaded[True] > 15 and loaded[False] > 15


if __name__ == "__main__":
    tried, slowest = Counter(), 0
    for seed in count(int(sys.argv[2]) if sys.argv[2:] else 1000):
        if (began := time.process_time()) > float(sys.argv[1]):
            break
        try:
            tried[try_out(seed)] += 1
        except Exception as error:
            print(f"Seed {seed}: {error!r}")
        slowest = max(slowest, time.process_time() - began)
    print(f"{tried[True]:,} files played, and {tried[False]:,} were refused. The slowest took {slowest:.2f} s.")
