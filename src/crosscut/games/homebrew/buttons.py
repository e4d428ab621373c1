"""The odds on a move's buttons."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import prod
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Args, Choice, Flag, Number
from crosscut.engine.offers import Offer
from crosscut.engine.text import percent
from crosscut.games.homebrew.language.meaning import Env
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.odds import Reckoner, TooMuch, deciding
from crosscut.games.homebrew.rules.moving import Make
from crosscut.games.homebrew.view import View

# For all of a seat's offers together.
STEPS = 200_000
# The board's stylesheet can follow so many fields, with so many options each.
MOST_FIELDS = 4
MOST_OPTIONS = 12
MOST_WAYS = 96


def values_of(field: AnyField) -> Sequence[Any] | None:
    """Every answer, if they are few."""
    if isinstance(field, Choice):
        return [option.value for option in field.options]
    if isinstance(field, Number) and field.max - field.min < MOST_OPTIONS:
        return range(field.min, field.max + 1)
    return (False, True) if isinstance(field, Flag) else None


def env_for(view: View, rule: Rule, offer: Offer, args: Mapping[str, Any], env: Env | None = None) -> Env:
    env = (env or view.env()).of(str(offer.subject[0][1]))
    env.locals = dict(view.pending.making.locals) if view.pending and rule.spec.follows else {}
    env.locals |= {key: tuple(value) if isinstance(value, list) else value for key, value in args.items()}
    if rule.spec.help is not False:
        env.locals["helped"] = bool(env.locals.setdefault("helper", ""))
    return env


def has_odds(view: View, rule: Rule, me: str) -> bool:
    plan = deciding(rule)
    if rule.unseen or not rule.spec.outcomes or not all(view.can_read(read, me) for read in plan.uses.reads):
        return False
    if view.pending and plan.uses.locals & set(view.pending.hidden) & rule.inherited.keys():
        return False
    # The next card of a deck in order is no matter of chance, and nobody has seen it.
    decks = [view.rules.decks[source] for key in plan.draws if (source := rule.action.draws[key]) in view.rules.decks]
    if any(not deck.spec.shuffled for deck in decks) or len(decks) > sum(
        rule.action.draws[k] in view.drawn for k in plan.draws
    ):
        return False
    return bool(plan.draws) or any(rule.action.rolls[key].term for key, _ in plan.rolls)


def bearing(rule: Rule, offer: Offer) -> list[AnyField]:
    """The fields that its odds depend on."""
    read = deciding(rule).uses.locals
    return [f for f in offer.fields if f.name in read or (f.name == "helper" and "helped" in read)]


def _in_words(view: View, rule: Rule, offer: Offer, args: Args, reckoner: Reckoner) -> str:
    found = reckoner.outcomes(rule, env_for(view, rule, offer, offer.default() | args))
    return " · ".join(f"{name} {percent(share)}" for name, share in found.items() if share)


def _with_odds(view: View, offer: Offer, steps: int) -> Offer:
    rule = view.rules.moves[offer.move]
    if not has_odds(view, rule, str(offer.subject[0][1])):
        return offer
    reckoner = Reckoner(view.rules, steps, view.drawn)
    with suppress(TooMuch):
        offer = replace(offer, odds=_in_words(view, rule, offer, {}, reckoner))
        fields = {field.name: field for field in offer.fields}
        for field in (field for field in bearing(rule, offer) if isinstance(field, Choice)):
            told = (_in_words(view, rule, offer, {field.name: option.value}, reckoner) for option in field.options)
            options = tuple(replace(option, odds=odds) for option, odds in zip(field.options, told, strict=True))
            fields[field.name] = replace(field, options=options)
        offer = replace(offer, fields=tuple(fields.values()))
    return offer


def steps_each(view: View, offers: int) -> int:
    """Where many can move at once, each has odds to be worked out after every move."""
    at_once = len(view.roster.order) if view.open_ended or view.you not in view.movers else len(view.movers)
    return STEPS // max(1, offers) // max(1, at_once // 2)


def with_odds(view: View, offers: Sequence[Offer]) -> list[Offer]:
    """An offer's are for its defaults, and an option's for the defaults of the other fields."""
    steps = steps_each(view, len(Make.among(offers)))
    return [_with_odds(view, offer, steps) if offer.makes is Make else offer for offer in offers]


def every_way(view: View, offer: Offer, steps: int) -> Iterator[tuple[tuple[int, ...], str]]:
    """The odds for each way to answer the fields that bear on them, by the places of its answers. None if too many."""
    rule = view.rules.moves[offer.move]
    fields = bearing(rule, offer)
    values = [each for each in map(values_of, fields) if each and len(each) <= MOST_OPTIONS]
    if len(values) == len(fields) <= MOST_FIELDS and prod(map(len, values)) <= MOST_WAYS:
        reckoner, found = Reckoner(view.rules, steps, view.drawn), []
        with suppress(TooMuch):
            for places in product(*(range(len(each)) for each in values)):
                args = {field.name: each[at] for field, each, at in zip(fields, values, places, strict=True)}
                found.append((places, _in_words(view, rule, offer, args, reckoner)))
            yield from found
