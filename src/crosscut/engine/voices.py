"""Whom someone speaks and acts as."""

from msgspec import Struct


class Voice(Struct, frozen=True):
    """A character that a seat may speak as. Everyone may know its name."""

    # Stored with what is said, so it must outlast a change of name. A chronicle files the words by it.
    key: str
    name: str
