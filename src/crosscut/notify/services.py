"""What each service takes: its limits, its escapes, and the request that carries a message."""

import re
from bisect import bisect_right
from typing import ClassVar
from urllib.parse import parse_qsl, urlencode

import msgspec
from msgspec import Struct

from crosscut.tables.addresses import Service


class Message(Struct, frozen=True):
    """All plain text. A piece of the story has no title, and goes with no link."""

    text: str
    title: str = ""
    # Ids that seats gave.
    mentions: tuple[str, ...] = ()


class Call(Struct, frozen=True):
    url: str
    body: bytes
    media_type: str = "application/json"
    headers: dict[str, str] = {}


class Webhook:
    """Plain JSON with `text`, for a host that the operator has named."""

    limit: ClassVar[int] = 4000
    # Seconds between two messages, and for which the story gathers. That leaves time for an undo or an X-card.
    pace: ClassVar[float] = 1.1
    gathers: ClassVar[float] = 30
    # Statuses after which the address is never called again.
    final: ClassVar[tuple[int, ...]] = (404, 410)
    # The ids that it can mention.
    ids: ClassVar[str] = ""

    def escaped(self, text: str) -> str:
        return text

    def size(self, sent: str) -> int:
        return len(sent.encode("utf-16-le")) // 2

    def fitting(self, text: str, taken: int = 0) -> int:
        """How many of these characters one message can hold."""
        lengths = range(1, min(len(text), self.limit) + 1)
        return bisect_right(lengths, self.limit - taken, key=lambda n: self.size(self.escaped(text[:n])))

    def _mentions(self, message: Message) -> list[str]:
        return [id for id in message.mentions if self.ids and re.fullmatch(self.ids, id)]

    def _clipped(self, text: str, tail: str = "") -> str:
        fits = self.fitting(text, self.size(tail))
        return (
            self.escaped(text if fits == len(text) else text[: self.fitting(text, self.size(f"…{tail}"))] + "…") + tail
        )

    def _whole(self, message: Message, link: str) -> str:
        if not message.title:
            return self._clipped(message.text)
        tail = "".join(f" <@{id}>" for id in self._mentions(message)) + (f"\n{link}" if link else "")
        return self._clipped(f"{message.title}: {message.text}", tail)

    def call(self, url: str, message: Message, link: str) -> Call:
        return Call(url, msgspec.json.encode({"text": self._whole(message, link)}))


class Discord(Webhook):
    limit = 2000
    pace = 2.1
    final = (401, 404, 410)
    ids = r"[0-9]+"
    _NO_PREVIEWS = 4

    def escaped(self, text: str) -> str:
        return re.sub(r"(?m)[\\*_~`|<>#\[\]@]|^-", r"\\\g<0>", text)

    def call(self, url: str, message: Message, link: str) -> Call:
        allowed = {"parse": [], "users": self._mentions(message)}
        body = {"content": self._whole(message, link), "allowed_mentions": allowed, "flags": self._NO_PREVIEWS}
        # Unless it is asked to wait, Discord does not report a message that it failed to save.
        return Call(_with(url, wait="true"), msgspec.json.encode(body))


class Slack(Webhook):
    final = (403, 404, 410)
    ids = r"[UW]\w+"

    def escaped(self, text: str) -> str:
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    def call(self, url: str, message: Message, link: str) -> Call:
        return Call(url, msgspec.json.encode({"text": self._whole(message, link), "unfurl_links": False}))


class Ntfy(Webhook):
    # A body that fills all of its 4,096 bytes is taken for the start of a file.
    limit = 4095
    pace = 5
    # The public server takes 250 messages a day from this one, for all its tables together.
    gathers = 900

    def size(self, sent: str) -> int:
        return len(sent.encode())

    def call(self, url: str, message: Message, link: str) -> Call:
        # In the query, as a header cannot hold every title. The story arrives without a sound.
        address = _with(url, title=message.title, click=link, priority="" if message.title else "low")
        return Call(address, self._clipped(message.text).encode(), "text/plain; charset=utf-8")


class Push(Webhook):
    """`push.py` makes the call."""

    # In UTF-16 units, each of which takes up to three of the 3,993 bytes.
    limit = 600

    def text(self, message: Message) -> str:
        return self._clipped(message.text)


def _with(url: str, **values: str) -> str:
    path, _, query = url.partition("?")
    given = dict(parse_qsl(query)) | {name: value for name, value in values.items() if value}
    return f"{path.rstrip('/')}?{urlencode(given)}"


PUSH = Push()
SERVICES: dict[Service, Webhook] = {
    "discord": Discord(),
    "slack": Slack(),
    "ntfy": Ntfy(),
    "json": Webhook(),
    "push": PUSH,
}
