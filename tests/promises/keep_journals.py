"""`python -m tests.promises.keep_journals` keeps logs that hold every event of this version, with their journals.

The logs come from seeded unruly play, and from the scripted play of the rules' own tests, which reaches rare events.
Only as much is kept as shows something new: an event that is told another way, or another offer that a log can name.
"""

import json
import lzma
import re
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

import crosscut
from crosscut.engine import seats
from crosscut.engine.bots import at_random
from crosscut.engine.events import events_in
from crosscut.engine.fields import Choice, Text, check_all
from crosscut.errors import Problem
from crosscut.games import GAMES
from crosscut.tables import events, log, menu, rewording
from crosscut.tables.events import Commit
from crosscut.tables.table import Table
from tests.promises.journal_shape import shape
from tests.support.playing import ready
from tests.support.sitting import A, B, Sitting

JOURNALS = Path(__file__).with_name("journals")
TESTS = ("tests/games", "tests/tables", "tests/binder/test_moves.py", "tests/chronicle/test_editing.py")
TESTS += (
    "tests/by_post/test_deadlines.py",
    "tests/by_post/test_standing_orders.py",
    "tests/preparing/test_every_game.py",
)
SCRIPTED = "not (browser or secrecy or whole_wars or never_stuck or best_play or test_bots)"
TABLE_EVENTS = events_in(seats, events, *menu.FEATURES)
SEEDS, TURNS = range(8), 400
# Each of these would soon leave little to play.
SELDOM = ("leave", "remove_seat", "erase_all_words", "pause", "x_card", "lock")
WRITTEN = """format = 1
game = "homebrew"
sheet = { look = { kind = "text" }, fear = { kind = "text", seen_by = "owner" } }
"""


class Recorder:
    """Notes every sitting, and each move that a vote or real dice could have held."""

    def __init__(self, patch):
        self.sittings = {}
        take = Sitting.take

        def noted(table, seat, offer_id, args):
            seq, offer = table.table.length, menu.find(table.table, seat, offer_id)
            take(table, seat, offer_id, args)
            holdable = self.sittings.setdefault(table, [])
            # A form that is made on request, such as a card's, is in no menu and is never held.
            for commit in table.commits[seq:] if offer else ():
                held = any(hasattr(event, "offer") and event.offer == offer_id for event in commit.events)
                if held or offer.kind == "correction" or (commit.rolled and offer.move not in menu.MOVES):
                    whole = check_all(offer.fields, offer.default() | args)
                    holdable.append({"seq": seq, "seat": seat, "offer": offer_id, "args": whole})

        patch.setattr(Sitting, "take", noted)


def unruly_move(table, random):
    people = [seat.id for seat in table.table.seats.seated if not seat.bot]
    offers = [(seat, o) for seat in people for o in table.offers(seat) if not (o.blocked or o.move == "delete_table")]
    kinds = (
        [(seat, o) for seat, o in offers if o.kind == "play" or o.move in ("resume", "come_back")],
        [(seat, o) for seat, o in offers if o.kind != "play" and o.move not in menu.MOVES],
        [(seat, o) for seat, o in offers if o.move in ("vote", "undo", "edit_words", "erase_words")],
        [(seat, o) for seat, o in offers if o.move in menu.MOVES and o.move not in SELDOM],
        [(seat, o) for seat, o in offers if o.move in SELDOM],
    )
    if not (choices := random.choices(kinds, (50, 25, 12, 12, 1))[0]):
        return
    seat, offer = random.choice(choices)
    args = at_random(None, [offer], random)[1]
    for field in offer.fields:
        if isinstance(field, Text) and random.random() < 0.7:
            args[field.name] = f"{field.name} {len(table.commits)}"
    if offer.move == "roll":
        args |= {"expression": "2d6 for luck", "faces": ""}
    if offer.move in ("edit_words", "erase_words"):
        lines = table.table.journal.backwards(seat)
        args["line"] = random.choice([s.n for s in lines if s.entry.line.quote and s.entry.author == seat] or [1])
    table.take(seat, offer.id, args)


def play_unruly(game, seed):
    random = Random(seed)
    options = game.options(Sitting(game.id, 1, lobby=True).table.pack)
    options = {**game.trial.options, **{each.name: each.sample(random) for each in options if isinstance(each, Choice)}}
    table = Sitting(game.id, game.trial.seats, seed=seed, **options)
    for seat in table.seats[: seed % 2 * 3]:
        table.do(seat, "use_real_dice")
    for _ in range(TURNS):
        with suppress(Problem):
            table.join("Late") if random.random() < 0.005 else unruly_move(table, random)


