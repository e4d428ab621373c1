"""An expression written out again: in tidy notation, and in words."""

from collections.abc import Callable, Iterator, Mapping

from crosscut.dice.terms import Chain, Negated, Pool, Term, pools

_SIGNS = {"+": " + ", "-": " - ", "*": " * ", "/": " / "}
_SPOKEN = {"+": ", plus ", "-": ", minus ", "*": ", times ", "/": ", divided by "}
_KEEPS = {
    "kh": "keeping the highest",
    "kl": "keeping the lowest",
    "dh": "dropping the highest",
    "dl": "dropping the lowest",
}
_SUCCESSES = {">=": "{} or more", ">": "more than {}", "<=": "{} or less", "<": "less than {}", "=": "exactly {}"}
_EDGES = {"adv": "rolled twice for the higher result", "dis": "rolled twice for the lower result"}


def _is_sum(term: Term) -> bool:
    return isinstance(term, Chain) and term.rest[0][0] in "+-"


def spelt(term: Term, pool: Callable[[Pool], str], signs: Mapping[str, str] = _SIGNS) -> str:
    """The arithmetic, with each pool as `pool` writes it, and brackets where they matter."""

    def part(inner: Term, bracketed: bool) -> str:
        text = spelt(inner, pool, signs)
        return f"({text})" if bracketed else text

    if isinstance(term, int):
        return str(term)
    if isinstance(term, Pool):
        return pool(term)
    if isinstance(term, Negated):
        minus = "minus " if signs is _SPOKEN else "-"
        return minus + part(term.term, isinstance(term.term, Chain | Negated))
    # Words are heard from left to right, so there a product in a sum is bracketed too.
    bare_products = _is_sum(term) and signs is not _SPOKEN
    text = part(term.first, _is_sum(term.first) and not _is_sum(term))
    for sign, each in term.rest:
        text += signs[sign] + part(each, _is_sum(each) or (isinstance(each, Chain) and not bare_products))
        text += " and rounded down" * (sign == "/" and signs is _SPOKEN)
    return text


def pool_notation(pool: Pool) -> str:
    keeps = "".join(f"{how}{n}" for how, n in pool.keeps)
    success = f"cs{pool.success[0]}{pool.success[1]}" if pool.success else ""
    return f"{pool.size}d{'F' if pool.fudge else pool.sides}{'!' * pool.explodes}{keeps}{success}{pool.edge}"


def _pool_words(pool: Pool) -> str:
    count, dice = ("one", "die") if pool.size == 1 else (str(pool.size), "dice")
    parts = [f"{count} Fudge {dice}" if pool.fudge else f"{count} {dice} of {pool.sides} side{'s' * (pool.sides > 1)}"]
    if pool.explodes:
        parts.append(f"with another for each {pool.sides}")
    parts += [_KEEPS[how] + f" {n}" * (n != 1) for how, n in pool.keeps]
    if pool.success:
        parts.append(f"counting those that show {_SUCCESSES[pool.success[0]].format(pool.success[1])}")
    if pool.edge:
        parts.append(_EDGES[pool.edge])
    return ", ".join(parts)


def notation(term: Term) -> str:
    return spelt(term, pool_notation)


def _differences(term: Term) -> Iterator[str]:
    """Where someone who learnt the notation in Roll20 would expect another result."""
    counts = [pool for pool in pools(term) if pool.success]
    if any(pool is not term or len(pool.kept(pool.size)) == 1 for pool in counts):
        yield " (cs counts successes, as in Foundry; in Roll20 it only marks criticals)"
    for pool in pools(term):
        each_alone = [set(pool._replace(keeps=(keep,)).kept(pool.size)) for keep in pool.keeps]
        if each_alone[1:] and set.intersection(*each_alone) != set(pool.kept(pool.size)):
            yield " (each keep or drop works on what the one before left, as in Foundry; Roll20 differs)"
            return


def in_words(term: Term) -> str:
    words = spelt(term, _pool_words, _SPOKEN)
    return f"{words[0].upper()}{words[1:]}{''.join(_differences(term))}."
