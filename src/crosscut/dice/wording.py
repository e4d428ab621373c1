"""An expression written out again: in tidy notation, and in words."""

from collections.abc import Callable, Iterator, Mapping

from crosscut.dice.terms import EXACTLY, Call, Chain, Compared, Group, Handful, Negated, Pool, Sized, Term, pools

# How the reading of a roll against a target starts, and no other. Stored rolls are told by it.
ONE_IF = "1 if "
_SIGNS = {"+": " + ", "-": " - ", "*": " * ", "/": " / ", EXACTLY: " / "}
_SPOKEN = {"+": ", plus ", "-": ", minus ", "*": ", times ", "/": ", divided by ", EXACTLY: ", divided by "}
_KEEPS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_TESTS = {
    ">=": "{} or more",
    ">": "more than {}",
    "<=": "{} or less",
    "<": "less than {}",
    "=": "exactly {}",
    "==": "exactly {}",
    "!=": "anything but {}",
}
_CALLS = {
    "min": "the lowest of {}",
    "max": "the highest of {}",
    "abs": "{}, without any minus sign",
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
}
_EDGES = {"adv": "rolled twice for the higher result", "dis": "rolled twice for the lower result"}


def _is_sum(term: Term) -> bool:
    return isinstance(term, Chain) and term.rest[0][0] in "+-"


def is_several(term: Term) -> bool:
    """Whether a comparison straight after this could be about each of its last dice, and not about the total."""
    if isinstance(term, Chain | Negated):
        return is_several(term.term if isinstance(term, Negated) else term.rest[-1][1])
    if isinstance(term, Pool):
        return term.open_ended or term.success is not None or len(term.kept(term.size)) != 1
    if isinstance(term, Sized):
        return is_several(term.of(term.number if isinstance(term.number, int) else 1000, None))
    if isinstance(term, Group):
        return term.success is not None or len(term.kept(1000 if term.mixed else len(term.members))) != 1
    return False


