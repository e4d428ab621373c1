"""Rules 8 and 9: one character makes a base move, on 2d6 and a stat."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import signed
from crosscut.games.team_play.pack import STATS, BaseMove, Stat, TeamMove
from crosscut.games.team_play.rolls import RESULTS, Roll, hit_chance, rolled
from crosscut.games.team_play.rules.foes import shoot, wound
from crosscut.games.team_play.rules.gm_moves import OpeningGiven
from crosscut.games.team_play.rules.hold import AmmoSaved
from crosscut.games.team_play.rules.scenes import GroundChanged
from crosscut.games.team_play.rules.sheets import ForwardGained, hurt, mark
from crosscut.games.team_play.rules.spotlight import FreeMove, finish_action
from crosscut.games.team_play.state import Character, Forward, Scene, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import foe_options, member_options

# A foe's number, a character's id or a stat, as the move requires.
Target = int | str | None

_ATTEMPT = Text("words", "What do you try?", optional=True, long=True)
_TRIED = {"success": "It came off.", "cost": "It came off, just.", "miss": "It went wrong."}


def _stat(move: BaseMove, scene: Scene | None, target: Target) -> Stat:
    if move.stat == "scene":
        return scene.stat if scene else "nerve"
    return STATS[STATS.index(target)] if move.stat == "any" else move.stat


def modifiers(
    who: Character, move: BaseMove, scene: Scene | None, target: Target, within: TeamMove | None
) -> tuple[int, ...]:
    """The character's own, and then that of the team move that they act `within`."""
    knack = within.id if within and who.archetype.knack == within.id else move.id
    foe = target if isinstance(target, int) else None
    own = who.modifiers(_stat(move, scene, target), knack, foe, move.effect == "heal")
    return (*own, within.modifier if within else 0)


def _targets(view: View, who: Character, move: BaseMove) -> Sequence[Option] | None:
    """Whom the move could be aimed at, best first. With `None`, it needs no aiming."""
    if move.effect == "ground" and (not view.scene or view.scene.ground >= view.scene.steps):
        return ()
    if move.stat == "any":
        return [Option(stat, stat.title(), signed(who.score(stat))) for stat in sorted(STATS, key=who.score)[::-1]]
    match move.effect:
        case "damage":
            return foe_options(view.foes)
        case "blast":
            return None if view.foes else ()
        case "forward":
            return member_options(view.characters(view.able))
        case "heal":
            harmed = sorted([each for each in view.characters(view.cast.in_play) if each.harm], key=lambda c: -c.harm)
            return [Option(each.id, each.name, f"{each.harm} Harm") for each in harmed]
    return None


class Act(FreeMove, tag="act"):
    rule, during = 9, ("free", "calling")
    who: str
    move: str
    target: Target = None
    words: str = ""

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if not (view.you and view.in_hand):
            return
        call, scene, who = view.call, view.scene, view.character(view.in_hand)
        within = view.team_move(call.move) if call else None
        barred = None if call else view.cast.why_not(view.seats, view.you, who.id, view.able)
        when = f"{scene.number if scene else 0}.{who.last_action}.{call.number if call else 0}"

        def odds(move: BaseMove, target: Target) -> str:
            return hit_chance(sum(modifiers(who, move, scene, target, within)))

        for move in sorted(view.moves, key=lambda m: (m.ammo > 0, m.effect != "ground", m.effect != "damage")):
            targets = _targets(view, who, move)
            if targets is not None and not targets:
                continue
            usual = odds(move, targets[0].value if targets else None)
            # Only the stat, or a Forward against one foe, can make one target's odds differ from another's.
            alike = move.stat != "any" and not who.forwards
            options = tuple([replace(o, odds=usual if alike else odds(move, o.value)) for o in targets or ()])
            fields: tuple[AnyField, ...] = (_ATTEMPT,) * (move.effect == "story")
            fields += (Choice("target", "With" if move.stat == "any" else "On whom?", options),) if options else ()
            short = who.ammo < move.ammo and not (call and who.id in call.excused)
            yield cls.offer(
                move.name,
                *fields,
                about={"who": who.id, "move": move.id},
                when=when,
                blocked=barred or (f"{who.name} needs {move.ammo} Ammo for that." if short else None),
                hint=move.about,
                odds=usual,
            )

    def decide(self, step: Step[State]) -> None:
        state, who, move = step.state, step.state.character(self.who), by_id(step.state.pack.moves, self.move)
        within = state.team_move(state.call.move) if state.call else None
        faces = step.roll(2, 6, by=step.seat, label=who.name)
        amounts = modifiers(who, move, state.scene, self.target, within)
        roll = rolled(faces, amounts, _stat(move, state.scene, self.target), within.name if within else "")
        step.emit(Rolled(step.seat, who.id, move.name, roll, self.words))
        if move.ammo:
            _spend_ammo(step, who.id, move.ammo)
        if roll.result != "miss":
            _succeed(step, who, move, self.target, 2 if roll.result == "success" else 1)
        if roll.result == "cost":
            _pay(step, who.id, move)
        if not within:
            if roll.result == "miss":
                step.emit(OpeningGiven((who.id,)))
            finish_action(step, step.seat, who.id)


def _succeed(step: Step[State], who: Character, move: BaseMove, target: Target, degree: int) -> None:
    scene = step.state.scene
    match move.effect:
        case "ground" if scene:
            step.emit(GroundChanged(scene.ground, min(scene.steps, scene.ground + degree), who.id))
        case "damage" if scene and isinstance(target, int):
            shoot(step, scene.foes[target], who)
        case "blast":
            for foe in step.state.foes:
                wound(step, foe, degree, who.id)
        case "forward":
            step.emit(ForwardGained(str(target), Forward(degree)))
        case "heal":
            mark(step, str(target), "harm", -degree - 1, who.name)


def _spend_ammo(step: Step[State], id: str, amount: int) -> None:
    if step.state.call and id in step.state.call.excused:
        step.emit(AmmoSaved(id))
    elif step.state.character(id).ammo:
        mark(step, id, "ammo", -amount)
    else:
        mark(step, id, "stress", +1)


def _pay(step: Step[State], id: str, move: BaseMove) -> None:
    if move.cost == "ammo":
        _spend_ammo(step, id, 1)
    elif move.cost == "fire" and step.state.foes:
        foe = max(step.state.foes, key=lambda foe: foe.damage)
        hurt(step, id, foe.damage, foe.name)
    else:
        mark(step, id, "stress", +1)


class Rolled(GameEvent, frozen=True, tag="rolled.1"):
    seat: SeatId
    who: str
    # Its name, as the pack had it.
    move: str
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        state = state.counting(actions=1)
        if state.call:
            missed = state.call.missed + (self.who,) * (self.roll.result == "miss")
            state = state.with_call(stage="acting", actions=state.call.actions - 1, missed=missed)
        state = state.with_character(self.who, forwards=(), last_action=state.tally.actions)
        state = state.with_outcome(
            self.seat, who=state.name_of(self.who), move=self.move, roll=self.roll, words=self.words
        )
        return replace(state, unanswered=False)

    def lines(self, state: State) -> Iterator[Line]:
        name, roll = state.name_of(self.who), self.roll
        # Only a move that changes no numbers takes words, and they are all the story has of it.
        if self.words:
            yield Line(f"{name}:", quote=self.words)
        text = f"{name}, {self.move}: {roll.total}, a {RESULTS[roll.result]} ({roll.working})."
        yield Line(text, hands=roll.hands, rule=8, story=_TRIED[roll.result] * bool(self.words))
