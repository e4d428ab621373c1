"""Carrying out a move or a phase: its cards, its dice, its outcome, and any choice that follows."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from crosscut.engine.fields import AnyField, Choice, Option, Picks
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step, Throw
from crosscut.engine.text import shortened
from crosscut.games.homebrew import chance, rulebook
from crosscut.games.homebrew.language.meaning import Env, Held, Name, Uses, local_key
from crosscut.games.homebrew.loading.actions import NOTHING, Action, Outcome, Pick
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.effects import Effects, Place, Target
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.pack import Card
from crosscut.games.homebrew.rules.events import Awaited, Moved
from crosscut.games.homebrew.state import Change, Drawn, Making, Pending, Rolled, Seen, State, roster


def _seen(state: State, name: Name, making: Making | None) -> Seen:
    """Who may see an answer or a roll, given the secrets that went into it."""
    if not name.secrets:
        return "all"
    if making is None or Uses(set(name.secrets)).hidden_from(gm=making.seat == state.seats.gm):
        return "none"
    return "own" if making.who in state.roster.knows[making.seat] or making.seat == state.seats.gm else "none"


def _draws(step: Step[State], action: Action, env: Env, seat: SeatId, *, secret: bool) -> Iterator[Drawn]:
    state = step.state
    drawn = dict(state.drawn)
    for key, source in action.draws.items():
        deck, card = state.rules.decks.get(source), None
        only_for = seat if secret or (deck and deck.spec.seen_by == "owner") else None
        if deck is None:
            card = Drawn(source, Card(text=step.pick(state.pack.lists[source])), only_for=only_for)
        elif places := chance.could_come(deck, gone := drawn.get(source, ())):
            at, afresh = step.pick(places), len(gone) >= deck.size
            drawn[source] = (at,) if afresh else (*gone, at)
            card = Drawn(source, deck.cards[at], at, afresh, only_for)
        env.locals |= chance.card_as(key, card.card if card else Card())
        if card:
            yield card


def _roll(step: Step[State], by: SeatId | None, label: str, count: int, sides: int) -> tuple[int, ...]:
    return step.throw(Throw(count, sides, by, label))[0]


def by_chance(step: Step[State], action: Action, env: Env, making: Making | None, secret: bool) -> dict[str, Any]:
    """Draws and rolls. Real dice are called for in public, so the server rolls whatever is secret."""
    state, seat, rolls = step.state, making.seat if making else "", []
    cards = tuple(_draws(step, action, env, seat, secret=secret)) if action.draws else ()
    for key, who in chance.in_order(action.rolls, action.rolls, env):
        seen = _seen(state, name, making) if (name := action.locals[key]).secrets else "all"
        by = seat if seat and seen == "all" and not secret else None
        label = titled(key) if len(action.rolls) > 1 else ""
        if who:
            label, owner = f"{state.name_of(who)}’s {titled(key)}", state.roster.owners.get(who)
            by = owner if by and owner in state.roster.order else by
        throw = chance.rolled(key, action.rolls[key], env, partial(_roll, step, by, label), who)
        if throw and (throw.shown or throw.total or (key in action.by_faces and not who)):
            total = env.locals[local_key(key, who)]
            rolls.append(Rolled(key, total, throw.shown, seen, key not in action.by_faces, who))
    return {"cards": cards, "rolls": tuple(rolls)}


def revealed(state: State, targets: Iterable[Target], env: Env, now: dict[Place, Held]) -> tuple[Change, ...]:
    found = []
    for who, key in dict.fromkeys(place for target in targets for place in target.places(env)):
        slot, me = state.rules.values.at(who, key), env.me
        if slot and slot.secret:
            value = slot.equals.run(env.of(who)) if slot.equals else now.get((who, key), state.held(who, key))
            found.append(Change(who, key, value, value))
            env.of(me)
    return tuple(found)


def _tells(state: State, effects: Effects, env: Env, seat: SeatId) -> Iterator[tuple[SeatId, str]]:
    """A phase tells each character's player."""
    hearers = [(seat, env.me)] if seat else [(s, who) for s, hand in state.roster.hands.items() for who in hand]
    for hearer, who in hearers:
        if text := " ".join([tell.run(env.of(who)) for tell in effects.tells]).strip():
            yield hearer, text


