"""Tokens and invites. The store holds only their digests."""

import base64
import hashlib
import secrets
import string
from collections.abc import Iterable

from crosscut.store.base import Key, Write
from crosscut.store.outbox import Channel
from crosscut.tables.draft import INVITE

_NONCE = 16


def new_secret() -> str:
    """It ends in a letter, as chat apps may take a dash at the end of a link for punctuation."""
    return secrets.token_urlsafe(18) + secrets.choice(string.ascii_lowercase)


def next_invite(invite: str) -> str:
    """To the game that follows this one. Everyone at the table can work it out, so nothing need link the two."""
    return base64.urlsafe_b64encode(digest(f"next {invite}")[:18]).decode()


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


class Keyring:
    """One table's keys, and the channels that it notifies, at one moment."""

    def __init__(self, held: Iterable[Key], keyings: int, channels: Iterable[Channel] = ()) -> None:
        self.keyings = keyings
        self.channels = tuple(channels)
        # The last grant stands, as in the store.
        self.held = tuple({(each.digest, each.holder): each for each in held}.values())
        self._invites = {each.digest for each in self.held if each.holder == INVITE}
        self._by_digest: dict[bytes, list[Key]] = {}
        for each in sorted(self.held, key=lambda each: (len(each.holder), each.holder)):
            if each.holder != INVITE:
                self._by_digest.setdefault(each.digest, []).append(each)

    def after(self, write: Write) -> "Keyring":
        kept = [each for each in self.held if each.holder not in write.revokes]
        channels = [each for each in self.channels if each.id not in write.disconnects]
        return Keyring([*kept, *write.grants], self.keyings + 1, [*channels, *write.connects])

    def holders(self, secret: str) -> list[str]:
        return [each.holder for each in self._by_digest.get(digest(secret), ())]

    def others(self, holder: str, secret: str) -> list[Key]:
        """The holder's keys, apart from this one."""
        return [each for each in self.held if each.holder == holder and each.digest != digest(secret)]

    def invites(self, invite: str) -> bool:
        return digest(invite) in self._invites

    def invite(self, secret: str) -> str | None:
        known = (unsealed(each, secret) for each in self._by_digest.get(digest(secret), ()))
        return next(filter(self.invites, known), None)
