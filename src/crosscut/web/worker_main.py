"""A worker's own process. A pickled job comes in, and what it yields goes out. It ends when its server does."""

import gc
import os
import pickle
import signal
import sys
from contextlib import suppress
from typing import Any

from crosscut.errors import Problem

NICENESS = 5


def _send(kind: str, value: Any = None) -> None:
    pickle.dump((kind, value), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _work(seconds: float) -> None:
    job, args = pickle.load(sys.stdin.buffer)
    if sys.platform != "win32":
        # Its signal ends the process, even from inside one long call.
        signal.setitimer(signal.ITIMER_PROF, seconds)
    for item in job(*args):
        _send("item", item)


def main(memory: int, seconds: float) -> None:
    # Ctrl+C is for the server, which then stops this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        import resource

        os.nice(NICENESS)
        # Only Linux enforces this, and macOS may refuse it.
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))
    # Replaying a log leaves no cycles, so collecting every few hundred objects finds nothing.
    gc.set_threshold(20_000, 10, 10)
    while True:
        ending: tuple[str, Problem | None] = "done", None
        try:
            _work(seconds)
        except Problem as problem:
            ending = "refused", type(problem)(str(problem))
        except MemoryError:
            ending = "full", None
        _send(*ending)


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main(int(sys.argv[1]), float(sys.argv[2]))
