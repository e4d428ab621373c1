"""Team Play, as the engine meets it."""

from crosscut.cast import events as cast_events
from crosscut.cast import state as cast
from crosscut.engine.bots import Policy, at_random
from crosscut.engine.events import Event, events_in
from crosscut.engine.fields import AnyField, Args, Flag, Number, Text
from crosscut.engine.game import WHOLE_GAME, Game, Trial
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.games.team_play import (
    board,
    bots,
    campaign,
    chronicle,
    flow,
    lab,
    moves,
    narration,
    offers,
    pack,
    view,
)
from crosscut.games.team_play.events import actions, calls, missions, squad, team_sheet
from crosscut.games.team_play.offers import corrections
from crosscut.games.team_play.pack import Pack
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
    events = (*events_in(squad, actions, calls, missions, team_sheet), *cast_events.EVENTS)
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

    pack_faults = staticmethod(pack.faults)
    view = staticmethod(view.view)
    waiting = staticmethod(flow.waiting)
    asides = staticmethod(offers.asides)
    corrections = staticmethod(corrections.offers)
    offers = staticmethod(offers.offers)
    decide = staticmethod(moves.decide)
    settle = staticmethod(flow.settle)
    narrate = staticmethod(narration.narrate)
    chronicle = staticmethod(chronicle.chronicle)
    board = staticmethod(board.board)
    metrics = staticmethod(lab.metrics)

    def options(self, pack: Pack) -> tuple[AnyField, ...]:
        return (
            Text("team", "The team’s name", pack.team),
            Number("squad", "Characters", 2, len(pack.squad), len(pack.squad)),
            *cast.options("shared"),
            Flag("bonds", "Hx as bonds", True, help="A responder adds their bond toward the caller."),
        )

    def initial(self, options: Args, pack: Pack) -> State:
        team = Team(options["team"])
        return State(
            cast=cast.from_options(options), pack=pack, bonds=options["bonds"], size=options["squad"], team=team
        )

    def cannot_start(self, state: State) -> str | None:
        return cast.cannot_staff(state.cast, len(state.seats.players), state.size)

    def start(self, step: Step[State]) -> None:
        campaign.muster(step)

    def touches(self, state: State, event: Event) -> frozenset[str]:
        if isinstance(event, team_sheet.ItemWritten | team_sheet.ItemStruck):
            return frozenset({"items"})
        if isinstance(event, missions.FoeInvented):
            return frozenset({"foes"})
        return frozenset({event.seat}) if isinstance(event, calls.StandingSet) else WHOLE_GAME

    def discloses(self, state: State, event: Event) -> bool:
        return isinstance(event, missions.SceneBegan) and event.planned

    def lends_view(self, state: State, seat: SeatId) -> bool:
        return seat != state.seats.gm

    def policy(self, name: str, settings: Args) -> Policy:
        return bots.sensible(settings["responders"], settings["pay_ammo"]) if name == "sensible" else at_random
