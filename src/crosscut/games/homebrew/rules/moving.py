"""Making one of the file's moves, helping with one, choosing after one, and passing."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, Self

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Args, Choice, Option
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.homebrew.language.meaning import Held
from crosscut.games.homebrew.loading.effects import Effects
from crosscut.games.homebrew.loading.moves import Rule
from crosscut.games.homebrew.rules import resolving
from crosscut.games.homebrew.rules.events import Awaited, HelpRefused, Moved
from crosscut.games.homebrew.state import Making, Pending, State
from crosscut.games.homebrew.view import View

_HELP = Choice("answer", "Do you help?", (Option("yes", "Help"), Option("no", "Stay out of it")))


def _guarding(view: View) -> bool:
    """Someone who plays for an absent seat must not learn its secrets from its offers."""
    return view.you in view.seats.away and view.rules.has_secrets


class Make(Move, tag="make"):
    """Its offers go by the file's own keys, so it has a scope to keep them apart from the table's."""

    scope = "game."

    key: str
    who: str
    answers: dict[str, Any]

    @classmethod
    def of(cls, offer: Offer, args: Args | None = None) -> Self:
        return cls(offer.move, str(offer.subject[0][1]), offer.default() if args is None else args)

    @classmethod
    def _offer(cls, view: View, rule: Rule, who: str, fields: tuple[AnyField, ...], several: bool) -> Offer:
        secret = rule.spec.secret or _guarding(view)
        if several or fields is not rule.fields:
            return cls._made(view, rule, who, fields, several, secret)
        if (offer := rule.kept.get((who, secret))) is None:
            offer = rule.kept[who, secret] = cls._made(view, rule, who, fields, several, secret)
        return offer

    @classmethod
    def _made(
        cls, view: View, rule: Rule, who: str, fields: tuple[AnyField, ...], several: bool, secret: bool
    ) -> Offer:
        label, about = (f"{view.name_of(who)}: {rule.label}", who) if several else (rule.label, "")
        subject = (("who", who),)
        return Offer(
            rule.key,
            label,
            fields,
            about,
            hint=rule.spec.text,
            rule=view.rules.numbers[rule.key],
            secret=secret,
            whom=rule.whom,
            makes=cls,
            subject=subject,
            scope=cls.scope,
        )

    @classmethod
    def possible(cls, view: View, *, only_free: bool) -> list[Offer]:
        if view.you is None or view.phase is None or not (phase := view.rules.phases.get(view.phase)):
            return []
        env, offers = view.env(), []
        rules, hand = (
            (phase.gm_moves, ("",)) if view.you == view.seats.gm else (phase.moves, view.roster.hands[view.you])
        )
        for rule in rules:
            for who in hand if rule.spec.free or not only_free else ():
                if not (who and view.people[who].needs) and (fields := rule.form(env.of(who))) is not None:
                    offers.append(cls._offer(view, rule, who, fields, len(hand) > 1))
        return offers

    @classmethod
    def _due(cls, view: View) -> bool:
        """Where there are no turns to take, it is always everyone's."""
        return view.you in view.movers or (
            view.open_ended and not (view.pending or view.finale or view.you in view.done)
        )

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if cls._due(view):
            yield from cls.possible(view, only_free=False)
        elif (pending := view.pending) and pending.kind == "then":
            for key, fields in pending.forms.items():
                yield cls._offer(view, view.rules.moves[key], pending.making.who, fields, False)

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if not cls._due(view) and not (view.pending or view.finale):
            yield from cls.possible(view, only_free=True)

    def decide(self, step: Step[State]) -> None:
        state, words = step.state, ""
        rule, earlier = state.rules.moves[self.key], state.pending
        known: dict[str, Held] = dict(earlier.making.locals) if earlier and rule.spec.follows else {}
        for ask in rule.asks:
            answer = self.answers.get(ask.key, "")
            if ask.name.kind == "words":
                words = answer
            else:
                known[ask.key] = tuple(answer) if isinstance(answer, list) else answer
        helper = str(known["helper"]) if rule.spec.help is not False else ""
        if rule.spec.help is not False:
            known["helped"] = bool(helper)
        making = Making(step.seat, self.who, self.key, not (earlier or rule.spec.free), known)
        if helper and (seat := state.roster.owners.get(helper)) not in (None, step.seat, *state.seats.absent):
            hidden = resolving.hidden_locals(state, rule, making, str(seat))
            step.emit(Awaited(Pending("help", str(seat), making, hidden=hidden), words))
        else:
            resolving.resolve(step, making, words)


def plain_turn(view: View) -> list[Offer]:
    """The file's moves, on a turn when nothing else can be on offer. That is most turns, and asking costs time."""
    rules = view.rules
    if view.you not in view.movers or view.stuck or not rules.endings or rules.phases[view.phase or ""].guarded:
        return []
    for person in view.people.values():
        if person.needs:
            return []
    return Make.possible(view, only_free=False)


class Pass(Move, tag="pass"):
    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.you in view.movers and (phase := view.rules.phases[view.phase or ""]).guarded:
            yield cls.offer("Pass", secret=phase.has_secret_moves or _guarding(view))

    def decide(self, step: Step[State]) -> None:
        """Among secret moves, it looks like one."""
        state = step.state
        secret, hand = state.rules.phases[state.phase or ""].has_secret_moves, state.roster.hands[step.seat]
        who, acted = hand[0] if hand else "", resolving.turn_taken(state, step.seat)
        step.emit(
            Moved("Pass", step.seat, who, kind="pass", secret=secret, hides=secret, acted=acted, number=state.moves)
        )


class AnswerHelp(Move, tag="answer_help"):
    answer: str

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if (pending := view.pending) and pending.kind == "help" and pending.seat == view.you:
            making = pending.making
            label = f"Help {view.name_of(making.who)}?"
            yield cls.offer(label, _HELP, when=view.moves, hint=view.rules.moves[making.move].label)

    def decide(self, step: Step[State]) -> None:
        assert step.state.pending
        making = step.state.pending.making
        if self.answer == "no":
            step.emit(HelpRefused(str(making.locals["helper"])))
            making = replace(making, locals=making.locals | {"helper": "", "helped": False})
        resolving.resolve(step, making)


class Choose(Move, tag="choose"):
    option: str = ""
    options: tuple[str, ...] = ()

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if (pending := view.pending) and pending.kind == "choose" and pending.seat == view.you:
            secret = view.rules.moves[pending.making.move].spec.secret or _guarding(view)
            yield cls.offer("Choose", *pending.forms[""], when=view.moves, secret=secret)

    def decide(self, step: Step[State]) -> None:
        state = step.state
        assert state.pending
        making, env = state.pending.making, state.env().of(state.pending.making.who)
        rule, env.locals = state.rules.moves[making.move], making.locals
        picked = [
            o for o in rule.action.outcomes[state.pending.outcome].options if o.name in (self.option, *self.options)
        ]
        effects, secret = reduce(Effects.plus, (option.effects for option in picked)), rule.spec.secret
        resolving.happen(
            step,
            effects,
            env,
            title=rule.label,
            seat=step.seat,
            who=making.who if step.seat == making.seat else "",
            outcome=listed(option.name for option in picked),
            kind="choice",
            secret=secret,
            telling=resolving.discloses(effects.uses, effects, secret=secret, gm=not making.who),
        )
