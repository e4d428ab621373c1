"""Durable storage for tables' logs, keys, pictures and outboxes. It knows no game."""

import re

from crosscut.errors import Invalid, Unavailable
from crosscut.store.base import Store


def open_store(location: str, *, serving: bool = False) -> Store:
    """`location` is a path, or a PostgreSQL URL. Use the store from one event loop, and close it there."""
    if location.startswith(("postgresql://", "postgres://")):
        try:
            from crosscut.store.postgres import PostgresStore
        except ImportError:
            raise Unavailable(
                "PostgreSQL needs the postgres extra. In Crosscut’s folder: pip install '.[postgres]'"
            ) from None
        return PostgresStore(location)
    if not location or re.match(r"[A-Za-z][\w+]+://", location):
        raise Invalid("--db must be a file’s path, or a URL that starts with postgresql://")
    from crosscut.store.sqlite import SqliteStore

    return SqliteStore(location, serving=serving)
