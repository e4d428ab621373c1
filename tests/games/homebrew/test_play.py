"""Each part of the format, with scripted dice."""

import re

import pytest

from crosscut.errors import Invalid, Refused
from tests.games.homebrew.files import ENDLESS, SALT_RUN, plays, read, table_of, values
from tests.support.sitting import A, B, C

TICK = "[shared]\nn = {}\n[moves.tick]\nadd = { n = 1 }\n"


def smugglers():
    table = table_of(SALT_RUN, 3)
    for seat in (B, C):
        table.do(seat, "choose_playbook")
        table.do(seat, "make_character")
    return table


def test_effects_read_the_state_from_before_then_set_add_and_stop_at_the_limits():
    table = table_of(
        "[shared]\na = { start = 1, max = 9 }\nb = { start = 5, min = 0 }\nc = { start = 3, max = 4 }\n"
        '[moves.swap]\nadd = { a = "a", b = -9, c = -7 }\n'
        'outcomes = [{ name = "done", set = { a = "b", b = "a", c = 10 }, say = "a was {a}." }]\n'
    )
    table.do(A, "swap")
    assert table.state.shared == {"a": 6, "b": 0, "c": 3}
    assert "a was 1." in table.journal(B)[-1]


def test_rolls_are_made_once_in_order_and_no_dice_have_a_highest_of_0():
    table = table_of(
        '[shared]\nn = {}\n[moves.go]\ndice = { size = "d4 - 1", pool = "(size)d6" }\n'
        'set = { n = "100 * size + 10 * pool.highest + count(pool.faces >= 5)" }\n'
    )
    table.do(A, "go", faces=(4, 5, 2, 6))
    assert table.state.shared["n"] == 362
    table.do(B, "go", faces=(1,))
    assert table.state.shared["n"] == 0


def test_someone_who_was_passed_over_waits_for_the_next_round():
    table = table_of(
        '[sheet]\nawake = { start = true }\n[moves.nap]\nwhen = "me.awake"\nset = { "each.awake" = "each != me" }\n'
        + ENDLESS,
        3,
    )
    turns = []
    for _ in range(5):
        turns += table.waiting()
        table.do(turns[-1], "nap")
    assert turns == [A, B, C, A, B]


def test_in_free_turns_anyone_moves_again_and_again_but_a_bot_once_a_round():
    table = table_of('turns = "free"\n' + TICK + ENDLESS, lobby=True)
    table.do(A, "add_bot")
    table.do(A, "start")
    table.do(B, "tick")
    table.do(B, "tick")
    table.run_bots()
    assert (table.state.shared["n"], table.waiting()) == (3, [A, B])


def test_a_free_move_takes_no_turn_and_can_be_made_out_of_turn():
    table = smugglers()
    table.do(C, "give", item="purse", friend="c1")
    assert values(table, "gear") == [("knife", "lantern", "purse"), ("lantern",)]
    assert table.waiting() == [B]


def test_a_playbook_brings_its_own_starts_and_moves():
    table = smugglers()
    assert values(table, "playbook") == ["guide", "talker"] and values(table, "hardy") == [2, 1]
    assert "shortcut" in plays(table, B)
    table.do(B, "press", faces=(6,))
    assert plays(table, C) == ["press", "give"]


def test_points_must_all_be_spent_and_stop_at_a_max():
    table = table_of(SALT_RUN, 3)
    table.do(B, "choose_playbook", playbook="guide")
    for shares in ({"hardy": 3}, {"sly": 2}):
        with pytest.raises(Invalid):
            table.do(B, "make_character", points=shares)
    table.do(B, "make_character", points={"hardy": 2, "sly": 1}, gear=["rope"], home="The hulks", name="Mab")
    sheet = table.state.sheets["c1"]
    assert (sheet["hardy"], sheet["gear"], sheet["home"]) == (3, ("knife", "rope"), "The hulks")
    assert table.waiting() == [C]


