"""Memory around a long log: giving it back to the system, and keeping the collector off it."""

import ctypes
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_NEVER = 2**30


def give_back() -> None:
    """Glibc keeps what each thread has freed for that thread, so every long log would add to a server's size."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


@contextmanager
def no_full_collection() -> Iterator[None]:
    """One would stop every table while it went through a long log twice over. If two overlap, the first ends it."""
    young, middle, old = gc.get_threshold()
    gc.set_threshold(young, middle, _NEVER)
    try:
        yield
    finally:
        if old != _NEVER:
            gc.set_threshold(young, middle, old)
