"""Games from other packages: what is said when one cannot load, and how one that does looks and plays."""

import re

import pytest

from crosscut.games import GAMES
from tests.support.plug_ins import EXAMPLE, installed
from tests.support.servers import Process, crosscut

MISTAKES = {
    "SyntaxError": ("class Orchard(Game):", "class Orchard(Game)"),
    "It needs pitch": ("    pitch = ", "    pith = "),
    "its entry point is called “orchard”": ('"orchard", "The', '"apples", "The'),
    "Climbed and DogWoke have the same tag": ('tag="dog-woke.1"', 'tag="climbed.1"'),
    "Climb and GoHome have the same tag": ('tag="go_home"', 'tag="climb"'),
    'GoHome needs a tag, such as tag="gohome"': (', tag="go_home"', ""),
    "must end in a version": ('tag="dog-woke.1"', 'tag="dog-woke"'),
    "which are Crosscut’s": ('tag="dog-woke.1"', 'tag="table.said.1"'),
    "GoHome needs a decide method": (
        "def decide(self, step):\n        step.emit(Went",
        "def do(self, step):\n        (Went",
    ),
    "Night.noise can be shown to": ("Shown(most=8)", 'Shown(to="owner")'),
    "Night.players needs another name": ("    night: int = 0\n", "    night: int = 0\n    players: int = 0\n"),
    "Unexpected keyword argument 'days'": ('Number("nights"', 'Number("days"'),
}


@pytest.mark.parametrize("said", MISTAKES)
def test_a_mistake_is_named_when_the_game_loads(said, tmp_path):
    done = crosscut("verify", "orchard", env=installed(tmp_path, MISTAKES[said]))
    assert done.returncode == 1 and said in done.stderr and "Traceback" not in done.stderr


def test_a_game_that_fails_to_load_is_named_and_the_rest_are_served(tmp_path):
    env = installed(tmp_path, ("class Orchard(Game):", "raise SystemExit\nclass Orchard(Game):"))
    with (tmp_path / "errors").open("w") as errors, Process(tmp_path / "db", env=env, stderr=errors) as server:
        assert [game["id"] for game in server.http.get("/api/games").json()] == list(GAMES)
    assert "“orchard” (orchard:Orchard) was skipped" in (tmp_path / "errors").read_text(encoding="utf-8")


def test_a_plug_in_cannot_take_over_one_of_our_games(tmp_path):
    env = installed(tmp_path, ('"orchard", "The', '"far-apart", "The'), id="far-apart")
    done = crosscut("pack", "far-apart", env=env)
    assert "[[settings]]" in done.stdout and "another has the id" in done.stderr


def test_a_plug_in_plays_in_worker_processes(tmp_path):
    done = crosscut("simulate", "orchard", "--games", 40, "--jobs", 2, "--json", env=installed(tmp_path))
    assert '"safe_at_home"' in done.stdout, done.stderr


def test_the_example_is_one_short_file():
    assert [path.name for path in EXAMPLE.rglob("*") if path.suffix in (".py", ".html", ".css")] == ["orchard.py"]
    assert len((EXAMPLE / "orchard.py").read_text(encoding="utf-8").splitlines()) <= 120


def test_the_example_is_played_on_phones_and_in_the_lab(tmp_path, phone):
    with Process(tmp_path / "db", env=installed(tmp_path)) as server:
        ana, ben = phone(), phone()
        ana.page.goto(server.url)
        ana.sees("Steal apples by moonlight")
        ana.inspect("orchard-home")
        ana.host(server.url, "orchard", "Ana", nights=1)
        ben.join(ana.invite(), "Ben")
        ana.move("Start the game")
        ben.sees("Waiting for Ana to climb higher")
        ana.page.get_by_label("What do you try?").fill("I stand on the rain barrel.")
        ana.move("Climb higher")
        ben.sees("Your move")
        ben.inspect("orchard-board")
        assert ben.page.locator("#a-board").get_by_role("button", name="Card: Ana").count() == 1
        assert "Dog wakes at" not in ben.page.content() and ben.page.content().count("Why you came") == 1
        ben.move("Go home with 0")
        ana.move("Go home with")
        ana.follow("Read the chronicle")
        ana.sees("I stand on the rain barrel.")
        ana.inspect("orchard-chronicle")
        ben.page.goto(f"{ben.page.url}/sheets?blank=true")
        ben.inspect("orchard-sheets")
        ben.page.goto(f"{server.url}/games/orchard/rules")
        ben.sees("a branch cracks")
        ben.page.goto(f"{server.url}/lab/orchard/playtest?games=20")
        ben.sees(re.compile("Safe at home"), "#answer")
        ben.inspect("orchard-lab")


def test_a_game_may_name_its_moves_as_the_table_does(tmp_path):
    env = installed(tmp_path, ('tag="climb"', 'tag="roll"'), ('tag="go_home"', 'tag="vote"'))
    assert crosscut("verify", "orchard", env=env).returncode == 0
    with Process(tmp_path / "db", env=env) as server:
        ana, _ = server.table("Ana", "Ben", game="orchard")
        ana.do("start")
        rolls = {offer["kind"]: offer["id"] for offer in ana.view()["offers"] if offer["move"] == "roll"}
        ana.post(rolls["table"], {"expression": "2d6"}).raise_for_status()
        assert "Ana rolls 2d6" in ana.texts()[-2]
        ana.post(rolls["play"]).raise_for_status()
        assert re.match("Ana (picked|cracked)", ana.texts()[-1])


def test_a_table_whose_game_is_missing_says_so_and_stays_whole(tmp_path):
    env, db = installed(tmp_path), tmp_path / "db"
    with Process(db, env=env) as server:
        ana, _ = server.table("Ana", "Ben", game="orchard", title="Scrumping")
        ana.do("start")
        before = ana.view()
    with Process(db) as server:
        ana.http, cookie = server.http, {"cookie": f"crosscut={ana.token}"}
        assert ana.get().status_code == 503 and "“orchard”, is not installed" in ana.get().json()["detail"]
        assert re.search("Scrumping.*orchard.*not installed", server.http.get("/", headers=cookie).text)
    (tmp_path / "archive.json").write_text(crosscut("export", ana.table, "--db", db).stdout, encoding="utf-8")
    assert "“orchard”, is not installed" in crosscut("import", tmp_path / "archive.json", "--db", db).stderr
    assert crosscut("import", tmp_path / "archive.json", "--db", db, env=env).returncode == 0
    with Process(db, env=env) as server:
        ana.http = server.http
        assert ana.view() == before