@pytest.mark.parametrize(("answer", "faces", "strain"), [("yes", (1, 6), 1), ("no", (6,), 0)])
def test_help_is_asked_for_before_the_roll_and_costs_only_one_who_gives_it(answer, faces, strain):
    table = smugglers()
    table.do(B, "press", way="sly", helper="c2")
    assert table.waiting() == [C] and not plays(table, B)
    table.do(C, "answer_help", answer=answer, faces=faces)
    assert (values(table, "strain"), table.state.shared["miles"]) == ([0, strain], 2)


def test_a_choice_after_the_roll_holds_up_the_turn_and_says_what_each_side_does():
    table = smugglers()
    table.do(B, "press", faces=(4,))
    seen, _ = table.offer(B, "choose").field("option").options
    assert table.waiting() == [B] and seen.hint == "Your Marked becomes yes; Alarm +1"
    table.do(B, "choose", option="You are seen")
    assert (values(table, "marked"), table.state.shared["alarm"], table.waiting()) == ([True, False], 1, [C])


def test_several_options_are_picked_and_an_ending_waits_for_them():
    options = ", ".join(f'{{ name = "{n}", add = {{ n = {n} }} }}' for n in (1, 10, 100))
    table = table_of(
        f'{TICK}outcomes = [{{ name = "hit", picks = "n + 1", choose = [{options}] }}]\n'
        '[[endings]]\nname = "over"\nwhen = "n > 0"\n'
    )
    table.do(A, "tick")
    table.do(A, "choose", options=["10", "100"])
    assert (table.state.shared["n"], table.state.over) == (111, True)


def test_the_gm_moves_last_and_whoever_is_put_on_the_spot_answers():
    table = smugglers()
    table.do(B, "press", faces=(6,))
    table.do(C, "press", faces=(6,))
    table.do(A, "threaten", target="c2")
    assert plays(table, C) == ["endure", "pay"] and table.waiting() == [C]
    table.do(C, "endure", faces=(1, 1))
    assert (values(table, "strain"), table.state.round, table.state.shared["alarm"]) == ([0, 1], 2, 1)


def test_a_move_that_follows_reads_the_roll_before_it():
    table = table_of(
        '[shared]\nn = {}\n[moves.again]\nfollows = true\ndice.more = "(3 - count(roll.faces == 6))d6"\n'
        'set = { n = "count(roll.faces == 6) + count(more.faces == 6)" }\n'
        '[moves.try]\ndice.roll = "3d6"\noutcomes = [{ name = "short", then = ["again"] }]\n'
    )
    table.do(A, "try", faces=(6, 2, 2))
    table.do(A, "again", faces=(6, 6))
    assert (table.state.shared["n"], table.waiting()) == (3, [B])


def test_a_rotating_gm_passes_the_chair_each_round_and_keeps_a_character():
    table = table_of('gm = "rotating"\n[sheet]\nn = {}\n[moves.act]\nadd = { "me.n" = 1 }\n' + ENDLESS, 3)
    for seat in (B, C, A, C):
        table.do(seat, "act")
    assert (table.state.seats.gm, values(table, "n")) == (C, [1, 1, 2])


def test_phases_are_skipped_repeated_and_jumped_to():
    table = table_of(
        f'{TICK}[moves.flee]\nnext = "dawn"\n[moves.greet]\n'
        '[[phases]]\nname = "opening"\nwhen = "round == 1"\nmoves = ["greet"]\n'
        '[[phases]]\nname = "dawn"\nuntil = "n >= 3 * round"\nmoves = ["tick"]\n'
        '[[phases]]\nname = "dusk"\nmoves = ["flee"]\nadd = { n = 100 }\n' + ENDLESS
    )
    seen = []
    for seat, move in [(A, "greet"), (B, "greet"), (A, "tick"), (B, "tick"), (A, "tick"), (A, "flee")]:
        table.do(seat, move)
        seen.append(table.state.phase)
    assert seen == ["opening", "dawn", "dawn", "dawn", "dusk", "dawn"]
    assert (table.state.round, table.state.shared["n"]) == (2, 3)


def test_a_deck_gives_each_card_once_and_its_last_card_last():
    table = table_of(
        '[decks.omens]\ncards = ["Crow", "Moth", "Owl"]\ncount = 2\nlast = "Dawn"\n[moves.turn]\ndraw.card = "omens"\n'
        '[[endings]]\nname = "told"\nwhen = "omens.left == 0"\n'
    )
    seen = []
    for seat, faces in ((A, (2,)), (B, (2,)), (A, ())):
        table.do(seat, "turn", faces=faces)
        seen.append(table.view(None).cards["omens"].card.text)
    assert seen == ["Moth", "Owl", "Dawn"] and table.state.over


