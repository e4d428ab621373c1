"""A form that edits holds today's values for each subject, so sending it untouched changes none of them."""

from random import Random

import pytest

from crosscut.engine.fields import Number, Text
from crosscut.errors import Refused
from crosscut.games import GAMES
from crosscut.tables import acting, menu
from crosscut.tables.draft import Draft
from tests.support.playing import ready, wander

MOVES = 120
# Numbers that the rules hold to another field of the same form, so that a change may not take.
BOUND = ("progress", "marks", "actions")


def plain(value):
    return list(value) if isinstance(value, tuple) else value


def from_game(game, state, seat):
    view = game.view(state, seat)
    return [*game.offers(view), *game.asides(view), *game.corrections(view)]


def after_sending(table, seat, offer, args):
    """The same form as it would then be, if it is accepted and still on offer. The table itself does not change."""
    draft = Draft(table.table, seat, table.dice)
    # A correction is sent as if the table had agreed.
    draft.carried = True
    try:
        acting.act(draft, offer, args)
    except Refused:
        return None
    return next((each for each in from_game(table.game, draft.match, seat) if each.id == offer.id), None)


def forms_that_edit(game):
    for seed in range(2):
        table, random = ready(game, seed=seed), Random(seed)
        for turn, _ in zip(range(MOVES), wander(table, random, 0.3), strict=False):
            if turn % 6 == 0 and not table.state.over:
                seat = table.seats[turn // 6 % len(table.seats)]
                yield from ((table, random, seat, o) for o in menu.passing_offers(table.table, seat) if o.edits)


@pytest.mark.parametrize("game", GAMES)
def test_an_edit_sent_with_only_its_subject_changes_none_of_its_values(game):
    sent = 0
    for table, random, seat, offer in forms_that_edit(game):
        for name, value in offer.current({}).items():
            assert offer.field(name).default() == value, f"{offer.id} opens on another subject’s {name}"
        for each in offer.edits:
            subject = {name: plain(value) for name, value in each.subject}
            values = offer.current(subject)
            assert values.keys() == dict(each.values).keys(), offer.id
            for name, value in (subject | values).items():
                assert offer.field(name).check(value) == value, offer.id
        unnamed = any(isinstance(f, Text) and not (f.optional or f.preset) for f in offer.fields)
        if offer.blocked or offer.for_seat or unnamed:
            continue
        subject = {name: plain(value) for name, value in random.choice(offer.edits).subject}
        values = offer.current(subject)
        if again := after_sending(table, seat, offer, subject):
            assert again.current(subject) == values, offer.id
            sent += 1
        # Values that were only defaults would pass that, so one is changed, and must then show.
        if numbers := [name for name in values if isinstance(offer.field(name), Number) and name not in BOUND]:
            field = offer.field(random.choice(numbers))
            to = field.sample(random)
            if again := after_sending(table, seat, offer, subject | {field.name: to}):
                assert again.current(subject).get(field.name, to) == to, (offer.id, subject, field.name)
    assert sent
