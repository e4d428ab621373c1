"""The key to a shared chronicle. It is stored beside the log, so no archive holds it."""

import hashlib
from collections.abc import Iterable

from crosscut.store.base import Key
from crosscut.tables import keys
from crosscut.tables.state import TableState

READER = "chronicle"


def digest(secret: str) -> bytes:
    """By another function than `keys.digest`, so that nothing sent as a token, a cookie or an invite can match it."""
    return hashlib.blake2s(secret.encode(errors="replace")).digest()


def secret_in(held: Iterable[Key]) -> str | None:
    return next((key.sealed.decode() for key in held if key.holder == READER), None)


def grants(table: str, state: TableState, held: Iterable[Key]) -> tuple[Key, ...]:
    """A key, if the table has agreed to one and has none."""
    if not state.edition.shared or secret_in(held):
        return ()
    # Every seat must be able to show it, and it opens nothing that the database does not hold. So it is not masked.
    secret = keys.new_secret()
    return (Key(digest(secret), table, READER, secret.encode()),)
