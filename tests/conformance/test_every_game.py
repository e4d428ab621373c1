"""What the engine relies on, checked for every game at every seat count."""

import re
from random import Random

import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.bots import at_random
from crosscut.engine.fields import check_all
from crosscut.errors import Gone, Invalid
from crosscut.games import GAMES
from crosscut.tables import archive, log, menu
from crosscut.tables.table import Table
from tests.support.playing import LONGEST, meddle, open_offers, random_move, ready
from tests.support.sitting import NAMES, A, B, C

every_game = pytest.mark.parametrize("game", GAMES)
every_size = pytest.mark.parametrize(
    ("game", "seats"), [(id, n) for id, game in GAMES.items() for n in range(game.min_seats, game.max_seats + 1)]
)


@every_size
def test_someone_can_always_move_and_the_log_replays_to_the_same_table(game, seats):
    table, random = ready(game, seats, seed=seats), Random(seats)
    for _ in range(LONGEST):
        if table.state.over:
            break
        random_move(table, random)
    assert table.state.over
    replayed = Table.replay(log.read(table.stored()))
    assert (replayed.match, replayed.state) == (table.state, table.table.state)
    assert replayed.journal.entries == table.table.journal.entries
    assert all(line.strip() for seat in table.seats for line in table.journal(seat))


@every_size
@pytest.mark.parametrize("order", [1, -1])
def test_always_taking_the_first_default_plays_to_the_end(game, seats, order):
    table = ready(game, seats, seed=seats)
    for _ in range(LONGEST):
        if table.state.over:
            break
        seat, offer = next((seat, offer) for seat in table.seats[::order] for offer in open_offers(table, seat))
        table.take(seat, offer.id, offer.default())
    assert table.state.over


@every_size
def test_every_bot_policy_finishes_a_game(game, seats):
    game = GAMES[game]
    for name in game.policies:
        dice, policy = SeededDice(seats), game.policy(name, check_all(game.bot_settings, {}))
        options = {**game.trial.options, **game.lab_options}
        state = match.begin(game, options, packs.built_in(game), NAMES[:seats], dice).state
        for _, step in zip(range(LONGEST), match.play_out(game, state, policy, dice, Random(seats)), strict=False):
            state = step.state
        assert state.over
        assert set() < set(game.metrics(state)) <= set(game.metric_labels)


@every_size
def test_values_that_were_not_offered_are_refused(game, seats):
    table, random = ready(game, seats), Random(seats)
    for _ in range(30):
        if table.state.over:
            break
        seat, before = table.waiting()[0], len(table.commits)
        offers = table.offers(seat)
        assert len({offer.id for offer in offers}) == len(offers)
        assert not {offer.move for offer in table.game.offers(table.view(seat))} & set(menu.MOVES)
        for offer in open_offers(table, seat):
            for args in ({"unheard_of": 1}, *({field.name: {"no": [0.5]}} for field in offer.fields)):
                with pytest.raises(Invalid):
                    table.take(seat, offer.id, args)
        with pytest.raises(Gone):
            table.take(seat, "unheard_of", {})
        assert len(table.commits) == before
        random_move(table, random)


@every_size
def test_an_offered_undo_restores_the_game(game, seats):
    table, random, undone = ready(game, seats, seed=1), Random(seats), 0
    for _ in range(80):
        if table.state.over:
            break
        before = table.state
        seat = random_move(table, random)
        if table.offers(seat, "undo") and not table.commits[-1].rolled and random.random() < 0.4:
            table.do(seat, "undo")
            assert table.state == before
            undone += 1
    assert Table.replay(log.read(table.stored())).match == table.state, f"after {undone} undos"


@every_size
def test_corrections_absences_and_latecomers_never_jam_the_game(game, seats):
    table, random = ready(game, seats, seed=2), Random(seats)
    for turn in range(200):
        if table.state.over:
            break
        if turn == 20 and seats < table.game.max_seats:
            table.join("Late")
        if turn % 40 == 10:
            table.do(table.seats[-1], "step_away", lend_to=random.choice(["bot", "nobody"]))
        away = table.table.seats[table.seats[-1]].away or table.table.seats[table.seats[-2]].away
        if away and (turn % 40 == 25 or any(table.table.seats[seat].away for seat in table.waiting())):
            table.run_bots()
            for seat in table.seats:
                if table.table.seats[seat].away:
                    table.do(seat, "come_back")
        elif turn % 4 == 3:
            meddle(table, random)
        else:
            random_move(table, random)
    assert archive.read(archive.write(table.table, table.stored()))[1].match == table.state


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
def test_real_dice_can_play_every_roll(game):
    table, random = ready(game), Random(3)
    for seat in table.seats:
        table.do(seat, "use_real_dice")
    for _ in range(LONGEST):
        if table.state.over:
            break
        random_move(table, random)
    assert table.state.over
    assert Table.replay(log.read(table.stored())).match == table.state


@every_game
def test_the_board_draws_every_offer_and_no_id_twice(game):
    table, random = ready(game), Random(4)
    for turn in range(LONGEST):
        for viewer in (None, *table.seats) if turn < 60 or turn % 7 == 0 or table.state.over else ():
            html = table.html(viewer)
            ids = re.findall(r' id="([^"]+)"', html)
            assert len(ids) == len(set(ids)), [id for id in ids if ids.count(id) > 1]
            assert " style=" not in html, "the content security policy forbids inline styles"
            for offer in menu.passing_offers(table.table, viewer) if viewer else ():
                assert offer.blocked or f'data-offer="{offer.id}"' in html
        if table.state.over:
            break
        random_move(table, random)
    assert all(table.output(viewer)["chronicle"].chapters for viewer in (None, *table.seats))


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
def test_erased_words_leave_the_log_and_every_screen(game):
    table, random = ready(game), Random(5)
    table.do(A, "say", text="regrettable")
    for _ in range(120):
        if not table.state.over:
            random_move(table, random)
            meddle(table, random, "regrettable")
    for seat in table.seats:
        table.do(seat, "erase_all_words")
    assert b"regrettable" not in b"".join(table.stored())
    assert "regrettable" not in str([table.output(viewer) for viewer in (None, *table.seats)])


@every_game
def test_rules_are_numbered_in_order_and_events_carry_a_version(game):
    game = GAMES[game]
    numbers = [rule.number for section in game.rulebook.sections for rule in section.rules]
    assert sorted(numbers) == list(range(1, len(numbers) + 1))
    assert all(re.fullmatch(r"[a-z.-]+\.\d+", event.__struct_config__.tag) for event in game.events)
