"""What every game's stage owes a table."""

from random import Random

import pytest

from crosscut.games import GAMES
from crosscut.tables.moments import moments
from tests.support.playing import ready, wander


def played(table, **how):
    """Each move's public lines, and its moments."""
    for _ in wander(table, Random(3), **how):
        seq, journal = table.table.length - 1, table.table.journal
        lines = [journal.entries[at].line for at in journal.from_commit(seq)]
        yield [line for line in lines if line.reaches(None)], moments(table.table, seq)


@pytest.mark.parametrize("game", GAMES)
def test_a_game_stages_peoples_words_draws_its_own_moments_and_ends_once(game):
    moves = list(played(ready(game), meddling=0.2, words="In my own words"))
    for lines, shown in moves:
        spoken = [line.text for line in lines if line.quote == "In my own words" and line.style != "note"]
        assert not spoken or "In my own words" in repr(shown), spoken
    kinds = [moment.kind for _, shown in moves for moment in shown]
    assert kinds.count("ending") == 1 and "ending" in [moment.kind for moment in moves[-1][1]]
    drawn = {moment.art.macro for _, shown in moves for moment in shown if moment.art}
    assert len(drawn) >= 3 or game == "homebrew"
