"""Giving freed memory back to the system."""

import ctypes
import sys


def give_back() -> None:
    """Glibc keeps what each thread has freed for that thread, so every long log would add to a server's size."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
