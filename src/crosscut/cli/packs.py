"""`crosscut pack` and `crosscut check`."""

from pathlib import Path
from typing import BinaryIO

import click

from crosscut import games, limits
from crosscut.engine import packs
from crosscut.errors import Invalid


@click.command(epilog="Example: crosscut pack far-apart --output mine.toml")
@click.argument("game")
@click.option("--output", type=click.Path(dir_okay=False, path_type=Path), help="Write it to this new file, in UTF-8.")
def pack(game: str, output: Path | None) -> None:
    """Print a game's built-in content pack, to start your own from."""
    saved = packs.built_in_text(games.named(game)).encode()
    if output is None:
        click.echo(saved, nl=False)
    elif output.is_file() and output.read_bytes() not in (b"", saved):
        raise Invalid(f"{output} exists already, and may hold your own work. Choose another name.")
    else:
        output.write_bytes(saved)


@click.command(epilog="Example: crosscut check mine.toml")
@click.argument("file", type=click.File("rb"))
def check(file: BinaryIO) -> None:
    """Check a content pack, and name any mistake in it."""
    game, content, notes = packs.noted(file.read(limits.PACK_BYTES + 1), games.GAMES)
    for note in notes:
        click.echo(f"Note: {note}")
    click.echo(f"This is a playable pack for {game.for_pack(content).name}.")
