"""The journal. Every line is public: it sits beside the board and is read aloud, so secrets stay in the dossier."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed, mid_sentence
from crosscut.games.conspiracy import events
from crosscut.games.conspiracy.casting import AGAINST
from crosscut.games.conspiracy.dossier import aim
from crosscut.games.conspiracy.state import Plan, State, Watch
from crosscut.games.conspiracy.wording import day_name, verdict


class Mark(Struct, frozen=True):
    """Where the chronicle puts in what the journal could not say."""

    at: Literal["deal", "dusk", "life", "fortune"]
    day: int = 0


def _names(state: State, players: Iterable[int]) -> str:
    return listed(map(state.name, players)) or "nobody"


def _post(state: State, watch: Watch) -> str:
    return mid_sentence(state.scenario.stake(watch.stake).post)


def _postings(state: State, plan: Plan) -> str:
    return ", with ".join(f"{_names(state, watch.players)} at {_post(state, watch)}" for watch in plan.watches)


def _watches(state: State, plan: Plan) -> str:
    """Leaders often post themselves, so the story keeps who chose and who stood in separate sentences."""
    first, *rest = plan.watches
    stood = f"{_names(state, first.players)} watched {_post(state, first)}"
    for watch in rest:
        same = set(watch.players) == set(first.players)
        stood += (
            f" and {_post(state, watch)}"
            if same
            else f", while {_names(state, watch.players)} took {_post(state, watch)}"
        )
    return f"{stood}."


def _wants(state: State, at: int) -> str:
    player = state.players[at]
    return listed(aim(state.scenario, player, each).outcome for each in player.objectives)


def narrate(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.Dealt():
            title = state.scenario.name if state.deals == 1 else f"A fresh deal: {state.scenario.name}"
            yield Line(title, "heading", detail=Mark("deal"))
            plots = (f"{AGAINST[len(state.players)]} want {state.scenario.stake(s).strike}" for s in event.stakes)
            yield Line(f"Of the {len(state.players)} of you, {listed(plots)}.", rule=1)
        case events.DayBroke(day=day):
            yield Line(day_name(day), "heading")
        case events.PhaseBegan(phase="show"):
            yield Line("The house has been searched.", rule=4)
        case events.PhaseBegan(phase="dusk"):
            yield Line("Dusk. Every dossier has been brought up to date.", rule=5, detail=Mark("dusk", state.day))
        case events.Showed(to=None):
            fact = state.scenario.fact(event.fact)
            yield Line(f"{state.name(event.player)} shows everyone {mid_sentence(fact.name)}. {fact.text}", rule=3)
        case events.Proposed() | events.Counted():
            yield _plan_line(state, state.plans[-1])
        case events.WatchEnded():
            yield _watch_line(state, event)
        case events.StakeSettled(fate="fell" | "safe"):
            stake = state.scenario.stake(event.stake)
            ending = stake.falls if event.fate == "fell" else stake.safe
            yield Line(ending, "moment", rule=8, story=ending)
        case events.WentPublic(player=at):
            name, who, wants = state.name(at), mid_sentence(state.character(at).name), _wants(state, at)
            story = f"{name} dropped all pretence: this was {who}, who wanted {wants}."
            yield Line(f"{name} goes public as {who}, who wants {wants}.", "moment", rule=10, story=story)
        case events.Scored():
            yield from _reckoning(state, event)
        case _:
            yield from (Line(text, "note") for text in _housekeeping(state, event))


def _plan_line(state: State, plan: Plan) -> Line:
    leader, postings = state.name(plan.leader), _postings(state, plan)
    if plan.result == "open":
        return Line(f"{leader} proposes {postings}.", rule=6)
    if plan.result == "imposed":
        story = f"With the light gone and nothing agreed, {leader} simply gave orders. {_watches(state, plan)}"
        return Line(f"After three rejections, {leader} posts {postings}.", rule=6, story=story)
    ayes, noes = _names(state, plan.ayes), _names(state, plan.noes)
    text = f"The plan is {'approved' if plan.result == 'passed' else 'rejected'}. For: {ayes}. Against: {noes}."
    if plan.result == "rejected":
        fates = ("put forward a watch, and was voted down", "fared no better", "tried a third plan, and lost that too")
        return Line(text, rule=6, story=f"{leader} {fates[min(state.rejections, len(fates)) - 1]}.")
    dissent = f" over the objections of {noes}" if plan.noes else ", and nobody objected"
    return Line(text, rule=6, story=f"{leader}’s plan carried{dissent}. {_watches(state, plan)}")


def _watch_line(state: State, event: events.WatchEnded) -> Line:
    stake = state.scenario.stake(event.stake)
    story = stake.account(breached=bool(event.strikers), nth=event.breaches if event.strikers else event.quiet)
    result = f"a breach, with {counted(len(event.strikers), 'strike')}" if event.strikers else "a quiet night"
    return Line(f"{stake.post}: {result}. {story}", "moment", rule=7, story=story, detail=Mark(event.stake, state.day))


def _reckoning(state: State, event: events.Scored) -> Iterator[Line]:
    for at, points in enumerate(event.points):
        who = mid_sentence(state.character(at).name)
        yield Line(f"{state.name(at)} was {who}, and wanted {_wants(state, at)}: {counted(points, 'point')}.")
    yield Line(verdict([state.name(at) for at in event.winners]), "moment", rule=9)


def _housekeeping(state: State, event: Event) -> Iterator[str]:
    name = state.seats.name
    match event:
        case events.Skipped():
            yield f"At {name(event.by)}’s asking, play goes on without waiting for {_names(state, event.players)}."
        case events.PartTaken():
            yield f"{name(event.after)} takes over {name(event.before)}’s part."
        case events.PlanDropped():
            yield "The plan no longer fits the open stakes, and is dropped."
        case events.LeaderCorrected():
            yield f"{name(event.by)} moves the lead from {state.name(event.before)} to {state.name(event.after)}."
        case events.TallyCorrected(before=was):
            yield (
                f"{name(event.by)} corrects {mid_sentence(state.scenario.stake(was.stake).name)}: breaches from "
                f"{was.breaches} to {event.breaches}, and quiet nights from {was.quiet} to {event.quiet}."
            )
