"""Rule 25: when the squad moves, play is with the agents until the GM cuts back."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists.rules.radio import scene
from crosscut.games.earth_resists.state import Front, State
from crosscut.games.earth_resists.view import View


class Cutting(Move):
    rule = 25

    @classmethod
    def for_gm(cls, view: View, label: str, hint: str = "") -> list[Offer]:
        return [cls.offer(label, when=(view.world.week, view.inquiry.tries), hint=hint)] if view.screen else []


def _frozen(view: View) -> bool:
    return view.awaited == "lead" and view.skirmish in view.running


class CutBack(Cutting, tag="cut_back"):
    during = ("scene",)

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        return cls.for_gm(view, "Cut back to the squad")

    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return cls.offers(view) if _frozen(view) and view.inquiry.scene else []

    def decide(self, step: Step[State]) -> None:
        step.emit(Cut("skirmish"))


class WaiveCut(Cutting, tag="waive_cut"):
    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        hint = "Go straight back to the squad. The agents wait for the next cut."
        return cls.for_gm(view, "Waive this cut", hint) if _frozen(view) and not view.inquiry.scene else []

    def decide(self, step: Step[State]) -> None:
        step.emit(Cut("skirmish", waived=True))


class Cut(GameEvent, frozen=True, tag="cut.1"):
    to: Front
    waived: bool = False

    def apply(self, state: State) -> State:
        return replace(state.with_mission("shadow", scene=0, beat=False, cue=""), spotlight=self.to)

    def lines(self, state: State) -> Iterator[Line]:
        text = "The GM waives the cut." if self.waived else f"Cut to {state.city(self.to)}."
        yield Line(text, "moment", rule=25, detail=scene(state, self.to))


class Stay(Cutting, tag="stay"):
    during = ("scene",)

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        return cls.for_gm(view, "Stay with the agents")

    def decide(self, step: Step[State]) -> None:
        step.emit(SceneWentOn(step.state.inquiry.last_agent))


class SceneWentOn(GameEvent, frozen=True, tag="scene-went-on.1"):
    last_agent: str

    def apply(self, state: State) -> State:
        return state.with_mission("shadow", beat=False, last_agent=self.last_agent)
