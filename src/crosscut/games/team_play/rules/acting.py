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
from crosscut.engine.stock import stock
from crosscut.engine.text import capitalised, filled, signed
from crosscut.games.team_play.pack import BaseMove, StatKind
from crosscut.games.team_play.rolls import RESULTS, Roll, hit_chance, rolled
from crosscut.games.team_play.rules.chair import WORDS
from crosscut.games.team_play.rules.foes import shoot, wound
from crosscut.games.team_play.rules.gm_moves import OpeningGiven
from crosscut.games.team_play.rules.hold import AmmoSaved
from crosscut.games.team_play.rules.scenes import GroundChanged
from crosscut.games.team_play.rules.sheets import ForwardGained, hit, mark
from crosscut.games.team_play.rules.spotlight import FreeMove, finish_action
from crosscut.games.team_play.state import TRACKS, Character, Forward, Situation, State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import foe_options, member_options, told, wounded_options

# A foe's number, a character's id or a stat, as the move requires.
Target = int | str | None

_ATTEMPT = Text("words", "What do you try?", optional=True, long=True)
_TRIED = {
    "success": ("It came off.", "It went like a drill.", "And it worked."),
    "cost": ("It came off, just.", "It was untidy, but it did the job.", "It very nearly went wrong."),
    "miss": ("It went wrong.", "It was a good idea, at the time.", "It did not go that way."),
}
_MISSED = (
    "It went wrong for {name}.",
    "{name} tried, and it was not enough.",
    "{name}’s luck ran out.",
    "{name} picked the wrong moment.",
    "Nothing would go right for {name}.",
    "{name} lost a minute that they did not have.",
    "{name} swore, and started again.",
    "For {name} it all came apart.",
)


def _stat(at: Situation, move: BaseMove, target: Target) -> StatKind:
    if move.stat == "scene":
        return at.stat(at.scene.stat if at.scene else "nerve")
    return at.stat(str(target) if move.stat == "any" else move.stat)


def modifiers(at: Situation, who: Character, move: BaseMove, target: Target) -> tuple[int, ...]:
    """The character's own, and then that of any team move that they act within."""
    within = at.team_move(at.call.move) if at.call else None
    knack = within.id if within and who.archetype.knack == within.id else move.id
    foe = target if isinstance(target, int) else None
    own = who.modifiers(_stat(at, move, target), knack, foe, move.effect == "heal")
    return (*own, within.modifier if within else 0)


def roll_for(step: Step[State], seat: SeatId, who: Character, move: BaseMove, target: Target) -> Roll:
    state, faces = step.state, step.roll(2, 6, by=seat, label=who.name)
    within = state.team_move(state.call.move).name if state.call else ""
    return rolled(faces, modifiers(state, who, move, target), _stat(state, move, target).name, within)


