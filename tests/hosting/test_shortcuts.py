"""Each thing done for speed gives what the long way gives."""

from itertools import islice
from random import Random

import pytest
from markupsafe import Markup

from crosscut.conformance.playing import wander
from crosscut.engine.board import Region
from crosscut.games import GAMES
from crosscut.tables.table import Table
from crosscut.web import rendering, wire
from crosscut.web.layout import layout
from tests.support.servers import frame
from tests.support.sitting import A, B, Sitting


@pytest.mark.parametrize("game", GAMES)
def test_what_is_reused_is_what_a_fresh_table_would_give(game):
    table = Sitting(game, GAMES[game].trial.seats, **GAMES[game].trial.options)
    for turn, _ in enumerate(islice(wander(table, Random(0)), 45)):
        if turn % 5 == 0:
            table.do(A, "keep_secret", text=f"Secret {turn}")
            table.do(B, "change_name", name=f"Ben {turn}")
        fresh = Table.replay(table.commits)
        for seat in table.seats:
            assert wire.table_view(table.table, seat) == wire.table_view(fresh, seat)
            assert layout(table.table, seat, None, "/here") == layout(fresh, seat, None, "/here")


@pytest.mark.parametrize("order", [1, -1])
def test_a_region_of_text_is_never_taken_for_one_of_markup(order):
    renderer = rendering.Renderer("")
    for notes, shown in [(Markup("<b>"), "<b>"), ("<b>", "&lt;b&gt;"), (1, "1"), (True, "True")][::order]:
        assert f">{shown}</p>" in renderer.html("table", Region("safety", "safety", (notes, ()), (), "menu.html"))


def test_a_socket_that_fell_behind_gets_every_line_and_the_latest_view_once_it_reads(server):
    ana = server.host()
    with ana.live() as live:
        lines = frame(live)["lines"]
        for n in range(10):
            ana.do("keep_secret", text=f"{n}李" * 9_000)
        for n in range(80):
            ana.post("say", {"text": str(n)})
        journal = ana.journal()
        while len(lines) < len(journal):
            lines += (last := frame(live))["lines"]
    assert (lines, last["view"]) == (journal, ana.view())
