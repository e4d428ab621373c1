"""What passes between the server and the Lab's own process."""

from typing import Any

from msgspec import Struct


class OwnTable(Struct, frozen=True):
    # As JSON.
    pack: str
    options: dict[str, Any]
    seats: int


class Job(Struct, frozen=True):
    """A game's form and what was typed in it. With no game, the odds of dice."""

    game: str
    form: str
    query: dict[str, list[str]]
    # A playtest of a table's own pack and options has this in place of a query.
    table: OwnTable | None = None
    # A pack that someone brought, as JSON, and the name of its file.
    pack: str = ""
    pack_file: str = ""


class Answer(Struct, frozen=True):
    html: str = ""
    refusal: str = ""
    # For a playtest: its files, and the seed and number of games that give them again.
    files: dict[str, str] = {}
    again: dict[str, int] = {}
