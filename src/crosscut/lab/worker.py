"""The Lab's own process: a job on each line in, and its answer on a line out. It ends when its server does."""

import os
import signal
import sys

import msgspec

from crosscut.errors import Problem
from crosscut.lab.jobs import Answer, Job

NICENESS = 15


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(NICENESS)
    # Ctrl+C is for the server, which then stops this.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Late, so that loading the games is done at low priority too.
    from crosscut.lab.answers import answer

    for line in sys.stdin.buffer:
        try:
            reply = answer(msgspec.json.decode(line, type=Job))
        except Problem as refusal:
            reply = Answer(refusal=str(refusal))
        sys.stdout.buffer.write(msgspec.json.encode(reply) + b"\n")
        sys.stdout.buffer.flush()


if __name__ == "__main__":
    main()
