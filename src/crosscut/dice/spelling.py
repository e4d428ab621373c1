"""How one handful is spelt. The roller reads these loosely, and a language with names can use them as terminals."""

import re
from collections.abc import Sequence
from functools import lru_cache

from crosscut.dice import bounds
from crosscut.dice.terms import Chain, Group, Pool, Reroll, Sized, Term, Test
from crosscut.errors import Invalid

CUSTOM = r"\{ ?-?[0-9]+(?: ?, ?-?[0-9]+)* ?\}"
_TEST = r"(?:[<>]=?|==?)?-?[0-9]+"
# In the order in which they apply.
_STAGES = (rf"r[ro]{_TEST}", r"!!?(?!=)", r"(?:k[hl]?|d[hl])[0-9]*", rf"cs{_TEST}", r"adv|dis")
_MODIFIER = "|".join(_STAGES)
_ENDS = r"(?![A-Za-z0-9_])"

DIE = rf"d(?:[0-9]+|%|[fF]|{CUSTOM})(?:{_MODIFIER})*{_ENDS}"
DIE_OPEN = r"d\("
MODIFIERS = rf"(?<=[)}}])(?:{_MODIFIER})+{_ENDS}"

# Stands for a count that is yet to be worked out.
_SEVERAL = 10
_KIND = re.compile(rf"d([0-9]+|%|f|{CUSTOM})")
_STAGE = re.compile("|".join(f"({stage})" for stage in _STAGES))
_OUT_OF_ORDER = "Explode first, then keep or drop, then count successes once, as in 6d10!kh4cs>=8."
_TWICE = {
    1: "Give one reroll, straight after the dice and before anything else, as in 4d6ro<=2kh3.",
    2: "One ! rolls another die for each top face, and !! adds that to the same die. There is no third.",
    5: "Give adv or dis once.",
}


def reads_as_dice(name: str) -> bool:
    return name == "d" or re.fullmatch(DIE, name) is not None


def _test(text: str) -> Test:
    sign = text.rstrip("-0123456789")
    return sign.replace("==", "=") or "=", int(text[len(sign) :])


def _modified(pool: Pool, modifiers: str) -> Pool:
    last = 0
    for found in _STAGE.finditer(modifiers):
        text, stage = found[0], found.lastindex or 0
        if stage < last or (stage == last and stage != 3):
            raise Invalid(_TWICE[stage] if stage == 1 or (stage == last and stage in _TWICE) else _OUT_OF_ORDER)
        last = stage
        if stage == 1:
            pool = pool._replace(reroll=Reroll(_test(text[2:]), once=text[1] == "o"))
        elif stage == 2:
            pool = pool._replace(explodes=text == "!", compounds=text == "!!")
        elif stage == 3:
            how = text.rstrip("0123456789")
            keep = how[0] + ("l" if "l" in how else "h"), int(text[len(how) :] or 1)
            pool = pool._replace(keeps=(*pool.keeps, keep))
        elif stage == 4:
            pool = pool._replace(success=_test(text[2:]))
        else:
            pool = pool._replace(edge="adv" if text == "adv" else "dis")
    return pool


@lru_cache(maxsize=512)
def _pool(size: int, die: str) -> Pool:
    found = _KIND.match(die.lower())
    assert found is not None
    kind = found[1]
    custom = tuple(map(int, re.findall("-?[0-9]+", kind))) if kind[0] == "{" else ()
    sides = len(custom) or {"%": 100, "f": 3}.get(kind) or int(kind)
    pool = _modified(Pool(size, sides, fudge=kind == "f", custom=custom), die[found.end() :])
    bounds.check_die(pool)
    return pool


def handful(count: Term, die: str) -> Term:
    """`die` is the rest, as d6!kh3."""
    if isinstance(count, int):
        return _pool(max(0, count), die)
    # A copy, since the notation tells like pools apart by which object each is.
    return Sized(count, None, _pool(_SEVERAL, die)._replace())


def handful_of(count: Term, sides: Term, modifiers: str) -> Term:
    if isinstance(sides, int) and sides > 0:
        return handful(count, f"d{sides}{modifiers}")
    return Sized(count, sides, _modified(Pool(_SEVERAL, 0), modifiers))


def _added(term: Term) -> tuple[Term, ...]:
    if isinstance(term, Chain) and all(sign == "+" for sign, _ in term.rest):
        return (term.first, *(each for _, each in term.rest))
    return (term,)


def group(members: Sequence[Term], modifiers: str) -> Term:
    how = _modified(Pool(0, 0), modifiers)
    if how.reroll or how.open_ended or how.edge:
        raise Invalid("After { } you can keep, drop and count. Put anything else on each die, as in {d8!!, d6!!}kh1.")
    mixed = len(members) == 1 and bool(modifiers)
    return Group(_added(members[0]) if mixed else tuple(members), how.keeps, how.success, mixed)
