"""Looking, quiet hours, reminders and the gathering story, on a clock that the test holds."""

from collections import defaultdict
from datetime import datetime

import pytest

from crosscut.notify import planning
from crosscut.notify.progress import Progress
from crosscut.notify.services import Discord
from crosscut.notify.wishes import SeatWishes, Wishes, quiet_hours
from crosscut.tables.channels import Setup
from crosscut.tables.looks import Look
from crosscut.tables.stirring import news_of
from tests.notify.seats import play, play_until, waited_for
from tests.support.servers import Server

HOUR = 3600
NIGHT = quiet_hours("22:00", "08:00", "Europe/London")


def at(when):
    return datetime.fromisoformat(when).timestamp()


NOON = at("2026-06-10T12:00+01:00")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("timing") / "test.db")
    yield running
    running.stop()


class Channel:
    """Ben's or the table's, just as it becomes Ben's move."""

    def __init__(self, server, own, story=False):
        self.ana, self.ben = self.seats = server.table("Ana", "Ben")
        self.ana.do("start")
        play_until(self.seats, lambda: waited_for(self.ben))
        self.room, self.holder = server.registry.rooms[self.ben.table], self.ben.id if own else ""
        self.news, self.setup = {news_of("turn", self.ben.id): self.room.table.length}, Setup("discord", "", story)
        self.progress = Progress(greeted=True, lines=self.room.table.journal.count(self.holder or None))
        self.wishes, self.looks = Wishes(), defaultdict(Look)

    def at(self, now):
        """What is sent, and when to look again."""
        moment = planning.Moment(self.room.table, self.news, self.wishes, self.looks.__getitem__, now)
        plan = planning.plan(moment, self.holder, self.setup, self.progress)
        self.progress, self.message = plan.progress, plan.message
        return plan.message and plan.message.text, plan.due


@pytest.fixture(params=["own", "table"])
def channel(request, server):
    return Channel(server, request.param == "own")


def test_one_reminder_follows_after_the_tables_wait(channel):
    channel.wishes = Wishes(reminder_hours=4)
    said, due = channel.at(NOON)
    assert waited_for(channel.ben) in said and due == NOON + 4 * HOUR
    assert channel.at(due - 1) == (None, due)
    said, due = channel.at(due)
    assert "still" in said.lower() and due is None
    assert channel.at(NOON + 99 * HOUR) == (None, None)


def test_no_reminder_comes_once_the_move_is_made(channel):
    _, due = channel.at(NOON)
    play_until(channel.seats, lambda: not waited_for(channel.ben))
    assert channel.at(due) == (None, None)


@pytest.mark.parametrize("wishes", [Wishes(reminder_hours=0), Wishes({"s2": SeatWishes(frozenset({"reminder"}))})])
def test_the_table_or_the_seat_can_do_without_reminders(channel, wishes):
    channel.wishes = wishes
    assert channel.at(NOON)[1] is None


def test_someone_who_goes_on_looking_is_not_notified_but_is_reminded_later(channel):
    channel.looks["s2"] = Look(NOON - 4, True)
    said, due = channel.at(NOON)
    assert said is None and due < NOON + 30
    channel.looks["s2"] = Look(NOON + 6, True)
    said, due = channel.at(due)
    assert said is None and "still" in channel.at(due)[0].lower()


def test_someone_whose_phone_went_dark_without_a_word_is_notified_shortly(channel):
    channel.looks["s2"] = Look(NOON - 4, True)
    assert channel.at(channel.at(NOON)[1])[0]


def test_someone_who_has_just_looked_away_is_notified_at_once(channel):
    channel.looks["s2"] = Look(NOON - 1, False)
    assert channel.at(NOON)[0]


def test_quiet_hours_hold_a_seats_own_until_morning_unless_it_has_looked_by_then(server):
    channel, late, morning = Channel(server, own=True), NOON + 11 * HOUR, NOON + 20 * HOUR
    channel.wishes = Wishes({"s2": SeatWishes(quiet=NIGHT)})
    assert channel.at(late) == (None, morning)
    held = channel.progress
    assert "Your move" in channel.at(morning)[0]
    channel.progress, channel.looks["s2"] = held, Look(late + HOUR)
    assert channel.at(morning)[0] is None


def test_in_quiet_hours_the_tables_channel_names_a_seat_without_ringing_it(server):
    channel = Channel(server, own=False)
    channel.wishes = Wishes({"s2": SeatWishes(quiet=NIGHT, mention="2" * 18)}, reminder_hours=1)
    assert "Ben" in channel.at(NOON + 11 * HOUR)[0] and channel.message.mentions == ()
    assert channel.at(NOON + 12 * HOUR) == (None, NOON + 20 * HOUR)
    assert channel.at(NOON + 20 * HOUR)[0] and channel.message.mentions == ("2" * 18,)


@pytest.mark.parametrize(
    ("hours", "now", "lifts"),
    [
        (("22:00", "08:00"), "2026-06-10T21:59+01:00", "2026-06-10T21:59+01:00"),
        (("22:00", "08:00"), "2026-06-10T22:00+01:00", "2026-06-11T08:00+01:00"),
        (("22:00", "08:00"), "2026-06-11T08:00+01:00", "2026-06-11T08:00+01:00"),
        (("09:00", "17:00"), "2026-06-10T10:00+01:00", "2026-06-10T17:00+01:00"),
        (("09:00", "17:00"), "2026-06-10T18:00+01:00", "2026-06-10T18:00+01:00"),
        (("22:00", "08:00"), "2026-03-28T23:00+00:00", "2026-03-29T08:00+01:00"),
        (("22:00", "01:30"), "2026-10-25T01:10+00:00", "2026-10-25T01:30+00:00"),
    ],
)
def test_quiet_hours_follow_the_seats_own_clock(hours, now, lifts):
    assert quiet_hours(*hours, "Europe/London").lifts(at(now)) == at(lifts)


def test_the_story_gathers_and_leaves_out_what_was_erased_undone_or_x_carded(server, monkeypatch):
    monkeypatch.setattr(Discord, "gathers", 30)
    channel = Channel(server, own=False, story=True)
    ana, ben = channel.seats
    channel.at(NOON)
    ben.do("narrate", text="Too much.")
    for move in ("x_card", "resume"):
        ana.do(move)
    ana.do("narrate", text="Second thoughts.")
    ana.do("erase_all_words")
    play(channel.seats).do("undo")
    ben.do("narrate", text="Rain.")
    assert channel.at(NOON + 1) == (None, NOON + 31)
    said, _ = channel.at(NOON + 31)
    assert said.endswith("“Rain.”") and "\n" not in said
    assert channel.at(NOON + 99)[0] is None


def test_a_seat_that_moves_and_is_asked_the_same_again_gets_the_whole_wait_before_its_reminder(server):
    channel = Channel(server, own=True)
    channel.at(NOON)
    channel.ben.do("say", text="Back soon.")
    channel.news[news_of("moved", channel.ben.id)] = channel.room.table.length
    assert channel.at(NOON + 20 * HOUR) == (None, NOON + 44 * HOUR)
