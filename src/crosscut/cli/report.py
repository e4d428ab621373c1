"""`crosscut report`: real tables against the bots' forecast."""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import Any

import click

from crosscut import limits
from crosscut.cli.printing import json_option, print_json, print_rows
from crosscut.cli.stored_tables import archive_in
from crosscut.engine.text import counted, printable, shortened
from crosscut.errors import Gone, Invalid, Problem
from crosscut.lab import comparison_words
from crosscut.lab.comparison import FEWEST, Comparison, Measure, compared
from crosscut.lab.forecast import Forecast, Setup, forecast
from crosscut.lab.study import CAVEAT
from crosscut.web import real_play
from crosscut.web.real_play import RealPlay


def _read(path: Path) -> RealPlay | None:
    try:
        with path.open("rb") as file:
            return real_play.counted(archive_in(file)[0].bodies)
    except Gone:
        return None
    except Problem as problem:
        raise Invalid(f"{printable(str(path))}: {problem}") from None


def _compared(tables: Sequence[RealPlay], games: int | None) -> Comparison:
    made: list[tuple[Setup, Forecast]] = []

    def expected(table: RealPlay) -> Forecast:
        setup = table.setup
        if not table.foreseeable:
            return Forecast()
        if not any(setup == each for each, _ in made):
            made.append((setup, forecast(setup, games or limits.FORECAST_GAMES, inf if games else limits.LAB_SECONDS)))
        return next(found for each, found in made if each == setup)

    return compared(tables[0].setup.game.metric_labels, [(table.record, expected(table)) for table in tables])


def _figures(it: Measure | None) -> dict[str, Any] | None:
    keys = "label", "tables", "real", "forecast", "low", "high", "below", "above"
    return {key: getattr(it, key) for key in keys} if it else None


def _as_json(tables: Sequence[RealPlay], found: Comparison) -> dict[str, Any]:
    return {
        "game": tables[0].setup.game.id,
        "name": tables[0].setup.game.name,
        "tables": [table.title for table in tables],
        "games": found.games,
        "unfinished": found.unfinished,
        "metrics": {it.name: _figures(it) for it in found.metrics},
        "length": _figures(found.length),
        "moves": {it.name: _figures(it) for it in found.moves},
        "luck": _figures(found.luck),
    }


def _print(name: str, found: Comparison) -> None:
    click.echo(f"{printable(name)}: {counted(found.tables, 'table')} against {found.games:,} games by bots")
    for heading, measures in (("Ending", found.metrics), ("Moves", (found.length, *found.moves))):
        rows = [
            (
                shortened(printable(it.label), 60),
                it.real_text,
                it.figure(it.forecast),
                "" if it.kind == "chance" else it.usual_text,
                "" if it.verdict == "usual" else it.verdict,
            )
            for it in measures
            if it
        ]
        if rows:
            click.echo()
            print_rows([(heading, "Real", "Bots", "Usually", ""), *rows], "<>><<")
    click.echo()
    if not (found.metrics or found.length or found.luck):
        click.echo("There is no forecast: the game has no ending of its own, or the bots finished too few games.")
    for die in found.dice:
        click.echo(f"{counted(die.count, 'roll')} of a d{die.sides} averaged {die.mean:.2f}, against {die.fair:g}.")
    if luck := comparison_words.luck(found):
        click.echo(luck)
    click.echo()


@click.command(epilog="Example: crosscut report monday.crosscut.json friday.crosscut.json")
@click.argument("archives", nargs=-1, required=True, metavar="ARCHIVE...", type=click.Path(path_type=Path))
@click.option(
    "--games",
    type=click.IntRange(FEWEST, 100_000),
    help="How many games the bots play for each forecast. By default, up to 1,000 in 10 to 40 seconds.",
)
@json_option
def report(archives: tuple[Path, ...], games: int | None, as_json: bool) -> None:
    """Set finished tables against the bots' forecast: endings, length, moves and luck."""
    grouped: dict[tuple[str, str], list[RealPlay]] = {}
    unended = []
    for path in {path.resolve(): path for path in archives}.values():
        if table := _read(path):
            # One id may be many games, when a pack holds the rules.
            grouped.setdefault((table.setup.game.id, table.setup.game.name), []).append(table)
        else:
            unended.append(str(path))
    if not grouped:
        raise Invalid("No game in those archives has ended, so there is nothing to set against a forecast.")
    for name in unended:
        click.echo(f"Left out {printable(name)}: its game has not ended.", err=True)
    if as_json:
        reports = [_as_json(tables, _compared(tables, games)) for tables in grouped.values()]
        print_json({"reports": reports, "left_out": unended})
        return
    for (_, name), tables in grouped.items():
        _print(name, _compared(tables, games))
    click.echo(CAVEAT)
