"""Where notifications may go. Addresses come from players, so it is a short list, and the operator's additions."""

import re
from collections.abc import Collection
from typing import Literal

from crosscut import limits
from crosscut.errors import Invalid, Refused

Service = Literal["discord", "slack", "ntfy", "json", "push"]

NAMES: dict[Service, str] = {
    "discord": "Discord",
    "slack": "Slack",
    "ntfy": "ntfy",
    "json": "another server",
    "push": "a device",
}

_HOST = r"(?P<host>[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*|\[[0-9a-f:]+\])(?::(?P<port>[0-9]{1,5}))?"
# Stricter than any URL parser, so that none can find another host in it: no user name, backslash, space or fragment.
_URL = re.compile(rf"(?P<scheme>https?)://{_HOST}(?P<path>[/?][!\"$-\[\]-~]*)?", re.IGNORECASE | re.ASCII)
_PUSH_HOSTS = (
    r"fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|.+\.push\.apple\.com|.+\.notify\.windows\.com"
)
# Each service's hosts, the paths there that take a message, and how to get one.
_WEBHOOKS: dict[Service, tuple[str, str, str]] = {
    "discord": (
        r"(canary\.|ptb\.)?discord(app)?\.com",
        r"/api(/v\d+)?/webhooks/\d+/[\w-]+/?(\?(thread_id=\d+|wait=\w+|&)*)?",
        "In the channel’s settings, choose Integrations, Webhooks, and Copy Webhook URL.",
    ),
    "slack": (
        r"hooks\.slack\.com",
        r"/services(/\w+){3}/?",
        "An incoming webhook starts with https://hooks.slack.com/services/.",
    ),
    "ntfy": (
        r"ntfy\.sh",
        r"/[\w-]{1,64}/?(\?auth=[\w=-]+)?",
        "Write it as https://ntfy.sh/TOPIC, with up to 64 letters, digits and dashes for the topic.",
    ),
}


def named_host(typed: str) -> str:
    """The operator's `HOST[:PORT]`, in its plain form."""
    found = re.fullmatch(_HOST, typed.strip().lower(), re.ASCII)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise Invalid("--notify-host must be a host and perhaps a port, such as chat.example.org or 10.0.0.5:8065")
    return f"{found['host']}:{int(found['port'])}" if found["port"] else found["host"]


def completed(typed: str) -> str:
    """As people paste one: perhaps in angle brackets, or with no scheme, as ntfy writes them."""
    url = typed.strip().removeprefix("<").removesuffix(">")
    return url if "://" in url else f"https://{url}"


def origin(url: str) -> str:
    found = _parts(url)
    return url[: found.start("path") if found["path"] else None].lower()


def service_at(url: str, hosts: Collection[str], *, push: bool = False) -> Service:
    """Refuses any address that this server may not call. No refusal repeats the path, which is a secret."""
    found = _parts(url)
    host, secure = found["host"].lower(), found["scheme"].lower() == "https"
    port = int(found["port"] or (443 if secure else 80))
    for service, (its_hosts, paths, advice) in () if push else _WEBHOOKS.items():
        if re.fullmatch(its_hosts, host):
            if not secure or port != 443:
                raise Refused(f"{NAMES[service]} is called only at https://{host}/.")
            if not re.fullmatch(paths, found["path"] or ""):
                raise Invalid(f"That is not an address at which {NAMES[service]} takes messages. {advice}")
            return service
    if host in hosts or f"{host}:{port}" in hosts:
        return "push" if push else "json"
    if push and secure and port == 443 and re.fullmatch(_PUSH_HOSTS, host):
        return "push"
    known = "the push services of Apple, Google, Microsoft and Mozilla" if push else "Discord, Slack and ntfy.sh"
    place = f"{host}:{port}" if found["port"] else host
    raise Refused(
        f"This server may not call {place}. It calls only {known}, "
        "and hosts that whoever runs it has named with --notify-host."
    )


def _parts(url: str) -> re.Match[str]:
    if len(url) > limits.NOTIFY_ADDRESS:
        raise Invalid(f"An address may be at most {limits.NOTIFY_ADDRESS:,} characters.")
    found = _URL.fullmatch(url)
    if not found or not 0 < int(found["port"] or 1) < 2**16:
        raise Invalid("That is not a webhook’s address. Paste all of it, from https:// on, with no name or password.")
    return found
