"""The places that a table's notifications go to. They are kept beside its keys, and never in its log."""

import secrets
from collections.abc import Callable, Collection, Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from crosscut.store.base import Key
from crosscut.store.outbox import Channel
from crosscut.tables.addresses import Service

# The holder of the table's own channel.
EVERYONE = ""


class Setup(Struct, frozen=True, omit_defaults=True):
    service: Service
    url: str
    # Whether the public story goes there too.
    story: bool = False
    # A browser's public key, and the secret that it shares, for a push.
    key: bytes = b""
    auth: bytes = b""
    # This server's address as the owner's browser knew it, and how many lines the owner had then.
    site: str = ""
    lines: int = 0


def setup_of(channel: Channel) -> Setup:
    return msgspec.json.decode(channel.setup, type=Setup)


def is_push(channel: Channel) -> bool:
    return setup_of(channel).service == "push"


def webhook_of(held: Sequence[Channel], holder: str) -> Channel | None:
    return next((each for each in held if each.holder == holder and not is_push(each)), None)


def push_of(held: Sequence[Channel], holder: str, digest: bytes) -> Channel | None:
    return next((each for each in held if (each.holder, each.digest) == (holder, digest) and is_push(each)), None)


class ChannelDraft:
    """What a change does to a table's channels."""

    def __init__(self, held: Sequence[Channel] = (), hosts: Collection[str] = ()) -> None:
        self.held = held
        self.hosts = hosts
        # Of the key that makes the change, and the address that it came in by.
        self.digest = b""
        self.site = ""
        self.added: list[Channel] = []
        self.removed: list[str] = []
        # Set when every channel should look again at what it owes.
        self.stirred = False

    @property
    def changed(self) -> bool:
        return bool(self.added or self.removed or self.stirred)

    def put(self, holder: str, setup: Setup, lines: int) -> bool:
        """A holder has one webhook, and one push for each device. False if this one is there already."""
        old = push_of(self.held, holder, self.digest) if setup.service == "push" else webhook_of(self.held, holder)
        if old and replace(setup_of(old), site="", lines=0) == setup:
            return False
        self.drop(lambda each: each is old)
        body = msgspec.json.encode(replace(setup, site=self.site, lines=lines))
        self.added.append(Channel(secrets.token_hex(8), holder, self.digest if holder else b"", body))
        return True

    def drop(self, unwanted: Callable[[Channel], bool]) -> bool:
        ids = [each.id for each in self.held if unwanted(each)]
        self.removed += ids
        return bool(ids)

    def follow_keys(self, revokes: Sequence[str], grants: Sequence[Key]) -> None:
        """Whoever is shut out of a seat hears no more of it."""
        kept = {(key.holder, key.digest) for key in grants}
        self.drop(lambda each: each.holder in revokes and (each.holder, each.digest) not in kept)
