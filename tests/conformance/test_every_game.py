"""What the engine relies on, checked for every game at every seat count."""

import re
from random import Random

import pytest

from crosscut.conformance import CHECKS, Trial
from crosscut.engine import packs
from crosscut.engine.bots import at_random
from crosscut.games import GAMES
from crosscut.tables import menu
from tests.support.playing import open_offers, random_move, ready
from tests.support.sitting import A, B, C

every_game = pytest.mark.parametrize("game", GAMES)
every_size = pytest.mark.parametrize(
    ("game", "seats"),
    [(id, n) for id, game in GAMES.items() for n in range(max(2, game.min_seats), game.max_seats + 1)],
)


@every_game
@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.__name__)
def test_a_game_passes_each_check(game, check):
    found = check(Trial(GAMES[game], packs.built_in(GAMES[game])))
    # A check must have had something to bite on, unless the game has no such thing.
    # The open table has no secrets. `tests/games/homebrew` checks files that do.
    bare = {"far-apart": ("views", "lines"), "conspiracy": ("real_dice",), "homebrew": ("views", "lines")}
    spared = bare.get(game, ("lines",))
    assert re.match("[1-9]", found) or check.__name__ in spared


@every_size
def test_two_histories_that_differ_only_in_a_personal_secret_look_the_same(game, seats):
    plain, secretive = ready(game, seats), ready(game, seats)
    for table in (plain, secretive):
        random = Random(seats)
        for turn in range(15):
            if table is secretive and turn % 5 == 0:
                table.do(B, "keep_secret", text="I was never there")
            if not table.state.over:
                random_move(table, random)
    for viewer in (None, A, *plain.seats[2:]):
        assert plain.output(viewer) == secretive.output(viewer)
    assert plain.output(B) != secretive.output(B)


@every_game
@pytest.mark.parametrize("lender", [A, B])
def test_a_stand_in_is_told_when_to_move_and_can_reach_every_offer(game, lender):
    table, random, stood_in = ready(game), Random(6), 0
    table.do(lender, "step_away", lend_to=C)
    for _ in range(150):
        table.run_bots()
        if table.state.over:
            break
        pages = {viewer: table.html(viewer) for viewer in (None, lender, C)}
        ids = re.findall(r' id="([^"]+)"', pages[C])
        assert len(ids) == len(set(ids)) and "data-yours" not in pages[lender]
        offers = [offer for offer in menu.passing_offers(table.table, C) if not offer.blocked]
        assert all(f'data-offer="{offer.id}"' in pages[C] for offer in offers)
        seat = random.choice(table.waiting())
        if seat == lender:
            assert "data-yours" in pages[C]
            stood_in += 1
        mover = C if seat == lender else seat
        theirs = [offer for offer in open_offers(table, mover) if (offer.for_seat or mover) == seat]
        offer, args = at_random(None, theirs, random)
        table.take(mover, offer.id, args)
    # Most of Conspiracy's choices are secret, so a bot makes them.
    assert stood_in or game == "conspiracy"


@every_game
def test_rules_are_numbered_in_order_and_events_carry_a_version(game):
    game = GAMES[game]
    numbers = [rule.number for section in game.rulebook.sections for rule in section.rules]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))
    assert all(re.fullmatch(r"[a-z.-]+\.\d+", event.__struct_config__.tag) for event in game.events)
