"""The game whose pack is its rules."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from functools import cached_property
from itertools import repeat
from typing import Self

from crosscut.cast import events as cast_events
from crosscut.cast.state import Cast
from crosscut.engine import pack_writing, packs
from crosscut.engine.board import Region
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.fields import AnyField, Args, Choice, Option
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.questions import Question
from crosscut.engine.rulebook import Rulebook
from crosscut.engine.seats import GmChanged, SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.text import shortened
from crosscut.engine.voices import Voice
from crosscut.games.homebrew import board, bots, buttons, by_post, lab, rulebook, stage, story_synth, view
from crosscut.games.homebrew.loading import doubts, rulemaking
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.pack import Pack
from crosscut.games.homebrew.rules import (
    amending,
    building,
    by_hand,
    characters,
    corrections,
    endings,
    events,
    moving,
    phases,
    staffing,
    writing,
)
from crosscut.games.homebrew.rules.dealing import Dealer
from crosscut.games.homebrew.state import State
from crosscut.games.homebrew.view import View


class Homebrew(Game[State, View, Pack]):
    """As it stands on the shelf, it is the open table. `for_pack` gives any other."""

    id = "homebrew"
    name = "Open table"
    pitch = "Any small game. Bring its rules as one page, or make them up as you play."
    duration = "As long as you like"
    min_seats = 1
    max_seats = 8
    has_gm = False
    trial = Trial(3)
    shelf_place = 90
    pack_type = Pack
    checks_blanks = True
    pack_is_rules = True
    rules = (
        characters,
        moving,
        endings,
        phases,
        events,
        staffing,
        writing,
        corrections,
        amending,
        by_hand,
        building,
        cast_events,
    )

    _file: Rules | None = None

    # Every file's game is the same game to whatever is kept for each: its decoder, its forms and its built-in pack.

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self)

    def __hash__(self) -> int:
        return hash(self.id)

    def for_pack(self, pack: Pack) -> Self:
        rules = rulemaking.rules_of(pack)
        if "game" not in rules.kept:
            game = rules.kept["game"] = copy(self)
            for name in ("rulebook", "questions", "metric_labels"):
                vars(game).pop(name, None)
            game._file, game.name, game.pitch, game.has_gm = rules, pack.name, pack.pitch, pack.gm != "none"
            game.min_seats, game.max_seats = max(pack.seats.min, 1 + game.has_gm), pack.seats.max
            game.trial = Trial(max(game.min_seats, min(3 + (pack.gm == "fixed"), game.max_seats)))
            open_ = [rule.action for rule in rules.moves.values() if not rule.spec.secret]
            game.has_dice = any(roll.term and not roll.uses.secrets for each in open_ for roll in each.rolls.values())
            game.has_dice |= rules.open and not pack.endings and all(move.free for move in pack.moves.values())
            game.hidden_roles = any(slot.secret and slot.dealt for slot in rules.values.sheet.values())
        made: Self = rules.kept["game"]
        return made

    def for_state(self, state: State) -> Self:
        return self.for_pack(state.pack)

    @property
    def _rules(self) -> Rules:
        return self._file or rulemaking.rules_of(packs.built_in(self))

    @cached_property
    def rulebook(self) -> Rulebook:
        return rulebook.rulebook(self._rules)

    @cached_property
    def questions(self) -> tuple[Question, ...]:  # type: ignore[override]
        return lab.questions(self._rules)

    @cached_property
    def metric_labels(self) -> Mapping[str, str]:  # type: ignore[override]
        return lab.metric_labels(self._rules)

    def pack_from(self, text: str) -> str | None:
        return story_synth.as_toml(text)

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return rulemaking.loaded(pack).faults

    def pack_warnings(self, pack: Pack) -> Iterable[str]:
        return rulemaking.warnings(pack)

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        chosen = (s for s in rulemaking.rules_of(pack).values.shared.values() if s.options and s.kind != "tags")
        return tuple(
            Choice(
                slot.key, slot.label, options, slot.start if slot.start in slot.options else None, help=slot.spec.text
            )
            for slot in chosen
            if (options := tuple(Option(each, str(each)) for each in slot.options))
        )

    def initial(self, options: Args, pack: Pack) -> State:
        return State(cast=Cast(pack.staffing), pack=pack, prepared=pack, options=options)

    def with_pack(self, state: State, pack: Pack) -> State:
        return amending.prepared(state, pack)

    def cannot_start(self, state: State) -> str | None:
        for name, count in doubts.dealt(state.rules, staffing.needed(state)).items():
            if count > (entries := len(state.pack.lists[name])):
                return f"The list “{name}” has {entries} entries, and this table needs {count} to be dealt."
        return None

    def start(self, step: Step[State]) -> None:
        state = step.state
        # A file that was loaded in the lobby may want a GM where the table had none.
        if state.pack.gm != "none" and state.seats.gm is None:
            step.emit(GmChanged(state.seats.seated[0].id))
        dealer, shared = Dealer(step, staffing.ids(staffing.needed(step.state))), state.rules.values.shared
        chosen = {key: shared[key].fitted(value) for key, value in state.options.items() if key in shared}
        values = dealer.starts("", shared.values(), chosen)
        step.emit(staffing.Laid(values, dealer.dealt))

    def settle(self, step: Step[State]) -> None:
        phases.settle(step)

    def view(self, state: State, viewer: SeatId | None) -> View:
        return view.view(state, viewer)

    def as_known_to(self, state: State, viewer: SeatId | None) -> State:
        return view.as_known_to(state, viewer)

    def lends_view(self, state: State, seat: SeatId) -> bool:
        rules = state.rules
        told = any(each.hides for each in state.recent)
        return not (rules.has_secrets or told or any(rule.spec.secret for rule in rules.moves.values()))

    def waiting(self, state: State) -> Sequence[Waiting]:
        awaited = staffing.awaited(state)
        making = [Waiting(seat, "make a character") for seat in awaited] if awaited else []
        if state.pending:
            return [Waiting(state.pending.seat, "help or not" if state.pending.kind == "help" else "choose"), *making]
        if movers := state.movers:
            # Bots that could move at any time would never stop, so among people each takes one turn a round.
            if len(movers) > 1 and any(seat.in_person for seat in state.seats.ever):
                movers = tuple(s for s in movers if not (state.seats[s].automated and s in state.acted)) or movers
            return [*map(Waiting, movers, repeat("take a turn")), *making]
        if not state.round:
            return making
        if state.open_ended:
            return [Waiting(seat, "play on") for seat in state.roster.deciders if seat not in state.done] + making
        return making + [Waiting(seat, "go on or end the game") for seat in state.roster.deciders]

    def open_offers(self, view: View) -> Sequence[Offer]:
        offers = moving.plain_turn(view) or [offer for offers in self._listed.offers[None] for offer in offers(view)]
        if len(offers) > 1:
            # Whoever always takes the first must come to an end, and a free move never brings one nearer.
            moves, stop = view.rules.moves, view.moves >= endings.LONG_ENOUGH
            offers.sort(
                key=lambda offer: (
                    not (offer.makes is endings.Finish or (offer.makes is endings.Done and stop)),
                    offer.makes is moving.Make and moves[offer.move].spec.free and not view.pending,
                )
            )
        return offers

    def offers(self, view: View) -> Sequence[Offer]:
        return buttons.with_odds(view, self.open_offers(view))

    def asides(self, view: View) -> Sequence[Offer]:
        return buttons.with_odds(view, super().asides(view))

    def move_name(self, offer: Offer) -> str:
        rule = self._rules.moves.get(offer.move) if offer.makes is moving.Make else None
        return shortened(rule.label, 40) if rule else super().move_name(offer)

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        hand = view.roster.hands.get(view.you or "", ())
        mover = offer.subject[0][1] if offer and offer.makes is moving.Make else None
        return [Voice(who, view.name_of(who)) for who in sorted(hand, key=lambda who: who != mover)]

    def drafted_pack(self, state: State) -> str | None:
        return None if state.pack == state.prepared else pack_writing.written(self.id, state.pack)

    def open_pack(self, state: State) -> Pack | None:
        return state.pack if state.rules.saveable else None

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: View) -> Stage:
        return stage.stage(view)

    def moments(self, event: GameEvent, state: State, lines: Sequence[Line]) -> Iterable[Moment]:
        return stage.moments(event, state, lines)

    def sheets(self, view: View | None) -> object:
        return board.printed(view, self._rules)

    def policy(self, name: str, settings: Args) -> Policy:
        return bots.sensible if name == "sensible" else at_random

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.orders(view, self.open_offers(view))

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)
