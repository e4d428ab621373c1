"""Cards and dice, as play and odds both come by them."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from crosscut.dice.throwing import Throw, thrown
from crosscut.games.homebrew.language.meaning import Env, Expr, Held, held_to, local_key
from crosscut.games.homebrew.loading.rules import Deck
from crosscut.games.homebrew.pack import Card


def could_come(deck: Deck, drawn: Sequence[int]) -> list[int]:
    """The places of the cards that the next may be, each as likely as another."""
    if len(drawn) >= deck.size:
        return could_come(deck, ()) if deck.spec.again else []
    if deck.spec.last is not None and len(drawn) == deck.size - 1:
        return [len(deck.cards) - 1]
    gone = set(drawn)
    rest = [at for at in range(len(deck.spec.cards)) if at not in gone]
    return rest if deck.spec.shuffled else rest[:1]


def card_as(key: str, card: Card) -> dict[str, Held]:
    return {key: card.name or card.text, f"{key}.text": card.text, f"{key}.kind": card.kind, f"{key}.value": card.value}


def worked_out(expr: Expr, env: Env) -> Held:
    value: Held = expr.run(env)
    return held_to(int(value)) if expr.kind == "number" else value  # type: ignore[arg-type]


def in_order(rolls: Mapping[str, Expr], keys: Iterable[str], env: Env) -> list[tuple[str, str]]:
    """Each roll to be made, and whose it is, if it is made for each character."""
    return [(key, who) for key in keys for who in (env.cast if rolls[key].each else ("",))]


def rolled(key: str, expr: Expr, env: Env, roll: Callable[[int, int], Sequence[int]], who: str = "") -> Throw | None:
    """Puts it among the locals."""
    key, env.each = local_key(key, who), who
    if expr.term is None:
        env.locals[key] = worked_out(expr, env)
        return None
    throw = thrown(expr.term(env), roll)
    env.locals[key], env.locals[f"{key}.faces"] = held_to(throw.total), throw.faces
    return throw
