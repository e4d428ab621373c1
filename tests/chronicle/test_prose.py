"""It reads as a story, and not as a log."""

import re
from collections import Counter
from itertools import count

import pytest

from crosscut.engine.chronicle import by_headings
from crosscut.engine.lines import Line
from crosscut.engine.stock import stock
from tests.support.stories import blocks, played_by_bots, repetition, with_dice

# Three-word runs that have come before, for each 1,000 words. docs/chronicle.md has the figures.
MOST_REPEATS = {"far-apart": 50, "conspiracy": 80, "earth-resists": 45, "team-play": 45, "way-of-the-earth": 45}


@pytest.mark.parametrize("game", MOST_REPEATS)
def test_a_bots_game_repeats_little_and_keeps_its_numbers_for_those_who_ask(game):
    table = played_by_bots(game)
    repeats, figures = repetition(table.chronicle(None))
    assert repeats < MOST_REPEATS[game] and figures < 3
    assert repetition(with_dice(table))[1] > 5
    keys = Counter(key for block in blocks(table) for key in block.keys)
    assert max(keys.values()) == 1


@pytest.mark.parametrize("game", ["team-play", "way-of-the-earth", "earth-resists"])
def test_no_sifting_of_stock_prose_loses_a_word_that_someone_wrote(game):
    numbers = count()
    table = played_by_bots(game, words=lambda seat, offer: f"Saying number {next(numbers)} here." * (len(offer.id) % 2))
    public = set(re.findall(r"Saying number \d+ ", " ".join(table.journal(None))))
    assert len(public) > 20 and public == set(re.findall(r"Saying number \d+ ", table.chronicle(None)))


def test_any_games_chapter_tells_a_sentence_once_unless_it_answers_someones_words():
    missed, said = Line("", story="It missed."), Line("Ana:", "voice", "Again!")
    (chapter,) = by_headings([missed, missed, said, missed, missed])
    assert [passage.text for passage in chapter.passages] == ["It missed.", "Again!", "It missed."]


def test_any_games_stock_prose_takes_turns_and_a_name_with_braces_stays_as_it_is():
    ways = "{name} fell.", "down went {name}."
    lines = [Line("").telling(stock(ways, name=name)) for name in ("Ana", "{name}", "Cy")]
    assert by_headings(lines)[0].passages[0].text == "Ana fell. Down went {name}. Cy fell."
