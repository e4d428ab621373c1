"""However the story is told now, a released table's lines keep their numbers, audiences and marks.

If one of these fails, put the narration back in step: an old event may be told in other words, but in as many lines,
to the same seats, quoting the same words. To tell it in more, see `Event`. The kept logs are never made again.
"""

import json
import lzma
from collections import defaultdict
from functools import cache

import pytest

from crosscut.engine.fields import check_all
from crosscut.tables import log, menu
from crosscut.tables.events import Retracted
from crosscut.tables.table import Table
from tests.promises.journal_shape import shape
from tests.promises.keep_journals import JOURNALS
from tests.promises.keep_release import RELEASES

FILES = sorted(JOURNALS.glob("*/*.json.xz"))
each_file = pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}-{path.name.split('.')[0]}")


@cache
def logs(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def commits_of(kept):
    return log.read([body.encode() for body in kept["commits"]])


def tags(body):
    return [event["event"] for event in json.loads(body)["events"]]


@each_file
def test_each_commit_is_told_in_as_many_lines_to_the_same_seats_with_the_same_marks(path):
    for kept in logs(path):
        lines = shape(Table.replay(commits_of(kept)), set(kept["words"]))
        for body, now, then in zip(kept["commits"], lines, kept["lines"], strict=True):
            assert now == then, f"{tags(body)} is told differently: {body[:600]}"


@each_file
def test_a_move_that_a_vote_or_real_dice_could_hold_is_still_on_offer(path):
    for kept in filter(lambda each: each["holdable"], logs(path)):
        commits, moves = commits_of(kept), {move["seq"]: move for move in kept["holdable"]}
        undone = {event.seq for commit in commits for event in commit.events if isinstance(event, Retracted)}
        table = Table(commits[0].events[0])
        for commit in commits[: max(moves) + 1]:
            if move := moves.get(commit.seq):
                offer = menu.find(table, move["seat"], move["offer"])
                assert offer, f"{move['offer']} is not among {[o.id for o in menu.offers(table, move['seat'])]}"
                assert move["args"].items() <= check_all(offer.fields, move["args"]).items()
            table.record(table.work_out(commit), undone)


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda path: path.name)
def test_every_event_of_a_release_is_in_a_kept_log(release):
    found = defaultdict(set)
    # An event that is no longer written is in the logs of a release that wrote it.
    for path in FILES:
        for kept in logs(path):
            found[path.name.split(".")[0]].update(tag for body in kept["commits"] for tag in tags(body))
    found["table"] = set().union(*found.values())
    released = json.loads((JOURNALS / release.name / "tags.json").read_text(encoding="utf-8"))
    assert not [(owner, tag) for owner, each in released.items() for tag in each if tag not in found[owner]]
