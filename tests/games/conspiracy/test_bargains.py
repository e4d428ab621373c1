from random import Random

import pytest
from markupsafe import Markup
from msgspec.structs import replace

from crosscut.engine import match, packs
from crosscut.engine.fields import check_all
from crosscut.engine.step import Step
from crosscut.errors import Invalid, Refused
from crosscut.games.conspiracy import haggling
from crosscut.games.conspiracy.promises import Bargain
from crosscut.games.conspiracy.rules.bargains import promisable
from tests.games.conspiracy.stacked import CAST, GAME, LIBRARY, Evening, finish
from tests.support.dice import LoadedDice
from tests.support.sitting import NAMES, A, B, C, D, E

SENSIBLE = GAME.policy("sensible", check_all(GAME.bot_settings, {}))


def shake(table, by, to, gives, asks, words=""):
    table.do(by, "offer_bargain", to=to, gives=gives, asks=asks, words=words)
    table.do(to, "answer_bargain", answer="yes")


def verdicts(table):
    return table.state.bargains[0].verdicts


def test_a_bargain_is_offered_accepted_broken_and_told_at_the_end():
    table = Evening("crossed")
    table.do(E, "offer_bargain", words="I only drive the car.", to=A, gives="guard-life", asks="back-fortune")
    table.do(A, "answer_bargain", answer="yes", words="Do not make me sorry.")
    table.night((E, "life"))
    assert "In private, Eli offered" in table.chronicle(A)
    assert "broke" not in table.chronicle(A)
    finish(table)
    story = table.chronicle(C)
    told = [
        "In private, Eli offered to guard the bedroom door, if Ana would back Eli for the strongroom.",
        "**Eli:** I only drive the car.",
        "Ana shook on it.",
        "**Ana:** Do not make me sorry.",
        "Eli had struck at the bedroom door.",
        "Eli had promised Ana to guard the bedroom door, and broke that promise.",
        "Ana had promised to back Eli for the strongroom, and did.",
        "The second day",
    ]
    assert [story.index(each) for each in told] == sorted(story.index(each) for each in told)
    assert "and broke that promise" in table.html(None)
    assert (GAME.metrics(table.state)["bargains_struck"], GAME.metrics(table.state)["promises_broken"]) == (1, 0.5)


@pytest.mark.parametrize(
    ("promise", "watchers", "strikes", "verdict"),
    [
        ("guard-life", [E], [], "kept"),
        ("guard-life", [E], [(E, "fortune")], "kept"),
        ("guard-life", [E], [(E, "life")], "broken"),
        ("guard-life", [A, B], [], "untested"),
        ("strike-life", [E], [(E, "life")], "kept"),
        ("strike-life", [E], [(E, "fortune")], "broken"),
        ("strike-life", [A, B], [], "untested"),
    ],
)
def test_a_promise_about_a_post_is_tested_only_by_standing_there(promise, watchers, strikes, verdict):
    table = Evening("crossed")
    shake(table, E, B, promise, "guard-life")
    table.night(*strikes, watchers=watchers)
    table.night((E, "life"))
    assert verdicts(table)[0] == verdict


@pytest.mark.parametrize(
    ("backer", "watchers", "against", "verdict"),
    [
        (B, [E], [], "kept"),
        (B, [E], [B], "broken"),
        (B, [C], [B], "untested"),
        (A, [E], [], "kept"),
        (A, [C], [], "broken"),
    ],
)
def test_to_back_someone_is_to_name_them_if_you_lead_and_to_vote_for_them(backer, watchers, against, verdict):
    table = Evening("crossed")
    shake(table, backer, E, "back-life", "guard-life")
    table.propose(*watchers)
    table.vote(*against)
    table.watch()
    assert verdicts(table)[0] == verdict


def test_nobody_is_held_to_a_plan_or_a_vote_from_before_they_agreed():
    table = Evening("crossed")
    table.propose(E)
    table.vote(B, C, D)
    table.propose(A, C)
    shake(table, B, A, "back-life", "guard-life")
    shake(table, C, E, "back-life", "guard-life")
    table.vote()
    table.watch()
    assert [each.verdicts[0] for each in table.state.bargains] == ["kept", "untested"]


def test_a_leader_who_agrees_during_the_vote_has_not_broken_their_word_by_the_plan():
    table = Evening("crossed")
    table.propose(A, B)
    shake(table, A, E, "back-life", "guard-life")
    table.vote()
    table.watch()
    assert verdicts(table) == ("untested", "untested")


