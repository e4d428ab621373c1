from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from markupsafe import Markup

from crosscut.engine import packs
from crosscut.errors import Gone, Invalid, Refused
from tests.games.conspiracy.stacked import CAST, CELLAR, CHAPEL, GAME, GARDEN, LIBRARY, LUGGAGE, Evening, deal_faces
from tests.support.sitting import A, B, C, D, E, Sitting

EXTENDS = 'format = 1\ngame = "conspiracy"\nextends = true\n'


@pytest.mark.parametrize(("seats", "against"), [(5, 2), (6, 2), (7, 3), (8, 3), (9, 3), (10, 4)])
@pytest.mark.parametrize("mode", ["teams", "crossed", "beliefs"])
def test_the_deal_sets_a_minority_against_every_stake(mode, seats, against):
    for seed, scenario in enumerate(packs.built_in(GAME).scenarios):
        players = Sitting("conspiracy", seats, seed=seed, mode=mode, scenario=scenario.id).state.players
        plots = Counter(each.stake for player in players for each in player.objectives if each.wants == "strike")
        assert plots == ({"life": against} if mode == "teams" else {"life": against, "fortune": against})
        assert len({player.character for player in players}) == seats


def test_killers_know_each_other_in_teams_and_in_no_other_mode():
    teams = Evening("teams")
    assert [teams.dossier(seat).allies for seat in teams.seats] == [(), (), (4,), (), (2,)]
    assert Evening("crossed").dossier(C).allies == Evening("beliefs").dossier(C).allies == ()


def test_only_beliefs_has_days():
    assert [Evening(mode).state.phase for mode in ("teams", "crossed", "beliefs")] == ["plan", "plan", "search"]


def test_one_fact_makes_an_avenger_a_killer_and_a_believer_in_courts_a_protector():
    table = Evening()
    table.day({A: LIBRARY}, {A: ("order", "all")})
    assert [table.wants(seat)[0] for seat in table.seats] == ["protect", "strike", "protect", "protect", "strike"]


def test_the_order_of_discovery_never_matters():
    cast = ("inspector", *CAST[1:])
    for first, second in ((CHAPEL, GARDEN), (GARDEN, CHAPEL)):
        table = Evening(cast=cast)
        table.day({A: first})
        assert table.wants(A)[0] == "protect"
        table.night()
        table.day({A: second})
        assert table.wants(A)[0] == "strike"


def test_talk_changes_nothing():
    table = Evening()
    table.search({A: LIBRARY})
    table.do(A, "say", text="The Kessin order. The handwriting is Varga’s.")
    table.show()
    assert table.wants(B)[0] == "protect"


def test_a_later_fact_discredits_a_forgery_and_turns_its_victim_back():
    table = Evening()
    table.day({A: CELLAR, B: LUGGAGE})
    assert table.wants(A)[0] == "strike"
    table.night()
    table.day(showings={B: ("typewriter", A)})
    back = table.dossier(A).changes[-1]
    assert (back.aim.wants, back.clues[0].id, back.exposed) == ("protect", "typewriter", "the denunciation")


def test_a_forgery_does_nothing_to_someone_who_already_knows_better():
    table = Evening()
    table.day({A: LUGGAGE})
    table.night()
    table.day({A: CELLAR})
    assert not table.dossier(A).changes


def test_a_search_finds_something_new_until_the_place_is_bare():
    table = Evening(pack=EXTENDS + "days = 3")
    for _ in range(3):
        table.day({A: CHAPEL, B: CHAPEL})
        table.night((E, "life"), (E, "fortune")) if table.state.day == 1 else table.night()
    found = [[find.fact for find in player.finds] for player in table.state.players[:2]]
    assert found == [[*table.state.hiding[CHAPEL], None]] * 2


def test_there_are_two_days_of_searching_and_hiding_places_are_shuffled():
    table = Evening()
    table.night()
    assert table.state.phase == "search"
    table.night()
    assert table.state.phase == "plan"
    assert len({Sitting("conspiracy", 5, seed=seed).state.hiding for seed in range(3)}) == 3


