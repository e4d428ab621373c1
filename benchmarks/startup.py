"""How long small commands take from start to finish, beside Python doing nothing.

python benchmarks/startup.py
"""

import os
import resource
import subprocess
import sys
import tempfile
from statistics import median

ROUNDS = 7
HEAVY = ("litestar", "uvicorn", "jinja2", "numpy", "matplotlib")
COMMANDS = ("roll 2d6", "odds 4d6kh3", "odds far-apart.challenge", "solve far-apart gm_offset=3")


def milliseconds(*words: str) -> float:
    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    def once() -> float:
        before = spent()
        subprocess.run([sys.executable, *words], stdout=subprocess.DEVNULL, check=True)
        return 1000 * (spent() - before)

    once()
    return median(once() for _ in range(ROUNDS))


def heavy_imports(*words: str) -> str:
    trace = subprocess.run([sys.executable, "-X", "importtime", *words], capture_output=True, text=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in trace.splitlines()}
    return ", ".join(name for name in HEAVY if name in loaded) or "none"


def main() -> None:
    print(f"| Command | Processor time, ms | Of the web stack, NumPy and Matplotlib, it loads |\n|{'---|' * 3}")
    print(f"| `python -c pass` | {milliseconds('-c', 'pass'):.0f} | none |")
    for command in COMMANDS:
        words = ("-m", "crosscut", *command.split())
        print(f"| `crosscut {command}` | {milliseconds(*words):.0f} | {heavy_imports(*words)} |")


if __name__ == "__main__":
    # An installed package has its bytecode ready, so keep some even where Python is told not to.
    with tempfile.TemporaryDirectory() as bytecode:
        os.environ.update(PYTHONDONTWRITEBYTECODE="", PYTHONPYCACHEPREFIX=bytecode)
        main()
