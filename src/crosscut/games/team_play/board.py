"""The board: the scene, then whatever is being decided, then the rack of dog tags and the team sheet."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.games.team_play.narration import ordinal
from crosscut.games.team_play.pack import TeamMove
from crosscut.games.team_play.state import Answer, Call, Character, Team
from crosscut.games.team_play.view import View

_GM_TOOLS = ("own_mission", "brief", "gm_move", "harm", "add_foe", "own_foe", "frame", "next_scene", "end_mission")


class Tag(Struct, frozen=True):
    who: Character
    knack: str
    # Who has it in hand, when it is from the pool.
    holder: str
    yours: bool


class Rack(Struct, frozen=True):
    # Each heading, whether it is the pool, and its tags.
    groups: tuple[tuple[str, bool, tuple[Tag, ...]], ...]
    token: str
    stat: str
    # Whether picking someone up is this player's next step.
    urgent: bool


class Slot(Struct, frozen=True):
    who: Character
    player: str
    answer: Answer | None


class Panel(Struct, frozen=True):
    call: Call
    move: TeamMove
    caller: Character
    slots: tuple[Slot, ...]
    unheard: tuple[str, ...]
    calling: bool


class TeamSheet(Struct, frozen=True):
    team: Team
    place: str
    moves: tuple[TeamMove, ...]
    league: tuple[tuple[str, int, bool], ...]
    next_move_in: int
    open: bool


def _tag(view: View, who: Character) -> Tag:
    names = {move.id: move.name for move in view.moves} | {move.id: move.name for move in view.team_moves}
    holder = view.cast[who.id].holder
    return Tag(
        who, names.get(who.archetype.knack, ""), view.seats.name(holder) if holder else "", who.id == view.in_hand
    )


def _rack(view: View, urgent: bool) -> Rack:
    groups: dict[tuple[int, str], list[Tag]] = {}
    for who in view.squad:
        sheet = view.cast[who.id]
        owner = sheet.owner if sheet.owner and view.seats[sheet.owner].present else None
        if sheet.benched:
            group = 3, "In reserve"
        elif owner:
            group = (0, "Yours") if owner == view.you else (2, view.seats.name(owner))
        else:
            group = 1, "The pool"
        groups.setdefault(group, []).append(_tag(view, who))
    token = view.cast.token
    holder = "" if token is None else "You have" if token == view.you else f"{view.seats.name(token)} has"
    racked = tuple((title, order == 1, tuple(groups[order, title])) for order, title in sorted(groups))
    return Rack(racked, holder, view.scene.stat if view.scene and view.scene.steps else "aim" * bool(view.foes), urgent)


def _panel(view: View, call: Call) -> Panel:
    answers, slots = {answer.who: answer for answer in call.answers}, []
    for who in view.in_play:
        answer = answers.get(who.id)
        if answer or (call.stage == "answering" and who.id != call.caller and not who.out):
            seat = answer.seat if answer else view.cast.controller(view.seats, who.id)
            slots.append(Slot(who, view.seats.name(seat) if seat else "", answer))
    unheard = tuple(map(view.seats.name, view.unheard))
    caller = view.character(call.caller)
    return Panel(call, view.team_move(call.move), caller, tuple(slots), unheard, call.seat == view.you)


def _team_sheet(view: View) -> TeamSheet:
    team = view.team
    league = [(team.name, team.points, True), *((rival.name, rival.points, False) for rival in team.rivals)]
    league.sort(key=lambda row: -row[1])
    to_go = (view.move_cost - team.points % view.move_cost) * (len(team.moves) < len(view.team_moves))
    moves = tuple(map(view.team_move, team.moves))
    return TeamSheet(team, ordinal(team.place), moves, tuple(league), to_go, view.phase == "base")


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    call, due = view.call, [offer for offer in offers if offer.kind == "play"]
    if view.mission:
        yield Region("scene", "scene", (view.mission, view.scene, view.phase == "debrief", bool(call)))
    else:
        yield Region("base", "base", (view.team.name, view.team.reviews[-1] if view.team.reviews else None))
    if call:
        yield Region("call", "call", _panel(view, call), offered(offers, "answer", "decline", "close", "spend"))
    if view.latest:
        yield Region("roll", "roll", (view.character(view.latest.who).name, view.latest))
    if learn := offered(offers, "learn"):
        yield Region("learn", "learn", bool(view.team.reviews), learn)
    chair = offered(due, "brief", "retire", "rate", "gm_move", "next_scene", "end_mission")
    if chair and chair[0].move in ("retire", "end_mission") and not (view.mission and view.mission.plan):
        # With nothing ready to play, the GM's next step is to make something up.
        chair = offered(offers, "own_mission", "frame") + chair
    if chair:
        yield Region("chair", "chair", None, chair)
    if view.phase == "mission" and (swap := offered(offers, "bring_on")):
        yield Region("swap", "swap", None, swap)
    if view.in_hand and (acts := offered(offers, "act", "call", "finish", "put_back")):
        spending = bool(offered(offers, "spend"))
        yield Region("desk", "desk", (view.character(view.in_hand), view.scene, spending, bool(call)), acts)
    if tools := tuple(offer for offer in offered(offers, *_GM_TOOLS, "retire") if offer not in chair):
        yield Region("tools", "tools", None, tools)
    takes = offered(offers, "take")
    urgent = not view.in_hand and any(not offer.blocked for offer in takes)
    yield Region("rack", "rack", _rack(view, urgent), takes + offered(offers, "pass_token"))
    yield Region("team", "team", _team_sheet(view), offered(offers, "add_item", "change_item"))
    if view.bonds and view.phase == "base":
        yield Region("bonds", "bonds", view.squad, offered(offers, "bond"))
