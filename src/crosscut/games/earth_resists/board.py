"""The board: the last word from a mission on hold, whatever has the spotlight, your desk, and then the roster."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.engine.text import capitalised, counted
from crosscut.games.earth_resists import memorial
from crosscut.games.earth_resists.chart import Token, chart
from crosscut.games.earth_resists.pack import links
from crosscut.games.earth_resists.rules.big_swing import ENDINGS, Finale
from crosscut.games.earth_resists.rules.briefing import Brief
from crosscut.games.earth_resists.rules.characters import Recruit, Rewrite
from crosscut.games.earth_resists.rules.cut import Cutting
from crosscut.games.earth_resists.rules.devices import POWERS
from crosscut.games.earth_resists.rules.drawing import DraftMap, Redraw, ShelveMap
from crosscut.games.earth_resists.rules.kinds import stakes
from crosscut.games.earth_resists.rules.lives import Remember
from crosscut.games.earth_resists.rules.orders import Order
from crosscut.games.earth_resists.rules.questions import Answer
from crosscut.games.earth_resists.rules.replacements import Replacing
from crosscut.games.earth_resists.rules.teams import Send
from crosscut.games.earth_resists.rules.threat import MakeThreat
from crosscut.games.earth_resists.rules.weeks import NextWeek
from crosscut.games.earth_resists.rules.wounds import CheckWounds
from crosscut.games.earth_resists.state import Character, Life, Operative
from crosscut.games.earth_resists.view import MissionView, Screen, SkirmishView, Spot, View
from crosscut.games.earth_resists.wording import Dispatch

_MISSIONS = "missions.html"
_NEWS_SHOWN = 5


class Dossier(Struct, frozen=True):
    who: Character
    home: str
    player: str
    status: str
    shaken: bool
    operative: Operative | None
    # Where they stand on the map.
    place: str
    life: Life
    comrade: str


def dossier(view: View, id: str) -> Dossier:
    who, world = view.who(id), view.world
    operative = next((op for mission in view.running for op in mission.active if op.id == id), None)
    player = view.seats.name(seat) if (seat := view.player(id)) else "the pool"
    if who.dead:
        status = "Killed"
    elif who.wound:
        left = who.wound - (world.week - who.wounded_in) * (world.healing == "weeks")
        status = f"Wounded: {counted(max(left, 1), 'week')}"
    else:
        status = "Broken" if not who.fit else "In the field" if operative else "Ready"
    place = view.field.here(operative).name if operative and view.skirmish and operative in view.field.team else ""
    life, shaken = view.life(id), who.morale <= world.numbers.shaken
    home = ", ".join(filter(None, (life.town, world.regions[who.region][1])))
    friend = view.who(life.comrade) if life.comrade else None
    comrade = f"{'Mourns' if friend.dead else 'Comrade of'} {friend.name}" if friend else ""
    return Dossier(who, home, player, status, shaken, operative, place, life, comrade)


def _token(view: View, op: Operative) -> Token:
    name = view.who(op.id).name
    return Token("".join(word[0] for word in name.split()[:2]).upper(), name, op.cover)


def _own_rolls(view: View, mission: MissionView) -> list[Dispatch]:
    return [line for line in mission.feed if line.who and view.plays and view.player(line.who) == view.you]


def _mission(view: View, mission: MissionView, lit: bool) -> Region:
    state = "over" if mission.won is not None else "lit" if lit else "frozen"
    if not isinstance(mission, SkirmishView):
        own = tuple(dict.fromkeys(line.who for line in _own_rolls(view, mission)))
        # Whoever is choosing a lead finds them on their desk.
        piece = (mission, state, view.world.numbers.exposure, lit and not view.able, own)
        return Region("shadow", "shadow", piece, template=_MISSIONS)
    tokens = tuple((op.place, _token(view, op)) for op in mission.active)
    moves = frozenset(frozenset({op.place, op.heading}) for op in mission.active if op.heading is not None)
    drawn = chart(mission.links, mission.spots, tokens, moves)
    return Region("skirmish", "skirmish", (mission, state, view.world.numbers.rounds, drawn), template=_MISSIONS)


def _desk(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    if planning := CheckWounds.among(offers) + Send.among(offers):
        names = tuple((who.id, who.name) for who in view.at_base)
        at_stake = tuple(stakes(view.world, report.kind) for report in view.reports)
        yield Region("plan", "plan", (view.reports, view.world, names, at_stake), planning)
    if view.afterwards:
        yield Region("afterwards", "cue", view.afterwards, template=_MISSIONS)
    if onward := NextWeek.among(offers) + Finale.among(offers):
        yield Region("onward", "onward", view.world, onward)
    for offer in Brief.among(offers) + MakeThreat.among(offers) + Answer.among(offers):
        yield Region(offer.move, offer.move, view.screen and view.screen.lines, (offer,), _MISSIONS)
    if view.shadow and view.shadow.cue and view.running and view.lit is view.shadow:
        yield Region("cue", "cue", view.shadow.cue, template=_MISSIONS)
    if view.awaited == "gap" and (gap := Replacing.among(offers)):
        yield Region("gap", "gap", dossier(view, view.field.gaps[0]), gap, _MISSIONS)
    if cuts := Cutting.among(offers):
        yield Region("cut", "cut", None, cuts, _MISSIONS)
    if not planning and view.awaited in ("squad", "agents", "brief", "debrief"):
        yield Region("reports", "reports", (view.reports, view.world))
    scenes = tuple((number, scene) for number, _, scene, _, _ in view.shadow.leads) if view.shadow else ()
    for n, id in enumerate(view.able):
        # Someone who has lent their part still plays these characters, but has no orders to give.
        if own := offered(Order.among(offers), about=id):
            yield Region(f"orders-{id}", "orders", (dossier(view, id), n == 0, scenes), own, _MISSIONS)


def _own_roll(view: View, mission: MissionView) -> Iterator[Region]:
    """A round's news soon pushes a roll out of sight, so yours stays by your desk."""
    own = _own_rolls(view, mission)
    in_sight = mission.feed[-1:] if mission is view.skirmish else mission.feed[-2:]
    if own and own[-1] not in in_sight:
        yield Region("rolled", "rolled", own[-1], template=_MISSIONS)


