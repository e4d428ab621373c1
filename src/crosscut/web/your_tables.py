"""A browser's tables, for the home page: first those that wait for it."""

from collections.abc import Sequence

from msgspec import Struct

from crosscut.engine.text import listed, shortened
from crosscut.store.base import Key, Listing
from crosscut.tables.clock import Minute
from crosscut.tables.waits import Summary


class YourTable(Struct, frozen=True):
    listing: Listing
    # The seat whose move it is, if this browser holds it.
    yours: str = ""
    says: str = ""
    due: Minute | None = None
    over: bool = False


def _described(listing: Listing, seats: set[str], summary: Summary | None) -> YourTable:
    if summary is None:
        return YourTable(listing)
    if summary.over or summary.paused:
        return YourTable(listing, says="Finished" if summary.over else "Paused", over=summary.over)
    for wait in summary.waits:
        if wait.seat in seats:
            return YourTable(
                listing, wait.seat, f"{wait.name} to {wait.to}" if seats - {wait.seat} else wait.to, wait.due
            )
    names = listed(shortened(wait.name, 24) for wait in summary.waits)
    alike = len({wait.to for wait in summary.waits}) == 1
    return YourTable(
        listing, says=f"Waiting for {names}" + f" to {summary.waits[0].to}" * alike if summary.waits else ""
    )


def your_tables(held: Sequence[tuple[Key, Listing]], summaries: dict[str, Summary]) -> list[YourTable]:
    """The nearest deadline first, finished tables last, and otherwise the newest first."""
    seats: dict[Listing, set[str]] = {}
    for key, listing in reversed(held):
        seats.setdefault(listing, set()).add(key.holder)
    tables = [_described(listing, own, summaries.get(listing.id)) for listing, own in seats.items()]
    return sorted(tables, key=lambda each: (not each.yours, each.due is None, each.due, each.over))
