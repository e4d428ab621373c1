"""What the shared screen makes of a night."""

from tests.games.conspiracy.stacked import Evening
from tests.support.sitting import B, C
from tests.support.stage import cues, feed


def night(striker):
    table = Evening()
    table.day()
    table.propose(B, C)
    table.vote()
    frame = feed(table)
    frame()
    table.watch((striker, "life"))
    return frame()


def test_a_breach_shows_how_many_struck_and_not_who():
    one, other = night(B), night(C)
    watch = cues(one)[0]["html"]
    assert "A breach, with 1 strike" in watch and watch.index('"Guard"') < watch.index('"Strike"')
    assert one == other
