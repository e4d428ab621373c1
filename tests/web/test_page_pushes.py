"""What an open page is pushed."""

import json
from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest

from crosscut.conformance.playing import default_move, wander
from crosscut.games import GAMES
from crosscut.tables.moves import secrets
from crosscut.web.api_feeds import ChangesFeed
from crosscut.web.layout import layout
from crosscut.web.screen import TABLE_TAB, Screen
from crosscut.web.splices import splices
from tests.support.sitting import RENDERER, A, B, Sitting


def caller(table, seat):
    room = SimpleNamespace(table=table.table, keys=(), invite=lambda secret: None)
    return SimpleNamespace(room=room, viewer=seat, secret="", path="/here")


def spliced(old, parts):
    pieces = old.split("<")
    return "<".join(part if isinstance(part, str) else "<".join(pieces[slice(*part)]) for part in parts)


def test_splices_turn_any_text_into_any_other():
    random, bits = Random(0), ["<", "<", "p>", "i class='a long one'>", "é😀", "\n", ""]
    for _ in range(5000):
        old, new = ("".join(random.choices(bits, k=random.randint(0, 14))) for _ in range(2))
        assert spliced(old, splices(old, new)) == new


@pytest.mark.parametrize("game", GAMES)
def test_the_frames_always_add_up_to_the_whole_page(game, monkeypatch):
    monkeypatch.setattr("crosscut.web.screen.GONE_KEPT", 1)
    table = Sitting(game, GAMES[game].trial.seats, **GAMES[game].trial.options)
    pages = {seat: (Screen(RENDERER, caller(table, seat), ""), {}, {}) for seat in (A, B)}
    for _ in islice(wander(table, Random(2)), 60):
        for seat, (screen, given, areas) in pages.items():
            frame = json.loads(screen() or "{}")
            for area, regions in frame.get("areas", {}).items():
                areas[area] = []
                for each in regions:
                    html = spliced(given[each[0]], each[1:]) if isinstance(each, list) else given.get(each, each)
                    given[html.split('"')[1]] = html
                    areas[area].append(html)
            if frame.get("stale"):
                areas |= screen.table_tab()
            for area, placed in layout(table.table, seat, None, "/here").items():
                whole = RENDERER.area(placed) if area in TABLE_TAB else [RENDERER.html(*each) for each in placed]
                assert areas[area] == whole


@pytest.mark.parametrize("feed", [lambda who: Screen(RENDERER, who, ""), lambda who: ChangesFeed(who, 0)])
def test_a_move_neither_sends_nor_reads_the_secrets(feed, monkeypatch):
    def pushed(kept):
        table, sizes, read = Sitting("far-apart", 3), [], []
        for n in range(kept):
            table.do(A, "keep_secret", text=f"{n} " + "word " * 500)
        feeds = [feed(caller(table, seat)) for seat in table.seats]
        chaired = set()
        with monkeypatch.context() as patch:
            known_to = secrets.known_to
            patch.setattr(secrets, "known_to", lambda *args: read.append(table.state.seats.gm) or known_to(*args))
            for _ in range(60):
                read.clear()
                sizes.append(sum(len(each() or "") for each in feeds))
                # They are read once for each who takes the GM's chair.
                assert bool(read) == (table.state.seats.gm not in chaired)
                chaired.add(table.state.seats.gm)
                default_move(table, table.seats)
        return sum(sizes[1:])

    assert pushed(50) == pytest.approx(pushed(0), rel=0.01)
