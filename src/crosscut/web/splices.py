"""New HTML, told as stretches of some that the page has already. regions.js puts it together again."""

from itertools import compress, count
from operator import ne

# Text as it stands, or the start and end of a stretch of the old pieces.
Splice = str | tuple[int, int]

# A shorter piece, on its own, takes more bytes to name than to send.
_WORTH_NAMING = 12
_LONGEST_RUN = 256


def splices(old: str, new: str) -> list[Splice]:
    """Both are cut into pieces at each `<`."""
    were, are = old.split("<"), new.split("<")
    # A piece that is repeated is looked for where it is expected, and then at its first place.
    places = dict(zip(reversed(were), range(len(were) - 1, -1, -1), strict=True))
    found: list[Splice] = []
    at = unsent = expected = 0
    while at < len(are):
        piece = are[at]
        start = expected if expected < len(were) and were[expected] == piece else places.get(piece)
        if start is not None and ((run := _run(are, at, were, start)) > 1 or len(piece) >= _WORTH_NAMING):
            if unsent < at:
                found.append("<".join(are[unsent:at]))
            found.append((start, start + run))
            at = unsent = at + run
            expected = start + run
        else:
            at, expected = at + 1, expected + 1
    return [*found, "<".join(are[unsent:])] if unsent < at else found


def _run(are: list[str], at: int, were: list[str], start: int) -> int:
    """How many pieces are alike from these places on. A long run counts as several, so that the work stays linear."""
    ours, theirs = are[at : at + _LONGEST_RUN], were[start : start + _LONGEST_RUN]
    return next(compress(count(), map(ne, ours, theirs)), min(len(ours), len(theirs)))