def test_only_a_known_fact_can_be_shown_and_only_its_audience_learns_it():
    table = Evening()
    table.search({A: LIBRARY})
    with pytest.raises(Invalid):
        table.do(B, "show", fact="order", to="all")
    table.show({A: ("order", D)})
    assert [seat for seat in table.seats if "order" in {clue.id for clue in table.dossier(seat).clues}] == [A, D]


def test_a_turn_waits_for_dusk_and_then_names_the_belief_and_the_fact():
    table = Evening()
    table.search({B: LIBRARY})
    assert table.wants(B)[0] == "protect"
    table.show()
    for words in ("You now want Dr Varga dead.", "The Kessin order", "my brother’s grave", "Pavel was nineteen"):
        assert words in table.html(B)
    assert "You still want what you wanted." in table.html(A)
    assert table.waiting() == table.seats


def test_a_dossier_lists_the_beliefs_that_could_turn_its_owner_but_not_their_facts():
    table = Evening()
    assert [creed.text for creed in table.dossier(B).creeds] == ["I swore on my brother’s grave to find the man."]
    assert "Kessin order" not in str(table.output(B))
    table.day({B: LIBRARY})
    assert table.dossier(B).creeds == Evening("crossed").dossier(B).creeds == ()


def test_a_dossier_says_who_showed_a_fact_even_one_that_was_known_already():
    table = Evening()
    table.day({A: LIBRARY, D: LIBRARY})
    table.night()
    table.search()
    table.show({A: ("order", D)})
    assert "You found in the library · Ana showed you alone" in table.html(D)


def test_a_tie_rejects_and_the_lead_moves_on():
    table = Evening("crossed", cast=(*CAST, "nurse"))
    table.propose()
    table.vote(A, B, C)
    assert (table.state.plans[-1].result, table.waiting()) == ("rejected", [B])
    table.propose()
    table.vote(A, B)
    assert table.state.phase == "night"


def test_after_three_rejections_the_next_plan_stands_and_the_count_restarts():
    table = Evening("crossed")
    for _ in range(3):
        table.propose()
        table.vote(*table.seats)
    table.propose()
    assert (table.state.phase, table.state.plans[-1].leader) == ("night", 3)
    table.watch()
    table.propose()
    assert (table.state.phase, table.state.plans[-1].leader) == ("ballot", 4)


def test_a_watch_has_the_size_that_the_pack_gives_for_the_night():
    table = Evening("crossed", pack=EXTENDS + "watches = [{ seats = [5, 6, 7, 8, 9, 10], sizes = [1, 4, 2, 2, 2] }]")
    with pytest.raises(Invalid, match="The strongroom: pick 1"):
        table.do(A, "propose", life=[A], fortune=[A, B])
    table.night()
    assert [field.max for field in table.offer(B, "propose").fields] == [4, 4]


def test_a_thief_can_only_guard_the_bedroom_door_and_must_still_tap():
    table = Evening("crossed")
    table.propose(A, D)
    table.vote()
    assert table.waiting() == [A, D]
    with pytest.raises(Invalid):
        table.do(D, "watch", about="life", act="strike")
    table.watch((D, "fortune"))
    assert [(tally.breaches, tally.quiet) for tally in table.state.tallies] == [(0, 1), (1, 0)]


def test_two_strikes_are_announced_as_two_and_make_one_breach():
    table = Evening("teams")
    table.night((C, "life"), (E, "life"))
    assert any("a breach, with 2 strikes" in line for line in table.journal(None))
    assert table.state.tallies[0].breaches == 1


def test_three_breaches_fell_a_stake_and_the_other_plays_on_alone():
    table = Evening("crossed")
    table.night((E, "life"), (E, "fortune"))
    table.night((E, "life"))
    table.night((E, "life"))
    assert [tally.fate for tally in table.state.tallies] == ["fell", None]
    assert [field.name for field in table.offer(D, "propose").fields] == ["fortune"]
    table.night()
    assert table.state.over
    assert [(player.points, player.won) for player in table.state.players] == [
        (1, False),
        (1, False),
        (2, True),
        (0, False),
        (1, False),
    ]


