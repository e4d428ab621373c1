"""A socket that is pushed only what has changed."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

from crosscut.conformance.playing import wander
from crosscut.games import GAMES
from crosscut.tables.seat_view import seat_view
from crosscut.web import wire
from crosscut.web.api_feeds import changes
from crosscut.web.json_patch import Patch
from tests.support.servers import frame
from tests.support.sitting import A, B, Sitting


def documented():
    """The client in the manual is the one under test."""
    manual, names = (Path(__file__).parents[2] / "docs" / "interface.md").read_text(encoding="utf-8"), {}
    exec(manual.split("```py\n")[1].split("```")[0], names)
    return names["apply"]


apply = documented()


def sent(value):
    return json.loads(msgspec.json.encode(value))


@pytest.mark.parametrize("game", GAMES)
def test_applying_the_changes_always_gives_the_whole_view(game):
    trial, random = GAMES[game].trial, Random(1)
    table = Sitting(game, trial.seats, lobby=True, **trial.options)
    held = {seat: (seat_view(table.table, seat), sent(wire.table_view(table.table, seat))) for seat in (A, B, None)}
    table.do(A, "start")
    for turn, _ in enumerate(islice(wander(table, random, meddling=0.25, words="a/b~c"), 120)):
        if turn % 9 == 0:
            table.do(B, "keep_secret", text=f"Secret {turn}")
        for seat, (was, view) in held.items():
            # A slow reader is pushed several moves at once.
            if random.random() < 0.8:
                now = seat_view(table.table, seat)
                apply(view, sent(changes(was, now)))
                assert json.dumps(view, sort_keys=True) == json.dumps(
                    sent(wire.table_view(table.table, seat)), sort_keys=True
                )
                held[seat] = now, view


class Card(msgspec.Struct, frozen=True, omit_defaults=True, rename="upper"):
    id: int
    note: str = ""


def test_any_two_values_are_joined_by_their_patch():
    random = Random(0)

    def value(depth):
        some = range(random.randint(0, 5))
        match random.randint(0, 5 if depth else 1):
            case 0:
                return random.choice([None, 2, "", "x", True])
            case 1:
                return tuple(Card(random.randint(0, 6), random.choice(["", "a"])) for _ in some)
            case 2:
                return {random.randint(0, 3): value(depth - 1) for _ in some}
            case 3:
                return {random.choice(["a/b", "~1", "", "0"]): value(depth - 1) for _ in some}
        return [value(depth - 1) for _ in some]

    for _ in range(2000):
        old, new, patch = {"it": value(2)}, {"it": value(2)}, Patch()
        patch.compare("", old, new)
        apply(held := sent(old), sent(patch.operations))
        assert held == sent(new)


def test_an_entry_more_in_a_long_list_is_one_change():
    cards, patch = tuple(map(Card, range(300))), Patch()
    patch.compare("", cards, (Card(-1), *cards[:-1], Card(299, "turned")))
    assert [(each["op"], each["path"]) for each in patch.operations] == [("add", "/0"), ("add", "/300/NOTE")]


def test_the_first_push_is_whole_and_a_hidden_move_pushes_nothing(server):
    ana, ben = server.table("Ana", "Ben")
    with ana.live("?changes=true") as live:
        first = frame(live)
        assert first == {"view": ana.view(), "lines": ana.journal()}
        ben.do("keep_secret", text="Unheard")
        ben.do("say", text="Heard")
        assert frame(live) == {"changes": [], "lines": ana.journal()[-1:]}
        ana.do("start")
        apply(first["view"], frame(live)["changes"])
        assert first["view"] == ana.view()
