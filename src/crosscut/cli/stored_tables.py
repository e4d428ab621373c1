"""The operator's commands. Each is safe while a server is running."""

import asyncio
import io
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, TypeVar

import click
import msgspec

from crosscut.binder import images, zips
from crosscut.cli.database import db_option
from crosscut.engine.text import listed
from crosscut.errors import Invalid, NotFound
from crosscut.store import open_store
from crosscut.store.base import Listing, Picture, Store
from crosscut.tables import archive, keys, pictures, registry
from crosscut.tables.chronicle import Reading, markdown, told
from crosscut.tables.table import Table

T = TypeVar("T")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
# A shell's own > may not keep the bytes: PowerShell 5 re-encodes them.
output_option = click.option(
    "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Write to this file."
)


@contextmanager
def _writing(output: Path | None, db: str) -> Iterator[Callable[[bytes], object]]:
    if output is None:
        yield partial(click.echo, nl=False)
        return
    if output.exists() and "://" not in db and output.samefile(Path(db).expanduser()):
        raise Invalid(f"--output names the database itself, {output}. Choose another file.")
    # It may hold secrets, so it is its owner's alone.
    output.touch(mode=0o600)
    with output.open("wb") as file:
        yield file.write


def _with_store(db: str, work: Callable[[Store], Awaitable[T]], *, create: bool = False) -> T:
    if not create and "://" not in db and not Path(db).expanduser().exists():
        raise NotFound(f"There is no database at {db}. Name one with --db.")

    async def run() -> T:
        store = open_store(db)
        try:
            return await work(store)
        finally:
            await store.close()

    # On Windows, psycopg refuses the usual loop.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        return runner.run(run())


async def _load(store: Store, table: str) -> Table:
    try:
        return await registry.load(store, table)
    except NotFound:
        raise _no_table(table) from None


def _no_table(table: str) -> NotFound:
    return NotFound(f"There is no table “{table}”. `crosscut tables` lists their ids.")


@click.command("tables", epilog="Example: crosscut tables --db club.db")
@db_option
@json_option
def list_tables(db: str, as_json: bool) -> None:
    """List the stored tables: id, game and title."""
    listings = _with_store(db, lambda store: store.listings())
    if as_json:
        click.echo(msgspec.json.encode({"tables": listings}))
        return
    for each in listings:
        click.echo(f"{each.id}  {each.game:<17} {each.title}")
    if not listings:
        click.echo("There are no tables yet.", err=True)


@click.command("export", epilog="Example: crosscut export k7m2xq9fhb --output evening.json")
@click.argument("table")
@db_option
@output_option
def export_table(table: str, db: str, output: Path | None) -> None:
    """Write a table's archive, secrets and all, to a file or standard output. With pictures it is a zip."""

    async def work(store: Store) -> None:
        # From its listing, so that a table can be exported when its game is not installed.
        listing = next((each for each in await store.listings() if each.id == table), None)
        if listing is None:
            raise _no_table(table)
        pieces = archive.pieces(listing.game, listing.title, await store.log(table))
        on_cards = [each.id for each in await store.pictures(table) if each.expires is None]
        with _writing(output, db) as write:
            if on_cards:
                async for piece in pictures.zipped(store, table, zips.ARCHIVE, pieces, on_cards):
                    write(piece)
            else:
                for piece in pieces:
                    write(piece)

    _with_store(db, work)


def archive_in(file: BinaryIO) -> tuple[archive.Checked, Iterator[Picture] | None]:
    """With its pictures, each read as it is asked for."""
    file = file if file.seekable() else io.BytesIO(file.read())
    if (start := file.read(len(zips.MARK))) != zips.MARK:
        return archive.checked(bytearray(start + file.read())), None
    zipped = zips.Reader(file, zips.ARCHIVE)

    def drawn(id: str) -> images.Images:
        with zipped.naming(id):
            return images.redrawn(bytes(zipped.picture(id)))

    checked = archive.checked(zipped.json())
    return checked, checked.pictures(zipped.pictures, drawn)


@click.command("import", epilog="Example: crosscut import evening.json")
@click.argument("file", type=click.File("rb"))
@db_option
@click.option(
    "--base-url",
    envvar="CROSSCUT_BASE_URL",
    show_envvar=True,
    default="http://localhost:8000",
    metavar="URL",
    help="The server's address, for the links.",
)
@json_option
def import_table(file: BinaryIO, db: str, base_url: str, as_json: bool) -> None:
    """Add an archived table, and print a fresh link for each person's seat."""
    checked, drawn = archive_in(file)
    id, invite, tokens = keys.new_table_id(), keys.new_secret(), {seat: keys.new_secret() for seat in checked.people}
    listing = Listing(id, checked.game, checked.title)
    added = listing, checked.bodies, tokens, invite, drawn
    _with_store(db, lambda store: registry.Registry(store).add(*added), create=True)
    address = base_url.rstrip("/")
    seats = [
        {"seat": seat, "name": checked.people[seat], "token": token, "link": f"{address}/seat/{token}"}
        for seat, token in tokens.items()
    ]
    if as_json:
        click.echo(msgspec.json.encode({"table": id, "invite": invite, "seats": seats}))
        return
    click.echo(f"Imported “{checked.title}” as {id}. Send each person their own link:")
    for each in seats:
        click.echo(f"  {each['name']}: {each['link']}")
    click.echo(f"Newcomers join at {address}/join/{invite}")


async def _write_html(store: Store, id: str, table: Table, reading: Reading, write: Callable[[bytes], object]) -> None:
    # The other commands should not wait for the templates to load.
    from crosscut.web import chronicle_html
    from crosscut.web.chronicles import embedded

    for piece in chronicle_html.page(table, reading, chronicle_html.Frame("chronicle_file.html")):
        write(piece if isinstance(piece, bytes) else await embedded(store, id, piece.id))


@click.command("chronicle", epilog="Example: crosscut chronicle k7m2xq9fhb --output story.html")
@click.argument("table")
@db_option
@click.option("--seat", metavar="NAME", help="Tell it as this seat knows it. By default, only what was public.")
@click.option("--dice", is_flag=True, help="Give its rolls and scores too.")
@output_option
def write_chronicle(table: str, db: str, seat: str | None, dice: bool, output: Path | None) -> None:
    """Write a table's story as Markdown. To a file named .html, write one page that holds its pictures."""

    async def work(store: Store) -> None:
        found = await _load(store, table)
        seats = {each.name.casefold(): each.id for each in found.seats.ever}
        if seat is not None and seat.casefold() not in seats:
            names = listed((each.name for each in found.seats.ever), "or")
            raise Invalid(f"Nobody called “{seat}” sat there. Choose {names}.")
        reading = Reading(None if seat is None else seats[seat.casefold()], dice)
        with _writing(output, db) as write:
            if output and output.suffix.lower() in (".html", ".htm"):
                await _write_html(store, table, found, reading, write)
            else:
                write(markdown(told(found, reading)).encode())

    _with_store(db, work)


@click.command(epilog="Example: crosscut backup tuesday.db")
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Copy the whole database, as of one moment, to a new file."""
    if file.exists():
        raise Invalid(f"{file} exists already. A backup never overwrites a file.")
    _with_store(db, lambda store: store.backup(file))
    click.echo(f"Backed up to {file}")
