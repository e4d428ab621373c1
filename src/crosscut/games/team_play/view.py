"""What a seat sees: everything but the scenes to come, which are the GM's."""

from msgspec import Struct

from crosscut.cast.state import Cast, deciders
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId, Seats
from crosscut.games.team_play import calls, campaign, flow
from crosscut.games.team_play.pack import Archetype, BaseMove, FoeKind, ScenePlan, TeamMove
from crosscut.games.team_play.state import (
    Call,
    Character,
    Foe,
    Mission,
    Opening,
    Outcome,
    Phase,
    Scene,
    Standing,
    State,
    Team,
)


class Screen(Struct, frozen=True):
    """What only the GM sees."""

    missions: tuple[tuple[str, str], ...]
    next_scene: ScenePlan | None
    foes: tuple[FoeKind, ...]
    fair_rating: int
    reviews: tuple[str, ...]


class View(Struct, frozen=True):
    you: SeatId | None
    seats: Seats
    cast: Cast
    phase: Phase
    over: bool
    bonds: bool
    squad: tuple[Character, ...]
    team: Team
    move_cost: int
    archetypes: tuple[Archetype, ...]
    moves: tuple[BaseMove, ...]
    team_moves: tuple[TeamMove, ...]
    mission: Mission | None
    scene: Scene | None
    call: Call | None
    unanswered: bool
    opening: Opening | None
    # The last thing that happened, and before it this seat's own last roll, which others' would push out of sight.
    outcomes: tuple[Outcome, ...]
    fresh: bool
    # Everyone who might answer the call: this seat's own, then the best.
    responders: tuple[str, ...]
    # Those who have not yet answered or declined the call.
    unheard: tuple[SeatId, ...]
    # Whether the scene is waiting for the GM to move things on.
    lull: bool
    # This seat's own position.
    in_hand: str | None
    free_to_answer: tuple[str, ...]
    suggested: str | None
    replacements: tuple[str, ...]
    may_pick: bool
    standing: Standing
    screen: Screen | None

    def character(self, id: str) -> Character:
        return self.squad[int(id)]

    def team_move(self, id: str) -> TeamMove:
        return by_id(self.team_moves, id)

    @property
    def playing(self) -> bool:
        return self.you is not None and self.you != self.seats.gm

    @property
    def in_play(self) -> list[Character]:
        return [self.character(id) for id in self.cast.in_play]

    @property
    def able(self) -> list[Character]:
        return [who for who in self.in_play if not who.out]

    @property
    def foes(self) -> list[Foe]:
        return self.scene.standing if self.scene else []


def _in_hand(state: State, seat: SeatId) -> str | None:
    """A pool sheet that was picked up, or else one's own: the one chosen, or the one idle longest."""
    if state.call:
        return state.call.caller if state.call.seat == seat else None
    sheets = [state.cast[id] for id in state.able]
    held = [sheet.character for sheet in sheets if sheet.holder == seat]
    own = [sheet.character for sheet in sheets if sheet.owner == seat and sheet.holder is None]
    own.sort(key=lambda id: (id != state.chosen.get(seat), state.character(id).last_action))
    return next(iter(held + own), None)


def _outcomes(state: State, viewer: SeatId | None) -> tuple[Outcome, ...]:
    told, call = [each for each in state.outcomes if each.roll or each.words or each.changes], state.call
    if call and call.stage != "acting":
        # The panel needs the room, so only a roll that the call came hard upon stays, for whoever made it.
        last = [each for each in told if each.roll][-1:]
        return tuple(each for each in last if each.seat == viewer != call.seat)
    return tuple(each for each in told if each is told[-1] or (viewer and each.seat == viewer and not call))


def _screen(state: State) -> Screen:
    pack, plan, mission = state.pack, state.plan, state.mission
    ahead = plan.scenes[mission.scenes_played :] if plan and mission else ()
    rating = campaign.fair_rating(state) if state.phase == "debrief" else 0
    titles = tuple((each.id, each.name) for each in pack.missions)
    return Screen(titles, ahead[0] if ahead else None, state.foe_kinds, rating, pack.reviews)


def view(state: State, viewer: SeatId | None) -> View:
    pack, call, on_mission = state.pack, state.call, state.phase == "mission"
    player = viewer if viewer != state.seats.gm else None
    answering = call if call and call.stage == "answering" else None
    responders = calls.by_aptitude(state, call) if call else []
    responders.sort(key=lambda id: not player or state.cast.controller(state.seats, id) != player)
    free = calls.free_to_answer(state, answering, player) if player and answering else []
    return View(
        you=viewer,
        seats=state.seats,
        cast=state.cast,
        phase=state.phase,
        over=state.over,
        bonds=state.bonds,
        squad=state.squad,
        team=state.team,
        move_cost=pack.move_cost,
        archetypes=pack.archetypes,
        moves=pack.moves,
        team_moves=pack.team_moves,
        mission=state.mission,
        scene=state.scene,
        call=call,
        unanswered=state.unanswered,
        opening=state.openings[0] if state.openings else None,
        outcomes=_outcomes(state, viewer),
        fresh=state.fresh,
        responders=tuple(responders),
        unheard=tuple(calls.unheard(state, answering)) if answering else (),
        lull=on_mission and not call and (not state.scene or state.scene.won or not flow.in_spotlight(state)),
        in_hand=_in_hand(state, player) if player and on_mission else None,
        free_to_answer=tuple(id for id in responders if id in free),
        suggested=calls.suggested(state, answering, player) if player and answering else None,
        replacements=tuple(flow.replacements(state, player)),
        may_pick=state.phase == "base" and state.team.picks > 0 and (bool(player) or viewer in deciders(state.seats)),
        standing=state.standing.get(viewer or "", "ask"),
        screen=_screen(state) if viewer and viewer == state.seats.gm else None,
    )
