"""What a shared screen is sent."""

import re

import pytest

from crosscut.tables import moments
from crosscut.web import stage
from tests.support.playing import ready
from tests.support.sitting import A, B, C
from tests.support.stage import cues, feed


def read(html):
    return " ".join(re.sub("<[^>]*>", " ", html).split())


def shown(frame):
    return [read(cue["html"]) for cue in cues(frame)]


@pytest.fixture
def table():
    return ready("team-play", 3)


@pytest.fixture
def frame(table):
    sent = feed(table)
    sent()
    return sent


def last_line(table, seat):
    return table.table.journal.count(seat)


def card(table, title, **more):
    table.do(A, "write_card", title=title, **more)
    return next(id for id, kept in table.table.state.binder.cards.items() if kept.text.title == title)


def test_a_stage_that_connects_is_told_how_things_stand_and_no_old_moment(table):
    table.do(B, "narrate", text="Before the TV was on.")
    first = feed(table)()
    assert first["clear"] and not cues(first) and "Before the TV" not in str(first)
    assert "Waiting for Ben and Cy to" in read(first["areas"]["waiting"])


def test_a_line_spoken_is_one_moment_and_stays_text(table, frame):
    table.do(B, "narrate", text="<b>Hello</b>", voice="The Ferryman")
    assert shown(frame()) == ["The Ferryman (Ben) &lt;b&gt;Hello&lt;/b&gt;"]
    assert frame() == {}


def test_nothing_private_sends_a_frame_even_when_it_is_erased(table, frame):
    table.do(B, "whisper", seat=C, text="psst")
    assert frame() == {}
    table.do(B, "erase_words", line=last_line(table, B))
    table.do(B, "roll", expression="d20", private=True)
    table.do(A, "show_card", card=card(table, "The mole"), seat=B)
    assert frame() == {}


@pytest.mark.parametrize(("move", "args"), [("erase_words", {}), ("edit_words", {"text": "Kinder words"})])
def test_words_that_are_erased_or_edited_leave_and_others_stay(table, frame, move, args):
    table.do(B, "narrate", text="Regrettable")
    line = last_line(table, B)
    table.do(C, "narrate", text="Harmless")
    regretted, _ = frame()["moves"]
    table.do(B, move, line=line, **args)
    assert frame() == {"gone": [regretted["n"]]}


def test_words_erased_before_the_stage_heard_of_them_never_reach_it(table, frame):
    table.do(B, "narrate", text="Regrettable")
    table.do(B, "erase_all_words")
    assert not cues(frame())


def test_a_move_that_is_undone_leaves(table, frame):
    table.do(B, table.offers(B, kind="play")[0].move)
    (move,) = frame()["moves"]
    table.do(B, "undo")
    after = frame()
    assert after["gone"] == [move["n"]] and not cues(after)


def test_a_move_undone_before_the_stage_heard_of_it_never_reaches_it(table, frame):
    table.do(B, table.offers(B, kind="play")[0].move)
    table.do(B, "undo")
    assert not cues(frame())


def test_an_x_card_empties_every_area_and_nothing_is_staged_until_play_resumes(table, frame):
    table.do(B, "narrate", text="Too much")
    table.do(C, "x_card")
    carded = frame()
    assert carded["clear"] and not cues(carded)
    assert [area for area, html in feed(table)()["areas"].items() if html] == ["curtain"]
    table.do(B, "say", text="Sorry")
    assert frame() == {}
    table.do(C, "resume")
    resumed = frame()
    assert not cues(resumed) and resumed["areas"]["curtain"] == "" and resumed["areas"]["rest"]


def test_an_x_card_that_came_and_went_between_frames_still_clears(table, frame):
    table.do(B, "narrate", text="Too much")
    table.do(C, "x_card")
    table.do(C, "resume")
    table.do(B, "narrate", text="Onward")
    caught_up = frame()
    assert caught_up["clear"] and [each.split()[-1] for each in shown(caught_up)] == ["Onward"]


def test_a_card_shows_its_face_then_its_back_once_shared_and_leaves_when_thrown_away(table, frame):
    id = card(table, "The ledger", face="Names and **sums**.", back="It is forged.")
    table.do(A, "show_card", card=id, seat="table")
    assert shown(frame()) == ["The ledger Names and sums."]
    table.do(A, "share_back", card=id, seat="table")
    assert shown(frame()) == ["The ledger Names and sums. It is forged."]
    table.do(A, "throw_away", id=id)
    assert len(frame()["gone"]) == 2


def test_a_scene_that_is_laid_is_cut_to_and_then_fills_the_stage(table, frame):
    card(table, "The abbot")
    table.do(A, "lay_scene", card=card(table, "The chapel", face="Cold, and locked.", back="[[The abbot]] hides here."))
    laid = frame()
    assert shown(laid) == ["The chapel Cold, and locked."] and 'data-kind="cut"' in cues(laid)[0]["html"]
    assert read(laid["areas"]["rest"]) == "The chapel Cold, and locked." and "abbot" not in str(laid)


def test_the_dice_of_any_roll_are_drawn_and_a_dropped_one_is_dimmed(table, frame):
    table.do(B, "roll", expression="2d20kh1", faces=(4, 17))
    (roll,) = cues(frame())
    assert re.findall(r'class="throw (\w*)" role="img" aria-label="(\d+)"', roll["html"]) == [("", "17"), ("dim", "4")]


def test_a_stage_that_is_far_behind_skips_to_the_latest(table, frame, monkeypatch):
    monkeypatch.setattr(stage, "NEWEST_LINES", 2)
    for number in range(5):
        table.do(B, "narrate", text=f"line-{number}")
    caught_up = frame()
    assert caught_up["clear"] and [each.split()[-1] for each in shown(caught_up)] == ["line-3", "line-4"]


def test_a_table_works_out_no_moment_until_a_stage_asks_and_then_once_for_all(table, monkeypatch):
    asked = []
    monkeypatch.setattr(moments, "told_publicly", lambda *given: asked.append(given) or ())
    stages = [feed(table) for _ in range(3)]
    table.do(B, table.offers(B, kind="play")[0].move)
    assert all(table.html(seat) for seat in (A, B, C)) and not asked
    assert all(cues(each()) for each in stages) and len(asked) == 1
