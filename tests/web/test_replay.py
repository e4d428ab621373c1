"""Replay shows a seat what it saw, and never more."""

from random import Random

import pytest

from crosscut.conformance.playing import wander
from crosscut.conformance.replaying import moments
from crosscut.tables import past
from crosscut.tables.replay import moment, place
from tests.support.servers import Server
from tests.support.sitting import A, B, C, Sitting


def replay(seat, /, **query):
    return seat.http.get(f"{seat.path}/replay", params=query, headers=seat.headers)


def next_move(seats):
    waited = seats[0].view()["waiting"][0]["seat"]
    seat = next(each for each in seats if each.id == waited)
    offer = next(each for each in seat.view()["offers"] if each["kind"] == "play" and not each["blocked"])
    seat.post(offer["id"]).raise_for_status()
    return seat


def conspiracy(server):
    seats = server.table("Ana", "Ben", "Cy", "Dee", "Eli", game="conspiracy")
    seats[0].do("start")
    return seats


def test_each_line_gives_the_board_as_it_was_then_on_both_stores_and_after_a_restart(location):
    server = Server(location)
    try:
        seats, seen = server.table("Ana", "Ben", "Cy"), {}
        seats[0].do("start")
        for turn in range(45):
            mover = next_move(seats)
            seen.setdefault(len(seats[1].journal()), seats[1].view()["board"])
            if turn % 7 == 0 and any(offer["move"] == "undo" for offer in mover.view()["offers"]):
                mover.do("undo")
                seen.setdefault(len(seats[1].journal()), seats[1].view()["board"])
        assert any("takes back" in text for text in seats[1].texts())
        assert {line: replay(seats[1], line=line).json()["board"] for line in seen} == seen
        server.stop()
        server.start()
        assert {line: replay(seats[1], line=line).json()["board"] for line in seen} == seen
    finally:
        server.stop()


def test_steps_hold_every_line_of_the_seat_once_and_no_step_for_what_it_was_not_told(server):
    ana, ben, cy = server.table("Ana", "Ben", "Cy")
    ana.do("start")
    steps = replay(cy).json()["steps"]
    ana.do("whisper", seat=ben.id, text="Not for Cy")
    ana.do("keep_secret", text="Nor this")
    assert replay(cy).json()["steps"] == steps
    assert [line for step in range(steps) for line in replay(cy, step=step + 1).json()["lines"]] == cy.journal()
    assert replay(cy, line=1).json()["board"] is None
    assert replay(cy).json()["board"] == cy.view()["board"]


@pytest.mark.parametrize("query", [{"line": 0}, {"line": 10**30}, {"step": -1}, {"step": 99}, {"seat": "s9"}])
def test_a_place_that_is_not_there_is_not_found(server, query):
    assert replay(server.host(), **query).status_code == 404


def test_replay_changes_nothing(server):
    ana, _ = server.table("Ana", "Ben")
    ana.do("start")
    before = ana.view(), ana.journal()
    replay(ana, line=2).raise_for_status()
    assert (ana.view(), ana.journal()) == before


def test_a_latecomer_gets_the_public_board_from_before_they_came():
    table = Sitting("way-of-the-earth", 3)
    public, then = table.view(None), table.table.length - 1
    late = table.join("Zed")
    assert next(each.board for each in moments(table, late) if each.place.seq == then) == public


def test_a_board_is_shut_until_its_owner_opens_it_after_the_end_and_whispers_stay_private(server):
    ana, ben, cy, *_ = seats = conspiracy(server)
    dealt = ben.view()["board"]
    ben.do("whisper", seat=cy.id, text="Meet me by the cold store")
    ben.do("write_card", title="My plan", back="Blame Ana")
    assert not [offer for offer in ben.view()["offers"] if offer["move"] == "open_board"]
    while not ana.view()["over"]:
        next_move(seats)
    assert replay(ana, seat=ben.id).status_code == 404
    ben.do("open_board")
    first = replay(ana, seat=ben.id).json()
    assert first["board"] == dealt != replay(ana).json()["board"]
    ana.http.cookies.set("crosscut", ana.token)
    page = f"/t/{ana.table}/{ana.id}/replay?seat={ben.id}&step="
    pages = "".join(ana.http.get(f"{page}{step}").raise_for_status().text for step in range(1, first["steps"] + 1))
    assert "</bdi> makes a move" in pages
    assert "cold store" not in pages and "My plan" not in pages
    ben.do("close_board")
    assert replay(ana, seat=ben.id).status_code == 404


def test_erased_words_leave_the_boards_that_showed_them(server):
    ana, ben = server.table("Ana", "Ben", game="team-play")
    ana.do("start")
    while not any(offer["move"] == "attempt" for offer in ben.view()["offers"]):
        next_move([ana, ben])
    ben.do("attempt", text="I bribe the ferryman")
    line = len(ben.journal())
    assert "ferryman" in str(replay(ana, line=line).json()["board"])
    ben.do("erase_all_words")
    assert "ferryman" not in replay(ana, line=line).text


def test_a_long_table_keeps_few_checkpoints_and_each_step_is_still_right(monkeypatch):
    monkeypatch.setattr(past, "FIRST_SPACING", 1)
    monkeypatch.setattr(past, "KEPT", 8)
    table, seen = Sitting("far-apart", 3), {}
    for _ in zip(range(200), wander(table, Random(2), meddling=0.5), strict=False):
        seen[table.table.length - 1] = table.view(B)
    starts = {table.table.past.start_for(seq).length for seq in seen}
    assert 4 <= len(starts) <= 8
    assert table.table.past.undone
    assert all(seen[each.place.seq] == each.board for each in moments(table, B) if each.place.seq in seen)


def test_an_undo_that_reaches_behind_a_checkpoint_is_seen(monkeypatch):
    monkeypatch.setattr(past, "FIRST_SPACING", 1)
    table = Sitting("far-apart", 3)
    before, mover = table.view(B), table.waiting()[0]
    table.take(mover, table.offers(mover, kind="play")[0].id, {})
    moved = table.view(B)
    table.do(A, "say", text="Wait")
    table.do(mover, "undo")
    assert [each.board for each in moments(table, B)][-2:] == [moved, before]


def test_an_opened_board_tells_what_the_game_told_its_owner_but_not_their_whispers():
    table = Sitting("way-of-the-earth", 3)
    for _ in zip(range(120), wander(table, Random(2), meddling=0.3), strict=False):
        pass
    table.do(A, "whisper", seat=C, text="Not for Ben")
    now, heard = table.table, []
    for step in range(place(now, B, A, None, None).steps):
        at = place(now, B, A, None, step + 1)
        start = now.past.start_for(at.seq)
        heard += moment(now, B, A, at, start, table.commits[start.length : at.seq + 1]).overheard
    assert heard
    assert all(line.reaches(A) and not line.reaches(B) and line.quote != "Not for Ben" for line in heard)
