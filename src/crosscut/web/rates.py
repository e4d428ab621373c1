"""Rate limits, by address. They are kept in memory, for each server, and never logged."""

import time
from collections import OrderedDict
from ipaddress import IPv6Address, ip_address

# Enough for some hundreds of phones behind one address.
DEFAULT_RATE = 200
BURST_SECONDS = 5
ADDRESSES = 50_000


class Buckets:
    """A token bucket for each address, held as the moment at which it will be full again."""

    def __init__(self, count: int, seconds: float) -> None:
        self._cost, self._depth = seconds / count, seconds
        self._full_at: OrderedDict[str, float] = OrderedDict()

    def take(self, address: str, now: float) -> float:
        """Zero, or else the seconds to wait. A refusal costs nothing."""
        full_at = max(self._full_at.get(address, now), now) + self._cost
        if (wait := full_at - now - self._depth) > 1e-6:
            return wait
        self._full_at[address] = full_at
        self._full_at.move_to_end(address)
        while len(self._full_at) > ADDRESSES or next(iter(self._full_at.values())) < now:
            self._full_at.popitem(last=False)
        return 0


class Rates:
    """With no `limit` given the default applies, and spares this machine itself. Zero is no limit."""

    def __init__(self, limit: int | None) -> None:
        self._spares_loopback = limit is None
        self._limit = DEFAULT_RATE if limit is None else limit
        self._requests = Buckets(max(self._limit, 1) * BURST_SECONDS, BURST_SECONDS)
        self._openings = Buckets(max(self._limit, 1), 60)

    def refusal(self, address: str, *, opens: bool) -> tuple[float, str] | None:
        """How long to wait, and why. Opening a table has a limit of its own, as each one takes up disk."""
        if not self._limit or (self._spares_loopback and (address.startswith("127.") or address == "::1")):
            return None
        who, now = _network(address), time.monotonic()
        if wait := self._requests.take(who, now):
            return wait, f"Too fast. The limit is {self._limit} requests a second from one address."
        if opens and (wait := self._openings.take(who, now)):
            return wait, f"Too fast. The limit is {self._limit} new tables a minute from one address."
        return None


def _network(address: str) -> str:
    """One subscriber has a whole /64 of IPv6."""
    try:
        parsed = ip_address(address) if ":" in address else None
    except ValueError:
        parsed = None
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address[:64]
