"""The board: the scene, then whatever is being decided, then the rack of dog tags and the team sheet."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.games.team_play import calls
from crosscut.games.team_play.offers.chair import UNINTERRUPTED
from crosscut.games.team_play.pack import BaseMove, TeamMove
from crosscut.games.team_play.state import Answer, Call, Character, Team
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import ordinal

# In the order of the GM's screen.
_GM_TOOLS = ("own_mission", "brief", "gm_move", "deal_harm", "add_foe", "own_foe", "frame", "next_scene", "end_mission")
_DOES = {
    "ground": "Gain ground",
    "blast": "Every foe",
    "forward": "Give Forward",
    "heal": "Heal",
    "story": "Anything else",
}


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


class Desk(Struct, frozen=True):
    who: Character
    # The scene's, while there is ground to gain.
    goal: str
    # A few words on what each move does, by its offer's `about`.
    notes: tuple[tuple[str, str], ...]
    within: bool
    # Hold that could still buy something.
    unspent: int


class Slot(Struct, frozen=True):
    who: Character
    # Who answered, or what the row is waiting for.
    note: str
    # The place, among the move's supports, of the one that a tap rolls.
    support: int
    suggested: bool
    answer: Answer | None


class Panel(Struct, frozen=True):
    call: Call
    move: TeamMove
    caller: Character
    slots: tuple[Slot, ...]
    unheard: tuple[str, ...]
    calling: bool
    bonds: bool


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


def _desk(view: View, who: Character, offers: Sequence[Offer]) -> Desk:
    def note(move: BaseMove) -> str:
        return _DOES.get(move.effect, f"{who.archetype.damage} damage") + f" · {move.ammo} Ammo" * bool(move.ammo)

    call, scene = view.call, view.scene
    notes = tuple((f"{who.id}.{move.id}", note(move)) for move in view.moves)
    unspent = call.hold if call and any(not offer.blocked for offer in offered(offers, "spend")) else 0
    return Desk(who, scene.goal if scene and scene.ground < scene.steps else "", notes, bool(call), unspent)


def _slot(view: View, call: Call, who: Character) -> Slot:
    answer = next((answer for answer in call.answers if answer.who == who.id), None)
    seat = answer.seat if answer else view.cast.controller(view.seats, who.id)
    note = view.seats.name(seat) if seat else "In the pool"
    if answer and answer.standing:
        note += ", standing"
    elif seat and not answer:
        note += (
            " stays out" if seat in call.declined else " has yet to answer" if seat in view.unheard else " may answer"
        )
    move = view.team_move(call.move)
    return Slot(who, note, move.support.index(calls.best_support(who, move)), who.id == view.suggested, answer)


def _panel(view: View, call: Call) -> Panel:
    shown = [id for id in view.responders if call.stage == "answering" or id in call.members]
    slots = tuple(_slot(view, call, view.character(id)) for id in shown)
    unheard = tuple(map(view.seats.name, view.unheard))
    move, caller = view.team_move(call.move), view.character(call.caller)
    return Panel(call, move, caller, slots, unheard, call.seat == view.you, view.bonds)


def _team_sheet(view: View) -> TeamSheet:
    team = view.team
    league = [(team.name, team.points, True), *((rival.name, rival.points, False) for rival in team.rivals)]
    league.sort(key=lambda row: -row[1])
    to_go = (view.move_cost - team.points % view.move_cost) * (len(team.moves) < len(view.team_moves))
    moves = tuple(map(view.team_move, team.moves))
    return TeamSheet(team, ordinal(team.place), moves, tuple(league), to_go, view.phase == "base")


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    # The GM may go on typing through a team move, and a tap says why it must wait.
    offers = [replace(offer, blocked=None) if offer.blocked == UNINTERRUPTED else offer for offer in offers]
    call, due = view.call, [offer for offer in offers if offer.kind == "play"]
    if view.mission:
        yield Region("scene", "scene", (view.mission, view.scene, view.phase == "debrief", bool(call), view.fresh))
    else:
        review = view.team.reviews[-1] if view.team.reviews else None
        yield Region("base", "base", (view.team.name, review, view.over))
    if view.outcomes:
        yield Region("outcomes", "outcomes", view.outcomes)
    if call:
        taps = offered(offers, "answer", "decline", "close", "spend", "spend_usual")
        yield Region("call", "call", _panel(view, call), taps, "team_move.html")
    if learn := offered(offers, "learn"):
        unlearned = tuple(move for move in view.team_moves if move.id not in view.team.moves)
        yield Region("learn", "learn", (bool(view.team.reviews), unlearned), learn, "team_sheet.html")
    chair = offered(due, "brief", "retire", "rate", "gm_move", "next_scene", "end_mission")
    if chair and chair[0].move in ("retire", "end_mission") and not (view.mission and view.mission.plan):
        # With nothing ready to play, the GM's next step is to make something up.
        chair = offered(offers, "own_mission", "frame") + chair
    if chair:
        yield Region("chair", "chair", None, chair)
    if view.phase == "mission" and (swap := offered(offers, "bring_on")):
        yield Region("swap", "swap", None, swap)
    if view.in_hand and (acts := offered(offers, "act", "call", "finish", "put_back")):
        yield Region("desk", "desk", _desk(view, view.character(view.in_hand), offers), acts)
    if tools := tuple(each for move in (*_GM_TOOLS, "retire") for each in offered(offers, move) if each not in chair):
        yield Region("tools", "tools", None, tools)
    takes = offered(offers, "take")
    urgent = not view.in_hand and any(not offer.blocked for offer in takes)
    yield Region("rack", "rack", _rack(view, urgent), takes + offered(offers, "pass_token"))
    yield Region("team", "team", _team_sheet(view), offered(offers, "add_item", "change_item"), "team_sheet.html")
    if view.bonds and view.phase == "base":
        yield Region("bonds", "bonds", view.squad, offered(offers, "set_bond"), "team_sheet.html")
    if standing := offered(offers, "standing_answer"):
        yield Region("standing", "standing", None, standing, "team_move.html")