def targets_of(view: View, who: Character, move: BaseMove) -> Sequence[Option] | None:
    """Whom the move could be aimed at, best first. With `None`, it needs no aiming, and with none it cannot be made."""
    if not move.open_to(who.archetype):
        return ()
    if move.effect == "ground" and (not view.scene or view.scene.ground >= view.scene.steps):
        return ()
    if move.stat == "any":
        best_first = sorted(view.stats, key=lambda stat: stat.score(who.archetype))[::-1]
        return [Option(stat.id, stat.name, signed(stat.score(who.archetype))) for stat in best_first]
    match move.effect:
        case "damage":
            return foe_options(view.foes)
        case "blast":
            return None if view.foes else ()
        case "forward":
            return member_options(view.characters(view.able))
        case "heal":
            return wounded_options(view)
        case "calm":
            worst_first = sorted(view.characters(view.able), key=lambda each: -each.stress)
            return [Option(each.id, each.name, f"{each.stress} Stress") for each in worst_first if each.stress]
        case "resupply":
            short = [each for each in view.characters(view.able) if each.ammo < TRACKS["ammo"]]
            return [Option(each.id, each.name, f"{each.ammo} Ammo") for each in sorted(short, key=lambda c: c.ammo)]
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
        barred = None if call else view.cast.why_not(view.seats, view.you, who.id, view.able)
        when = f"{scene.number if scene else 0}.{who.last_action}.{call.number if call else 0}"

        def odds(move: BaseMove, target: Target) -> str:
            return hit_chance(sum(modifiers(view, who, move, target)))

        for move in sorted(view.moves, key=lambda m: (m.ammo > 0, m.effect != "ground", m.effect != "damage")):
            targets = targets_of(view, who, move)
            if targets is not None and not targets:
                continue
            usual = odds(move, targets[0].value if targets else None)
            # Only the stat, or a Forward against one foe, can make one target's odds differ from another's.
            alike = move.stat != "any" and not who.forwards
            options = tuple([replace(o, odds=usual if alike else odds(move, o.value)) for o in targets or ()])
            # A move that changes no numbers, and has no text of its own, is only what its player says it is.
            fields: tuple[AnyField, ...] = (_ATTEMPT if move.effect == "story" and not move.on_success else WORDS,)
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
        roll = roll_for(step, step.seat, who, move, self.target)
        step.emit(Rolled(step.seat, who.id, move.name, roll, self.words))
        if text := move.texts[roll.result]:
            target = _called(state, None if move.stat == "any" else self.target)
            step.emit(OutcomeTold(capitalised(filled(text, name=who.name, target=target))))
        if move.ammo:
            _spend_ammo(step, who.id, move.ammo)
        if roll.result != "miss":
            _succeed(step, who, move, self.target, 2 if roll.result == "success" else 1)
        if roll.result == "cost":
            _pay(step, who.id, move)
        if not state.call:
            if roll.result == "miss":
                step.emit(OpeningGiven((who.id,)))
            finish_action(step, step.seat, who.id)


def _called(state: State, target: Target) -> str:
    if isinstance(target, int) and state.scene:
        return told(state, state.scene.foes[target].name)
    return state.name_of(target) if isinstance(target, str) else "them"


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
        case "calm":
            mark(step, str(target), "stress", -degree - 1)
        case "resupply":
            mark(step, str(target), "ammo", degree)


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
        hit(step, id, max(step.state.foes, key=lambda foe: foe.damage))
    elif move.cost != "story":
        mark(step, id, "stress", +1)


def acted(state: State, who: str) -> State:
    """Uses up one of the character's actions, and whatever was suggested for it."""
    state = state.counting(actions=1)
    if state.call:
        state = state.with_call(stage="acting", actions=state.call.actions - 1)
    suggestions = tuple([each for each in state.suggestions if each.who != who])
    return replace(
        state.with_character(who, last_action=state.tally.actions), unanswered=False, suggestions=suggestions
    )


def roll_line(name: str, move: str, roll: Roll, story: str = "") -> Line:
    text = f"{name}, {move}: {roll.total}, a {RESULTS[roll.result]} ({roll.working})."
    return Line(text, hands=roll.hands, rule=8, story=story)


class Rolled(GameEvent, frozen=True, tag="rolled.1"):
    seat: SeatId
    who: str
    # Its name, as the pack had it.
    move: str
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        if state.call and self.roll.result == "miss":
            state = state.with_call(missed=(*state.call.missed, self.who))
        state = acted(state, self.who).with_character(self.who, forwards=())
        name = state.name_of(self.who)
        return state.with_outcome(self.seat, who=name, move=self.move, roll=self.roll, words=self.words)

    def lines(self, state: State) -> Iterator[Line]:
        name, result, told = state.name_of(self.who), self.roll.result, None
        if self.words:
            yield Line(f"{name}:", "voice", self.words, detail=name, voice=self.who)
        move = next((each for each in state.pack.moves if each.name == self.move), None)
        if not (move and move.texts[result]):
            if self.words and (result == "miss" or not move or move.effect not in ("ground", "heal")):
                told = stock(_TRIED[result])
            elif result == "miss":
                told = stock(_MISSED, "missed", name=name)
        yield roll_line(name, self.move, self.roll).telling(told)


class OutcomeTold(GameEvent, frozen=True, tag="outcome-told.1"):
    """Rule 23: what a group's own move says of this result."""

    text: str

    def apply(self, state: State) -> State:
        return state.amending(text=self.text)

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(self.text, rule=23, story=self.text)
