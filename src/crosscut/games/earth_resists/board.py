"""The board: whatever has the spotlight, your desk under it, then the mission on hold, the world and the roster."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from crosscut.engine.board import Region
from crosscut.engine.offers import Offer, offered
from crosscut.engine.text import counted
from crosscut.games.earth_resists import drafts
from crosscut.games.earth_resists.chart import Token, chart
from crosscut.games.earth_resists.narration import ENDINGS
from crosscut.games.earth_resists.pack import links
from crosscut.games.earth_resists.state import Character, Operative
from crosscut.games.earth_resists.view import MissionView, Screen, SkirmishView, Spot, View

_MISSIONS = "missions.html"


class Dossier(Struct, frozen=True):
    who: Character
    home: str
    player: str
    status: str
    shaken: bool
    operative: Operative | None = None


def dossier(view: View, id: str) -> Dossier:
    who, world = view.who(id), view.world
    missions = [each for each in (view.skirmish, view.shadow) if each and each.won is None]
    operative = next((op for mission in missions for op in mission.active if op.id == id), None)
    player = next((name or "the pool" for each, _, name in view.players if each == id), "")
    if who.dead:
        status = "Killed"
    elif who.wound:
        left = who.wound - (world.week - who.wounded_in) * (world.healing == "weeks")
        status = f"Wounded: {counted(max(left, 1), 'week')}"
    else:
        status = "Broken" if not who.fit else "In the field" if operative else "Ready"
    return Dossier(who, world.regions[who.region][1], player, status, who.morale <= world.numbers.shaken, operative)


def _token(view: View, op: Operative) -> Token:
    name = view.who(op.id).name
    return Token("".join(word[0] for word in name.split()[:2]).upper(), name, op.cover, op.heading is not None)


def _mission(view: View, mission: MissionView, lit: bool) -> Region:
    state = "over" if mission.won is not None else "lit" if lit else "frozen"
    if not isinstance(mission, SkirmishView):
        agents = tuple(view.who(op.id).name for op in mission.active)
        return Region("shadow", "shadow", (mission, state, view.world.numbers.exposure, agents), template=_MISSIONS)
    tokens = tuple((op.place, _token(view, op)) for op in mission.active)
    moves = frozenset(frozenset({op.place, op.heading}) for op in mission.active if op.heading is not None)
    drawn = chart(mission.links, mission.spots, tokens, moves)
    return Region("skirmish", "skirmish", (mission, state, view.world.numbers.rounds, drawn), template=_MISSIONS)


def _desk(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    if planning := offered(offers, "check_wounds", "send_squad", "send_agents"):
        names = tuple((id, view.who(id).name) for id in view.at_base)
        yield Region("plan", "plan", (view.reports, view.world, names), planning)
    elif view.awaited in ("squad", "agents", "brief", "debrief"):
        yield Region("reports", "reports", (view.reports, view.world))
    if onward := offered(offers, "next_week", "finale"):
        yield Region("onward", "onward", view.world, onward)
    for offer in offered(offers, "brief", "threat", "answer"):
        yield Region(offer.move, offer.move, None, (offer,), _MISSIONS)
    if view.awaited == "gap" and view.skirmish and (gap := offered(offers, "reinforce", "leave_gap")):
        yield Region("gap", "gap", dossier(view, view.skirmish.gaps[0]), gap, _MISSIONS)
    if cuts := offered(offers, "cut_back", "stay", "waive_cut"):
        yield Region("cut", "cut", None, cuts, _MISSIONS)
    for n, id in enumerate(view.able):
        own = tuple(o for o in offered(offers, about=id) if o.kind == "play" or o.move == "claim_skill")
        yield Region(f"orders-{id}", "orders", (dossier(view, id), n == 0), own, _MISSIONS)


def _drawing_board(screen: Screen, seat: str | None, offers: Sequence[Offer]) -> Region:
    draft, drawn = screen.draft, None
    if draft and draft.places:
        drawn = chart(links(draft.places), tuple(Spot(p.name, p.threat, p.cover, p.find) for p in draft.places))
    return Region("drawing", "drawing", (draft, screen.faults, drawn, seat), offered(offers, *drafts.MOVES), _MISSIONS)


def board(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    world, missions = view.world, [each for each in (view.skirmish, view.shadow) if each]
    playing = any(each.won is None for each in missions)
    earth = Region("world", "world", (world.regions, tuple(r.region for r in view.reports if not r.outcome)))
    yield Region("stores", "stores", (world, view.token and view.token[1]))
    if view.ending:
        yield Region("ending", "ending", (ENDINGS[view.ending[0]], view.ending[1]))
    if playing:
        lit = view.skirmish if view.spotlight == "skirmish" else view.shadow
        yield from (_mission(view, each, True) for each in missions if each is lit)
        yield from _desk(view, offers)
        yield from (_mission(view, each, False) for each in missions if each is not lit)
        yield earth
    else:
        yield earth
        yield from _desk(view, offers)
        yield from (_mission(view, each, False) for each in missions)
    everyone = [dossier(view, who.id) for who in view.characters]
    living = sorted((each for each in everyone if not each.who.dead), key=lambda d: view.player(d.who.id) != view.you)
    yield Region("roster", "roster", tuple(living), offered(offers, "rewrite", "recruit"))
    if fallen := tuple(each for each in everyone if each.who.dead):
        yield Region("memorial", "memorial", fallen)
    if view.screen:
        yield _drawing_board(view.screen, view.you, offers)
