"""More is prepared at a table that is already open, and what the GM made up there is saved."""

from collections.abc import Iterator
from itertools import count

from msgspec.structs import replace

from crosscut.engine.pack_writing import written
from crosscut.games.team_play.pack import FoeKind, Pack
from crosscut.games.team_play.state import State


def as_pack(state: State) -> str | None:
    return written("team-play", {"foes": state.own_foes[::-1]}, extends=True) if state.own_foes else None


def _own_foes(state: State, pack: Pack) -> Iterator[FoeKind]:
    """Without any that the pack now holds. One whose id the pack gives to another foe gets a new id."""
    names = {foe.id: foe.name for foe in pack.foes}
    taken = {*names, *(foe.id for foe in state.own_foes)}
    free = (id for n in count() if (id := f"own-{n}") not in taken)
    for foe in state.own_foes:
        if names.get(foe.id) != foe.name:
            yield replace(foe, id=next(free)) if foe.id in names else foe


def with_pack(state: State, pack: Pack) -> State:
    """The squad, the scene and a team move being made stay as they are. What is new joins the team sheet."""
    old, team, call = state.pack, state.team, state.call
    moves = tuple(state.team_move(each.id) if call and call.move == each.id else each for each in pack.team_moves)
    state = replace(state, pack=pack, team_moves=moves, stats=pack.every_stat, wary_foes=pack.wary_foes)
    state = replace(state, own_foes=tuple(_own_foes(state, pack)))
    if not state.started:
        # What the host left as the pack had it follows the pack.
        size = len(pack.squad) if state.size == len(old.squad) else min(state.size, len(pack.squad))
        return replace(state, size=size).with_team(name=pack.team if team.name == old.team else team.name)
    starting = {each.id for each in old.team_moves if each.starting}
    known = (*team.moves, *(e.id for e in pack.team_moves if e.starting and e.id not in {*starting, *team.moves}))
    items = tuple(enumerate(pack.items[len(old.items) :], team.items_ever))
    # A rival keeps the points that it has won.
    rivals = [replace(new, points=now.points) for now, new in zip(team.rivals, pack.rivals, strict=False)]
    return replace(state, wary=state.wary and pack.wary_foes).with_team(
        moves=known,
        picks=min(team.picks, len(moves) - len(known)),
        items=team.items + items,
        items_ever=team.items_ever + len(items),
        rivals=(*rivals, *pack.rivals[len(rivals) :]),
    )
