import json

from click.testing import CliRunner

from crosscut import cli
from tests.support.playing import ready
from tests.support.reports import archived, played_out
from tests.support.servers import crosscut


def test_archives_are_reported_by_game_and_one_under_way_is_left_out(tmp_path):
    tables = [played_out("far-apart", 1), played_out("conspiracy"), played_out("far-apart", 2), ready("far-apart")]
    paths = [str(tmp_path / f"{n}.json") for n in range(4)]
    for n, table in enumerate(tables):
        (tmp_path / f"{n}.json").write_bytes(archived(table))
    done = CliRunner().invoke(cli.crosscut, ["report", *paths, paths[0], "--games", "10", "--json"])
    found = json.loads(done.stdout)
    assert [(each["game"], len(each["tables"]), each["games"]) for each in found["reports"]] == [
        ("far-apart", 2, 10),
        ("conspiracy", 1, 10),
    ]
    love = [table.game.metrics(table.state)["love"] for table in (tables[0], tables[2])]
    assert found["reports"][0]["metrics"]["love"]["real"] == sum(love) / 2
    assert found["left_out"] == paths[3:] and "has not ended" in done.stderr

    text = CliRunner().invoke(cli.crosscut, ["report", paths[0], paths[2], "--games", "10"]).stdout
    assert "Far Apart: 2 tables against 10 games by bots" in text and "Moves made in the open" in text


def test_a_file_that_is_no_archive_is_named(tmp_path):
    (tmp_path / "notes.txt").write_text("We had fun.")
    refused = crosscut("report", tmp_path / "notes.txt")
    assert refused.returncode == 1 and "notes.txt: This is some other text" in refused.stderr
