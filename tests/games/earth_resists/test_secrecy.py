"""Two histories that differ only in a secret look the same to everyone but the GM."""

from random import Random

import msgspec
import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.games import GAMES
from tests.games.earth_resists.war import STATION, TRAIN, TUNNEL, begin, deploy, end_missions
from tests.support.sitting import NAMES, A, B, C, Sitting

BUILT_IN = packs.built_in_text(GAMES["earth-resists"])


def altered(*changes):
    text = BUILT_IN
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return deploy(begin(3, pack=text), agents=True)


def assert_only_the_gm_can_tell(one, other):
    for viewer in (B, C, None):
        assert one.output(viewer) == other.output(viewer)
    assert one.output(A) != other.output(A)


def play(table, seat_moves):
    for move, args in seat_moves:
        seat = next(seat for seat in table.seats if table.offers(seat, move))
        table.do(seat, move, **args)


ONE_MOVE = [("advance", {"to": STATION})] * 2 + [("follow", {"lead": 0, "faces": [6, 6]}), ("cut_back", {})]


def test_a_location_that_nobody_has_seen_reaches_no_player():
    plain = altered()
    other = altered(
        (
            '{ name = "Wrecked Train", threat = 3, cover = 4, look = "Palms',
            '{ name = "Wrecked Train", threat = 6, cover = 0, look = "Feet',
        ),
        ("Wrecked Train", "Nest"),
        ('"Pump Room", threat = 2', '"Pump Room", threat = 5'),
        ("A stilt went still", "It feared salt"),
    )
    assert_only_the_gm_can_tell(plain, other)
    for step in ONE_MOVE:
        for table in (plain, other):
            play(table, [step])
        assert_only_the_gm_can_tell(plain, other)
    for table in (plain, other):
        table.do(A, "correct_position", who="0", place=TUNNEL)
    assert "Nest" in other.html(B) and "Nest" not in plain.html(B)


def test_unfound_leads_their_number_and_the_truth_reach_no_player():
    last = '  { name = "Shut the machine down"'
    extra = '  { name = "Dig", approach = "force", skill = "chess", scene = "", finding = "" },\n'
    plain = altered()
    other = altered(
        (last, extra + last),
        ("Break into Turbine Four", "Drain the pond"),
        ("The director’s daughter", "The cat"),
        ("A tenth of the output", "All the output"),
    )
    for step in ONE_MOVE:
        assert_only_the_gm_can_tell(plain, other)
        for table in (plain, other):
            play(table, [step])
    assert_only_the_gm_can_tell(plain, other)
    for table in (plain, other):
        end_missions(table, False, False)
    assert all(plain.output(viewer) == other.output(viewer) for viewer in (B, C, None))


@pytest.mark.parametrize(
    "secret_moves",
    [
        [("draft_map", {"name": "Lair"}), ("draft_place", {"name": "Door"}), ("drop_map", {})],
        [("correct_location", {"place": TRAIN, "what": what, "to": 1}) for what in ("threat", "aliens")],
    ],
)
def test_the_gms_hidden_moves_leave_no_trace_not_even_in_a_players_undo(secret_moves):
    plain, other = altered(), altered()
    for table in (plain, other):
        play(table, ONE_MOVE[:1])
    for move, args in secret_moves:
        other.do(A, move, **args)
    assert other.offers(B, "undo")
    assert_only_the_gm_can_tell(plain, other)


def test_a_table_with_a_bot_gm_corrects_only_what_it_has_seen():
    table = altered()
    table.do(A, "step_away", lend_to="bot")
    assert len(table.offer(B, "correct_location").field("place").options) == 3
    assert "Wrecked Train" not in str(table.output(B))


def test_a_gm_who_hands_over_loses_sight_of_the_map_and_the_new_one_gains_it():
    table = altered()
    assert "Wrecked Train" in table.html(A) and "Wrecked Train" not in table.html(C)
    table.do(A, "hand_gm", seat=C)
    assert "Wrecked Train" in table.html(C)
    for secret in ("Wrecked Train", "Break into Turbine Four"):
        assert secret not in str(table.output(A))


@pytest.mark.parametrize("seed", range(4))
def test_through_a_whole_war_no_player_is_sent_an_unseen_name_or_an_unfound_lead(seed):
    table, random = Sitting("earth-resists", 3, seed=seed), Random(seed)
    policy, checked, known = table.game.policy("sensible", {"finale_week": None}), 0, set()
    while not table.state.over:
        seat = table.waiting()[0]
        offer, args = policy(table.view(seat), table.offers(seat, kind="play"), random)
        table.take(seat, offer.id, args)
        skirmish, shadow = table.state.skirmish, table.state.shadow
        places = {p.name: n in skirmish.seen for n, p in enumerate(skirmish.map.places)} if skirmish else {}
        leads = {lead.name: n < shadow.opened for n, lead in enumerate(shadow.case.leads)} if shadow else {}
        known |= {name for name, found in (places | leads).items() if found}
        sent = msgspec.json.encode((table.view(B), table.offers(B, kind="play")), enc_hook=repr).decode()
        # As a whole JSON string, since a briefing may use the same word.
        for name in (places | leads).keys() - known:
            assert f'"{name}"' not in sent
            checked += 1
    assert checked


def known_to(table, viewer):
    return table.game.as_known_to(table.state, viewer)


def test_what_players_know_is_the_same_whatever_the_secrets_are():
    last = '  { name = "Shut the machine down"'
    extra = '  { name = "Dig", approach = "force", skill = "chess", scene = "", finding = "" },\n'
    plain = altered()
    other = altered(
        ("Wrecked Train", "Nest"),
        ("A stilt went still", "It feared salt"),
        (last, extra + last),
        ("The director’s daughter", "The cat"),
    )
    other.do(A, "draft_map", name="Lair")
    other.do(A, "correct_location", place=TRAIN, what="aliens", to=2)
    assert all(known_to(plain, viewer) == known_to(other, viewer) for viewer in (B, C, None))
    assert known_to(plain, A) != known_to(other, A)


@pytest.mark.parametrize(("seed", "bots"), [(0, "sensible"), (1, "sensible"), (2, "random"), (3, "reckless")])
def test_through_a_whole_war_each_view_follows_from_what_that_seat_knows(seed, bots):
    game, dice = GAMES["earth-resists"], SeededDice(seed)
    begun = match.begin(game, {}, packs.built_in(game), NAMES[:3], dice).state
    for step in match.play_out(game, begun, game.policy(bots, {"finale_week": None}), dice, Random(seed)):
        for viewer in (A, B, None):
            known = game.as_known_to(step.state, viewer)
            assert game.view(known, viewer) == game.view(step.state, viewer)
            assert game.waiting(known) == game.waiting(step.state)
