"""Processes that read uploads and write downloads, away from play and within limits of time and memory.

A thread would not do: one long call in C stops every other thread, and a thread can be neither stopped nor capped.
"""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from typing import Any, TypeVar

from crosscut import limits
from crosscut.errors import TooLarge, Unavailable
from crosscut.tables.memory import give_back

T = TypeVar("T")

MOST_WAITING = 32
IDLE_SECONDS = 60
# A job is judged by processor time. This many times as long stops one where that is not counted, as on Windows.
WALL_FACTOR = 5


class Worker:
    """Does one job at a time. A job is a generator function at the top of a module, and its arguments are pickled."""

    def __init__(self, memory: int, seconds: float, *, stays: bool) -> None:
        self._memory, self._seconds = memory, seconds
        # Only ending a process gives all of its memory back, but starting one takes most of a second.
        self._stays = stays
        self._child: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._idle: asyncio.TimerHandle | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator["Worker"]:
        """A job's input is read, and its output put away, within its turn. So those who wait hold no memory."""
        if self._waiting >= MOST_WAITING:
            raise Unavailable(f"The server has {MOST_WAITING} files waiting, which is its limit. Try again shortly.")
        self._waiting += 1
        try:
            async with self._turn:
                yield self
        finally:
            self._waiting -= 1

    async def run(self, keep: Callable[[T], object], job: Callable[..., Iterator[T]], *args: Any) -> None:
        """`keep` is called, in a thread, with each thing that the job yields.

        A list or a bytearray among `args` is emptied once it is sent, so that a file is not in memory twice.
        """
        if self._idle:
            self._idle.cancel()
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = await asyncio.to_thread(self._start)
        child, ending, problem = self._child, "late", None
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(self._seconds * WALL_FACTOR):
                    ending, problem = await asyncio.to_thread(_exchange, child, keep, job, args)
        finally:
            if self._stays and ending in ("done", "refused"):
                self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
            else:
                self.close()
        if ending == "refused" and problem:
            raise problem
        if ending == "died":
            raise Unavailable("The server’s reader of files stopped before it had finished. Try again.")
        if ending != "done":
            most = f"{self._seconds:g} seconds" if ending == "late" else f"{self._memory // 2**20} MB of memory"
            raise TooLarge(f"That needs more than {most}, which is the limit. The operator’s commands have none.")

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-m", "crosscut.web.worker_main", str(self._memory), str(self._seconds)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"},
            creationflags=getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0),
        )

    def close(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            asyncio.get_running_loop().run_in_executor(None, _reap, child)


def _exchange(child: subprocess.Popen[bytes], keep: Callable[[Any], object], job: Any, args: Any) -> tuple[str, Any]:
    assert child.stdin and child.stdout
    # If the child has gone, reading finds out why.
    with suppress(OSError, ValueError):
        pickle.dump((job, args), child.stdin, pickle.HIGHEST_PROTOCOL)
        child.stdin.flush()
    for arg in args:
        if isinstance(arg, list | bytearray):
            arg.clear()
            give_back()
    while True:
        try:
            kind, value = pickle.load(child.stdout)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            child.kill()
            return "late" if -child.wait() == getattr(signal, "SIGPROF", None) else "died", None
        if kind != "item":
            return kind, value
        keep(value)


def _reap(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:
        pass


class Workers:
    """One for small files and one for large, so that an evening's pack or archive never waits for a campaign's.

    Pictures have a third, as a small file can hold a large picture, and a photo should wait for neither.
    """

    def __init__(self) -> None:
        self._small = Worker(limits.SMALL_FILE_MEMORY, limits.SMALL_FILE_SECONDS, stays=True)
        self._large = Worker(limits.LARGE_FILE_MEMORY, limits.LARGE_FILE_SECONDS, stays=False)
        self.pictures = Worker(limits.LARGE_FILE_MEMORY, limits.PICTURE_SECONDS, stays=True)
        # Bots take seconds over a forecast or a playtest, and a designer's keystroke must not wait for them.
        self.forecasts = Worker(limits.LARGE_FILE_MEMORY, 3 * limits.LAB_SECONDS, stays=True)
        self.drafts = Worker(limits.SMALL_FILE_MEMORY, limits.SMALL_FILE_SECONDS, stays=True)

    def for_size(self, size: int) -> Worker:
        return self._small if size <= limits.SMALL_FILE_BYTES else self._large

    def close(self) -> None:
        self._small.close()
        self._large.close()
        self.pictures.close()
        self.forecasts.close()
        self.drafts.close()
