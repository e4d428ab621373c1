"""`crosscut verify`."""

from typing import BinaryIO

import click

from crosscut import conformance, games, limits
from crosscut.engine import packs
from crosscut.engine.text import counted, printable
from crosscut.errors import Refused


@click.command(epilog="Example: crosscut verify far-apart")
@click.argument("game")
@click.option("--pack", type=click.File("rb"), help="Play with this content pack, rather than the built-in one.")
def verify(game: str, pack: BinaryIO | None) -> None:
    """Play an installed game at every seat count, and check all that a table relies on."""
    chosen, failed = games.named(game), 0
    content = packs.read(pack.read(limits.PACK_BYTES + 1), {game: chosen})[1] if pack else packs.built_in(chosen)
    chosen = chosen.for_pack(content)
    for result in conformance.verify(chosen, content):
        failed += not result.passed
        found = printable(result.found)
        click.echo(
            f"ok      {result.check[:-1]} ({found})." if result.passed else f"FAILED  {result.check}\n        {found}"
        )
    if failed:
        raise Refused(f"{chosen.name} fails {counted(failed, 'check')}.")
    click.echo(f"{chosen.name} passes every check.")
