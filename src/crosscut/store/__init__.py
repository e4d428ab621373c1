"""Durable storage for tables' logs and keys. It knows no game."""

from crosscut.store.base import Store


def open_store(location: str, *, serving: bool = False) -> Store:
    from crosscut.store.sqlite import SqliteStore

    return SqliteStore(location, serving=serving)
