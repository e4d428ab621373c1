"""Getting past a step that nobody is taking."""

from collections.abc import Iterator

from crosscut.cast import moves as cast
from crosscut.engine.attempts import Answered
from crosscut.engine.fields import Choice
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play.rules import advancement, calling, missions, ratings, scenes, something_else, spotlight
from crosscut.games.team_play.rules.chair import GmMoved
from crosscut.games.team_play.state import State
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import member_options

_STEPS = {
    "attempt": "what was tried",
    "pick": "to the next team move on the list",
    "briefing": "to the next ready mission",
    "rating": "to a fair rating",
    "answers": "the other answers",
    "call": "the caller’s action",
    "opening": "the GM’s move",
    "scene": "to what comes next",
    "spotlight": "whoever is due to act",
}


def _awaited(view: View) -> str:
    if something_else.next_up(view).open:
        return "attempt"
    if view.phase != "mission":
        return "rating" if view.phase == "debrief" else "pick" if view.team.picks else "briefing"
    if view.call:
        return "answers" if view.call.stage == "answering" else "call"
    return "opening" if view.opening else "scene" if view.lull else "spotlight"


class Skip(Move, tag="skip"):
    awaited: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        moment = view.call.number if view.call else view.opening.number if view.opening else len(view.team.reviews)
        awaited = _awaited(view)
        moment = something_else.next_up(view).open[0].number if awaited == "attempt" else moment
        when = (view.scene.number if view.scene else 0, moment)
        yield cls.offer(f"Skip {_STEPS[awaited]}", about={"awaited": awaited}, when=when)

    def decide(self, step: Step[State]) -> None:
        state = step.state
        step.emit(Skipped(_STEPS[self.awaited], step.seat))
        match self.awaited:
            case "attempt":
                attempt = something_else.next_up(state).open[0]
                step.emit(Answered(attempt.seat, attempt.who, "no"))
            case "pick":
                advancement.Learn(state.unlearned[0].id).decide(step)
            case "briefing":
                played = [review.plan for review in state.team.reviews]
                missions.brief(step, min(state.pack.missions, key=lambda mission: played.count(mission.id)))
            case "rating":
                ratings.Rate(ratings.fair_rating(state)).decide(step)
            case "answers":
                calling.close(step)
            case "call":
                calling.end(step)
            case "opening":
                step.emit(GmMoved(owed=True))
            case "scene" if scenes.planned(state):
                scenes.begin_next(step)
            case "scene":
                missions.end(step, "success" if not state.scene or state.scene.won else "failure")
            case "spotlight":
                due = tuple(dict.fromkeys(each.seat for each in spotlight.waiting(state)))
                cast.put_back(step, *state.cast.held_by(*due))
                for seat in due:
                    spotlight.move_on(step, seat)
                if state.cast.token in due:
                    cast.pass_token(step)


class ReturnSheet(Move, tag="return_sheet"):
    who: str

    @classmethod
    def corrections(cls, view: View) -> Iterator[Offer]:
        if not view.call and (held := view.characters(sheet.character for sheet in view.cast.sheets if sheet.holder)):
            yield cls.offer("Return a sheet to the pool", Choice("who", "Which", member_options(held)))

    def decide(self, step: Step[State]) -> None:
        step.emit(Skipped(f"{step.state.name_of(self.who)}’s action", step.seat))
        cast.put_back(step, self.who)


class Skipped(GameEvent, frozen=True, tag="skipped.1"):
    what: str
    by: SeatId

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"{state.seats.name(self.by)} skips {self.what}.", "note")
