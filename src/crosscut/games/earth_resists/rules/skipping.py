"""Putting things right: a skip for every step, and for the rest of a mission."""

from collections.abc import Iterator

from crosscut.engine.attempts import Answered
from crosscut.engine.fields import Choice, Flag, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules.briefing import Brief
from crosscut.games.earth_resists.rules.cut import Cut, SceneWentOn
from crosscut.games.earth_resists.rules.outcomes import end_mission
from crosscut.games.earth_resists.rules.replacements import LeaveGap
from crosscut.games.earth_resists.rules.rounds import Held
from crosscut.games.earth_resists.rules.teams import Send
from crosscut.games.earth_resists.rules.threat import MakeThreat
from crosscut.games.earth_resists.rules.weeks import begin_week
from crosscut.games.earth_resists.state import NOBODY, Front, State, awaited
from crosscut.games.earth_resists.view import View

# What each step waits for, and what comes of skipping it.
STEPS = {
    "squad": ("send the squad", "No squad goes out."),
    "agents": ("send the agents", "No agents go out."),
    "brief": ("brief the teams", "The missions begin as dealt."),
    "gap": ("send a replacement, or not", "No replacement is sent."),
    "orders": ("act in the skirmish", "Everyone who has yet to act holds."),
    "threat": ("make a Threat move", "Nothing comes of the roll."),
    "lead": ("follow a lead", "Play cuts back to the squad, or else the other agent goes."),
    "scene": ("stay or cut back", "Play cuts back to the squad."),
    "debrief": ("decide what comes next", "The next week begins."),
    "attempt": ("answer an attempt", "The answer is no."),
}


class Skip(Move, tag="skip"):
    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if view.attempts.open:
            yield cls.offer("Skip this step", when=("attempt", view.attempts.open[0].number), hint=STEPS["attempt"][1])
        elif view.awaited:
            now, tries = view.skirmish, view.shadow.tries if view.shadow else ""
            moment = (now.round, now.threat[0] if now.threat else "", len(now.gaps)) if now else ()
            when = view.world.week, view.awaited, *moment, tries
            yield cls.offer("Skip this step", when=when, hint=STEPS[view.awaited][1])

    def decide(self, step: Step[State]) -> None:
        state, now = step.state, awaited(step.state)
        for attempt in state.attempts.open[:1]:
            step.emit(Skipped(step.seat, "attempt"))
            step.emit(Answered(attempt.seat, attempt.who, "no"))
            return
        assert now
        step.emit(Skipped(step.seat, now))
        match now:
            case "squad" | "agents":
                Send(NOBODY).decide(step)
            case "brief":
                Brief().decide(step)
            case "gap":
                LeaveGap().decide(step)
            case "orders":
                step.emit(Held(tuple(control.to_act(state, now))))
            case "threat":
                MakeThreat(0).decide(step)
            case "debrief":
                begin_week(step, finale=state.must_strike)
            case _:
                step.emit(Cut("skirmish") if state.running("skirmish") else SceneWentOn(control.to_act(state, now)[0]))


class Skipped(GameEvent, frozen=True, tag="skipped.1"):
    by: SeatId
    step: str

    def lines(self, state: State) -> Iterator[Line]:
        what = "the rest of a mission" if self.step == "mission" else f"the step: {STEPS[self.step][0]}"
        yield Line(f"{state.seats.name(self.by)} skips {what}.")


class EndMission(Move, tag="end_mission"):
    mission: Front
    won: bool

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if fronts := tuple(Option("skirmish" if m is view.skirmish else "shadow", m.name) for m in view.running):
            fields = Choice("mission", "Which", fronts), Flag("won", "It is a success")
            yield cls.offer("End a mission", *fields, confirm="The rest of that mission is not played.")

    def decide(self, step: Step[State]) -> None:
        step.emit(Skipped(step.seat, "mission"))
        end_mission(step, self.mission, self.won, "ruled")
