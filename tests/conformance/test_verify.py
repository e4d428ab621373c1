"""Each of `crosscut verify`'s checks fails on a game that is broken in that way."""

import re
import subprocess
import sys

import pytest

from crosscut.conformance import CHECKS
from tests.support.plug_ins import installed
from tests.support.servers import crosscut

# The command itself, spared the checks that are not in question.
ONE_CHECK = """
import sys
from crosscut import cli, conformance
conformance.CHECKS = [check for check in conformance.CHECKS if check.__name__ == sys.argv[1]]
sys.argv[1:] = ["verify", "orchard"]
cli.main()
"""
IN_THE_GAME = "    def settle(self, step):"
ON_GOING_HOME = "    def decide(self, step):\n        step.emit(WentHome("
STAGED = (
    "REASONS = ",
    "from crosscut.engine.staging import Moment\n\nstaged = lambda it: [Moment('news', str(it))]\nREASONS = ",
)


def method(code):
    return IN_THE_GAME, f"    {code}\n\n{IN_THE_GAME}"


# What is wrong, the check that must say so, what it must say, and the changes that break the game.
BROKEN = {
    "a view of everything": (
        "views",
        "view.dog_wakes_at shows the shared screen a secret",
        method("def view(self, state, viewer): return replace(state, you=viewer)"),
    ),
    "waiting that tells": (
        "views",
        "who is waited for",
        method("def waiting(self, s): return [replace(w, to=str(s.dog_wakes_at)) for w in super().waiting(s)]"),
    ),
    "a line that tells a secret roll": ("lines", "tells .* a secret", ('{state.night}"', '{self.wakes_at}"')),
    "a moment that shows a secret of the state": (
        "stage",
        "read from the state",
        method("def moments(self, event, state, lines): return staged(state.dog_wakes_at)"),
        STAGED,
    ),
    "a moment that shows a secret roll": (
        "stage",
        "read from an event",
        method("def moments(self, event, state, lines): return staged(getattr(event, 'wakes_at', 0))"),
        STAGED,
    ),
    "no undo": (
        "undo",
        "No move could be undone",
        ("    apples: int\n\n", "    apples: int\n\n    def discloses(self, state):\n        return True\n\n"),
    ),
    "a state changed in place": (
        "undo",
        "in place",
        ("        home, pocket = ", "        state.safe_at_home[self.seat] += 1\n        home, pocket = "),
    ),
    "a past that changes": (
        "as_seen",
        "another board than was seen",
        ("        home, pocket = ", "        state.safe_at_home[self.seat] += 1\n        home, pocket = "),
    ),
    "a dead end": ("random_play", "nobody is waited for", ("            step.emit(Ended())\n", "")),
    "a default that goes round": (
        "defaults",
        "had not after",
        ("noise + (1 if self.apples else 2)", "noise + 0"),
        ("Climbed(step.seat, face, face if face >= 3 else 0,", "Climbed(step.seat, face, 0,"),
    ),
    "bots that never stop": ("bots", "sensible bots had not finished", ("noise + (1 if self.apples else 2)", "noise")),
    "no place for a latecomer": (
        "comings_and_goings",
        r"KeyError: .* \(orchard.py, line \d+\)",
        ("dict.fromkeys(self.reasons, 0) | state.safe_at_home", "state.safe_at_home or dict.fromkeys(self.reasons, 0)"),
    ),
    "no real dice": ("real_dice", "Nobody was asked", (", by=step.seat", "")),
    "words that stay": ("erasing", "Climbed keeps them", ("    words: Words", "    words: str")),
    "two offers with one id": (
        "forms",
        "Two offers have the id",
        (ON_GOING_HOME, f'            yield cls.offer("Run")\n\n{ON_GOING_HOME}'),
    ),
    "no story": ("board", "chronicle .* is empty", method("def chronicle(self, view, lines): return ()")),
}


def test_the_example_passes_every_check(tmp_path):
    done = crosscut("verify", "orchard", env=installed(tmp_path))
    assert done.returncode == 0, done.stdout
    assert len(re.findall(r"(?m)^ok .*\([1-9]", done.stdout)) == len(CHECKS)


def test_every_check_has_a_game_that_it_fails():
    assert {check for check, *_ in BROKEN.values()} == {check.__name__ for check in CHECKS}


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game_fails_the_check_for_its_fault(fault, tmp_path):
    name, said, *changes = BROKEN[fault]
    line = [sys.executable, "-c", ONE_CHECK, name]
    done = subprocess.run(line, capture_output=True, encoding="utf-8", env=installed(tmp_path, *changes))
    claim = next(check.__doc__ for check in CHECKS if check.__name__ == name)
    assert done.returncode == 1 and "fails" in done.stderr
    assert re.search(rf"FAILED  {re.escape(claim)}\n.*{said}", done.stdout), done.stdout


def test_a_pack_for_another_game_is_refused(tmp_path):
    (tmp_path / "pack.toml").write_text('format = 1\ngame = "team-play"\nextends = true\n')
    done = crosscut("verify", "far-apart", "--pack", tmp_path / "pack.toml")
    assert done.returncode == 1 and "far-apart" in done.stderr and not done.stdout
