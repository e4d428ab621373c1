"""`crosscut serve`."""

import gc
import logging
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import click

from crosscut import limits
from crosscut.cli.database import db_option
from crosscut.errors import Invalid

F = TypeVar("F", bound=Callable[..., Any])

_ADDRESS = re.compile(r"https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[\w.~-]+)*/?", re.ASCII)


def _option(name: str, help: str, **details: Any) -> Callable[[F], F]:
    variable = f"CROSSCUT_{name.upper().replace('-', '_')}"
    return click.option(f"--{name}", envvar=variable, show_envvar=True, help=help, **details)


@click.command(epilog="Example: crosscut serve --lan --port 8080")
@_option("lan", "Admit phones on this network, and print a QR code.", is_flag=True)
@_option("host", "The address to listen on. By default, this machine alone.", metavar="H")
@_option("port", "The port to listen on. 0 takes any that is free.", type=click.IntRange(0, 65535), default=8000)
@db_option
@_option("base-url", "The public address, when behind a proxy.", default="", metavar="URL")
@_option("host-key", "Opening a table needs this key.", default="", metavar="K")
@_option(
    "rate-limit",
    "Requests a second from one address. 0 is off. By default 200, with none for this machine.",
    type=click.IntRange(0, 1_000_000),
    metavar="N",
)
@_option(
    "picture-limit",
    "Megabytes of pictures at one table. 0 allows none.",
    type=click.IntRange(0, 1_000_000),
    default=limits.TABLE_PICTURES_MB,
    show_default=True,
    metavar="MB",
)
@_option(
    "notify-host",
    "Also lets notifications go to this host, over HTTP too. It can be repeated.",
    multiple=True,
    metavar="HOST[:PORT]",
)
def serve(
    lan: bool,
    host: str | None,
    port: int,
    db: str,
    base_url: str,
    host_key: str,
    rate_limit: int | None,
    picture_limit: int,
    notify_host: tuple[str, ...],
) -> None:
    """Host tables."""
    from crosscut.cli.lan import addresses
    from crosscut.store import open_store
    from crosscut.tables.addresses import named_host
    from crosscut.tables.registry import Registry
    from crosscut.web import server
    from crosscut.web.site import Settings

    if base_url and not _ADDRESS.fullmatch(base_url):
        raise Invalid("--base-url must be a whole address, such as https://example.org/rpg/")
    notify_hosts = frozenset(map(named_host, notify_host))
    logging.basicConfig(format="%(asctime)s %(message)s")
    host = host or ("0.0.0.0" if lan else "127.0.0.1")
    listener = server.listen(host, port)
    port = listener.getsockname()[1]
    everywhere = host in ("0.0.0.0", "::")
    name = {"0.0.0.0": "localhost", "::": "::1"}.get(host, host)
    own = f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"
    lan_urls = [f"http://{address}:{port}" for address in addresses(6 if ":" in host else 4)] if everywhere else []
    settings = Settings(base_url, next(iter(lan_urls), ""), host_key, rate_limit, picture_limit, notify_hosts)
    running = server.build(settings, Registry(open_store(db, serving=True)))
    server.allow_many_connections()
    # All that is loaded so far is here for good, so the collector need never pause play to look at it again.
    gc.collect()
    gc.freeze()
    # A move leaves no cycles behind, so collecting every few hundred objects finds nothing.
    gc.set_threshold(20_000, 10, 10)
    # The writing thread needs the interpreter only for moments, and would wait 5 ms for each while the loop is busy.
    sys.setswitchinterval(0.0003)
    click.echo(f"Crosscut is at {base_url or own}")
    if lan:
        _invite_phones([base_url] if base_url else lan_urls if everywhere else [own])
    click.echo("Press Ctrl+C to stop. Every move is saved as it is made.")
    with suppress(KeyboardInterrupt):
        running.run([listener])


def _invite_phones(urls: list[str]) -> None:
    import segno

    if not urls:
        click.echo("This machine is on no network, so phones cannot reach it.")
        return
    segno.make(urls[0], micro=False).terminal(compact=True, border=2)
    click.echo(f"On a phone on the same network, scan the code or open {urls[0]}")
    if urls[1:]:
        click.echo(f"If that does not load, try {' or '.join(urls[1:])}")
