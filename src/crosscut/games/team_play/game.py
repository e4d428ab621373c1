"""Team Play, as the engine meets it."""

from collections.abc import Hashable, Iterable, Mapping, Sequence

from msgspec.structs import replace

from crosscut.cast import events as cast_events
from crosscut.cast import state as cast
from crosscut.cast.moves import restaff
from crosscut.engine import attempts
from crosscut.engine.board import Region
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.chronicle import Chapter
from crosscut.engine.fields import AnyField, Args, Flag, Number, Text
from crosscut.engine.game import Game, Trial, Waiting
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.staging import Moment, Stage
from crosscut.engine.standing_orders import StandingOrder
from crosscut.engine.step import Step
from crosscut.engine.voices import Voice
from crosscut.games.team_play import board, bots, by_post, chronicle, lab, preparing, seeing, stage, voices
from crosscut.games.team_play.pack import Pack, faults
from crosscut.games.team_play.rules import (
    acting,
    advancement,
    alternates,
    answering,
    bonds,
    calling,
    chair,
    clock,
    foes,
    gm_moves,
    goods,
    hold,
    missions,
    pool,
    ratings,
    retelling,
    scenes,
    sheets,
    skipping,
    something_else,
    spotlight,
    squad,
    standing,
    suggesting,
)
from crosscut.games.team_play.state import State, Team
from crosscut.games.team_play.view import View


class TeamPlay(Game[State, View, Pack]):
    id = "team-play"
    name = "Team Play"
    pitch = "A few players run a whole squad of mercenaries. Shout “Cover me!” and every phone answers."
    duration = "An hour a mission"
    min_seats = 2
    max_seats = 9
    trial = Trial(seats=4)
    shelf_place = 3
    rules = (
        *(something_else, attempts, suggesting, retelling),
        *(skipping, alternates, answering, hold, acting, calling, pool, standing, spotlight, cast_events),
        *(squad, sheets, bonds, chair, gm_moves, foes, scenes, clock, missions, advancement, ratings, goods),
    )
    pack_type = Pack

    bot_settings = (
        Number(
            "responders",
            "Call Cover Me! for every action under fire, with this many (0 for never)",
            0,
            7,
            optional=True,
        ),
        Flag("pay_ammo", "Responders pay Ammo rather than take the −1", True),
    )
    questions = lab.QUESTIONS
    metric_labels = lab.METRICS

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        return (
            Text("team", "The team’s name", pack.team),
            Number("squad", "Characters", 2, len(pack.squad), len(pack.squad)),
            *cast.options("shared"),
            Flag("bonds", "Hx as bonds", True, help="A responder adds their bond toward the caller."),
        )

    def pack_faults(self, pack: Pack) -> Iterable[str]:
        return faults(pack)

    def initial(self, options: Args, pack: Pack) -> State:
        return State(
            cast=cast.from_options(options),
            bonds=options["bonds"],
            team=Team(options["team"]),
            team_moves=pack.team_moves,
            stats=pack.every_stat,
            wary_foes=pack.wary_foes,
            pack=pack,
            size=options["squad"],
        )

    def with_pack(self, state: State, pack: Pack) -> State:
        return preparing.with_pack(state, pack)

    def cannot_start(self, state: State) -> str | None:
        return cast.cannot_staff(state.cast, len(state.seats.players), state.size)

    def start(self, step: Step[State]) -> None:
        squad.muster(step)

    def settle(self, step: Step[State]) -> None:
        if not step.state.over:
            restaff(step, [who.id for who in step.state.squad])
            calling.settle(step)
            missions.settle(step)

    def waiting(self, state: State) -> Sequence[Waiting]:
        gm = state.seats.gm or ""
        if state.attempts.open and (due := something_else.next_up(state)).open:
            return attempts.awaited(replace(state, attempts=due))
        if state.phase == "base" and state.team.picks:
            return [Waiting(seat, "pick a team move") for seat in cast.deciders(state.seats)]
        if state.phase != "mission":
            return [Waiting(gm, "brief the team" if state.phase == "base" else "rate the mission")]
        if state.call:
            return calling.waiting(state, state.call)
        if state.openings:
            return [Waiting(gm, "make the GM’s move")]
        playing = spotlight.waiting(state) if state.scene and not state.scene.won else []
        return playing or [Waiting(gm, "say what comes next")]

    def phase(self, view: View) -> Hashable:
        return view.cue

    def view(self, state: State, viewer: SeatId | None) -> View:
        return seeing.view(state, viewer)

    def as_known_to(self, state: State, viewer: SeatId | None) -> State:
        """Only the GM knows the ready missions, the foes that have not arrived, and what a scene's steps will bring."""
        if viewer and viewer == state.seats.gm:
            return state
        state = state.with_scene(beats=state.scene.beats[: state.scene.ground]) if state.scene else state
        return replace(state, pack=replace(state.pack, missions=(), foes=()), own_foes=())

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def board(self, view: View, offers: Sequence[Offer]) -> Iterable[Region]:
        return board.board(view, offers)

    def stage(self, view: View) -> Stage:
        return stage.stage(view)

    def moments(self, event: GameEvent, state: State, lines: Sequence[Line]) -> Iterable[Moment]:
        return stage.moments(event, state, lines)

    def voices(self, view: View, offer: Offer | None) -> Sequence[Voice]:
        return voices.voices(view, offer)

    def chronicle(self, view: View, lines: Sequence[Line]) -> Sequence[Chapter]:
        return chronicle.chronicle(view, lines)

    def drafted_pack(self, state: State) -> str | None:
        return preparing.as_pack(state)

    def standing_orders(self, view: View) -> Iterable[StandingOrder]:
        return by_post.GM if view.screen else by_post.PLAYERS

    def metrics(self, state: State) -> Mapping[str, float]:
        return lab.metrics(state)

    def policy(self, name: str, settings: Args) -> Policy:
        sensible = bots.sensible(settings["responders"], settings["pay_ammo"])
        return sensible if name == "sensible" else attempts.answering(at_random)
