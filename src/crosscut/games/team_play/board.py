"""The board: the scene, then whatever is being decided, then the rack of dog tags and the team sheet."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.text import shortened
from crosscut.games.team_play.pack import Archetype, BaseMove, StatKind, TeamMove
from crosscut.games.team_play.rules import answering, calling, foes, gm_moves, goods, hold, missions, pool, scenes
from crosscut.games.team_play.rules.acting import Act
from crosscut.games.team_play.rules.advancement import Learn, points_to_go
from crosscut.games.team_play.rules.alternates import BringOn
from crosscut.games.team_play.rules.bonds import SetBond
from crosscut.games.team_play.rules.chair import UNINTERRUPTED, ChairMove
from crosscut.games.team_play.rules.retelling import Retell
from crosscut.games.team_play.rules.standing import LeaveStandingAnswer
from crosscut.games.team_play.rules.suggesting import Suggest, decider, move_name
from crosscut.games.team_play.state import Answer, Call, Character, Team
from crosscut.games.team_play.view import View
from crosscut.games.team_play.wording import harm_of, ordinal

REVIEWS_SHOWN = 10

# In the order of the GM's screen.
_GM_TOOLS = (
    *(missions.OwnMission, missions.Brief, gm_moves.GmMove, gm_moves.DealHarm, foes.AddFoe, foes.OwnFoe),
    *(scenes.Frame, scenes.NextScene, missions.EndMission, missions.Retire),
)
_DOES = {
    "ground": "Gain ground",
    "blast": "Every foe",
    "forward": "Give Forward",
    "heal": "Heal",
    "calm": "Ease Stress",
    "resupply": "Give Ammo",
    "story": "Roll at once",
}


class Tag(Struct, frozen=True):
    who: Character
    # Who has it in hand, when it is from the pool.
    holder: str
    yours: bool


class Rack(Struct, frozen=True):
    # Each heading, whether it is the pool, and its tags.
    groups: tuple[tuple[str, bool, tuple[Tag, ...]], ...]
    token: str
    stats: tuple[StatKind, ...]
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
    harm: str
    wary: bool
    # The `about` of each move that someone has suggested.
    suggested: tuple[str, ...]


class Idea(Struct, frozen=True):
    by: str
    who: str
    name: str
    move: str
    words: str
    # Whose choice it is, unless it is this viewer's or anyone's.
    decider: str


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
    wary: bool


class TeamSheet(Struct, frozen=True):
    # With its latest reviews, and how many came before those.
    team: Team
    earlier: int
    place: str
    moves: tuple[TeamMove, ...]
    league: tuple[tuple[str, int, bool], ...]
    next_move_in: int
    open: bool
    stats: tuple[StatKind, ...]
    # Those with a text for their results.
    own_moves: tuple[BaseMove, ...]


def _making(offers: Sequence[Offer], *moves: type[Move]) -> tuple[Offer, ...]:
    return tuple([offer for offer in offers if offer.makes in moves])


def _dossiers(view: View) -> tuple[tuple[str, Archetype, str], ...]:
    names = {move.id: move.name for move in view.moves} | {move.id: move.name for move in view.team_moves}
    return tuple((who.name, who.archetype, names.get(who.archetype.knack, "")) for who in view.squad)


def _rack(view: View, urgent: bool) -> Rack:
    groups: dict[tuple[int, str], list[Tag]] = {}
    for who in view.squad:
        sheet = view.cast[who.id]
        owner = sheet.owner if sheet.owner and view.seats[sheet.owner].present else None
        if sheet.benched:
            whose = "Your" if sheet.owner == view.you else f"{view.seats.name(sheet.owner)}’s" if sheet.owner else ""
            group = (3 if whose == "Your" else 4, f"{whose} reserves") if sheet.owner else (5, "In reserve")
        elif owner:
            group = (0, "Yours") if owner == view.you else (2, view.seats.name(owner))
        else:
            group = 1, "The pool"
        tag = Tag(who, view.seats.name(sheet.holder) if sheet.holder else "", who.id == view.in_hand)
        groups.setdefault(group, []).append(tag)
    token = view.cast.token
    holder = "" if token is None else "You have" if token == view.you else f"{view.seats.name(token)} has"
    racked = tuple((title, order == 1, tuple(groups[order, title])) for order, title in sorted(groups))
    wanted = view.scene.stat if view.scene and view.scene.steps else "aim" * bool(view.foes)
    return Rack(racked, holder, view.stats, wanted, urgent)


def _desk(view: View, who: Character, offers: Sequence[Offer]) -> Desk:
    def note(move: BaseMove) -> str:
        does = _DOES.get(move.effect, f"{who.archetype.damage} damage")
        does = shortened(move.about, 60) if move.effect == "story" and move.on_success else does
        return does + f" · {move.ammo} Ammo" * bool(move.ammo)

    call, scene = view.call, view.scene
    notes = tuple((f"{who.id}.{move.id}", note(move)) for move in view.moves)
    unspent = call.hold if call and any(not offer.blocked for offer in hold.Spend.among(offers)) else 0
    goal = scene.goal if scene and scene.ground < scene.steps else ""
    suggested = tuple(f"{each.who}.{each.move}" for each in view.suggestions if each.who == who.id)
    return Desk(who, goal, notes, bool(call), unspent, harm_of(view, who), _costs_time(view), suggested)


def _costs_time(view: View) -> bool:
    return bool(view.wary and view.mission and view.mission.clock)


def _ideas(view: View) -> Iterator[Idea]:
    for each in view.suggestions:
        if each.who in view.able:
            seat, move = decider(view, each.who), move_name(view, view.moves, each.move)
            whose = view.seats.name(seat) if seat and seat != view.you else ""
            yield Idea(view.seats.name(each.seat), each.who, view.name_of(each.who), move, each.words, whose)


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
    return Slot(
        who, note, move.support.index(answering.best_support(view, who, move)), who.id == view.suggested, answer
    )


def _panel(view: View, call: Call) -> Panel:
    shown = [id for id in answering.by_aptitude(view, call) if call.stage == "answering" or id in call.members]
    shown.sort(key=lambda id: not view.playing or view.cast.controller(view.seats, id) != view.you)
    slots = tuple(_slot(view, call, view.character(id)) for id in shown)
    unheard = tuple(map(view.seats.name, view.unheard))
    move, caller = view.team_move(call.move), view.character(call.caller)
    return Panel(call, move, caller, slots, unheard, call.seat == view.you, view.bonds, _costs_time(view))


def _team_sheet(view: View) -> TeamSheet:
    team = view.team
    league = [(team.name, team.points, True), *((rival.name, rival.points, False) for rival in team.rivals)]
    league.sort(key=lambda row: -row[1])
    own = tuple(move for move in view.moves if any(move.texts.values()))
    moves = tuple(map(view.team_move, team.moves))
    latest, earlier = replace(team, reviews=team.reviews[-REVIEWS_SHOWN:]), max(0, len(team.reviews) - REVIEWS_SHOWN)
    return TeamSheet(
        latest,
        earlier,
        ordinal(team.place),
        moves,
        tuple(league),
        points_to_go(view),
        view.phase == "base",
        view.stats,
        own,
    )


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    # The GM may go on typing through a team move, and a tap says why it must wait.
    offers = [replace(offer, blocked=None) if offer.blocked == UNINTERRUPTED else offer for offer in offers]
    call, due = view.call, [offer for offer in offers if offer.kind == "play"]
    if view.mission:
        # Apart, so that a scene's words are not sent again with every step and wound.
        ending = view.ending if view.phase == "debrief" else None
        setting = view.scene and replace(view.scene, ground=0, foes=())
        yield Region("scene", "scene", (view.mission, setting, ending, bool(call), view.fresh))
        if view.scene and (view.scene.foes or not call):
            yield Region("fight", "fight", (view.mission, view.scene, view.stat(view.scene.stat).name, bool(call)))
    else:
        review = view.team.reviews[-1] if view.team.reviews else None
        yield Region("base", "base", (view.team.name, review, view.ending, view.over))
    if view.outcomes:
        yield Region("outcomes", "outcomes", view.outcomes, Retell.among(offers))
    if call:
        taps = _making(offers, answering.AnswerCall, answering.Decline, calling.Close, hold.Spend, hold.SpendUsual)
        yield Region("call", "call", _panel(view, call), taps, "team_move.html")
    if learn := Learn.among(offers):
        yield Region("learn", "learn", (bool(view.team.reviews), view.unlearned, view.stats), learn, "team_sheet.html")
    chair = ChairMove.among(due)
    if chair and chair[0].makes in (missions.Retire, missions.EndMission) and not (view.mission and view.mission.plan):
        # With nothing ready to play, the GM's next step is to make something up.
        chair = _making(offers, missions.OwnMission, scenes.Frame) + chair
    if chair:
        yield Region("chair", "chair", None, chair)
    if view.phase == "mission" and (swap := BringOn.among(offers)):
        yield Region("swap", "swap", None, swap)
    takes = pool.Take.among(offers)
    if not call and (ideas := tuple(_ideas(view))):
        wanted = tuple(each for each in takes if not each.blocked and each.about in [idea.who for idea in ideas])
        yield Region("ideas", "ideas", ideas, wanted)
    if view.in_hand and (acts := _making(offers, Act, calling.CallTeam, calling.Finish, pool.PutBack)):
        yield Region("desk", "desk", _desk(view, view.character(view.in_hand), offers), acts)
    if tools := tuple(each for move in _GM_TOOLS for each in move.among(offers) if each not in chair):
        yield Region("tools", "tools", None, tools)
    urgent = not view.in_hand and any(not offer.blocked for offer in takes)
    token, suggest = view.cast.token, Suggest.among(offers)
    holder = view.seats.name(token) if token and token != view.you else ""
    suggesting = [Region("suggest", "suggest", holder, suggest)] if suggest else []
    rack = Region("rack", "rack", _rack(view, urgent), takes + pool.PassToken.among(offers))
    # Suggesting leads only for someone who cannot pick anyone up.
    yield from [rack, *suggesting] if any(not offer.blocked for offer in takes) else [*suggesting, rack]
    yield Region("dossiers", "dossiers", _dossiers(view))
    yield Region("team", "team", _team_sheet(view), _making(offers, goods.AddItem, goods.ChangeItem), "team_sheet.html")
    if view.bonds and view.phase == "base":
        yield Region("bonds", "bonds", view.squad, SetBond.among(offers), "team_sheet.html")
    if standing := LeaveStandingAnswer.among(offers):
        yield Region("standing", "standing", None, standing, "team_move.html")