def test_a_deck_in_order_can_start_again():
    table = table_of(
        '[decks.days]\ncards = ["a", "b"]\nshuffled = false\nagain = true\n[moves.turn]\ndraw.day = "days"\n', 1
    )
    for day in "aba":
        table.do(A, "turn")
        assert table.view(A).cards["days"].card.text == day


def test_the_highest_scores_win():
    table = table_of(
        'score = "me.n"\n[sheet]\nn = {}\n[moves.roll]\ndice.roll = "d6"\nadd = { "me.n" = "roll" }\n'
        '[[endings]]\nname = "time"\nwhen = "round > 1"\n',
        3,
    )
    for seat, face in ((A, 2), (B, 5), (C, 5)):
        table.do(seat, "roll", faces=(face,))
    assert table.journal(None)[-2] == "The end: Time. Ben scores 5, Cy scores 5, Ana scores 2. Ben and Cy won."
    assert "Round 2" not in table.journal(None)


@pytest.mark.parametrize(
    ("staffing", "hands"),
    [("several", ["c1", "c3"]), ("alternates", [""]), ("spare", ["c1", "c3"]), ("shared", ["c1", "c2", "c3"])],
)
def test_a_seat_moves_with_any_character_that_its_staffing_gives_it(staffing, hands):
    ready = "".join(f'[[characters]]\nname = "{name}"\n' for name in ("Ash", "Birch", "Cedar"))
    table = table_of(
        f'staffing = "{staffing}"\n[sheet]\nn = {{}}\n[moves.act]\nadd = {{ "me.n" = 1 }}\n{ready}{ENDLESS}'
    )
    assert [offer.about for offer in table.offers(A, "act")] == hands
    table.do(A, "act", about=hands[-1])
    assert table.state.sheets[hands[-1] or "c1"]["n"] == 1 and table.waiting() == [B]


def test_when_nobody_can_move_the_table_is_told_and_can_go_on_or_end():
    table = table_of('[moves.wake]\nwhen = "round == 2"\n' + ENDLESS)
    assert "Nobody can move" in table.html(None) and plays(table, B) == ["finish", "go_on"]
    table.do(B, "go_on")
    table.do(A, "wake")
    table.do(B, "wake")
    table.do(A, "finish")
    assert table.state.over and table.game.metrics(table.state)["dead_end"] == 1


def test_phases_that_play_themselves_stop_to_ask_the_table():
    table = table_of('[shared]\nn = {}\n[[phases]]\nname = "drip"\nmoves = []\nadd = { n = 1 }\n' + ENDLESS)
    assert table.state.stuck and table.state.shared["n"] < 3


def test_a_game_with_no_endings_ends_when_everyone_is_done():
    table = table_of(TICK)
    table.do(A, "done")
    table.do(B, "tick")
    assert table.waiting() == [B]
    table.do(B, "done")
    assert table.state.over


def test_words_that_a_move_asks_for_are_told_and_can_be_erased():
    table = table_of('[moves.tell]\nask.answer = "words"\n')
    table.do(A, "tell", answer="The well was dry.")
    assert "The well was dry." in table.chronicle(B)
    table.do(A, "erase_all_words")
    assert "well" not in str(table.output(B)["api"]) + table.chronicle(B)


def test_a_files_text_stays_text():
    nasty = "<script>x</script>"
    table = table_of(
        f'name = "{nasty}"\nabout = "{nasty}"\n[shared]\nn = {{ name = "{nasty}" }}\n'
        f'[decks.deck]\ncards = ["{nasty}"]\n'
        f'[moves.go]\nname = "{nasty}"\ntext = "{nasty}"\ndraw.card = "deck"\nsay = "{nasty}"\nask.how = ["{nasty}"]\n'
    )
    assert nasty not in table.html(A)
    table.do(A, "go")
    assert nasty not in table.html(A) and "&lt;script" in table.html(A)


