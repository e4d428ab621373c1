"""What the dice and lab commands share: `key=value` words in, and JSON or tables out."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import click

from crosscut.engine.text import printable
from crosscut.errors import Invalid
from crosscut.lab.heat import SHADES, HeatMap

_SHADING = " ░▒▓█"

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def dice_words(words: Sequence[str]) -> str:
    """The expression, however the shell split it. A mistyped flag must not pass for a label."""
    for word in words:
        if word.startswith("--") and word[2:3].isalpha():
            raise click.NoSuchOption(word[:40])
    return " ".join(words)


def pairs(words: Iterable[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    for word in words:
        key, equals, value = word.partition("=")
        if not (key and equals and word.isprintable()):
            raise Invalid(f"Write each setting as key=value, not {word[:40]!r}.")
        if key in found:
            raise Invalid(f"{key[:40]} is given twice.")
        found[key] = value
    return found


def print_json(document: Any) -> None:
    click.echo(json.dumps(document))


def print_rows(rows: Sequence[Sequence[str]], aligned: str) -> None:
    """`aligned` has < or > for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (f"{cell:{side}{width}}" for cell, side, width in zip(row, aligned, widths, strict=True))
        click.echo(printable("  ".join(cells).rstrip()))


def print_heat(maps: Sequence[HeatMap]) -> None:
    for at, each in enumerate(maps):
        shades = {place: _SHADING[shade * (len(_SHADING) - 1) // SHADES] for place, shade in each.shades.items()}
        cells, columns = {place: f"{cell.text} {shades[place]}" for place, cell in each.cells.items()}, each.columns
        rows = [[row, *(cells.get((row, column), "–  ") for column in columns)] for row in each.rows]
        click.echo("\n" * bool(at) + printable(f"{each.title}, by {each.down} (down) and {each.across} (across)"))
        print_rows([["", *(f"{column}  " for column in columns)], *rows], ">" * (1 + len(columns)))
