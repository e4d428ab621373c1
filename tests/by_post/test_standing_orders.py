from itertools import islice
from random import Random

import pytest

from crosscut.conformance.playing import default_move
from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.bots import at_random
from crosscut.engine.unprompted import unprompted
from crosscut.errors import Invalid
from crosscut.games import GAMES
from crosscut.lab import handoffs
from crosscut.tables import bots
from tests.support.playing import ready
from tests.support.post import PostSitting
from tests.support.sitting import A, B

OURS = "far-apart", "conspiracy", "team-play", "earth-resists", "way-of-the-earth"


def war(seats=2):
    table = PostSitting("far-apart", seats)
    for seat in table.seats:
        table.do(seat, "muster")
    return table


def test_an_ordinary_table_has_no_orders_and_no_step_takes_itself():
    table = ready("conspiracy")
    assert not bots.due(table.table) and not table.offers(A, "leave_order", "set_deadline")


def test_the_gms_usual_pool_answers_at_once_and_the_journal_says_whose_order_it_was():
    table = war()
    table.order(A, "pool", way=3)
    table.do(B, "challenge")
    assert table.asked() == {}
    table.run_bots()
    assert (
        table.journal(B)[-2] == "By Ana’s standing order:"
        and table.offer(B, "roll_challenge").label == "Roll 2 against 5"
    )


def test_a_second_challenge_goes_to_the_gm_in_person():
    table = war()
    table.order(A, "pool")
    table.do(B, "challenge", words="Over the top")
    table.run_bots()
    table.do(B, "propose", text="A night patrol")
    table.run_bots()
    assert list(table.asked()) == [A]


def test_an_order_is_changed_and_withdrawn():
    table = war()
    table.order(A, "pool", way=3)
    assert table.offer(A, "leave_order").default() == {"way": 3}
    with pytest.raises(Invalid):
        table.order(A, "pool", way=9)
    table.do(A, "withdraw_order")
    table.do(B, "challenge")
    table.run_bots()
    assert list(table.asked()) == [A]


def test_no_order_moves_during_a_pause_or_past_a_question_to_the_gm():
    table = war()
    table.do(B, "challenge")
    table.do(B, "pause")
    table.order(A, "pool")
    assert not bots.due(table.table)
    table.do(B, "resume")
    assert bots.due(table.table) == [A]
    table.do(B, "attempt", text="Desert")
    assert not bots.due(table.table)


def test_an_order_whose_move_has_no_line_is_not_announced():
    table = PostSitting("earth-resists")
    table.order(A, "cut", way=3)
    while table.view(A).awaited != "scene":
        default_move(table, table.waiting())
    before = table.journal(None)
    table.run_bots()
    assert table.view(A).awaited == "lead" and table.journal(None) == before


def house():
    """With the first plan put to the vote. Returns the table, and its watchers."""
    table = PostSitting("conspiracy", mode="teams")
    table.run_bots()
    assert table.state.phase == "plan", "nobody is waited for to read"
    table.do(table.waiting()[0], "propose")
    return table, [table.seats[at] for at in table.state.plans[-1].watches[0].players]


def test_a_watch_sealed_with_the_vote_is_kept_unseen_and_only_for_that_night():
    table, (first, *others) = house()
    (stake,) = table.state.open_stakes
    assert not table.offers(first, "leave_order")
    table.do(first, "ballot", answer="yes")
    before = [table.output(viewer) for viewer in (*others, None)]
    table.order(first, table.offer(first, "leave_order").about, **{stake: "guard"})
    assert [table.output(viewer) for viewer in (*others, None)] == before
    for seat in table.waiting():
        table.do(seat, "ballot", answer="yes")
    table.run_bots()
    assert list(table.asked()) == others and not [line for line in table.journal(None) if "’s standing order" in line]
    for seat in others:
        table.do(seat, "watch")
    table.do(table.waiting()[0], "propose", args={stake: [first, *others][: table.view(A).watch_size]})
    for seat in table.seats:
        table.do(seat, "ballot", answer="yes")
    table.run_bots()
    assert first in table.asked()


def test_a_protector_with_one_option_is_waited_for_like_a_plotter():
    table, watchers = house()
    for seat in table.seats:
        table.do(seat, "ballot", answer="yes")
    table.run_bots()
    assert list(table.asked()) == watchers
    assert min(len(table.offer(seat, "watch").field("act").options) for seat in watchers) == 1


def publicly(game, state, seat, key, args):
    """Whether the order answers, worked out with no secret to hand."""
    if game.id == "conspiracy":
        return state.phase in ("brief", "dusk", "search" if key == "search" else "night")
    public = game.as_known_to(state, None)
    if game.id == "team-play" and public.mission:
        # With no plan, every scene is the mission's last.
        public = public.with_mission(plan=None)
    return bool(unprompted(game, game.view(public, seat), {key: args}))


@pytest.mark.parametrize("id", OURS)
def test_every_way_of_every_order_is_legal_and_whether_it_answers_hangs_on_no_secret(id):
    game, plan, used, offered = GAMES[id], handoffs.ready_start(id, {}), set(), set()
    for seed, policy in enumerate((game.policy("sensible", plan.bot_settings), at_random)):
        dice, random = SeededDice(seed), Random(seed)
        start = match.begin(game, plan.options, plan.pack, plan.names, dice, bots=False)
        for step in islice(match.play_out(game, start.state, policy, dice, random), 250):
            state = step.state
            for seat in () if state.over else {each.seat for each in game.waiting(state)}:
                view = game.view(state, seat)
                for order in game.standing_orders(view):
                    offered.add(order.label)
                    args = {field.name: field.sample(random) for field in order.fields}
                    made = unprompted(game, view, {order.key: args})
                    assert bool(made) == publicly(game, state, seat, order.key, args), order.key
                    if made and made.order:
                        used.add(order.label)
                        match.play(game, match.Step(state, seat, SeededDice(0)), made.offer, made.args)
    assert used == offered and used