def test_rules_are_changed_in_play_and_values_keep_what_they_had():
    table = table_of('gm = "fixed"\n[lists]\nfears = ["Dogs"]\n' + TICK + ENDLESS)
    for _ in range(3):
        table.do(B, "tick")
    change = 'shared.n.max = 2\nsheet.fear = { deal = "fears" }\n[moves.rest]\nadd = { n = -1 }'
    table.do(A, "change_rules", text=change)
    table.do(B, "rest")
    assert (table.state.shared["n"], values(table, "fear")) == (1, ["Dogs"])
    assert [rule.title for rule in table.table.game.rulebook.sections[0].rules] == ["Tick", "Rest"]


def test_a_change_of_rules_with_a_mistake_is_refused_before_any_vote():
    table = table_of(TICK)
    with pytest.raises(Refused, match=r"moves.tick.when: there is no “m”"):
        table.do(B, "change_rules", text='moves.tick.when = "m > 1"')
    table.do(B, "change_rules", text="shared.m = {}")
    table.do(A, "vote", answer="yes")
    assert table.state.shared == {"n": 0, "m": 0}


def test_a_file_that_the_gm_changes_keeps_what_was_changed_in_play():
    table = table_of('gm = "fixed"\n' + TICK)
    table.do(A, "change_rules", text="shared.doom = { start = 4 }")
    state = table.game.with_pack(table.state, read('gm = "fixed"\n' + TICK + "[moves.rest]\n"))
    assert state.shared == {"n": 0, "doom": 4} and list(state.pack.moves) == ["tick", "rest"]


def test_the_gm_corrects_a_number_within_its_limits_and_tags():
    table = smugglers()
    with pytest.raises(Refused, match="runs from 0 to 8"):
        table.do(A, "correct_number", which="alarm", to=9)
    table.do(B, "press", faces=(6,))
    table.do(A, "correct_text", which="c1.gear", to="oar, eel spear")
    table.do(A, "correct_number", which="alarm", to=8)
    assert table.state.sheets["c1"]["gear"] == ("oar", "eel spear") and table.state.ending == "taken"


def test_a_value_that_is_worked_out_is_of_the_kind_that_it_gives():
    table = table_of(
        '[shared]\nn = {}\nfull = { equals = "n == 1" }\n[moves.tick]\nwhen = "not full"\nadd = { n = 1 }\n'
        "say = \"{names(each != me) if not full else 'Nobody'} looks on.\"\n" + ENDLESS
    )
    table.do(A, "tick")
    assert table.state.stuck and any("Ben looks on." in line for line in table.journal(None))


def test_decks_of_one_name_show_only_the_latest_card():
    table = table_of(
        '[decks]\nplace = { cards = ["Fen"] }\na = { name = "Ask", cards = ["Why?"] }\n'
        'b = { name = "Ask", cards = ["Who?"] }\n[moves]\n'
        'first = { draw = { x = "place", y = "a" } }\nsecond = { draw.y = "b" }\n'
    )
    table.do(A, "first")
    table.do(B, "second")
    assert [drawn.card.text for drawn in table.view(A).cards.values()] == ["Fen", "Who?"]


def test_bookkeeping_is_neither_asked_for_nor_told():
    table = table_of(
        '[sheet]\nmood = { kind = "text", show = "no" }\nluck = {}\n'
        '[moves.sulk]\nset = { "me.mood" = "\'sour\'", "me.luck" = 2 }\n'
    )
    table.do(A, "sulk")
    assert [field.name for field in table.offer(A, "rewrite").fields] == ["name"]
    assert "Luck +2" in table.journal(B)[-1] and "sour" not in table.journal(B)[-1]


@pytest.mark.parametrize(("roll", "shown"), [("2d6 + 3 - 1", "+2 ="), ("2d6kh1 - 1", "−1 ="), ("2d6cs>=5 + 1", "")])
def test_the_board_shows_what_was_added_to_dice_that_are_summed(roll, shown):
    table = table_of(f'[moves.go]\ndice.roll = "{roll}"\n')
    table.do(A, "go", faces=[2, 5])
    assert re.findall(r"<small>([^<]*=)</small>", table.html(A)) == [shown] * bool(shown)