def play_the_rarest():
    table = Sitting("far-apart", 2)
    table.do(A, "reissue", seat=B)
    table.do(B, "vote", answer="yes")
    table.join("Ben")
    for seat in table.seats:
        table.do(seat, "muster")
    for seat in table.seats:
        table.do(seat, "step_away")

    # Only someone with no seat asks for one, and a sitting has nobody like that.
    by_hand(Sitting("far-apart", 2), "table.seat-asked-for.1", B, "Is that Ben?")

    # The built-in content never leads to these, though a log may hold them.
    table = ready("conspiracy")
    by_hand(table, "swayed.1", 0, table.state.players[0].objectives[0])
    homebrew = ready("homebrew", pack=WRITTEN)
    for table in (ready("earth-resists"), homebrew):
        for seat in (B, None):
            by_hand(table, "cast.held.1", table.state.cast.sheets[0].character, seat)
            by_hand(table, "cast.token.1", seat)
        by_hand(table, "cast.acted.1", B)
    for key in ("look", "fear"):
        for text in ("Moths", ""):
            by_hand(homebrew, "homebrew.written.1", homebrew.state.cast.sheets[0].character, key, text)

    table = Sitting("far-apart", 2, lobby=True)
    table.do(A, "change_options", periods=2)
    for seat in table.seats:
        table.do(seat, "share_chronicle")
    # A sitting has no channels.
    for to in ("Discord", ""):
        by_hand(table, "table.notices.1", A, to, bool(to))


def by_hand(table, tag, *fields):
    kind = next(kind for kind in (*table.game.events, *TABLE_EVENTS) if kind.__struct_config__.tag == tag)
    table.do(A, "say", text="Next")
    table.commits.append(Commit(table.table.length, (kind(*fields),), A))
    table.table.record(table.table.work_out(table.commits[-1]))


def novelties(commits, holdable):
    """Each thing that this log shows, and the first commit to show it."""
    found, table = {}, Table(commits[0].events[0])
    undone = {event.seq for commit in commits for event in commit.events if hasattr(event, "seq")}
    for commit in commits:
        told = 0
        for count, event in enumerate(commit.events, 1):
            lines = table.work_out(Commit(commit.seq, commit.events[:count])).lines
            how = [(e.style, e.rule, bool(e.quote), e.only and len(e.only) > 1, bool(e.unless)) for e in lines[told:]]
            filled = sorted(json.loads(log.encode(event)))
            found.setdefault((event.__struct_config__.tag, "told", *how), commit.seq)
            found.setdefault((event.__struct_config__.tag, "filled", *filled), commit.seq)
            told = len(lines)
        table.record(table.work_out(commit), undone)
    for entry in table.journal.entries:
        if entry.replaces is not None:
            first = commits[table.journal.entries[entry.replaces].seq].events[0]
            found.setdefault((first.__struct_config__.tag, "marked", entry.undone, entry.edited), entry.seq)
    for move in holdable:
        found.setdefault(kind_of(move), move["seq"])
    return found


def kind_of(move):
    name, *parts = move["offer"].split("/")[-1].split(":")
    return name, *(re.sub(r"[\w -]+", "x", part) for part in parts), *move["args"]


def kept_form(commits, holdable):
    words = set()
    for commit in commits:
        rewording.reworded(commit, lambda text: words.add(text) or text)
    table = Table.replay(commits)
    words &= {entry.line.quote for entry in table.journal.entries}
    bodies = [log.encode(commit).decode() for commit in commits]
    return {"commits": bodies, "words": sorted(words), "lines": shape(table, words), "holdable": holdable}


def chosen(sittings):
    """Again and again, the log that shows most that is new for its length, cut after its last new thing."""
    left = [(commits, holdable, novelties(commits, holdable)) for commits, holdable in sittings]
    while left := [each for each in left if each[2]]:
        commits, holdable, new = max(left, key=lambda each: len(each[2]) / (max(each[2].values()) + 20))
        moves = [move for move in holdable if new.get(kind_of(move)) == move["seq"]]
        yield kept_form(commits[: max(new.values()) + 1], moves)
        left = [(c, h, {key: seq for key, seq in found.items() if key not in new}) for c, h, found in left]


def is_its_log(table):
    """A test may have set up its table by hand."""
    with suppress(Exception):
        return Table.replay(log.read(table.stored())).match == table.state


def main():
    folder = JOURNALS / crosscut.__version__
    # Fails if it exists: what a release kept is never made again.
    folder.mkdir(parents=True)
    with pytest.MonkeyPatch.context() as patch:
        recorder = Recorder(patch)
        assert pytest.main(["-qx", "-p", "no:cacheprovider", *TESTS, "-k", SCRIPTED]) == 0
        play_the_rarest()
        for game in GAMES.values():
            for seed in SEEDS:
                play_unruly(game, seed)
    for id, game in GAMES.items():
        own = [(t.commits, moves) for t, moves in recorder.sittings.items() if t.game is game and is_its_log(t)]
        (folder / f"{id}.json.xz").write_bytes(lzma.compress(json.dumps(list(chosen(own))).encode()))
    kinds = {"table": TABLE_EVENTS} | {id: game.events for id, game in GAMES.items()}
    tags = {owner: sorted(kind.__struct_config__.tag for kind in each) for owner, each in kinds.items()}
    (folder / "tags.json").write_text(json.dumps(tags, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
