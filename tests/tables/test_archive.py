import json
from unittest.mock import Mock

import pytest

from crosscut.engine import packs
from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.games.way_of_the_earth.pack import FoeKind
from crosscut.games.way_of_the_earth.rules.bestiary import FoePrepared
from crosscut.tables import archive, log
from crosscut.tables.events import Commit
from tests.games.far_apart.test_rules import turn, war
from tests.support.sitting import B


@pytest.fixture(scope="module")
def played():
    table = war()
    turn(table)
    table.do(B, "keep_secret", text="Zoë 李 🎲")
    return table, archive.write(table.table, table.stored())


@pytest.mark.parametrize(
    "resaved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True).encode(),
    ],
)
def test_an_archive_reads_the_same_however_it_was_saved(played, resaved):
    table, saved = played
    read = archive.read(resaved(saved.decode()))[1]
    assert (read.match, read.state) == (table.state, table.table.state)


def twice(commits):
    commits[2] |= {"seat": "s1", "id": "same"}
    commits[3] |= {"seat": "s1", "id": "same"}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda a: a.update(format=2), "newer Crosscut"),
        (lambda a: a.update(game="chess"), "chess"),
        (lambda a: a.pop("kind"), "not a Crosscut archive"),
        (lambda a: a["commits"].pop(), "cut short"),
        (lambda a: a["commits"].pop(3), "no commit 3"),
        (lambda a: a["commits"].insert(3, a["commits"][2]), "duplicate of commit 2"),
        (lambda a: twice(a["commits"]), "duplicate move id"),
        (lambda a: a["commits"][1]["events"].append(a["commits"][1]["events"][0]), "duplicate seat id"),
        (lambda a: a["commits"][4]["events"][0].update(event="couple-made.9"), "Commit 4"),
        (lambda a: a["commits"][5]["events"][0].update(couple=7), "do not fit together"),
        (lambda a: a["commits"][0]["events"][0]["options"].update(die=0), "Sides on each die"),
    ],
)
def test_a_damaged_archive_is_refused_with_its_cause(played, damage, cause):
    document = json.loads(played[1])
    damage(document)
    with pytest.raises(Invalid, match=cause):
        archive.read(json.dumps(document).encode())


@pytest.mark.parametrize("keep", [0, 0.5, 0.999])
def test_an_archive_that_is_cut_short_says_so(played, keep):
    with pytest.raises(Invalid, match="cut short"):
        archive.read(played[1][: int(len(played[1]) * keep)])


def test_a_commit_that_could_not_be_read_back_is_never_written():
    commit = Commit(9, (FoePrepared(FoeKind("giant", "Giant", falls_at=10**6)),))
    with pytest.raises(Refused, match="falls_at"):
        log.checked(GAMES["way-of-the-earth"], commit)


def test_another_kind_of_file_is_called_what_it_is(played):
    for saved, kind in (
        (played[0].chronicle(B).encode(), "a chronicle"),
        (played[0].chronicle(B).replace("\n", "\r\n").encode("utf-16"), "a chronicle"),
        (packs.built_in_text(GAMES["far-apart"]).encode(), "a content pack"),
        (b"SQLite format 3\0", "a database or a backup"),
        (b"PK\x03\x04\x14\0", "a zip file"),
        (b"<!doctype html>", "a web page"),
        (b'{"detail": "Ben must agree"}', "JSON"),
        (b"Dear diary", "some other text"),
    ):
        with pytest.raises(Invalid, match=f"This is {kind}.*not a Crosscut archive"):
            archive.read(saved)


def test_an_archive_pasted_with_text_around_it_says_so(played):
    with pytest.raises(Invalid, match="other text before"):
        archive.read(b"```json\n" + played[1] + b"```")


def test_an_archive_saved_again_as_windows_1252_keeps_its_accents():
    table = war()
    table.do(B, "keep_secret", text="Zoë’s café")
    saved = archive.write(table.table, table.stored()).decode().encode("cp1252")
    assert archive.read(saved)[1].state == table.table.state


def test_running_out_of_memory_is_not_blamed_on_the_archive(played, monkeypatch):
    monkeypatch.setattr(archive, "seat_view", Mock(side_effect=MemoryError))
    with pytest.raises(MemoryError):
        archive.read(played[1])
