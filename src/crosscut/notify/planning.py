"""What a channel should be sent now, and when to look again. It reads no clock, and nothing hidden from its owner."""

from collections.abc import Callable, Container, Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.seats import SeatId
from crosscut.engine.text import counted, listed
from crosscut.notify import story
from crosscut.notify.progress import Progress
from crosscut.notify.services import SERVICES, Message
from crosscut.notify.wishes import Wishes
from crosscut.tables import waits
from crosscut.tables.channels import Setup
from crosscut.tables.looks import Look
from crosscut.tables.stirring import OVER, asked_at, is_whisper, news_of
from crosscut.tables.table import Table

# How long a reminder is put off for someone who is looking.
LOOKING_SECONDS = 600


class Plan(Struct, frozen=True):
    """`progress` stands once any message has gone."""

    message: Message | None
    progress: Progress
    due: float | None = None


class Moment(Struct, frozen=True):
    table: Table
    news: Mapping[str, int]
    wishes: Wishes
    look: Callable[[SeatId], Look]
    now: float

    def message(self, sentences: Iterable[str], mentions: Iterable[str] = ()) -> Message | None:
        text, title = story.without_keys(" ".join(sentences)), story.without_keys(self.table.state.title)
        return Message(text, title, tuple(mentions)) if text else None


def plan(at: Moment, holder: str, setup: Setup, was: Progress) -> Plan:
    if at.table.state.pause:
        return Plan(None, was)
    return _for_seat(at, holder, was) if holder else _for_table(at, setup, was)


def _is_new(at: Moment, was: Progress, key: str) -> bool:
    return at.news.get(key, 0) > was.told


def _noticing(at: Moment, was: Progress, keys: Iterable[str]) -> Progress:
    latest = max((at.news.get(key, 0) for key in keys), default=0)
    return replace(was, noticed=(latest, at.now)) if latest > was.noticed[0] else was


def _reminder_due(at: Moment, seat: SeatId, since: float) -> float | None:
    if not at.wishes.reminder_hours or "reminder" in at.wishes.of(seat).muted:
        return None
    due = since + 3600 * at.wishes.reminder_hours
    if due > at.now:
        return due
    return at.now + LOOKING_SECONDS if at.look(seat).until() > at.now else at.wishes.of(seat).awake(at.now)


def _waits(
    at: Moment, was: Progress, asked: Iterable[SeatId], fresh: Iterable[SeatId]
) -> tuple[dict[SeatId, float], list[SeatId], float | None]:
    """The waits that are yet to get a reminder, the seats that get one now, and when the next is due."""
    since = {seat: was.waits[seat] for seat in asked if seat in was.waits} | dict.fromkeys(fresh, at.now)
    dues = {seat: due for seat, began in since.items() if (due := _reminder_due(at, seat, began)) is not None}
    late = [seat for seat, due in dues.items() if due <= at.now]
    later = min((due for due in dues.values() if due > at.now), default=None)
    return {seat: began for seat, began in since.items() if seat not in late}, late, later