def test_an_objective_on_a_settled_stake_is_locked():
    table = Evening(pack=EXTENDS + "days = 4")
    table.night((E, "fortune"))
    table.night()
    table.night()
    table.day({B: LIBRARY})
    assert table.wants(B)[0] == "protect"


def test_the_end_tells_everyone_who_knew_what_who_turned_and_who_struck():
    table = Evening()
    table.day({A: LIBRARY}, {A: ("order", B)})
    for _ in range(3):
        table.night((B, "life"))
    assert [player.won for player in table.state.players] == [False, True, True, False, False]
    for told in (table.html(None), table.chronicle(D)):
        assert "In the library, Ana found the Kessin order." in told
        assert "Ana showed Ben in private." in told
        assert "By dusk Ben, the night porter, wanted Dr Varga dead, because of the Kessin order." in told
        assert "Ben had struck at the bedroom door." in told


def test_the_end_puts_the_winners_first_and_marks_each_point():
    table = Evening()
    table.day({A: LIBRARY}, {A: ("order", B)})
    for _ in range(3):
        table.night((B, "life"))
    line_up = table.html(None).partition('class="line-up"')[2].partition("</ul>")[0]
    assert line_up.index("Ben") < line_up.index("Ana")
    assert line_up.count(">+1<") == sum(player.points for player in table.state.players)


def test_a_correction_starts_from_the_tally_as_it_stands():
    table = Evening()
    table.day({A: LIBRARY}, {A: ("order", B)})
    table.night((B, "life"))
    correction = table.offer(A, "correct_tally")
    assert [option.hint for option in correction.field("stake").options] == [
        "now 1 breach, 0 quiet",
        "now 0 breaches, 1 quiet",
    ]
    assert correction.field("breaches").default() == 1


def test_until_the_end_a_chronicle_tells_only_what_its_seat_lived_through():
    table = Evening()
    table.day({A: LIBRARY, D: CELLAR}, {A: ("order", B), D: ("denunciation", "all")})
    assert "Ana took Ben aside with the Kessin order. An order to shoot" in table.chronicle(B)
    assert "In the library" not in table.chronicle(B)
    for seat in (C, None):
        assert "Dee showed everyone the denunciation." in table.chronicle(seat)
        assert "Kessin order" not in table.chronicle(seat)
        assert "By dusk" not in table.chronicle(seat)


def test_the_table_can_vote_for_a_fresh_deal_which_seats_a_latecomer():
    table = Evening("crossed")
    table.night((E, "life"))
    late = table.join("Fay")
    assert table.dossier(late) is None
    table.agree(B, "redeal", faces=deal_faces("crossed", ("nurse", *CAST)))
    assert table.dossier(late).character == "The chauffeur"
    assert (table.state.phase, table.state.plans, table.state.tallies[0].breaches) == ("brief", (), 0)
    assert "almonds" not in table.chronicle(A)


def test_a_fresh_deal_is_blocked_with_too_few_seats():
    table = Evening("teams")
    table.do(E, "leave")
    with pytest.raises(Gone, match="5 to 10 seats, and there are 4"):
        table.do(A, "redeal")


def test_going_public_shows_everyone_and_forfeits_only_what_was_protected():
    table = Evening("crossed")
    table.do(C, "go_public")
    assert "The advocate wants Dr Varga dead and the bonds kept safe." in Markup(table.html(None)).striptags()
    for _ in range(3):
        table.night((C, "life"))
    assert table.state.players[2].points == 1


def test_a_secret_choice_can_be_changed_until_all_are_in_and_never_undone():
    table = Evening("teams")
    table.propose(A, C)
    table.vote()
    table.do(C, "watch", act="strike")
    assert not table.offers(C, "undo")
    table.do(C, "change", act="guard")
    table.do(A, "watch")
    assert table.state.tallies[0].quiet == 1
    assert not table.offers(C, "change", "undo") + table.offers(A, "change", "undo")


