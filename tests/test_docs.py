"""The manual names all that users can reach, and its examples run."""

import re
import shlex
import subprocess
import sys

import pytest
from click.testing import CliRunner

from crosscut import cli, kit
from crosscut.engine import packs
from crosscut.games import GAMES
from tests.promises.surface import KIT, api, commands, lab_and_options, python
from tests.support.plug_ins import EXAMPLE
from tests.support.servers import ENV, ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in (ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")))}
MANUAL = "\n".join(PAGES.values())


def as_code(text):
    return set(re.findall(r"[\w-]+", " ".join(re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL))))


def examples(language):
    found = [(path, code) for path, text in PAGES.items() for code in re.findall(rf"(?s)```{language}\n(.*?)```", text)]
    return pytest.mark.parametrize("code", [code for _, code in found], ids=[path.stem for path, _ in found])


def test_every_command_flag_variable_move_and_python_name_is_documented():
    lines = [*commands(), *(line for line in api() if line.startswith("move")), *python()]
    names = {line.split(" takes ")[-1].partition(" (")[0].split()[-1].split(".")[-1] for line in lines}
    assert sorted(names - as_code(MANUAL)) == []


def test_every_route_is_documented():
    assert not [line for line in api() if line.startswith("route") and line.removeprefix("route ") not in MANUAL]


@pytest.mark.parametrize("game", GAMES)
def test_a_games_page_names_every_option_question_bot_and_metric(game):
    lines = [line.split() for line in lab_and_options() if line.startswith(game) and "=" not in line]
    names = {word for _, kind, *rest in lines if kind != "seats" for word in rest if not word.startswith("(")}
    page = "homebrew.md" if game == "homebrew" else f"games/{game}.md"
    assert not names - as_code(PAGES[ROOT / "docs" / page])


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.stem)
def test_every_link_leads_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", PAGES[path]):
        place = (path.parent / target).resolve() if target else path
        assert place.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", PAGES[place])
            assert anchor in [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


@examples("toml")
def test_an_example_pack_is_playable(code):
    game, pack = packs.read(code, GAMES)
    assert pack != packs.built_in(game)


@examples("python")
def test_a_python_example_runs(code, server, tmp_path):
    script = tmp_path / "example.py"
    script.write_text(code, encoding="utf-8")
    env = ENV | {"CROSSCUT_URL": server.url, "NO_PROXY": "*"}
    done = subprocess.run([sys.executable, script], env=env, cwd=tmp_path, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr


LAB_LINES = set(re.findall(r"(?m)(?:^|`|\$ )crosscut ((?:roll|odds|simulate|solve) [^`#|\n]+)", MANUAL))
# A word in capitals stands for several values.
WHOLE_LINES = sorted(line for line in LAB_LINES if not re.search(r"\b[A-Z]+\b", line))


@pytest.mark.parametrize("line", WHOLE_LINES)
def test_a_command_in_the_manual_runs(line, tmp_path, monkeypatch):
    words = shlex.split(line.partition(" > ")[0])
    if words[0] == "simulate":
        words += ["--games", "1", "--jobs", "1"]
    monkeypatch.chdir(tmp_path)
    assert CliRunner().invoke(cli.crosscut, words, catch_exceptions=False).exit_code == 0


def test_the_tutorial_quotes_the_example_and_names_all_of_the_kit():
    tutorial, example = PAGES[ROOT / "docs" / "your-own-game.md"], (EXAMPLE / "orchard.py").read_text(encoding="utf-8")
    quoted = re.findall(r"(?s)```py\n(.*?)```", tutorial)
    assert quoted and all(code in example for code in quoted)
    assert not {*kit.__all__, *" ".join(KIT.values()).split()} - as_code(tutorial)
