"""Rules 13 and 14: others answer a call and roll for Hold, taking a −1 or paying Ammo, or they stay out."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.pack import Support, TeamMove
from crosscut.games.team_play.rolls import HOLD, hit_chance, rolled
from crosscut.games.team_play.rules.foes import shoot
from crosscut.games.team_play.state import Answer, Call, Character, Situation, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import foe_options


def modifiers(
    at: Situation, who: Character, caller: str, move: TeamMove, support: Support, takes: bool, foe: int | None = None
) -> tuple[int, ...]:
    """The character's own, and then the team move's, their bond, and the −1 if they take it."""
    own = who.modifiers(at.stat(support.stat), move.id, foe if support.damage else None)
    return (*own, move.modifier, who.bonds[int(caller)] * at.bonds, -takes)


def best_support(at: Situation, who: Character, move: TeamMove) -> Support:
    """The one that they roll best. Of two as good, the one that does damage."""
    return max(move.support, key=lambda support: (at.score(who, support.stat), support.damage))


def usual_way(at: Situation, move: TeamMove, who: Character, pays: bool = True) -> str:
    return f"{move.support.index(best_support(at, who, move))}{('.pay' if pays and who.ammo else '.take') * move.pool}"


def by_aptitude(at: Situation, call: Call) -> list[str]:
    """Everyone who might answer, best first. Forward is left out, so the order holds still as they roll."""
    move = at.team_move(call.move)

    def aptitude(who: Character) -> tuple[int, bool]:
        support, plain = best_support(at, who, move), replace(who, forwards=()) if who.forwards else who
        return sum(modifiers(at, plain, call.caller, move, support, False)), support.damage

    others = at.characters([id for id in at.able if id != call.caller])
    return [who.id for who in sorted(others, key=aptitude, reverse=True)]


def may_answer(state: State, call: Call) -> list[SeatId]:
    members = call.members
    able = state.cast.able_players(state.seats, [id for id in state.able if id not in members], answering=True)
    return [seat for seat in able if seat not in call.declined]


def unheard(state: State, call: Call) -> list[SeatId]:
    heard = [call.seat, *[answer.seat for answer in call.answers]]
    return [seat for seat in may_answer(state, call) if seat not in heard]


def choices(state: State, call: Call, seat: SeatId, awaited: Sequence[SeatId]) -> tuple[list[str], str | None]:
    """Whom this player may answer as, and who is suggested. That one leads, and then their own, and then the best."""
    if seat in call.declined:
        return [], None
    held = {id: state.cast.controller(state.seats, id) for id in by_aptitude(state, call)}
    own, pool = ([id for id, holder in held.items() if holder == each] for each in (seat, None))
    members = call.members
    free = [id for id in own + pool if id not in members]
    if not free or (seat not in awaited and (seat != call.seat or awaited or call.answers)):
        return free, None
    # Each player is shown a different one from the pool, so that quick taps do not collide.
    drawing = [each.id for each in state.seats.players if each.present and each.id not in (call.seat, *held.values())]
    shares = dict(zip(drawing, pool, strict=False))
    promised = [shares.get(other) for other in awaited if other != seat]
    suggested = min(free, key=lambda id: (id not in own, id != shares.get(seat), id in promised))
    return sorted(free, key=lambda id: id != suggested), suggested


def _ways(view: View, call: Call, move: TeamMove, who: Character, foe: int | None) -> Iterator[Option]:
    for n, support in enumerate(move.support):
        modifier = sum(modifiers(view, who, call.caller, move, support, False, foe))
        if not move.pool:
            yield Option(str(n), support.name, "", hit_chance(modifier))
            continue
        yield Option(f"{n}.take", support.name, "Take the −1", hit_chance(modifier - 1))
        if who.ammo:
            yield Option(f"{n}.pay", support.name, "Pay 1 Ammo", hit_chance(modifier))
    if move.pool and who.ammo:
        yield Option("no-roll", "Answer without a roll", "Pay 1 Ammo")


class AnswerCall(Move, tag="answer"):
    rule, during = 13, ("answering",)
    who: str
    how: str
    target: int | Literal["first"] = "first"

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        call, foes = view.call, view.foes
        assert call
        move, first = view.team_move(call.move), foes[0].number if foes else None
        at: tuple[AnyField, ...] = ()
        if view.scene and view.scene.foes and any(support.damage for support in move.support):
            # The default names no foe, so a roll of real dice still counts if someone else fells one meanwhile.
            at = (Choice("target", "Firing on", (Option("first", "The first still standing"), *foe_options(foes))),)
        for who in view.characters(view.free_to_answer):
            how = Choice("how", "How", tuple(_ways(view, call, move, who, first)), usual_way(view, move, who))
            yield cls.offer(f"Answer as {who.name}", how, *at, about={"who": who.id}, when=call.number)
        for given in call.answers:
            if given.seat != view.you:
                name = view.name_of(given.who)
                blocked = f"{view.seats.name(given.seat)} answered as {name} first."
                yield cls.offer(f"Answer as {name}", about={"who": given.who}, when=call.number, blocked=blocked)

    def decide(self, step: Step[State]) -> None:
        self.give(step, step.seat, standing=False)

    def give(self, step: Step[State], seat: SeatId, *, standing: bool) -> None:
        state, call, who = step.state, step.state.call, step.state.character(self.who)
        assert call
        move, (way, _, burden) = state.team_move(call.move), self.how.partition(".")
        if way == "no-roll":
            step.emit(Answered(Answer(who.id, seat, "", None, 0, move.pool, standing)))
            return
        support, takes = move.support[int(way)], burden == "take"
        foe = next((each.number for each in state.foes), None) if self.target == "first" else self.target
        faces = step.roll(2, 6, by=None if standing else seat, label=who.name)
        amounts = modifiers(state, who, call.caller, move, support, takes, foe)
        roll = rolled(faces, amounts, state.stat(support.stat).name, move.name, "bond", "saving Ammo")
        hold = HOLD[roll.result]
        step.emit(Answered(Answer(who.id, seat, support.name, roll, hold, move.pool and not takes, standing)))
        if hold and support.damage and state.scene and foe is not None:
            shoot(step, state.scene.foes[foe], who)


class Answered(GameEvent, frozen=True, tag="answered.1"):
    answer: Answer

    def apply(self, state: State) -> State:
        call, answer = state.call, self.answer
        assert call
        missed = call.missed + (answer.who,) * bool(answer.roll and answer.roll.result == "miss")
        state = state.with_call(answers=(*call.answers, answer), missed=missed).counting(hold=answer.hold)
        return state.with_character(answer.who, forwards=()) if answer.roll else state

    def lines(self, state: State) -> Iterator[Line]:
        answer, roll = self.answer, self.answer.roll
        name = state.name_of(answer.who) + f", by {state.seats.name(answer.seat)}’s standing answer," * answer.standing
        text = f"{name} answers without a roll."
        if roll:
            earned = f"for {answer.hold} Hold" if answer.hold else "a miss"
            text = f"{name} answers with {answer.support}: {roll.total}, {earned} ({roll.working})."
        yield Line(text + " That will cost 1 Ammo." * answer.owes, hands=roll.hands if roll else (), rule=13)


class Decline(Move, tag="decline"):
    during = ("answering",)

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.free_to_answer and view.call and view.call.seat != view.you:
            yield cls.offer("Stay out" if view.you in view.unheard else "No more", when=view.call.number)

    def decide(self, step: Step[State]) -> None:
        step.emit(Declined(step.seat))


class Declined(GameEvent, frozen=True, tag="declined.1"):
    seat: SeatId

    def apply(self, state: State) -> State:
        assert state.call
        return state.with_call(declined=(*state.call.declined, self.seat))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.seat)} passes on the call.", "note")
