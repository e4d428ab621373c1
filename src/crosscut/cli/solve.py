"""`crosscut solve`."""

import click

from crosscut.cli.printing import json_option, pairs, print_json


@click.command(epilog="Example: crosscut solve far-apart periods=12 gm_offset=3 sacrifices=false")
@click.argument("game")
@click.argument("settings", nargs=-1, metavar="[key=value...]")
@json_option
def solve(game: str, settings: tuple[str, ...], as_json: bool) -> None:
    """Work out what the best possible play achieves."""
    from crosscut.lab import solving
    from crosscut.lab.settings import written

    found = solving.solve(game, **pairs(settings))
    if as_json:
        print_json({"game": found.game, "settings": found.settings, **found.metrics})
        return
    click.echo(solving.solver_of(game).asks)
    click.echo(" ".join(f"{key}={written(value)}" for key, value in found.settings.items()) + "\n")
    for name, chance in found.metrics.items():
        click.echo(f"{name}  {chance:.9g}")
