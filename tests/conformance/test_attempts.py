"""Something else, as every game with a GM must have it."""

from random import Random

import pytest

from crosscut.engine.bots import at_random
from crosscut.games import GAMES
from crosscut.tables import log
from crosscut.tables.table import Table
from tests.support.playing import ready
from tests.support.sitting import A

each_game = pytest.mark.parametrize("game", [id for id, game in GAMES.items() if game.has_gm])


def carry_on(table, random):
    seat = random.choice(table.waiting())
    offer = next(offer for offer in table.offers(seat, kind="play") if not offer.blocked)
    table.take(seat, offer.id, {})


def able(table):
    return [seat for seat in table.seats if any(not offer.blocked for offer in table.offers(seat, "attempt"))]


def attempted(game):
    table, random = ready(game), Random(0)
    for _ in range(50):
        if seats := [seat for seat in able(table) if seat != table.state.seats.gm]:
            table.do(seats[0], "attempt", text="I bribe the clerk with figs.")
            return table, seats[0], table.state.seats.gm
        carry_on(table, random)
    raise AssertionError("Nobody could try anything.")


@each_game
@pytest.mark.parametrize("answer", ["roll", "yes", "no"])
def test_the_gm_is_waited_for_and_the_answer_is_told_as_story(game, answer):
    table, player, gm = attempted(game)
    assert table.waiting()[0] == gm
    assert table.offers(gm, kind="play")[0].hint == "I bribe the clerk with figs."
    table.tell(gm, "answer_attempt", "The clerk hates figs.", answer=answer)
    assert table.commits[-1].rolled or answer != "roll"
    assert not table.offers(gm, "answer_attempt")
    assert "The clerk hates figs." in table.areas(player)["board"]
    story = table.chronicle(None)
    assert story.index("bribe the clerk with figs") < story.index("The clerk hates figs.")


@each_game
def test_a_bot_gm_answers_with_a_roll(game):
    table, _, gm = attempted(game)
    table.do(gm, "step_away", lend_to="bot")
    table.move_bot(gm)
    assert table.commits[-1].rolled
    assert not table.state.attempts.open


@each_game
def test_the_roll_is_the_players_own_to_make_with_real_dice(game):
    table, player, gm = attempted(game)
    table.do(player, "use_real_dice")
    table.do(gm, "answer_attempt")
    assert table.offers(player, "enter_faces")


@each_game
def test_attempts_at_any_moment_answered_late_and_anyhow_leave_the_game_sound(game):
    table, random, answered = ready(game), Random(1), 0
    for _ in range(250):
        if table.state.over:
            break
        gm, luck = table.state.seats.gm or A, random.random()
        if luck < 0.2 and (seats := able(table)):
            table.do(random.choice(seats), "attempt", text="Something rash")
        elif (rulings := table.offers(gm, "answer_attempt")) and luck < 0.6:
            table.take(gm, rulings[0].id, at_random(None, rulings, random)[1])
            answered += 1
        else:
            carry_on(table, random)
    assert answered > 1
    assert Table.replay(log.read(table.stored())).match == table.state
