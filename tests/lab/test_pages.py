import asyncio
import html
import os
import re

import pytest

from crosscut.errors import Unavailable
from crosscut.games import GAMES
from crosscut.lab import answers, forms, runner
from crosscut.lab.jobs import Job
from tests.support.servers import Server


@pytest.fixture(scope="module")
def get(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("lab") / "test.db")
    yield lambda path: server.http.get(path, timeout=90)
    server.stop()


@pytest.mark.parametrize("game", [game for game in GAMES if game != "homebrew"])
def test_every_question_and_metric_of_every_game_is_in_the_lab(get, game):
    links = re.findall(rf'href="(/lab/{game}/[^"]+)"', get("/lab").text)
    assert {f"/lab/{game}/{question.name}" for question in GAMES[game].questions} < set(links)
    for link in links:
        reply = get(link + "?games=1" * link.endswith("playtest"))
        assert (reply.status_code, "<figure>" in reply.text) == (200, True), link
    waiting = html.unescape(get(f"/lab/{game}/playtest").text)
    assert all(label in waiting for label in GAMES[game].metric_labels.values())


@pytest.mark.parametrize("game", GAMES)
def test_every_question_can_be_compared_across_each_of_its_numbers(game):
    for question in GAMES[game].questions:
        for key in forms.forms(game)[question.name].comparable:
            assert "<figure>" in answers.answer(Job(game, question.name, {"vary": [key]})).html


def test_outcomes_that_are_numbers_are_compared_by_their_average():
    page = answers.answer(Job("conspiracy", "watch", {"vary": ["size"], "values": ["1 2 5"]})).html
    assert (page.count("<figure>"), re.findall(r"<td>([0-9.]+)</td>", page)) == (1, ["0.40", "0.80", "2.00"])


def test_a_saved_playtest_holds_the_figures_that_were_shown(get):
    page = get("/lab/far-apart/playtest?o-bots=random&games=4&vary=die&values=2,6").text
    link = html.unescape(re.search(r'href="([^"]+save=csv)"', page)[1])
    rows = [row.split(",") for row in get(link).text.splitlines() if ",love," in row]
    assert len(rows) == 2
    assert all(f"<td>{float(row[-4]):.2f}<small>" in page for row in rows)


@pytest.mark.parametrize(
    ("path", "says"),
    [
        ("far-apart/playtest?games=100000", "over 10 seconds"),
        ("far-apart/playtest?games=lots", "whole number"),
        ("far-apart/playtest?vary=nothing", "not something"),
        ("far-apart/challenge?o-gm=<b>x</b>", "1 to 20"),
        ("far-apart/challenge?vary=gm&values=" + "1," * 30, "at most 20"),
        ("dice?dice=1000d1000", "too big"),
        ("dice?dice=<b>x</b>", "is not a roll"),
    ],
)
def test_too_much_work_or_a_mistake_is_refused_beside_the_form(get, path, says):
    reply = get(f"/lab/{path}")
    assert reply.status_code == 400
    assert says in reply.text
    assert "<form" in reply.text
    assert "<b>x" not in reply.text


def test_an_unknown_game_or_question_is_not_found(get):
    assert [get(path).status_code for path in ("/lab/chess/playtest", "/lab/far-apart/luck")] == [404, 404]


def test_work_is_done_in_a_low_priority_child_that_is_replaced_if_it_overruns(monkeypatch):
    def dice(typed):
        return Job("", "", {"dice": [typed]})

    async def scenario():
        child = runner.Runner()
        asked = await asyncio.gather(*(child.ask(dice(f"d{n}")) for n in range(2, 7)), return_exceptions=True)
        assert [f"1d{n}:" in each.html for n, each in enumerate(asked[:4], 2)] == [True] * 4
        assert "busy" in str(asked[4])
        first = child.child
        assert os.getpriority(os.PRIO_PROCESS, first.pid) >= 15
        with monkeypatch.context() as patch, pytest.raises(Unavailable, match="too long"):
            patch.setattr(runner, "WALL_SECONDS", 0)
            await child.ask(dice("100d6"))
        assert "1d8:" in (await child.ask(dice("d8"))).html
        assert first.wait() != 0
        child.close()

    asyncio.run(scenario())
