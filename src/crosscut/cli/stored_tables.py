"""The operator's commands. Each is safe while a server is running."""

import asyncio
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

import click
import msgspec

from crosscut import limits
from crosscut.cli.database import db_option
from crosscut.engine.text import listed
from crosscut.errors import Invalid, NotFound
from crosscut.store import open_store
from crosscut.store.base import Store
from crosscut.tables import archive, keys, registry
from crosscut.tables.chronicle import chronicle, markdown
from crosscut.tables.table import Table

T = TypeVar("T")

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def _with_store(db: str, work: Callable[[Store], Awaitable[T]], *, create: bool = False) -> T:
    if not create and "://" not in db and not Path(db).expanduser().exists():
        raise NotFound(f"There is no database at {db}. Name one with --db.")

    async def run() -> T:
        store = open_store(db)
        try:
            return await work(store)
        finally:
            await store.close()

    return asyncio.run(run())


async def _load(store: Store, table: str) -> Table:
    try:
        return await registry.load(store, table)
    except NotFound:
        raise NotFound(f"There is no table “{table}”. `crosscut tables` lists their ids.") from None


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


@click.command("export", epilog="Example: crosscut export k7m2xq9fhb > evening.json")
@click.argument("table")
@db_option
def export_table(table: str, db: str) -> None:
    """Write a table's archive, secrets and all, to standard output."""

    async def work(store: Store) -> bytes:
        return archive.write(await _load(store, table), await store.log(table))

    click.echo(_with_store(db, work), nl=False)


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
    commits, table = archive.read(file.read(limits.ARCHIVE_BYTES + 1))
    tokens = {seat.id: keys.new_secret() for seat in table.seats.seated if not seat.bot}

    async def work(store: Store) -> tuple[str, str]:
        room, invite = await registry.Registry(store).open(commits, tokens)
        room.close()
        return room.id, invite

    id, invite = _with_store(db, work, create=True)
    address = base_url.rstrip("/")
    seats = [
        {"seat": seat, "name": table.seats.name(seat), "token": token, "link": f"{address}/seat/{token}"}
        for seat, token in tokens.items()
    ]
    if as_json:
        click.echo(msgspec.json.encode({"table": id, "invite": invite, "seats": seats}))
        return
    click.echo(f"Imported “{table.state.title}” as {id}. Send each person their own link:")
    for each in seats:
        click.echo(f"  {each['name']}: {each['link']}")
    click.echo(f"Newcomers join at {address}/join/{invite}")


@click.command("chronicle", epilog="Example: crosscut chronicle k7m2xq9fhb > story.md")
@click.argument("table")
@db_option
@click.option("--seat", metavar="NAME", help="Tell it as this seat knows it. By default, only what was public.")
def write_chronicle(table: str, db: str, seat: str | None) -> None:
    """Write a table's story, as Markdown, to standard output."""
    found = _with_store(db, lambda store: _load(store, table))
    seats = {each.name.casefold(): each.id for each in found.seats.ever}
    if seat is not None and seat.casefold() not in seats:
        raise Invalid(f"Nobody called “{seat}” sat there. Choose {listed((s.name for s in found.seats.ever), 'or')}.")
    click.echo(markdown(chronicle(found, None if seat is None else seats[seat.casefold()])).encode(), nl=False)


@click.command(epilog="Example: crosscut backup tuesday.db")
@click.argument("file", type=click.Path(path_type=Path))
@db_option
def backup(file: Path, db: str) -> None:
    """Copy the whole database, as of one moment, to a new file."""
    if file.exists():
        raise Invalid(f"{file} exists already. A backup never overwrites a file.")
    _with_store(db, lambda store: store.backup(file))
    click.echo(f"Backed up to {file}")