def _drawing_board(screen: Screen, seat: str | None, offers: tuple[Offer, ...]) -> Region:
    map = screen.draft and screen.draft.map
    drawn = map and chart(links(map.places), tuple(Spot(p.name, p.threat, p.cover, p.find) for p in map.places))
    return Region("drawing", "drawing", (map, screen.faults, drawn, seat, screen.drawn), offers, "drawing.html")


def _finds(view: View) -> Region:
    unused = view.field.devices if view.skirmish in view.running else view.devices
    finds = tuple((capitalised(each.name), POWERS[each.power], each not in unused) for each in view.devices)
    return Region("finds", "finds", finds)


def _people(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    everyone, rewrites = [dossier(view, who.id) for who in view.characters], Rewrite.among(offers)
    living = sorted((each for each in everyone if not each.who.dead), key=lambda d: view.player(d.who.id) != view.you)
    yield Region("roster", "roster", (tuple(living), tuple(each.about for each in rewrites)), Recruit.among(offers))
    # These forms are large, and seldom change.
    yield from (Region(f"rewrite-{each.about}", "rewrite", None, (each,)) for each in rewrites)
    if fallen := [each for each in everyone if each.who.dead]:
        tributes = (tuple((view.seats.name(by), text) for by, text in each.life.tributes) for each in fallen)
        told = tuple(
            (each, memorial.history(view, each.who), said) for each, said in zip(fallen, tributes, strict=True)
        )
        yield Region("memorial", "memorial", told, Remember.among(offers))


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    world, missions = view.world, [each for each in (view.skirmish, view.shadow) if each]
    lit, earth = view.lit if view.running else None, Region("world", "world", (world.regions, view.struck))
    yield Region("stores", "stores", (world, view.cast.token and view.seats.name(view.cast.token)))
    if view.ending:
        yield Region("ending", "ending", (ENDINGS[view.ending[0]], view.ending[1]))
    elif world.week == 1 and view.awaited in ("squad", "agents", "brief"):
        yield Region("opening", "opening", view.opening)
    yield from (_mission(view, each, False) for each in missions if each is not lit)
    if view.feed:
        yield Region("news", "news", view.feed[-_NEWS_SHOWN:], template=_MISSIONS)
    if lit:
        yield _mission(view, lit, True)
        yield from _own_roll(view, lit)
        yield from _desk(view, offers)
        yield earth
    else:
        yield earth
        yield from _desk(view, offers)
    if view.devices:
        yield _finds(view)
    drawing = DraftMap.among(offers) + Redraw.among(offers) + ShelveMap.among(offers)
    if view.screen and not view.ending and drawing:
        yield _drawing_board(view.screen, view.you, drawing)
    yield from _people(view, offers)
