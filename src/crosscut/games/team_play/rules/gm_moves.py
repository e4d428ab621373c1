"""Rule 20: a miss gives the GM a move, harder for each miss that earned it."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Flag, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.team_play.pack import MOST_FOES, FoeKind
from crosscut.games.team_play.rules.chair import WORDS, ChairMove, ChairTool, GmMoved
from crosscut.games.team_play.rules.clock import ClockChanged
from crosscut.games.team_play.rules.foes import bring_in
from crosscut.games.team_play.rules.sheets import hit, mark, through
from crosscut.games.team_play.state import Opening, State
from crosscut.games.team_play.view import Screen, View
from crosscut.games.team_play.wording import member_options


class OpeningGiven(GameEvent, frozen=True, tag="opening-given.1"):
    missed: tuple[str, ...]
    # False too for a team move that the foes were ready for.
    in_team_move: bool = False

    def apply(self, state: State) -> State:
        state = state.counting(openings=1)
        return replace(state, openings=(*state.openings, Opening(state.tally.openings, self.missed, self.in_team_move)))


def _threats(view: View, force: int) -> Iterator[Option]:
    scene, foes = view.scene, view.foes
    for foe in {foe.kind: foe for foe in foes}.values():
        yield Option(f"fire.{foe.number}", f"{foe.kind} strikes", f"{foe.damage + force - 1} Harm, less armour")
    if view.mission and view.mission.clock and not (view.opening and view.opening.timely):
        fatal = view.mission.ticks + 1 >= view.mission.clock
        yield Option("clock", "Time slips", "the mission fails" if fatal else "1 on the clock")
    yield Option("stress", "Rattle them", f"{force} Stress")
    yield Option("ammo", "Drain them", f"{force} Ammo")
    if scene and scene.foes and not scene.won and len(foes) < MOST_FOES:
        yield Option("reinforce", "More arrive", f"{min(force, MOST_FOES - len(foes))} × {scene.foes[0].kind}")
    yield Option("story", "The story turns", "no numbers change")


class GmMove(ChairMove, tag="gm_move"):
    rule, during = 20, ("opening",)
    who: str
    words: str
    what: str

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.phase != "mission":
            return
        missed = view.opening.missed if view.opening else ()
        targets = view.able or [who.id for who in view.squad]
        first = next((id for id in missed if id in targets), None)
        yield cls.offer(
            f"{listed(map(view.name_of, dict.fromkeys(missed)))} missed" if missed else "Make a move",
            Choice("who", "Against", member_options(view.characters(targets)), first),
            WORDS,
            Choice("what", "Your move", tuple(_threats(view, max(1, len(missed))))),
            when=view.opening.number if view.opening else "",
            hint=f"{len(missed)} misses make one move, that much harder." if len(missed) > 1 else "",
        )

    def decide(self, step: Step[State]) -> None:
        state = step.state
        force = len(state.openings[0].missed) if state.openings else 1
        step.emit(GmMoved(bool(state.openings), self.words))
        match self.what.split("."):
            case ["fire", number] if state.scene:
                hit(step, self.who, state.scene.foes[int(number)], force - 1)
            case ["stress"]:
                mark(step, self.who, "stress", force)
            case ["ammo"]:
                mark(step, self.who, "ammo", -force)
            case ["clock"] if state.mission:
                step.emit(ClockChanged(state.mission.ticks, state.mission.ticks + 1))
            case ["reinforce"] if state.scene:
                like = state.scene.foes[0]
                kind = FoeKind("more", like.kind, like.wounds, like.damage, like.armour, like.told)
                bring_in(step, kind, min(force, MOST_FOES - len(state.foes)))


class DealHarm(ChairTool, tag="deal_harm"):
    who: str
    harm: int
    armour: bool
    cause: str
    words: str

    @classmethod
    def forms(cls, view: View, screen: Screen) -> Iterator[Offer]:
        if view.phase == "mission":
            to = Choice("who", "To", member_options(view.characters(view.able) or view.squad))
            cause = Text("cause", "From what?", optional=True, placeholder="the fall, the smoke, a dog")
            numbers = Number("harm", "Harm", 1, 6), Flag("armour", "Armour counts", True)
            yield cls.offer("Deal Harm", to, cause, *numbers, WORDS)

    def decide(self, step: Step[State]) -> None:
        step.emit(GmMoved(False, self.words))
        armour = step.state.character(self.who).archetype.armour * self.armour
        mark(step, self.who, "harm", through(armour, self.harm), self.cause)
