import json

import pytest

from crosscut.errors import Invalid, Refused
from crosscut.games import GAMES
from crosscut.games.way_of_the_earth.events.spaces import FoePrepared
from crosscut.games.way_of_the_earth.pack import FoeKind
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
