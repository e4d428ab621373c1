"""What a move asks its maker, as fields of a form."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.errors import Invalid
from crosscut.games.homebrew.language.meaning import (
    Env,
    Expr,
    Kind,
    Name,
    Read,
    Scope,
    Uses,
    all_of,
    constant,
    held_to,
)
from crosscut.games.homebrew.loading.checker import Checker, titled
from crosscut.games.homebrew.loading.values import on_offer, options_of
from crosscut.games.homebrew.pack import MOST_TAGS, Ask, AskKind, Options

_SEVERAL: dict[Kind, Kind] = {"text": "tags", "character": "team"}


@dataclass(slots=True)
class Asked:
    key: str
    label: str
    name: Name
    # The field as things stand, or None if there is nothing to choose from.
    field: Callable[[Env], AnyField | None]
    uses: Uses
    # Its field, if that is always the same.
    fixed: AnyField | None = None


def _fixed(field: AnyField, name: Name) -> Asked:
    return Asked(field.name, field.label, name, lambda env: field, Uses(), field)


def as_ask(given: AskKind | Options | Ask) -> Ask:
    if isinstance(given, Ask):
        return given
    return Ask(kind=given) if isinstance(given, str) else Ask(choose=given)


def _number(checker: Checker, key: str, label: str, ask: Ask, scope: Scope) -> Asked:
    if ask.max is None:
        raise Invalid('Say what is asked for: a list of options, a max, or a kind such as "other".')
    least, most = (checker.expr(given, scope, "number") for given in (ask.min or 0, ask.max))
    name, uses = Name("number", held_to(least.low), held_to(most.high)), all_of(least.uses, most.uses)

    def field(env: Env) -> Number | None:
        low, high = held_to(int(least.run(env))), held_to(int(most.run(env)))
        return Number(key, label, low, high, max(low, min(high, 0))) if low <= high else None

    if uses.reads or uses.locals:
        return Asked(key, label, name, field, uses)
    if (always := field(Env({}, {}, ()))) is None:
        raise Invalid("Its min is above its max. Swap them.")
    return _fixed(always, name)


def _candidates(checker: Checker, ask: Ask, scope: Scope) -> tuple[Name, Expr, int]:
    """What one of them is, all of them, and how many there may be."""
    if ask.kind in ("other", "anyone"):
        others, uses = ask.kind == "other", Uses({Read("table", "players")})
        everyone = Expr("team", lambda env: [who for who in env.cast if not (others and who == env.me)], uses=uses)
        return Name("character"), everyone, scope.most_characters
    assert ask.choose is not None
    given = ask.choose
    if isinstance(given, str) and (given in checker.pack.lists or (given.isidentifier() and not _known(given, scope))):
        given = on_offer(checker, given)
    if isinstance(given, str):
        tags = checker.expr(given, scope)
        if tags.kind not in ("tags", "team"):
            raise Invalid("choose takes options in square brackets, a list’s name, or tags such as me.gear.")
        return Name("text" if tags.kind == "tags" else "character", options=tags.options), tags, MOST_TAGS
    kind, options = options_of(given)
    numbers = [option for option in options if isinstance(option, int)]
    name = Name(kind, min(numbers), max(numbers)) if numbers else Name(kind, options=frozenset(map(str, options)))
    return name, Expr("tags", lambda env: options), len(options)


def _known(word: str, scope: Scope) -> bool:
    return word in scope.shared or word in scope.locals


def _choice(checker: Checker, key: str, label: str, ask: Ask, scope: Scope, labels: Mapping[str, str]) -> Asked:
    one, candidates, most = _candidates(checker, ask, scope)
    allowed = checker.expr(ask.when, replace(scope, locals={**scope.locals, key: one}), "flag")
    count = constant(0) if ask.count is None else checker.expr(ask.count, scope, "number")
    if ask.count is not None and one.kind not in _SEVERAL:
        raise Invalid("Only texts and characters can be chosen several at a time. Remove count.")
    uses = all_of(candidates.uses, count.uses)
    uses.add(allowed.uses, most)
    uses.locals.discard(key)
    uses.steps += 5 * most

    def option(env: Env, value: int | str) -> Option:
        if one.kind == "character":
            return Option(value, env.name_of(str(value)))
        return Option(value, labels.get(value) or titled(value) if isinstance(value, str) else str(value))

    def field(env: Env) -> AnyField | None:
        outer, options = env.locals, []
        for value in filter(lambda value: value != "", dict.fromkeys(candidates.run(env))):
            env.locals = {**outer, key: value}
            if allowed.run(env):
                options.append(option(env, value))
        env.locals = outer
        if not options:
            return None
        picks = max(0, min(int(count.run(env)), len(options), MOST_TAGS))
        return (
            Choice(key, label, tuple(options)) if ask.count is None else Picks(key, label, tuple(options), picks, picks)
        )

    name = one if ask.count is None else Name(_SEVERAL[one.kind], options=one.options)
    if not (uses.reads or uses.locals) and (always := field(Env({}, {}, ()))):
        return replace(_fixed(always, name), uses=Uses(steps=most))
    return Asked(key, label, name, field, uses)


def asked(checker: Checker, key: str, ask: Ask, scope: Scope, labels: Mapping[str, str]) -> Asked:
    """`labels` are those of the file's values, for options that name one."""
    label = titled(key, ask.name)
    if ask.choose is not None or ask.kind in ("other", "anyone"):
        if ask.min is not None or ask.max is not None:
            raise Invalid("Only a number has a min and a max. For how many to choose, use count.")
        made = _choice(checker, key, label, ask, scope, labels)
    elif ask.count is not None or ask.when is not True:
        raise Invalid("count and when go with a choice. Give it options with choose.")
    elif ask.kind == "flag":
        made = _fixed(Flag(key, label), Name("flag"))
    elif ask.kind in ("text", "words"):
        made = _fixed(Text(key, label, optional=True, long=ask.kind == "words"), Name(ask.kind))
    else:
        made = _number(checker, key, label, ask, scope)
    made.name = replace(made.name, secrets=frozenset(made.uses.secrets))
    return made
