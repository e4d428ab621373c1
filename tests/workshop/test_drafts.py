import json
import re
import tomllib

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid
from crosscut.games import GAMES
from crosscut.web import starters
from crosscut.web.workshop import jobs, move_odds, shapes
from crosscut.web.workshop.findings import findings
from crosscut.web.workshop.playtest import Playtest
from tests.support.servers import ROOT

SMALL = starters.text_of(starters.BLANK)
FULL = (ROOT / "tests" / "games" / "homebrew" / "salt_run.toml").read_text(encoding="utf-8")
EVERY = {"small": SMALL, "full": FULL} | {
    path.stem: starters.text_of(path.stem) for path in starters.FOLDER.glob("*.toml")
}


def check(text, *edits, **more):
    sent = {"text": text, "edits": [dict(zip(("does", "path", "value"), each, strict=False)) for each in edits], **more}
    return json.loads(next(jobs.check(json.dumps(sent).encode(), "")))


def read(text):
    game, pack = packs.read(text, GAMES)
    return game.for_pack(pack), pack


def test_a_mistake_has_its_line_and_its_place_and_the_forms_still_show():
    found = check(SMALL, ("set", ["moves", "act", "outcomes", 0, "when"], "rol >= 7"))
    (note,) = found["notes"]
    assert note["grave"] and note["path"] == ["moves", "act", "outcomes", 0, "when"] and "rol" in note["text"]
    assert "rol >= 7" in found["text"].splitlines()[note["line"] - 1]
    assert found["content"] and not found["board"]


def test_text_that_is_not_toml_is_kept_as_typed_with_the_line_at_fault():
    broken = SMALL.replace('"My game"', '"My game')
    found = check(broken, ("set", ["pitch"], "Lost?"))
    assert (found["text"], found["content"], found["notes"][0]["line"]) == (broken, None, 3)


def test_a_refused_edit_changes_nothing_and_the_next_is_still_made():
    found = check(SMALL, ("rename", ["shared", "danger"], "progress"), ("set", ["name"], "Mine"))
    assert "already one" in found["refusal"] and found["text"] == SMALL.replace("My game", "Mine")


def renames(text):
    content = tomllib.loads(text)
    for table in ("sheet", "shared", "lists", "decks", "playbooks", "moves"):
        yield from ([table, key] for key in content.get(table, ()))
    for key, move in content["moves"].items():
        yield from (["moves", key, table, name] for table in ("ask", "dice", "draw") for name in move.get(table, ()))


@pytest.mark.parametrize("name", EVERY)
def test_whatever_is_renamed_the_rules_follow(name):
    text = EVERY[name]
    found = jobs.Checked(text)
    for number, path in enumerate(renames(text)):
        # What is inside a move comes after the move's own new name.
        path[1] = f"{path[1]}_x" if len(path) > 2 else path[1]
        jobs.make_edits(found, [jobs.Edit("rename", tuple(path), f"{path[-1]}_x")])
        assert not found.refusal, (number, path)
    assert len(read(found.text)[1].moves) == len(read(text)[1].moves)
    assert re.findall("(?m)^#.*", found.text) == re.findall("(?m)^#.*", text)


def test_a_rename_leaves_prose_and_quoted_text_alone():
    say = "set", ["moves", "act", "say"], "More danger: {danger}, {'danger'}."
    found = check(SMALL, say, ("rename", ["shared", "danger"], "doom"))
    assert found["content"]["moves"]["act"]["say"] == "More danger: {doom}, {'danger'}." and not found["notes"]


@pytest.mark.parametrize("part", [part for part in shapes.whole().parts if part.noun], ids=lambda part: part.key)
def test_a_new_entry_is_playable_as_it_comes(part):
    named = {"name": "New"} | part.fresh if part.parts[0].kind == "group" else part.fresh
    at = "new" if part.kind == "named" else len(tomllib.loads(SMALL).get(part.key, ()))
    found = check(SMALL, ("set", [part.key, at], named))
    assert found["board"] and found["text"] != SMALL, found["notes"]


def test_odds_are_exact_and_run_across_the_stat_that_matters():
    (card,) = move_odds.cards(*read(SMALL), {})
    assert [(label, str(row["hit"])) for label, row in card.rows] == [
        ("0", "7/12"),
        ("1", "13/18"),
        ("2", "5/6"),
        ("3", "11/12"),
    ]


def test_odds_hold_what_was_tried_unless_the_rules_no_longer_allow_it():
    game, pack = read(SMALL.replace("2d6 + me.skill", "2d6 + me.skill - danger"))

    def first(danger):
        return str(move_odds.cards(game, pack, {"act": {"danger": [danger]}})[0].rows[0][1]["hit"])

    assert (first("1"), first("99")) == ("5/12", "7/12")


def test_the_board_can_be_played_and_a_move_that_the_rules_have_lost_is_dropped():
    first = check(SMALL)
    move = {"offer": re.search('data-offer="(game.act[^"]*)"', first["board"])[1]}
    played = check(SMALL, play={"moves": [move, move]})
    assert played["made"] == 2 and "Round 3" in played["board"] and "Round 1" in first["board"]
    lost = check(SMALL, ("rename", ["moves", "act"], "dare"), play={"moves": [move, move]})
    assert lost["made"] == 0 and "Round 1" in lost["board"]


