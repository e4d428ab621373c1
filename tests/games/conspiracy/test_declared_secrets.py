"""`as_known_to` takes away all that a seat must not know, and nothing that its view needs."""

from contextlib import suppress
from random import Random

import msgspec
import pytest

from crosscut.dice.sources import SeededDice
from crosscut.engine import match, packs
from crosscut.engine.bots import at_random
from crosscut.engine.seats import SeatTaken
from crosscut.engine.step import Step
from crosscut.errors import Refused
from tests.games.conspiracy.stacked import CAST, GAME, LIBRARY, SNOW, Evening
from tests.games.conspiracy.test_secrecy import MODES, SEATS, history
from tests.support.sitting import NAMES, A, B, C, D, E


def states(mode, seed):
    """With a latecomer, second thoughts, bargains, and people going public."""
    pack, dice, random = packs.built_in(GAME), SeededDice(seed), Random(seed)
    state = match.begin(GAME, {"mode": mode, "scenario": pack.scenarios[seed].id}, pack, NAMES[: 5 + seed], dice).state
    state = SeatTaken("late", "Latecomer").apply(state)
    while not state.over:
        view = GAME.view(state, random.choice(state.players).seat)
        if not (offers := GAME.asides(view) if random.random() < 0.04 else ()):
            view = GAME.view(state, random.choice(GAME.waiting(state)).seat)
            offers = GAME.offers(view)
        step = Step(state, view.you, dice)
        with suppress(Refused):
            match.play(GAME, step, *at_random(view, offers, random))
        yield (state := step.state)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(3))
def test_every_view_can_be_made_without_the_secrets(mode, seed):
    for state in states(mode, seed):
        for viewer in (None, *state.seats.names):
            known = GAME.as_known_to(state, viewer)
            assert GAME.view(known, viewer) == GAME.view(state, viewer)
            assert GAME.waiting(known) == GAME.waiting(state)
            assert (known == state) == state.over


def evening(mode, viewer, role, twin):
    cast, facts, moves = history(mode, viewer, role, twin)
    table = Evening(mode, cast, facts)
    for seat, move, about, args in moves[len(SEATS) :]:
        table.dice.load(*[1] * len(SEATS))
        table.take(seat, table.offer(seat, move, about).id, args)
        table.dice.queued.clear()
        if move != "change":
            yield table.state


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("viewer", "role"), [(None, "nurse"), (B, "nurse"), (C, "chauffeur")])
def test_evenings_that_differ_only_in_secrets_are_known_alike(mode, viewer, role):
    for one, other in zip(*(evening(mode, viewer, role, twin) for twin in (False, True)), strict=True):
        assert one != other
        assert GAME.as_known_to(one, viewer) == GAME.as_known_to(other, viewer)


def words_known_to(table, viewer):
    known = GAME.as_known_to(table.state, viewer)
    return msgspec.json.encode((known.pack, known.scenario, known.clues, known.players)).decode()


def test_a_fact_and_the_thought_that_it_stirs_are_known_only_once_they_arrive():
    table, fact, thought = Evening(), SNOW.fact("order").text, "Pavel was nineteen"
    table.search({A: LIBRARY})
    table.do(A, "show", fact="order", to=B)
    assert [seat for seat in (None, *SEATS) if fact in words_known_to(table, seat)] == [A]
    assert thought not in words_known_to(table, B)
    table.show()
    assert [seat for seat in (None, *SEATS) if fact in words_known_to(table, seat)] == [A, B]
    assert [seat for seat in (None, *SEATS) if thought in words_known_to(table, seat)] == [B]


def test_nobody_knows_which_facts_their_own_beliefs_wait_on():
    table = Evening()
    assert any("order" in belief.when for belief in table.state.character(1).beliefs)
    assert '"order"' not in words_known_to(table, B)


def test_only_a_killer_in_teams_knows_the_sides():
    def killers(mode, viewer):
        known = GAME.as_known_to(Evening(mode, CAST).state, viewer)
        return [player.seat for player in known.players if player.wants("life") == "strike"]

    assert (killers("teams", C), killers("teams", D), killers("crossed", C)) == ([C, E], [], [C])
