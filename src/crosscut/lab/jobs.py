"""What passes between the server and the Lab's own process."""

from msgspec import Struct


class Job(Struct, frozen=True):
    """A game's form and what was typed in it. With no game, the odds of dice."""

    game: str
    form: str
    query: dict[str, list[str]]


class Answer(Struct, frozen=True):
    html: str = ""
    refusal: str = ""
    # For a playtest: its files, and the seed and number of games that give them again.
    files: dict[str, str] = {}
    again: dict[str, int] = {}
