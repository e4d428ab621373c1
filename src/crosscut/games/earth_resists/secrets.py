"""What only the GM knows: unseen locations and aliens, unfound leads, the truth, and missions yet to be played."""

from msgspec.structs import replace

from crosscut.engine.records import by_id
from crosscut.games.earth_resists.pack import Alien, Case, Device, Lead, Map, Place
from crosscut.games.earth_resists.state import Shadow, Skirmish, State

_FOG = Place("", 0, 0)
_NO_ALIEN = Alien("", "", "force", "", "")
_NO_DEVICE = Device("", "", "ward")
_NO_LEAD = Lead("", "force", "", "", "")


def _skirmish(now: Skirmish) -> Skirmish:
    """Prose is told through the feed when it is earned, so none is kept here."""
    places = tuple(
        replace(p, links=(), look="", found="") if n in now.seen else _FOG for n, p in enumerate(now.map.places)
    )
    aliens = tuple(there if n in now.seen else () for n, there in enumerate(now.aliens))
    alien = replace(now.alien, look="", weakness="") if now.met or any(aliens) else _NO_ALIEN
    return replace(now, map=replace(now.map, places=places, alien="", won="", lost=""), aliens=aliens, alien=alien)


def _shadow(now: Shadow) -> Shadow:
    # Nobody can tell how many leads there are until the last has been followed, and has stayed open.
    more = () if len(now.case.leads) - 1 in now.followed else (_NO_LEAD,)
    leads = (*(replace(lead, finding="") for lead in now.case.leads[: now.opened]), *more)
    return replace(now, case=replace(now.case, leads=leads, truth="", won="", lost=""))


def as_players_know(state: State) -> State:
    # An event's report gives the name and kind of each mission that would answer it, and no more.
    dealt = [(by_id(state.pack.maps, it.map), by_id(state.pack.cases, it.case)) for it in state.incidents]
    maps = tuple(Map(m.id, m.name, m.stage, m.objective, "", m.approach, "", ()) for m, _ in dealt)
    cases = tuple(Case(c.id, c.name, c.kind, (), "", "", "", "", (), c.region) for _, c in dealt)
    # They know which kinds of case can be had, and whether any find is left.
    kinds = sorted({case.kind for case in state.pack.cases if not case.region})
    cases += tuple(Case("", "", kind, (), "", "", "", "", ()) for kind in kinds)
    pack = replace(state.pack, maps=maps, cases=cases, aliens=(), devices=(_NO_DEVICE,) * bool(state.unfound))
    skirmish, shadow = state.skirmish and _skirmish(state.skirmish), state.shadow and _shadow(state.shadow)
    return replace(state, pack=pack, skirmish=skirmish, shadow=shadow, draft=None, drawn=(), coming=None)
