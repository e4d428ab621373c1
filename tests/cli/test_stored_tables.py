import json

import pytest

from crosscut import limits
from tests.support.servers import Seat, Server, crosscut
from tests.web.test_api import mustered


def test_the_operators_commands_work_beside_a_running_server(server, tmp_path):
    ana, ben = mustered(server, "[red]Ana", "<b>x</b>", title="{{7*7}} \x1b[2J[red] 李")
    ben.do("keep_secret", text="hush")
    db = ("--db", server.db)
    assert crosscut("tables", *db).stdout.split(maxsplit=2) == [ana.table, "far-apart", "{{7*7}} [2J[red] 李\n"]
    story = crosscut("chronicle", ana.table, *db).stdout
    assert story == ana.get("/chronicle").text and "hush" not in story

    imported = json.loads(
        crosscut("import", "-", *db, "--json", input=crosscut("export", ana.table, *db).stdout).stdout
    )
    assert Seat(server.http, imported | imported["seats"][1]).view() == ben.view()

    assert crosscut("backup", tmp_path / "copy.db", *db).returncode == 0
    restored = Server(tmp_path / "copy.db")
    assert restored.http.get(ben.path, headers=ben.headers).json() == ben.view()
    restored.stop()


def test_the_built_in_pack_checks_and_a_mistake_does_not():
    pack = crosscut("pack", "far-apart").stdout
    assert "playable pack for Far Apart" in crosscut("check", "-", input=pack).stdout
    refused = crosscut("check", "-", input=pack.replace("pronouns =", "pronoun =", 1))
    assert refused.returncode == 1 and "settings[1].front.pronoun" in refused.stderr


@pytest.mark.parametrize(
    "line", ["tables --db missing.db", "export none --db junk", "import junk", "check missing", "pack chess", "dance"]
)
def test_an_error_is_one_line_and_leaves_no_file(tmp_path, line):
    (tmp_path / "junk").write_text("not what it should be " * 9)
    result = crosscut(*line.split(), cwd=tmp_path)
    assert (bool(result.returncode), result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert [file.name for file in tmp_path.iterdir()] == ["junk"]


def test_output_writes_the_same_bytes_to_a_private_file_and_never_over_the_database(server, tmp_path):
    ana = server.host(title="Ana’s")
    for command, part in (("export", "/archive"), ("chronicle", "/chronicle")):
        assert crosscut(command, ana.table, "--db", server.db, "--output", tmp_path / command).stdout == ""
        assert (tmp_path / command).read_bytes() == ana.get(part).content
        assert (tmp_path / command).stat().st_mode & 0o077 == 0
    assert "the database itself" in crosscut("export", ana.table, "--db", server.db, "--output", server.db).stderr


def test_the_operator_can_import_an_archive_that_is_too_large_to_upload(server, tmp_path):
    ana = server.host()
    (tmp_path / "large").write_bytes(ana.get("/archive").content.replace(b"[\n", b"[" + b" " * limits.ARCHIVE_BYTES))
    assert crosscut("import", tmp_path / "large", "--db", server.db).stdout.startswith("Imported “Test”")
