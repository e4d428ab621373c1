"""Tokens and invites. The store holds only their digests."""

import hashlib
import secrets

from crosscut.store.base import Key

_NONCE = 16


def new_secret() -> str:
    return secrets.token_urlsafe(18)


def new_table_id() -> str:
    """Short enough to type at a command line. It grants nothing."""
    return "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(10))


def digest(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def _masked(data: bytes, secret: str, nonce: bytes) -> bytes:
    pad = hashlib.shake_256(b"invite" + nonce + secret.encode(errors="replace")).digest(len(data))
    return bytes(a ^ b for a, b in zip(data, pad, strict=True))


def key(secret: str, table: str, holder: str, invite: str | None = None) -> Key:
    """Seals the invite under the secret, so that a seat can show it again while the database cannot."""
    if invite is None:
        return Key(digest(secret), table, holder)
    nonce = secrets.token_bytes(_NONCE)
    return Key(digest(secret), table, holder, nonce + _masked(invite.encode(), secret, nonce))


def unsealed(held: Key, secret: str) -> str:
    return _masked(held.sealed[_NONCE:], secret, held.sealed[:_NONCE]).decode(errors="replace")