def happen(step: Step[State], effects: Effects, env: Env, **told: Any) -> None:
    """`told` is the rest of the event."""
    state = step.state
    now, changes = effects.changes(env, (rules := state.rules).values), []
    hides = told.get("secret") or told.get("own")
    for (who, key), value in now.items():
        was = (state.sheets[who] if who else state.shared)[key]
        secret = key in (rules.secret_sheet if who else rules.secret_shared)
        if secret or was != value:
            changes.append(Change(who, key, was, value))
            hides = hides or secret
    if effects.reveals:
        told["reveals"] = revealed(state, effects.reveals, env, now)
    if effects.says:
        told["say"] = " ".join([say.run(env) for say in effects.says]).strip()
    if effects.tells:
        told["tells"], hides = tuple(_tells(state, effects, env, told.get("seat", ""))), True
    for roll in told.get("rolls", ()):
        hides = hides or roll.seen != "all"
    for card in told.get("cards", ()):
        hides = hides or card.only_for is not None
    told["changes"], told["hides"], told["next"], told["number"] = (
        tuple(changes),
        bool(hides),
        effects.next,
        state.moves,
    )
    step.emit(Moved(**told))


def discloses(uses: Uses, effects: Effects, *, secret: bool, gm: bool) -> bool:
    """Whether it may show anyone what was hidden from them."""
    if effects.reveals or uses.hidden_from(gm=gm):
        return True
    return bool(uses.secrets) and not (secret and not effects.says)


def turn_taken(state: State, seat: SeatId) -> tuple[SeatId, ...]:
    """Those who were passed over have lost their turn too."""
    order = roster(state.cast, state.seats).order
    if seat in order and state.rules.phases[state.phase or ""].turns == "round":
        return order[: order.index(seat) + 1]
    return state.acted if seat in state.acted else (*state.acted, seat)


def resolve(step: Step[State], making: Making, words: str = "") -> None:
    """Its asks are answered by now."""
    state = step.state
    rule, env = state.rules.moves[making.move], state.env().of(making.who)
    action, secret, env.locals = rule.action, rule.spec.secret, dict(making.locals)
    told: dict[str, Any] = {
        "title": rule.label,
        "seat": making.seat,
        "who": making.who,
        "move": rule.key,
        "answers": {ask.key: making.locals[ask.key] for ask in rule.asks if ask.key in making.locals},
        "words": words,
        "secret": secret,
        "acted": turn_taken(state, making.seat) if making.takes_turn else None,
    }
    offers_secrets, reads_secrets = rule.reads_secrets
    if offers_secrets:
        told["own"] = tuple(ask.key for ask in rule.asks if ask.name.secrets)
    if rule.unseen and not rule.unseen.run(env):
        happen(step, Effects(), env, outcome=NOTHING, telling=True, **told)
        return
    told |= by_chance(step, action, env, making, secret)
    outcome = action.outcome(env)
    telling = bool(rule.unseen or outcome.effects.reveals)
    telling = telling or (reads_secrets and discloses(action.uses, outcome.effects, secret=secret, gm=not making.who))
    happen(step, outcome.effects, env, outcome=outcome.name, telling=telling, **told)
    if outcome.options or outcome.then:
        _ask_next(step, rule, outcome, Making(making.seat, making.who, rule.key, locals=env.locals))


def hidden_locals(state: State, rule: Rule, making: Making, chooser: SeatId) -> tuple[str, ...]:
    allowed = ("all", "own") if chooser == making.seat else () if rule.spec.secret else ("all",)
    return tuple(key for key, name in rule.action.locals.items() if _seen(state, name, making) not in allowed)


def _hint(rules: Rules, option: Pick) -> str:
    if (key := ("hint", id(option))) not in rules.kept:
        rules.kept[key] = shortened(rulebook.effects_in_words(rules, option.spec), 120)
    return str(rules.kept[key])


def _options(rules: Rules, outcome: Outcome, env: Env) -> dict[str, tuple[AnyField, ...]]:
    open_ = (each for each in outcome.options if each.when.run(env))
    options = tuple(Option(each.name, each.name, _hint(rules, each)) for each in open_)
    picks = min(int(outcome.picks.run(env)) if outcome.picks else 1, len(options))
    if picks < 1:
        return {}
    if picks == 1:
        return {"": (Choice("option", "Choose one", options),)}
    return {"": (Picks("options", f"Choose {picks}", options, picks, picks),)}


def _ask_next(step: Step[State], rule: Rule, outcome: Outcome, making: Making) -> None:
    state = step.state
    env = state.env().of(making.who)
    env.locals = making.locals
    chosen: str = outcome.chooser.run(env) if outcome.chooser else ""
    seat = (state.seats.gm if outcome.gm_chooses else state.roster.owners.get(chosen)) or making.seat
    hidden = hidden_locals(state, rule, making, seat)
    if outcome.options:
        forms = _options(state.rules, outcome, env)
    else:
        # The GM has no character, so whoever is made to answer is me from here on.
        making = Making(making.seat, making.who or chosen, making.move, locals=making.locals)
        found = ((key, state.rules.moves[key].form(env.of(making.who))) for key in outcome.then)
        forms = {key: form for key, form in found if form is not None}
    if forms:
        place = next(at for at, each in enumerate(rule.action.outcomes) if each is outcome)
        step.emit(Awaited(Pending("choose" if outcome.options else "then", seat, making, place, forms, hidden)))
