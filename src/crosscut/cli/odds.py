"""`crosscut odds`."""

from typing import Any

import click

from crosscut.cli.printing import dice_words, json_option, pairs, print_heat, print_json, print_rows
from crosscut.dice.outcomes import Odds
from crosscut.engine.text import printable
from crosscut.errors import Invalid
from crosscut.lab import exact
from crosscut.lab.grid import Grid
from crosscut.lab.histogram import bars, percentage

_WIDEST_BAR = 30
_EXAMPLES = """\b
Examples:
  crosscut odds 4d6kh3
  crosscut odds --roll 2d6 --roll d12
  crosscut odds 2d6+stat --outcome 'hit: roll >= 10' --outcome miss --sweep stat=-1..3
  crosscut odds far-apart.challenge player=3 gm=4
"""


@click.command(epilog=_EXAMPLES, context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, metavar="[EXPR | GAME.QUESTION key=value...]")
@click.option("--roll", "rolls", multiple=True, metavar="'[NAME:] EXPR'", help="Another roll, to compare or oppose.")
@click.option("--outcome", "outcomes", multiple=True, metavar="'NAME: WHEN'", help="The first that holds is counted.")
@click.option("--sweep", multiple=True, metavar="key=a,b,c", help="Try each value of a variable or key, or a..b.")
@click.option("--pack", type=click.Path(exists=True, dir_okay=False), help="The pack that holds the question.")
@json_option
def odds(
    words: tuple[str, ...],
    rolls: tuple[str, ...],
    outcomes: tuple[str, ...],
    sweep: tuple[str, ...],
    pack: str | None,
    as_json: bool,
) -> None:
    """Exact odds for dice, or for a game's question. With no argument, lists the questions."""
    own = bool(rolls or outcomes or sweep)
    # With a variable, "nd6" is dice.
    if words and exact.is_question(words[0]) and ("." in words[0] or not own):
        if rolls or outcomes:
            raise Invalid("A game’s question has its own rolls and outcomes, so leave out --roll and --outcome.")
        _print(_of_game(words[0], pairs(words[1:]), pairs(sweep), pack), as_json)
    elif not (words or own):
        _list_questions(pack, as_json)
    elif pack:
        raise Invalid("Dice take no pack. Name one of its questions, which crosscut odds --pack FILE lists.")
    elif own:
        from crosscut.lab import own_questions

        grid = own_questions.answer([dice_words(words), *rolls], outcomes, sweep)
        _print(grid if grid.axes else grid.cases[0].odds, as_json)
    else:
        _print(exact.odds(dice_words(words)), as_json)


def _of_game(name: str, settings: dict[str, str], sweeps: dict[str, str], pack: str | None) -> Odds | Grid:
    from crosscut.lab import questions
    from crosscut.lab.settings import values_in

    content = questions.pack_for(name, pack)
    if not sweeps:
        return questions.answer(name, settings, content)
    return questions.across(name, settings, {key: values_in(values) for key, values in sweeps.items()}, content)


def _as_json(found: Odds) -> dict[str, Any]:
    outcomes = {str(name): f"{chance.numerator}/{chance.denominator}" for name, chance in found.outcomes.items()}
    extras = {"mean": None if found.mean is None else float(found.mean), "depth": found.depth}
    known = {key: value for key, value in extras.items() if value is not None}
    return {"question": found.question, "reading": found.reading, "outcomes": outcomes, **known}


def _print(found: Odds | Grid, as_json: bool) -> None:
    if isinstance(found, Odds):
        print_json(_as_json(found)) if as_json else _draw(found)
    elif as_json:
        print_json({"sweep": found.axes, "cases": [{"at": case.at, **_as_json(case.odds)} for case in found.cases]})
    else:
        _draw_grid(found)


def _draw_grid(grid: Grid) -> None:
    from crosscut.lab import grid_charts

    click.echo(f"{printable(grid.reading)}\n")
    if grid.axes[1:]:
        print_heat(grid_charts.heat_maps(grid))
    elif not grid.of_totals:
        rows = [
            [name, *(f"{part.text} {part.fraction}".strip() for part in parts)]
            for name, parts in grid_charts.shares(grid)
        ]
        print_rows([[grid.axes[0], *grid.outcomes], *rows], ">" + "<" * len(grid.outcomes))
    else:
        for chart in grid_charts.overlays(grid):
            rows = [
                [str(total), *map(percentage, each)] for total, *each in zip(chart.totals, *chart.chances, strict=True)
            ]
            click.echo(chart.title)
            print_rows([["Total", *chart.names], *rows], ">" * (1 + len(chart.names)))
            click.echo()
        means = [
            [grid_charts.case_name(case), f"{float(case.odds.mean or 0):,.2f}", f"{grid_charts.deviation(case):,.2f}"]
            for case in grid.cases
        ]
        print_rows([["", "Mean", "Deviation"], *means], "<>>")


def _draw(found: Odds) -> None:
    click.echo(f"{printable(found.question)}\n{printable(found.reading)}\n")
    drawn = bars(found)
    tallest = max(bar.chance for bar in drawn)
    rows = [
        [
            bar.label,
            percentage(bar.chance),
            "" if bar.at_least is None else percentage(bar.at_least),
            bar.fraction,
            "█" * round(_WIDEST_BAR * bar.chance / tallest),
        ]
        for bar in drawn
    ]
    heading = [] if found.mean is None else [["Total", "Chance", "At least", "", ""]]
    print_rows(heading + rows, ">>>><")
    if found.mean is not None:
        click.echo(f"\nMean {float(found.mean):,.2f}")


def _list_questions(pack: str | None, as_json: bool) -> None:
    from crosscut.lab.questions import every_question
    from crosscut.lab.settings import written

    questions = every_question(pack)
    if as_json:
        listed = {
            name: {"asks": question.asks, "settings": {field.name: field.default() for field in question.fields}}
            for name, question in questions.items()
        }
        print_json({"questions": listed})
        return
    for name, question in questions.items():
        usual = " ".join(f"{field.name}={written(field.default())}" for field in question.fields)
        click.echo(f"{name} {printable(usual)}\n    {printable(question.asks)}")
    click.echo("\nOr give any dice, such as: crosscut odds 4d6kh3")
