"""`crosscut simulate`."""

import shlex
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from crosscut.cli.printing import json_option, pairs, print_heat, print_json, print_rows
from crosscut.engine.text import printable
from crosscut.errors import Invalid
from crosscut.lab import plan, simulation
from crosscut.lab.settings import folded, values_in
from crosscut.lab.study import CAVEAT, Study


@click.command(epilog="Example: crosscut simulate far-apart periods=8 --sweep gm_offset=0,1,2,3 --seed 1")
@click.argument("game")
@click.argument("settings", nargs=-1, metavar="[key=value...]")
@click.option("--seats", type=int, metavar="N", help="How many seats, with any GM. By default, the ready start's.")
@click.option("--bots", default="sensible", metavar="POLICY", help="sensible (the default), random, or the game's own.")
@click.option("--games", type=int, default=1000, metavar="N", help="How many games to play. By default, 1,000.")
@click.option("--seed", type=int, metavar="S", help="The same seed gives the same figures. By default, a new one.")
@click.option("--jobs", type=int, metavar="J", help="How many processes to use. By default, one for each core.")
@click.option("--pack", type=click.Path(exists=True, dir_okay=False), help="A content pack to play with.")
@click.option(
    "--sweep", multiple=True, metavar="key=a,b,c", help="Run for each value of a key. Give it twice for a heat map."
)
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each metric of each run.")
@click.option("--report", type=click.Path(dir_okay=False, path_type=Path), help="Write an HTML page with charts.")
def simulate(
    game: str,
    settings: tuple[str, ...],
    seats: int | None,
    bots: str,
    games: int,
    seed: int | None,
    jobs: int | None,
    pack: str | None,
    sweep: tuple[str, ...],
    as_json: bool,
    as_csv: bool,
    report: Path | None,
) -> None:
    """Playtest a game with bots.

    A key is one of the game's options, a setting of its bots, or pack.PATH for a number in the content pack.
    A short run, such as --games 1, shows a game's keys.
    """
    if as_json + as_csv + bool(report) > 1:
        raise Invalid("Choose one of --json, --csv and --report.")
    if report and not report.parent.is_dir():
        raise Invalid(f"There is no folder {report.parent} to write the report in.")
    content, given = simulation.read_pack(game, pack), pairs(settings)
    for flag in ("games", "seed", "jobs", "pack", "sweep"):
        if flag in given:
            raise Invalid(f"Write --{flag} {given[flag][:40]}, not {flag}=.")
    sweeps = {key: values_in(values) for key, values in folded(pairs(sweep)).items()}
    plans = [plan.plan(game, folded(given) | change, seats, bots, content) for change in plan.changes(sweeps)]
    key, crossed, *_ = *sweeps, "", ""
    seed = simulation.chosen_seed(seed)
    with _progress(games * len(plans)) as advance:
        runs = tuple(simulation.run(each, games, seed, jobs, advance) for each in plans)
    study = Study(runs, key, pack or "", crossed, content)
    if as_json:
        print_json(study.as_json())
    elif as_csv:
        click.echo(study.as_csv(), nl=False)
    elif report:
        from crosscut.lab.report import report as page

        report.write_text(page(study), encoding="utf-8")
        click.echo(f"The report is in {report}")
    else:
        _print(study)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    # Click's bar needs no thread to redraw it, which leaves this process safe to fork.
    with click.progressbar(length=total, label="Playing", show_pos=True, file=sys.stderr) as bar:
        yield bar.update


def _print(study: Study) -> None:
    first = study.runs[0]
    moves, seconds = sum(run.moves for run in study.runs), sum(run.seconds for run in study.runs)
    games = f"{first.games:,} game{'s' * (first.games > 1)}" + f" for each value of {' and '.join(study.keys)}" * bool(
        study.swept
    )
    click.echo(f"{printable(study.game.name)}: {games}, seed {first.seed}, {moves:,} moves in {seconds:.1f} s")
    click.echo(shlex.join(f"{key}={value}" for key, value in study.held.items()) + "\n")
    if study.crossed:
        from crosscut.lab.charts import study_maps

        print_heat(study_maps(study))
    else:
        _print_metrics(study)
    if unfinished := sum(run.unfinished for run in study.runs):
        click.echo(f"\nUnfinished, and left out: {unfinished:,}.")
    click.echo(f"\n{CAVEAT}")


def _print_metrics(study: Study) -> None:
    rows = [["", study.swept, "Mean", "95% interval", ""]]
    for metric, label in study.metrics.items():
        for at, run in enumerate(study.runs):
            row = ["" if at else metric, study.values[at] if study.swept else "", "–", "", "" if at else label]
            if found := run.metrics.get(metric):
                row[2:4] = study.figure(metric, found.mean), study.interval(run, metric)
            rows.append(row)
    print_rows(rows, "<>>><")
