"""When people last did something. Nothing records who merely looked, which could place an X-card."""

from collections.abc import Sequence

from crosscut.engine.events import Event
from crosscut.engine.lines import Line
from crosscut.engine.seats import SeatId, SeatTaken
from crosscut.tables.events import Commit


class Attendance:
    def __init__(self) -> None:
        # For each seat, the last commit that its person sent.
        self.last: dict[SeatId, int] = {}
        # How many commits the server has made since anyone did.
        self.unattended = 0
        # Whether play has resumed, and nobody has been seen to do anything since.
        self.resumed = False

    def add(self, commit: Commit[Event], lines: Sequence[Line], resumes: bool) -> None:
        if commit.seat and (commit.id is not None or any(type(event) is SeatTaken for event in commit.events)):
            self.last[commit.seat], self.unattended = commit.seq, 0
            self.resumed = self.resumed and not any(line.reaches(None) for line in lines)
        else:
            self.unattended += 1
            self.resumed |= resumes