def test_a_files_text_stays_text():
    tag = "<img src=x onerror=alert(1)>"
    paths = (
        ["name"],
        ["pitch"],
        ["moves", "act", "name"],
        ["moves", "act", "outcomes", 0, "name"],
        ["endings", 0, "name"],
    )
    found = check(SMALL, *(("set", path, tag) for path in paths))
    tested = json.loads(next(jobs.play_it(json.dumps({"text": found["text"]}).encode(), "")))
    for html in (found["board"], found["odds"], tested["html"]):
        assert "&lt;img" in html and "<img" not in html


def found_by_bots(text, games=30):
    test = Playtest(*read(text), 2)
    test.play_on(60, games)
    return test, {(each.kind, each.path) for each in findings(test)}


def test_a_sound_game_has_nothing_to_look_at():
    test, found = found_by_bots(SMALL)
    assert not found and test.sensible.endings.total() == 30 and sum(test.sensible.moves) == test.sensible.made("act")


def test_bots_find_what_is_never_possible_never_worth_it_and_never_happens():
    more = """
[moves.late]
when = "progress > 7"
[moves.folly]
add = { danger = 1 }
[[endings]]
name = "both"
when = "progress >= 8 and danger >= 4"
"""
    text = SMALL.replace('  { name = "miss"', '  { name = "great", when = "roll >= 10" },\n  { name = "miss"') + more
    assert found_by_bots(text)[1] == {
        ("Never possible", ("moves", "late")),
        ("Never worth it", ("moves", "folly")),
        ("Never happened", ("moves", "act", "outcomes", 1)),
        ("Never reached", ("endings", 2)),
    }


def test_bots_find_a_dead_end_and_a_game_that_never_ends():
    stuck = SMALL.replace('name = "Take a risk"', 'when = "danger < 2"')
    assert ("Dead end", ("moves", "act")) in found_by_bots(stuck)[1]
    endless = SMALL.replace("add = { progress = 1 }", "say = 'No.'").replace("add = { danger = 1 }", "say = 'No.'")
    assert ("May never end", ("endings",)) in found_by_bots(endless, 1)[1]


def test_a_fault_of_ours_is_told_and_does_not_end_the_worker(monkeypatch):
    monkeypatch.setattr(move_odds, "cards", lambda *args: 1 / 0)
    assert "fault of its own" in check(SMALL)["notes"][0]["text"]
    with pytest.raises(Invalid, match="Seats"):
        next(jobs.play_it(json.dumps({"text": SMALL, "seats": 9}).encode(), ""))


def test_bad_requests_and_files_are_refused_by_name(server):
    def sent(part, **how):
        reply = server.http.post(f"/workshop/{part}", **how)
        return reply.status_code, reply.text

    assert sent("check", content=b"\xff{")[0] == sent("check", json={"text": 1})[0] == 400
    assert sent("check", json={"text": "", "edits": [{"does": "set", "path": []}]})[0] == 400
    for status, text in (sent("check", json={"text": "#" * (2**20 + 1)}), sent("read", content=b"#" * (2**20 + 1))):
        assert status == 413 and "1 MB" in text
    assert "nested at most 10 deep" in sent("check", json={"text": "a = " + "[" * 5000})[1]
    assert "a picture" in sent("read", content=(ROOT / "docs" / "crosscut.png").read_bytes()[:5000])[1]
    saved = SMALL.replace("My game", "Café").replace("\n", "\r\n").encode("utf-16")
    assert json.loads(sent("read", content=saved)[1])["text"] == SMALL.replace("My game", "Café")
    assert server.http.get("/workshop/starters/..%2Fpack").status_code == 404


def test_a_story_synth_sheet_opens_as_a_game_that_the_forms_can_change():
    sheet = "Deck,Heading,Body\n0,Begin,Read this aloud.\n1,The gate,Who left it open?\n1,The well,What is in it?\n"
    found = check(json.loads(next(jobs.read_file(sheet.encode("utf-16"), "")))["text"], ("set", ["name"], "Mine"))
    assert "Mine" in found["board"] and "Who left it open?" in found["text"]


def test_the_bots_keep_to_what_they_did_for_as_long_as_the_rules_allow():
    text = SMALL + '[moves.folly]\nname = "Folly"\nadd = { danger = 1 }\n'
    play = {"moves": [{"offer": re.search('data-offer="(game.act[^"]*)"', check(text)["board"])[1]}]}
    play["bots"] = check(text, play=play)["bots"]

    def chosen(*edits, **changes):
        return {each["offer"].split(":")[0] for each in check(text, *edits, play=play | changes)["bots"]}

    perverse = "set", ["aim"], "danger"
    renamed = [{"offer": play["moves"][0]["offer"].replace("act", "dare")}]
    assert chosen(perverse) == {"game.act"} and chosen(perverse, bots=[]) == {"game.folly"}
    assert chosen(("rename", ["moves", "act"], "dare"), moves=renamed) == {"game.dare"}