def test_a_plan_can_be_undone_until_someone_votes():
    table = Evening("teams")
    table.propose()
    table.do(A, "undo")
    table.propose()
    table.do(B, "ballot")
    assert not table.offers(A, "undo")


def test_an_absent_leader_is_passed_over_and_a_bot_makes_their_secret_choices():
    table = Evening("teams")
    table.do(A, "step_away", lend_to="nobody")
    assert table.waiting() == [B]
    table.propose(A, B)
    table.run_bots()
    assert table.waiting() == [B, C, D, E]
    table.vote()
    table.run_bots()
    assert table.waiting() == [B]


def test_a_latecomer_can_take_over_from_someone_who_left_if_the_table_agrees():
    table = Evening("teams")
    table.do(E, "leave")
    late = table.join("Fay")
    table.do(late, "take_part", seat=E)
    assert table.dossier(late) is None
    for seat in (A, B):
        table.do(seat, "vote", answer="yes")
    assert table.dossier(late).character == "The chauffeur"
    assert not table.offers(A, "take_part")


def test_the_server_deals_and_searches_even_for_a_seat_that_rolls_real_dice():
    table = Sitting("conspiracy", 5, lobby=True)
    table.do(A, "use_real_dice")
    table.do(A, "start")
    for move in ("ready", "search"):
        for seat in (B, C, D, E, A):
            table.do(seat, move)
    assert len(table.view(A).dossier.clues) == 1


def test_no_page_asks_about_real_dice():
    assert "Use my own dice" in Sitting("far-apart", 2).html(A)
    assert "Use my own dice" not in Evening().html(A)


def test_every_step_can_be_skipped():
    table, seen = Evening(), []
    while table.state.day == 1:
        seen.append(table.state.phase)
        if seen.count("plan") > 1 and table.state.phase == "plan":
            table.propose()
            table.do(A, "ballot", answer="yes")
        else:
            table.agree(A, "skip")
    assert seen == ["search", "show", "dusk", "plan", "plan", "ballot", "night"]
    assert [tally.quiet for tally in table.state.tallies] == [1, 1]


def test_a_correction_that_settles_a_stake_drops_the_plan_and_can_be_reversed():
    table = Evening("crossed")
    table.propose()
    table.agree(A, "correct_tally", stake="life", breaches=3)
    assert "Ana corrects Dr Varga’s life: breaches from 0 to 3, and quiet nights from 0 to 0." in table.journal(B)
    assert [field.name for field in table.offer(A, "propose").fields] == ["fortune"]
    table.agree(A, "correct_tally", stake="life", breaches=1)
    table.agree(A, "correct_leader", seat=D)
    assert [field.name for field in table.offer(D, "propose").fields] == ["life", "fortune"]


def test_a_stake_cannot_be_corrected_into_both_falling_and_safe():
    table = Evening("teams")
    for seat in (B, C, D, E):
        table.do(seat, "step_away", lend_to="bot")
    with pytest.raises(Refused):
        table.do(A, "correct_tally", breaches=3, quiet=3)


@pytest.mark.parametrize(("finder", "shown"), [(A, 1), (B, 0)])
def test_the_lab_tells_a_killer_made_by_a_showing_from_one_made_by_a_find(finder, shown):
    table = Evening()
    table.day({finder: LIBRARY}, {A: ("order", B)} if shown else {})
    for _ in range(3):
        table.night((B, "life"))
    metrics = GAME.metrics(table.state)
    assert (metrics["turned_by_showing"], metrics["shown_into_killing"], metrics["table_turned"]) == (shown, shown, 0.2)


def test_the_odds_of_a_blind_watch_match_a_count_of_every_watch():
    counts = Counter(str(sum(at < 3 for at in watch)) for watch in combinations(range(8), 4))
    assert GAME.questions[0].answer(seats=8, against=3, size=4) == {n: Fraction(c, 70) for n, c in counts.items()}
