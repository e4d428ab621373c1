"""What the shared screen makes of a night."""

from tests.games.conspiracy.stacked import Evening
from tests.support.sitting import C, E
from tests.support.stage import cues, feed


def night(striker):
    table = Evening()
    table.day()
    table.propose(C, E)
    table.vote()
    frame = feed(table)
    frame()
    table.watch((striker, "life"))
    return frame()


def test_a_breach_shows_how_many_struck_and_not_who():
    one, other = night(C), night(E)
    watch = cues(one)[0]["html"]
    assert "A breach, with 1 strike" in watch and watch.index('"Guard"') < watch.index('"Strike"')
    assert one == other


def test_words_on_the_secret_choice_that_ends_a_step_stay_off_the_stage():
    table = Evening()
    table.day()
    table.propose()
    *first, last = table.waiting()
    for seat in first:
        table.do(seat, "ballot", answer="yes")
    frame = feed(table)
    frame()
    table.tell(last, "ballot", "I trust nobody.", answer="yes")
    counted = frame()
    assert "Approved" in cues(counted)[0]["html"] and "trust nobody" not in str(counted)
