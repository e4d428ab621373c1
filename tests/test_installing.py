"""Installed outside the checkout, with no Node on the path, Crosscut serves a playable game."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.servers import ROOT, Process, until

# Set INSTALL_ON to the path of another Python to try that one.
PYTHON = os.environ.get("INSTALL_ON", sys.executable)


def run(*line, **more):
    return subprocess.run(list(map(str, line)), check=True, capture_output=True, text=True, **more).stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_serves_a_playable_game(tmp_path, source):
    if not shutil.which("git"):
        pytest.skip("git is not installed.")
    uv, venv, copy = (sys.executable, "-m", "uv"), tmp_path / "venv", tmp_path / "copy"
    for name in run("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, copy / name)
    if source == "wheel":
        run(*uv, "build", "--wheel", "-o", tmp_path, copy)
        package = next(tmp_path.glob("*.whl"))
    else:
        for step in (["init"], ["add", "-A"], ["-c", "user.name=t", "-c", "user.email=t@t.test", "commit", "-m", "t"]):
            run("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(*uv, "venv", "-p", PYTHON, venv)
    run(*uv, "pip", "install", "-p", venv, "-c", ROOT / "requirements.txt", package)
    run(*uv, "pip", "install", "-p", venv, copy / "examples" / "orchard")
    shutil.rmtree(copy)

    bare = {"PATH": str(venv / "bin"), "HOME": os.environ.get("HOME", "")}
    with Process(tmp_path / "db", command=[venv / "bin" / "crosscut"], env=bare, cwd=tmp_path) as server:
        assert "The Vicar’s Orchard" in server.http.get("/").text
        assert "passes every check" in run(venv / "bin" / "crosscut", "verify", "orchard", env=bare, cwd=tmp_path)
        for game in server.http.get("/api/games").json():
            page = server.http.post(f"/games/{game['id']}", data={"trial": "1"}, follow_redirects=True)
            assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page.raise_for_status().text)
            assert assets and all(server.http.get(asset).status_code == 200 for asset in assets)
        ana, ben = seats = server.table("Ana", "Ben", options={"periods": 1})
        ana.do("start")

        def step():
            for seat in seats:
                for offer in [offer for offer in seat.view()["offers"] if offer["kind"] == "play"][:1]:
                    seat.post(offer["id"], offer["default"]).raise_for_status()
            return ben.view()["over"]

        until(step)