@pytest.mark.parametrize(("to", "verdict"), [(B, "kept"), ("all", "kept"), (C, "broken")])
def test_a_promise_to_show_a_fact_is_kept_if_they_get_to_see_it(to, verdict):
    table = Evening()
    shake(table, A, B, "show", "guard-life")
    table.day({A: LIBRARY}, {A: ("order", to)})
    table.night()
    assert verdicts(table)[0] == verdict


def test_an_offer_lapses_once_it_is_too_late_for_either_promise():
    table = Evening()
    table.do(A, "offer_bargain", to=B, gives="show")
    table.do(C, "offer_bargain", to=B)
    assert len(table.offers(B, "answer_bargain")) == 2
    table.day()
    assert [offer.label for offer in table.offers(B, "answer_bargain")] == ["Answer Cy"]
    table.propose()
    table.vote()
    assert not table.offers(B, "answer_bargain", "offer_bargain")
    table.watch()
    assert not table.offers(B, "answer_bargain")
    assert finish(table).chronicle(D).count("Ben never answered.") == 2


def test_there_is_one_offer_a_day_and_a_refusal_binds_nobody():
    table = Evening("crossed")
    table.do(E, "offer_bargain", to=A)
    table.do(A, "answer_bargain", answer="no")
    assert not table.offers(E, "offer_bargain", "undo") + table.offers(A, "answer_bargain", "undo")
    table.night((E, "life"))
    assert table.offers(E, "offer_bargain")
    story = finish(table).chronicle(B)
    assert "Ana refused." in story
    assert "had promised" not in story


def test_a_settled_stake_cannot_be_bargained_over():
    table = Evening("crossed")
    table.agree(A, "correct_tally", stake="life", breaches=3)
    with pytest.raises(Invalid):
        table.do(B, "offer_bargain", to=A, gives="guard-life")


def test_a_promise_in_a_note_needs_the_note_and_is_judged_at_the_end_by_whoever_it_was_made_to():
    table = Evening("crossed")
    with pytest.raises(Refused, match="Write the note"):
        table.do(A, "offer_bargain", to=B, gives="note")
    shake(table, A, B, "note", "guard-life", "I will swear that you were with me.")
    assert not table.offers(B, "judge_promise")
    assert "Only Ben can say" in finish(table).chronicle(C)
    assert [seat for seat in table.seats if table.offers(seat, "judge_promise")] == [B]
    table.do(B, "judge_promise", verdict="broken")
    assert "Ana had promised Ben to do as the note says, and broke that promise." in table.chronicle(C)
    assert not table.offers(B, "judge_promise")


def test_a_bargain_changes_nothing_that_anyone_else_receives():
    seen = []
    for bargaining in (False, True):
        table, outputs = Evening("crossed"), []
        table.propose(E)
        table.after = lambda table, outputs=outputs: outputs.append([table.output(each) for each in (A, B, C, None)])
        table.after(table)
        if bargaining:
            shake(table, D, E, "back-life", "guard-life", "Between us.")
            assert outputs[0] == outputs[1] == outputs[2]
            del outputs[1:]
        assert table.offers(A, "undo")
        table.do(B, "offer_bargain", to=C)
        table.vote()
        table.watch((E, "life"))
        seen.append(outputs)
    assert seen[0] == seen[1]


def test_the_other_party_cannot_tell_a_side_or_a_broken_word_from_a_bargain():
    seen = []
    for cast, striker in ((CAST, C), (("schoolmaster", "advocate", "porter", *CAST[3:]), B)):
        table = Evening("crossed", cast)
        offer = table.offer(C, "offer_bargain")
        shake(table, C, A, "guard-life", "back-life")
        table.night((striker, "life"), watchers=[B, C])
        seen.append((offer, table.output(A), verdicts(table)[0]))
    assert seen[0][:2] == seen[1][:2]
    assert [each[2] for each in seen] == ["broken", "kept"]


def test_shut_the_cover_names_nobody():
    table = Evening("crossed")
    table.do(E, "offer_bargain", to=B)
    cover = table.html(B).partition("r-bargains")[2].partition("<summary>")[2].partition("</summary>")[0]
    assert Markup(cover).striptags() == "Bargains: a note for youLookHide"


def test_a_fresh_deal_forgets_bargains():
    table = Evening("crossed")
    shake(table, A, B, "guard-life", "guard-life", "Old business.")
    table.agree(A, "redeal")
    table.read()
    assert table.offers(A, "offer_bargain")
    assert "Old business" not in finish(table).chronicle(A)


