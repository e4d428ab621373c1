"""Lab work for a server, done one job at a time in a low-priority child so that it never slows a table."""

import asyncio
import os
import subprocess
import sys
from contextlib import suppress

import msgspec

from crosscut.errors import Invalid, Unavailable
from crosscut.lab.jobs import Answer, Job

MOST_WAITING = 4
# A job is judged by processor time. This stops one that was misjudged, or that a busy machine is starving.
WALL_SECONDS = 60
IDLE_SECONDS = 300


def _start() -> subprocess.Popen[bytes]:
    env = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "crosscut.lab.worker"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=env,
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
    )


def _exchange(child: subprocess.Popen[bytes], job: Job) -> bytes:
    assert child.stdin and child.stdout
    with suppress(OSError, ValueError):
        child.stdin.write(msgspec.json.encode(job) + b"\n")
        child.stdin.flush()
        return child.stdout.readline()
    return b""


def _reap(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:
        pass


class Runner:
    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._idle: asyncio.TimerHandle | None = None

    async def ask(self, job: Job) -> Answer:
        if self._waiting >= MOST_WAITING:
            raise Unavailable("The Lab is busy with other questions. Try again in a moment.")
        self._waiting += 1
        try:
            async with self._turn:
                answer = await self._work(job)
        finally:
            self._waiting -= 1
        if answer.refusal:
            raise Invalid(answer.refusal)
        return answer

    async def _work(self, job: Job) -> Answer:
        if self._idle:
            self._idle.cancel()
        if self.child is None or self.child.poll() is not None:
            self.close()
            self.child = await asyncio.to_thread(_start)
        line = b""
        try:
            line = await asyncio.wait_for(asyncio.to_thread(_exchange, self.child, job), WALL_SECONDS)
        except TimeoutError:
            raise Unavailable("That was taking too long, and was stopped. Try something smaller.") from None
        finally:
            # Or the next job would be given this one's answer.
            if not line.endswith(b"\n"):
                self.close()
        if not line.endswith(b"\n"):
            raise Unavailable("The Lab stopped before it had an answer. Try again.")
        self._idle = asyncio.get_running_loop().call_later(IDLE_SECONDS, self.close)
        return msgspec.json.decode(line, type=Answer)

    def close(self) -> None:
        if child := self.child:
            self.child = None
            child.kill()
            asyncio.get_running_loop().run_in_executor(None, _reap, child)
