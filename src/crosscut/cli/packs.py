"""`crosscut pack` and `crosscut check`."""

from typing import BinaryIO

import click

from crosscut import games, limits
from crosscut.engine import packs


@click.command(epilog="Example: crosscut pack far-apart > mine.toml")
@click.argument("game")
def pack(game: str) -> None:
    """Print a game's built-in content pack, to start your own from."""
    click.echo(packs.built_in_text(games.named(game)).encode(), nl=False)


@click.command(epilog="Example: crosscut check mine.toml")
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Check a content pack, and name any mistake in it."""
    game, content = packs.read(file.read(limits.PACK_BYTES + 1), games.GAMES)
    for warning in game.pack_warnings(content):
        click.echo(f"Note: {warning}")
    click.echo(f"This is a playable pack for {game.name}.")
