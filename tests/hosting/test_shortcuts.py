"""Each thing done for speed gives what the long way gives."""

import pytest
from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup

from crosscut.games import GAMES
from crosscut.tables.table import Table
from crosscut.web import rendering, wire
from crosscut.web.layout import layout
from crosscut.web.macros import RememberingEnvironment
from tests.support.servers import frame
from tests.support.sitting import Sitting


@pytest.mark.parametrize("game", GAMES)
def test_what_is_remembered_is_what_a_fresh_table_and_plain_jinja_would_give(game, monkeypatch):
    monkeypatch.setattr(rendering, "RememberingEnvironment", Environment)
    plain, trial = rendering.Renderer(""), GAMES[game].trial
    table = Sitting(game, trial.seats, **trial.options)
    for _ in range(45):
        fresh = Table.replay(table.commits)
        for seat in table.seats:
            assert wire.table_view(table.table, seat) == wire.table_view(fresh, seat)
            areas = layout(fresh, seat, "http://table.test/join/invite", "/t/table/seat")
            assert table.html(seat) == "".join(plain.draw(*each) for placed in areas.values() for each in placed)
        for seat in table.waiting()[:1]:
            table.take(seat, next(each for each in table.offers(seat, kind="play") if not each.blocked).id, {})


def test_a_remembered_macro_never_takes_text_for_markup_or_one_page_for_another():
    templates = {
        "parts": "{% macro show(x) %}{{ x }}{% endmacro %}",
        "page": "{% import 'parts' as p %}{% macro own() %}{{ x }}{% endmacro %}{{ p.show(x) }} {{ own() }}",
    }
    page = RememberingEnvironment(loader=DictLoader(templates), autoescape=True, undefined=StrictUndefined)
    cases = [(Markup("<b>"), "<b>"), ("<b>", "&lt;b&gt;"), ("'\"&", "&#39;&#34;&amp;"), (1, "1"), (True, "True")]
    for value, shown in (*cases, ([1], "[1]"), (([1],), "([1],)")):
        assert page.get_template("page").render(x=value) == f"{shown} {shown}"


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
