"""Whole games to read, played by sensible bots from a seed, and ways of reading them."""

import re
from collections import Counter
from random import Random

from crosscut.engine.fields import check_all
from crosscut.tables import chronicle, menu, worded
from crosscut.tables.chronicle import Reading
from crosscut.tables.draft import Draft
from tests.support.playing import ready


def bots_playing(table, seed=0, words=lambda seat, offer: ""):
    """Pauses before each move. `words` gives what its maker writes with it."""
    policy, random = table.game.policy("sensible", check_all(table.game.bot_settings, {})), Random(seed)
    while not table.state.over:
        yield
        seat = table.waiting()[0]
        offers = [offer for offer in menu.game_offers(table.table, seat) if not offer.blocked]
        offer, args = policy(table.view(seat), offers, random)
        draft = Draft(table.table, seat, table.dice)
        worded.act(draft, offer, args, words(seat, offer), "")
        table.commit(draft)


def played_by_bots(game, seed=0, **more):
    table = ready(game, seed=seed)
    for _ in bots_playing(table, seed, **more):
        pass
    return table


def with_dice(table, seat=None):
    return chronicle.markdown(chronicle.told(table.table, Reading(seat, dice=True)))


def blocks(table, seat=None, **reading):
    return [block for leaf in chronicle.told(table.table, Reading(seat, **reading)).chapters for block in leaf.passages]


def repetition(text):
    """For each 1,000 words: how many runs of three have come before, and how many numbers are in figures."""
    words = re.findall(r"[\w’]+", text.lower())
    runs = Counter(zip(words, words[1:], words[2:], strict=False))
    return 1000 * (runs.total() - len(runs)) / len(words), 1000 * len(re.findall(r"\d+", text)) / len(words)
