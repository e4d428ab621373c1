from collections import Counter
from math import inf

import pytest
from msgspec.structs import replace

from crosscut.engine import packs
from crosscut.errors import Gone
from crosscut.games import GAMES
from crosscut.lab import comparison_words as words
from crosscut.lab.comparison import compared
from crosscut.lab.forecast import Forecast, Record, Setup, forecast
from crosscut.tables import log
from crosscut.web import real_play
from tests.support.playing import open_offers, ready
from tests.support.reports import played_out
from tests.support.sitting import A, B, Sitting

LABELS = {"won": "Share of games that are won (aim for half)", "gold": "Gold at the end"}


def bots(count=100):
    """Game n has n moves and n gold, and the first quarter are won."""
    return Forecast([Record(Counter(Dig=n), metrics={"won": float(n < count / 4), "gold": n}) for n in range(count)])


def test_a_table_is_placed_among_the_bots_games():
    found = compared(LABELS, [(Record(Counter(Dig=95, Sing=2), metrics={"won": 1, "gold": 50}), bots())])
    won, gold = found.metrics
    assert (won.label, won.kind, won.real_text, won.forecast) == ("Games that are won", "chance", "Yes", 0.25)
    assert (gold.verdict, gold.usual_text, gold.below, gold.above) == ("usual", "10 to 89", 0.5, 0.49)
    assert words.length(found) == "It took 97 moves, more than 97% of the bots’ games."
    assert [(move.name, move.real, move.forecast) for move in found.moves] == [("Dig", 95, 49.5), ("Sing", 2, 0)]
    assert words.habits(found) == "More of “Sing” and “Dig” than the bots."


def test_many_tables_are_held_to_a_narrower_range_than_one():
    table, expected = Record(Counter(Dig=70), metrics={"won": 0, "gold": 70}), bots()
    assert compared(LABELS, [(table, expected)]).metrics[1].verdict == "usual"
    found = compared(LABELS, [(table, expected)] * 9)
    assert (found.metrics[1].verdict, found.metrics[0].real_text, found.games) == ("high", "0 of 9", 100)


def test_too_few_games_give_no_forecast():
    found = compared(LABELS, [(Record(Counter(Dig=3), metrics={"won": 1, "gold": 5}), bots(9))])
    assert (found.metrics, found.length, found.moves, found.luck) == ((), None, (), None)


def test_luck_counts_standard_deviations_over_dice_of_any_size():
    assert Record(dice=Counter({(6, 6): 35, (6, 1): 35})).luck == 0
    assert Record(dice=Counter({(6, 6): 1, (2, 1): 1})).luck == pytest.approx(2 / (38 / 12) ** 0.5)
    assert Record().luck is None


@pytest.mark.parametrize("game", ["far-apart", "team-play", "earth-resists", "way-of-the-earth", "conspiracy"])
def test_a_real_table_is_counted_by_the_names_that_the_bots_games_are(game):
    table = played_out(game)
    played = real_play.counted(table.stored())
    expected = forecast(played.setup, 2, inf)
    assert played.record.counted and len(expected.records) == 2 and not expected.hidden
    assert played.record.metrics == table.game.metrics(table.state)
    assert set(played.record.moves) & set(expected.records[0].moves)
    assert bool(played.record.dice) == table.game.has_dice


def test_secret_moves_are_not_counted():
    table = played_out("conspiracy")
    moves = real_play.counted(table.stored()).record.moves
    assert any("searched.1" in body.decode() for body in table.stored())
    assert "Propose" in moves and not {"Search", "Ballot", "Watch"} & set(moves)


def test_a_metric_that_hangs_on_a_secret_is_left_out_and_never_read_from_the_truth():
    class Coy(type(GAMES["far-apart"])):
        def as_known_to(self, state, viewer):
            return replace(state, couples=tuple(replace(couple, love=-7) for couple in state.couples))

    game = Coy()
    expected = forecast(Setup(game, {"periods": 2}, packs.built_in(game), 3), 10, inf)
    assert expected.hidden == {"love"} and expected.records[0].metrics["love"] == -7
    shown = {it.name for it in compared(game.metric_labels, [(expected.records[0], expected)]).metrics}
    assert "reunion" in shown and "love" not in shown


def test_an_undone_move_is_not_counted():
    def counted(undoes):
        table = ready("far-apart")
        seat = table.waiting()[0]
        if undoes:
            table.take(seat, open_offers(table, seat)[0].id, {})
            table.do(seat, "undo")
        return real_play.counted(played_out(table).stored()).record.moves

    assert counted(True) == counted(False)


def test_a_log_from_before_moves_had_names_gives_the_rest():
    table = played_out("far-apart")
    played = real_play.counted([log.encode(replace(commit, move=None)) for commit in table.commits])
    found = compared(table.game.metric_labels, [(played.record, forecast(played.setup, 10, inf))])
    assert found.metrics and found.luck and not found.length and not found.moves


def test_a_game_under_way_is_refused_and_a_forecast_stops_when_its_time_is_up():
    table = ready("far-apart")
    with pytest.raises(Gone, match="not ended"):
        real_play.counted(table.stored())
    assert not forecast(Setup(table.game, table.table.options, table.table.pack, 3), 1000, -1).records


HIDDEN = """format = 1
game = "homebrew"
seats = { min = 2, max = 2 }
[shared]
tide = { max = 4 }
doom = { seen_by = "nobody" }
[moves.row]
name = "Row"
dice.roll = "d6"
add = { tide = 1 }
[moves.plot]
name = "Plot"
secret = true
dice.roll = "d20"
add = { tide = 1, doom = "roll" }
[[endings]]
name = "ashore"
when = "tide >= 4"
"""


def test_a_homebrew_table_is_told_in_its_own_words_with_nothing_of_its_secret_moves():
    table = Sitting("homebrew", 2, pack=HIDDEN)
    for seat, move, face in ((A, "row", 6), (B, "plot", 20), (A, "plot", 19), (B, "row", 5)):
        table.do(seat, move, faces=[face])
    played = real_play.counted(table.stored())
    assert (played.record.moves, played.record.dice) == ({"Row": 2}, {(6, 6): 1, (6, 5): 1})
    found = compared(played.setup.game.metric_labels, [(played.record, forecast(played.setup, 10, inf))])
    assert found.metrics[0].label == "Games that end in “ashore”" and [move.name for move in found.moves] == ["Row"]