def test_a_table_without_bargains_offers_none_and_nor_does_one_from_before_them():
    assert not Evening("crossed", bargains=False).offers(A, "offer_bargain")
    assert not GAME.initial({"mode": "crossed", "scenario": "snow"}, packs.built_in(GAME)).bargaining


def with_a_bot(seat, mode="crossed"):
    table = Evening(mode)
    table.do(seat, "step_away", lend_to="bot")
    return table


@pytest.mark.parametrize(
    ("bot", "gives", "asks", "chance"),
    [
        (B, "back-life", "guard-life", 78),
        (E, "back-life", "guard-life", 66),
        (B, "strike-life", "back-life", 15),
        (E, "strike-life", "back-life", 78),
        (B, "back-life", "strike-life", 15),
        (E, "back-life", "strike-life", 85),
    ],
)
def test_a_bot_answers_at_once_by_its_interest_but_never_so_surely_as_to_prove_it(bot, gives, asks, chance):
    for face, answer in ((chance, "accepted"), (chance + 1, "declined")):
        table = with_a_bot(bot)
        before = table.output(C)
        table.do(A, "offer_bargain", to=bot, gives=gives, asks=asks, faces=[face])
        assert table.state.bargains[0].answer == answer
        assert table.output(C) == before


def test_a_bot_will_not_promise_what_it_cannot_read_or_readily_back_a_suspect():
    table = Evening("crossed")
    table.night((E, "life"), watchers=[B])
    view, promises = table.view(B), promisable(table.view(B))

    def chance(by, asks):
        return haggling.willingness(view, Bargain(2, by, 1, promises["guard-life"], promises[asks]))

    assert (chance(0, "note"), chance(4, "back-life")) == (0, 15)
    assert chance(0, "back-life") > 60


def test_a_bot_names_whoever_it_promised_to_back():
    table = Evening("crossed")
    shake(table, A, E, "back-life", "guard-life")
    plans = [SENSIBLE(table.view(A), table.offers(A, kind="play"), Random(seed))[1] for seed in range(20)]
    assert all(E in plan["life"] for plan in plans)
    assert not all(E in plan["fortune"] for plan in plans)


def test_a_loyal_bot_keeps_off_the_watch_whoever_offered_to_strike_there():
    table = Evening("crossed")
    table.do(B, "offer_bargain", to=A, gives="strike-life")
    plans = [SENSIBLE(table.view(A), table.offers(A, kind="play"), Random(seed))[1] for seed in range(20)]
    assert not any(B in plan["life"] for plan in plans)
    assert any(B in plan["fortune"] for plan in plans)


def test_a_bot_that_has_voted_already_changes_its_vote_to_keep_its_word():
    table = Evening("crossed")
    table.propose(A, E)
    table.do(B, "ballot", answer="no")
    table.do(B, "step_away", lend_to="bot")
    table.do(E, "offer_bargain", to=B, gives="guard-life", asks="back-life", faces=[1])
    table.vote()
    assert table.state.plans[-1].noes == ()


def test_a_bot_shows_the_fact_that_it_promised():
    table = with_a_bot(B, "beliefs")
    table.do(A, "offer_bargain", to=B, gives="guard-life", asks="show", faces=[1])
    table.run_bots()
    table.search()
    table.run_bots()
    table.show()
    assert [(each.by, each.to) for each in table.state.showings] == [(1, 0)]


def test_a_plotting_bot_keeps_its_word_more_often_than_it_lies_low_but_not_when_the_night_decides():
    def guards(nights, promised):
        table = Evening("crossed")
        for _ in range(nights):
            table.night()
        if promised:
            shake(table, E, A, "guard-life", "back-life")
        table.propose(E)
        table.vote()
        acts = [SENSIBLE(table.view(E), table.offers(E, "watch"), Random(seed))[1]["act"] for seed in range(100)]
        return acts.count("guard")

    assert guards(0, True) > guards(0, False) + 15
    assert guards(2, True) == 0


def test_a_bots_offer_is_the_same_whatever_its_side():
    offers, all_bots = [], match.begin(GAME, {}, packs.built_in(GAME), NAMES[:5], LoadedDice(0)).state.seats
    for cast in (CAST, CAST[::-1]):
        state = replace(Evening("crossed", cast).state, seats=all_bots)
        steps = [Step(state, A, LoadedDice(seed)) for seed in range(20)]
        for step in steps:
            haggling.make_offers(step)
        offers.append([event for step in steps for event in step.events])
    assert offers[0] == offers[1]
    assert len(offers[0]) > 10
