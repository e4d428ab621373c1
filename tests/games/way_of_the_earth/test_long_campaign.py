"""An ordinary move costs the same however much has been written down."""

import msgspec
import pytest

from crosscut.engine.moves import Move
from crosscut.games.way_of_the_earth import pack
from crosscut.games.way_of_the_earth.game import WayOfTheEarth
from crosscut.games.way_of_the_earth.state import Thread
from tests.games.way_of_the_earth.evening import GM, ILUN, Evening
from tests.support.sitting import B

GAME = WayOfTheEarth()


def at_the_limits(state):
    """Every shelf and every sheet is full."""
    factions = tuple(pack.Faction(f"f{n}", f"House {n}") for n in range(pack.MOST_FACTIONS))
    abilities = tuple(pack.Ability(f"Knack {n}", "guard") for n in range(pack.MOST_ABILITIES))
    threads = tuple(Thread(each.id, 1) for each in factions)
    return msgspec.structs.replace(
        state,
        factions=factions,
        bestiary=tuple(pack.FoeKind(f"b{n}", f"Beast {n}") for n in range(pack.LARGEST_LIBRARY)),
        atlas=tuple(pack.Space(f"s{n}", f"Shrine {n}") for n in range(pack.LARGEST_LIBRARY)),
        characters=tuple(
            msgspec.structs.replace(who, abilities=abilities, threads=threads) for who in state.characters
        ),
    )


def shown(state):
    view = GAME.view(state, GM)
    offers = [*GAME.offers(view), *GAME.asides(view), *GAME.corrections(view)]
    return offers, set(GAME.board(view, offers))


@pytest.mark.parametrize("in_scene", [True, False])
def test_no_form_of_the_library_is_made_again_after_an_ordinary_move(in_scene, monkeypatch):
    table, made, offer = Evening().frame("exploration"), [], Move.offer.__func__
    if not in_scene:
        table.cut()
    before = table.state
    table.mark(ILUN, risk=2)
    monkeypatch.setattr(Move, "offer", classmethod(lambda *args, **more: made.append(1) or offer(*args, **more)))

    def made_by_the_move(grown):
        shown(grown(before))
        made.clear()
        return len(shown(grown(table.state))[0]), len(made)

    (few, for_few), (many, for_many) = made_by_the_move(lambda state: state), made_by_the_move(at_the_limits)
    assert many > few + (20 if in_scene else 400)
    assert 0 < for_many <= for_few


def test_an_action_sends_neither_a_sheet_nor_the_campaign_again():
    table = Evening().frame("exploration")
    _, before = shown(at_the_limits(table.state))
    for move, args in (("act", {"faces": [6, 5], "how": "might"}), ("assign", {"light": 6})):
        table.do(B, move, **args)
        changed = {region.key for region in shown(at_the_limits(table.state))[1] - before}
        assert "dice" in changed and not changed & {"campaign", "bringing", f"sheet-{ILUN}"}
