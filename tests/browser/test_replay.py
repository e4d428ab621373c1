"""Replay in a browser."""

from itertools import islice
from random import Random

import pytest
from playwright.sync_api import expect

from crosscut.conformance.playing import wander
from crosscut.games import GAMES
from tests.support.sitting import RENDERER, Sitting
from tests.web.test_replay import conspiracy, next_move


def test_a_journal_line_leads_to_its_board_and_the_steps_go_both_ways(server, phone):
    seats = server.table("Ana", "Ben", "Cy")
    seats[0].do("start")
    seats[1].do("say", text="The ferry is late again")
    for _ in range(12):
        next_move(seats)
    ben = phone().sit(server, seats[1])
    ben.tab("Journal")
    ben.page.locator("#journal").get_by_text("The ferry is late again").tap()
    ben.follow("Replay from here")
    ben.sees("The ferry is late again", "#reel-lines")
    board = ben.page.locator("#a-board")
    then = board.inner_text()
    ben.tap("Next")
    expect(ben.page.locator("#reel-lines")).not_to_contain_text("ferry")
    ben.tap("Back")
    ben.sees("The ferry is late again", "#reel-lines")
    assert board.inner_text() == then
    ben.page.locator("#reel-step").press("End")
    expect(board).not_to_have_text(then, use_inner_text=True)
    assert not ben.page.locator("[data-offer]").count()
    ben.inspect("replay")


def test_the_table_watches_a_board_that_was_opened(server, phone):
    seats = conspiracy(server)
    while not seats[0].view()["over"]:
        next_move(seats)
    ana, ben = phone().sit(server, seats[0]), phone().sit(server, seats[1])
    ben.unfold("Show the others what you knew")
    ben.move("Let the others replay my board")
    ana.follow("Replay it")
    ana.follow("Ben")
    ana.sees("Ben’s board")
    ana.unfold("Keep open")
    ana.tap("Play")
    ana.sees("Ben makes a move")
    ana.tap("Pause")
    ana.inspect("replay-opened")


@pytest.mark.parametrize("game", GAMES)
def test_every_board_can_be_drawn_with_no_offers(game):
    table = Sitting(game, GAMES[game].trial.seats, **GAMES[game].trial.options)
    for _ in islice(wander(table, Random(1)), 150):
        for seat in table.seats[:2]:
            drawn = "".join(RENDERER.area((game, each) for each in table.game.board(table.view(seat), ())))
            assert drawn and "data-offer" not in drawn
