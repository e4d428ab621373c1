"""Checks that a game never gets stuck."""

from contextlib import suppress
from itertools import islice
from random import Random

from crosscut.conformance.playing import (
    LONGEST,
    Trial,
    agree_to_all,
    default_move,
    meddle,
    random_move,
    require,
    wander,
)
from crosscut.conformance.sitting import Sitting
from crosscut.dice.sources import SeededDice
from crosscut.engine import match
from crosscut.engine.fields import check_all
from crosscut.errors import Problem
from crosscut.tables import archive, log
from crosscut.tables.bots import due
from crosscut.tables.table import Table


def require_replay(table: Sitting) -> None:
    replayed, live = Table.replay(log.read(table.stored())), table.table
    same = (replayed.match, replayed.state, replayed.journal.entries) == (live.match, live.state, live.journal.entries)
    require(same, "Its log replays to another game. An event's `apply` must not roll, or change a state in place.")


def random_play(trial: Trial) -> str:
    """Random play ends at every seat count, and its log replays to the same table."""
    moves = 0
    for seats in trial.sizes:
        table = trial.table(seats, seed=seats)
        moves += sum(1 for _ in wander(table, Random(seats), meddling=0))
        require_replay(table)
        require(all(each.line.text.strip() for each in table.table.journal.entries), "A journal line is empty.")
    return f"{moves:,} moves"


def defaults(trial: Trial) -> str:
    """Always taking the first offer, with its defaults, ends the game."""
    for seats in trial.sizes:
        for order in (1, -1):
            table = trial.table(seats, seed=seats)
            while not table.state.over:
                require(len(table.commits) < LONGEST, f"With {seats} seats, it had not after {LONGEST:,} moves.")
                default_move(table, table.seats[::order])
    return f"{2 * len(trial.sizes)} games"


def bots(trial: Trial) -> str:
    """Each kind of bot finishes a game, whose metrics all have labels."""
    game, games = trial.game, 0
    for name in game.policies:
        # Only sensible bots sit at tables, which come in every size.
        for seats in trial.sizes if name == "sensible" else [game.trial.seats]:
            games += 1
            dice, policy = SeededDice(seats), game.policy(name, check_all(game.bot_settings, {}))
            names = [f"Bot {number}" for number in range(seats)]
            state = match.begin(game, {**game.trial.options, **game.lab_options}, trial.pack, names, dice).state
            for step in islice(match.play_out(game, state, policy, dice, Random(seats)), LONGEST):
                state = step.state
            require(state.over, f"With {seats} seats, {name} bots had not finished after {LONGEST:,} moves.")
            unlabelled = game.metrics(state).keys() - game.metric_labels.keys()
            require(not unlabelled, f"The metric “{min(unlabelled, default='')}” has no label.")
    return f"{games} games"


def comings_and_goings(trial: Trial) -> str:
    """Latecomers, absences, leavers and corrections never jam it, and its archive imports."""
    for seats in trial.sizes:
        table, random = trial.table(seats, seed=2), Random(seats)
        for turn in range(200):
            if table.state.over:
                break
            _upheaval(table, random, turn)
            if bots_due := due(table.table):
                table.move_bot(bots_due[0])
            elif away := [seat for seat in table.waiting() if table.table.seats[seat].away]:
                table.take(away[0], "come_back", {})
            elif not table.state.over:
                (meddle if turn % 4 == 3 else random_move)(table, random)
        imported = archive.read(archive.write(table.table, table.stored()))[1]
        require(imported.match == table.state, "Its archive imports as another game.")
    return f"{len(trial.sizes)} games"


def _upheaval(table: Sitting, random: Random, turn: int) -> None:
    last = table.table.seats.seated[-1]
    if turn == 6:
        with suppress(Problem):
            table.join("Late")
    elif turn % 30 == 3 and last.in_person:
        table.take(last.id, "step_away", {"lend_to": random.choice(["bot", "nobody"])})
    elif turn % 30 == 12:
        for seat in table.table.seats.seated:
            if seat.away:
                table.take(seat.id, "come_back", {})
    elif turn == 20 and len(table.seats) > table.game.min_seats:
        table.take(table.seats[1], "leave", {})
        agree_to_all(table)