def _deadline(at: Moment, seats: Container[SeatId]) -> str:
    """As a span, since the reader's zone is not known."""
    dues = [wait.due for wait in waits.summary(at.table).waits if wait.seat in seats and wait.due]
    if not dues:
        return ""
    hours = round((60 * min(dues) - at.now) / 3600)
    span = counted(hours // 24, "day") if hours >= 48 else counted(hours, "hour")
    return f" A bot steps in {f'after about {span}' if hours > 0 else 'soon'}."


def _for_seat(at: Moment, seat: SeatId, was: Progress) -> Plan:
    table, own, look = at.table, at.wishes.of(seat), at.look(seat)
    task, name = asked_at(table).get(seat), table.seats.name(seat)
    was = _noticing(at, was, [OVER, *(news_of(kind, seat) for kind in ("turn", "whisper", "card"))])
    fresh = task is not None and (not was.greeted or _is_new(at, was, news_of("turn", seat)))
    lines = [shown.entry.line for shown in story.standing_after(table.journal, seat, was.lines)]
    whispers = sum(is_whisper(line, seat) for line in lines)
    carded = _is_new(at, was, news_of("card", seat)) and any(line.card for line in lines)
    # It shows on a locked phone, so it does not say who whispered, or which card.
    news = [
        sentence
        for kind, happened, sentence in (
            ("turn", fresh, f"Your move, {name}: {task}.{_deadline(at, [seat])}"),
            ("turn", table.match.over and _is_new(at, was, OVER), "The game is over."),
            ("whisper", whispers, f"You have {whispers} whispers." if whispers > 1 else "You have a whisper."),
            ("card", carded, "You have been shown a card."),
        )
        if happened and kind not in own.muted
    ]
    if not was.greeted:
        news.insert(0, "Notifications are on.")
    elif look.at >= was.noticed[1]:
        news = []
    elif news and (later := max(look.until(), own.awake(at.now))) > at.now:
        return Plan(None, was, later)
    begins = fresh or (task and _is_new(at, was, news_of("moved", seat)))
    since, late, due = _waits(at, was, [seat] if task else [], [seat] if begins else [])
    news += [f"It is still your move, {name}: {task}.{_deadline(at, [seat])}"] if late else []
    done = replace(was, greeted=True, told=table.length, lines=table.journal.count(seat), waits=since)
    return Plan(at.message(news), done, due)


def _for_table(at: Moment, setup: Setup, was: Progress) -> Plan:
    notice, service = _table_notice(at, was), SERVICES[setup.service]
    untold = story.untold(at.table.journal, was.lines) if setup.story and was.greeted else []
    if not untold:
        lines = at.table.journal.count(None) if was.greeted else was.lines
        due = notice.due if was.greeted or not setup.story else at.now
        return Plan(notice.message, replace(notice.progress, lines=lines, part=0, gathering=None), due)
    began = at.now if was.gathering is None else was.gathering
    if notice.message is None and (ready := began + service.gathers) > at.now:
        return Plan(None, replace(notice.progress, gathering=began), min(ready, notice.due or ready))
    # The story first, so that whoever is called has it above the call.
    piece, lines, part = story.next_piece(untold, service, was.lines, was.part)
    done = replace(was, lines=lines, part=part, noticed=notice.progress.noticed)
    gathering = None if lines == untold[-1].n else began
    return Plan(Message(piece) if piece.strip() else None, replace(done, gathering=gathering), at.now)


def _table_notice(at: Moment, was: Progress) -> Plan:
    table, asked = at.table, asked_at(at.table)
    was = _noticing(at, was, [news_of("turn", seat) for seat in asked])
    fresh = [seat for seat in asked if not was.greeted or _is_new(at, was, news_of("turn", seat))]
    called = [seat for seat in fresh if not was.greeted or at.look(seat).at < was.noticed[1]]
    # Each may be about to show that they have seen it.
    if called and was.greeted and (later := min(at.look(seat).until() for seat in called)) > at.now:
        return Plan(None, was, later)
    since, late, due = _waits(at, was, asked, fresh)
    sentences = [] if was.greeted else ["This table will post here."]
    if called or late:
        shown = asked if called else {seat: asked[seat] for seat in late}
        for task in dict.fromkeys(shown.values()):
            names = listed(table.seats.name(seat) for seat, its in shown.items() if its == task)
            sentences.append(f"{'Waiting' if called else 'Still waiting'} for {names} to {task}.")
        sentences[-1] += _deadline(at, shown)
    if table.match.over and _is_new(at, was, OVER):
        sentences.append("The game is over.")
    rung = [seat for seat in called if "turn" not in at.wishes.of(seat).muted] + late
    mentions = [own.mention for seat in rung if (own := at.wishes.of(seat)).mention and own.awake(at.now) <= at.now]
    return Plan(at.message(sentences, mentions), replace(was, greeted=True, told=table.length, waits=since), due)
