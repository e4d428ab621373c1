"""What Conspiracy's forms open with, and what they ask before."""

import re

from tests.games.conspiracy.stacked import CELLAR, GAME, LIBRARY, Evening
from tests.support.sitting import A, B, C


def test_correcting_one_count_of_the_second_stake_keeps_its_other():
    table = Evening()
    first, second = (post.stake for post in table.view(A).posts)
    table.agree(A, "correct_tally", stake=first, breaches=2, quiet=0)
    table.agree(A, "correct_tally", stake=second, breaches=1, quiet=1)
    table.agree(A, "correct_tally", stake=second, quiet=2)
    assert [(post.breaches, post.quiet) for post in table.view(A).posts] == [(2, 0), (1, 2)]


def test_nobody_is_picked_to_see_a_fact_and_a_change_of_mind_keeps_who_was():
    table = Evening()
    table.search({A: LIBRARY})
    assert table.offer(A, "show").whom == "to"
    fact = table.dossier(A).clues[0].id
    table.do(A, "show", fact=fact, to=C)
    assert table.offer(A, "change").default() == {"fact": fact, "to": C}
    table.do(B, "show")
    assert table.offer(B, "change").whom == "to"


def test_dealing_afresh_says_what_will_be_lost():
    assert "wiped" in Evening().offer(A, "redeal").confirm


def test_a_change_of_mind_opens_on_the_fact_that_was_sealed():
    table = Evening()
    table.day({A: LIBRARY})
    table.night()
    table.search({A: CELLAR})

    def ticked():
        return re.findall(r'name="fact" value="([^"]+)" checked', table.html(A))

    assert ticked() == ["denunciation"]
    table.do(A, "show", fact="order", to=C)
    assert ticked() == ["order"]
    table.do(A, "change", fact="nothing")
    assert ticked() == ["denunciation"]


def test_a_vote_redraws_who_is_awaited_and_not_the_record_of_plans():
    table = Evening("crossed")
    table.night()
    table.propose()
    before = set(GAME.board(table.view(None), ()))
    table.do(B, "ballot")
    assert [region.key for region in GAME.board(table.view(None), ()) if region not in before] == ["household"]