def _listed(items: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def _item(term: Term) -> str:
    """In words, as one thing among others."""
    words = spelt(term, _handful_words, _SPOKEN)
    return f"({words})" if "," in words or " and " in words else words


def spelt(term: Term, handful: Callable[[Handful], str], signs: Mapping[str, str] = _SIGNS) -> str:
    """The arithmetic, with each handful as `handful` writes it, and brackets where they matter."""
    spoken = signs is _SPOKEN

    def part(inner: Term, bracketed: bool) -> str:
        text = spelt(inner, handful, signs)
        return f"({text})" if bracketed or isinstance(inner, Compared) or (spoken and isinstance(inner, Call)) else text

    if isinstance(term, int):
        return str(term)
    if isinstance(term, Pool | Sized | Group):
        return handful(term)
    if isinstance(term, Negated):
        return ("minus " if spoken else "-") + part(term.term, isinstance(term.term, Chain | Negated))
    if isinstance(term, Call) and spoken:
        each = [_item(arg) for arg in term.args] if term.args[1:] else [spelt(term.args[0], handful, signs)]
        return _CALLS[term.name].format(_listed(each))
    if isinstance(term, Call):
        return f"{term.name}({', '.join(spelt(arg, handful, signs) for arg in term.args)})"
    if isinstance(term, Compared) and spoken:
        return f"{ONE_IF}{_item(term.left)} comes to {_TESTS[term.sign].format(_item(term.right))}, and 0 if not"
    if isinstance(term, Compared):
        return f"{part(term.left, is_several(term.left))} {term.sign} {part(term.right, False)}"
    # Words are heard from left to right, so there a product in a sum is bracketed too.
    bare_products = _is_sum(term) and not spoken
    text = part(term.first, _is_sum(term.first) and not _is_sum(term))
    for sign, each_term in term.rest:
        bracketed = _is_sum(each_term) or (isinstance(each_term, Chain) and not bare_products)
        text += signs[sign] + part(each_term, bracketed) + " and rounded down" * (sign == "/" and spoken)
    return text


def die_name(pool: Pool) -> str:
    """What follows the d."""
    return f"{{{','.join(map(str, pool.custom))}}}" if pool.custom else "F" if pool.fudge else str(pool.sides)


def _choosing(rule: Pool | Group) -> str:
    keeps = "".join(f"{how}{n}" for how, n in rule.keeps)
    return keeps + (f"cs{rule.success[0]}{rule.success[1]}" if rule.success else "")


def _operand(term: Term) -> str:
    return str(term) if isinstance(term, int) else f"({notation(term)})"


def _handful_notation(term: Handful) -> str:
    if isinstance(term, Group):
        return f"{{{(' + ' if term.mixed else ', ').join(map(notation, term.members))}}}{_choosing(term)}"
    size, sides, pool = term if isinstance(term, Sized) else (term.size, None, term)
    reroll = ""
    if pool.reroll:
        (sign, face), once = pool.reroll
        reroll = f"{'ro' if once else 'rr'}{sign * (sign != '=')}{face}"
    die = f"{_operand(size)}d{die_name(pool) if sides is None else _operand(sides)}"
    return f"{die}{reroll}{'!' * pool.explodes}{'!!' * pool.compounds}{_choosing(pool)}{pool.edge}"


def _choosing_words(rule: Pool | Group) -> list[str]:
    parts = [_KEEPS[how] + f" {n}" * (n != 1) for how, n in rule.keeps]
    if rule.success:
        parts.append(f"counting those that show {_TESTS[rule.success[0]].format(rule.success[1])}")
    return parts


def _worked_out(term: Term) -> str:
    return str(term) if isinstance(term, int) else f"({spelt(term, _handful_words, _SPOKEN)})"


def _dice_words(size: Term, sides: Term | None, pool: Pool) -> str:
    count, dice = ("one", "die") if size == 1 else (_worked_out(size), "dice")
    if pool.fudge:
        return f"{count} Fudge {dice}"
    if pool.custom:
        return f"{count} {dice} with the faces {_listed(list(map(str, pool.custom)))}"
    sides = pool.sides if sides is None else sides
    return f"{count} {dice} of {_worked_out(sides)} side{'s' * (sides != 1)}"


def _handful_words(term: Handful) -> str:
    if isinstance(term, Group):
        members = _listed([_item(each) for each in term.members])
        totals = not term.mixed and any(not isinstance(each, Pool) or each.size > 1 for each in term.members)
        return ", ".join([f"{members}{', each as one total' * totals}", *_choosing_words(term)])
    size, sides, pool = term if isinstance(term, Sized) else (term.size, None, term)
    parts, top = [_dice_words(size, sides, pool)], pool.top if sides is None else "top face"
    if pool.reroll:
        (sign, face), once = pool.reroll
        shown = face if sign == "=" else _TESTS[sign].format(face)
        parts.append(f"rerolling any that shows {shown} {'once' if once else 'until it does not'}")
    if pool.open_ended:
        parts.append(f"with another {'added to the same die ' * pool.compounds}for each {top}")
    parts += _choosing_words(pool)
    if pool.edge:
        parts.append(_EDGES[pool.edge])
    return ", ".join(parts)


def notation(term: Term) -> str:
    return spelt(term, _handful_notation)


def _differences(term: Term) -> Iterator[str]:
    """Where someone who learnt the notation in Roll20 would expect another result."""
    counts = [pool for pool in pools(term) if pool.success]
    if any(pool is not term or len(pool.kept(pool.size)) == 1 for pool in counts):
        yield " (cs counts successes, as in Foundry; in Roll20 it only marks criticals)"
    if any(pool.reroll and pool.reroll.test[0] in ("<", ">") for pool in pools(term)):
        yield " (< and > leave out the number itself, as in Foundry and Avrae; Roll20 includes it)"
    for pool in pools(term):
        each_alone = [set(pool._replace(keeps=(keep,)).kept(pool.size)) for keep in pool.keeps]
        if each_alone[1:] and set.intersection(*each_alone) != set(pool.kept(pool.size)):
            yield " (each keep or drop works on what the one before left, as in Foundry; Roll20 differs)"
            return


def in_words(term: Term) -> str:
    words = spelt(term, _handful_words, _SPOKEN)
    return f"{words[0].upper()}{words[1:]}{''.join(_differences(term))}."
