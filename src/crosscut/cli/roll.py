"""`crosscut roll`."""

from dataclasses import asdict

import click

from crosscut.cli.printing import dice_words, json_option, print_json
from crosscut.dice import rolling


# Unknown options are let through, so that "2d6 -1" and "-d4" are dice.
@click.command(epilog="Example: crosscut roll 4d6kh3 for strength", context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="EXPR")
@click.option("--faces", metavar="3,4", help="What real dice showed, in order.")
@click.option("--seed", metavar="S", help="The same seed gives the same roll.")
@json_option
def roll(words: tuple[str, ...], faces: str | None, seed: str | None, as_json: bool) -> None:
    """Roll dice, such as 2d6+1, 4dF, d20 adv or 5d10cs>=8."""
    made = rolling.roll(dice_words(words), faces=faces, seed=seed)
    if as_json:
        print_json(asdict(made))
        return
    click.echo(f"{made.total}  {made.label}".rstrip())
    click.echo(f"{made.expression}: {made.working}\n{made.reading}")
