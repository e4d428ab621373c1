"""The installed games. Ours, one folder each, come through the same entry points as anyone's. None imports another."""

import logging
from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points

from crosscut.engine.game import AnyGame, Game
from crosscut.engine.game_checks import mistakes
from crosscut.engine.text import listed, shortened
from crosscut.errors import Invalid

GROUP = "crosscut.games"

logger = logging.getLogger("crosscut")


class Shelf(Mapping[str, AnyGame]):
    """Each game by its id, loaded when it is first asked for. One that fails to load is named and left out."""

    def __init__(self) -> None:
        self._loaded: dict[str, AnyGame | None] = {}
        # Why each game that was left out was.
        self.failures: dict[str, str] = {}

    @cached_property
    def _entries(self) -> dict[str, EntryPoint]:
        entries: dict[str, EntryPoint] = {}
        # Ours first, so that no plug-in can take over their tables by claiming an id.
        for entry in sorted(entry_points(group=GROUP), key=lambda entry: not entry.module.startswith(f"{__name__}.")):
            if entries.setdefault(entry.name, entry).value != entry.value:
                logger.warning("The game at %s was skipped: another has the id “%s”.", entry.value, entry.name)
        return entries

    def _load(self, entry: EntryPoint) -> AnyGame | None:
        try:
            kind = entry.load()
            if not (isinstance(kind, type) and issubclass(kind, Game)):
                raise Invalid("Its entry point must name a subclass of Game.")
            game: AnyGame = kind()
            if found := list(mistakes(game, entry.name)):
                raise Invalid(" ".join(found))
        except (Exception, SystemExit) as error:
            self.failures[entry.name] = str(error) if isinstance(error, Invalid) else f"{type(error).__name__}: {error}"
            logger.warning("The game “%s” (%s) was skipped. %s", entry.name, entry.value, self.failures[entry.name])
            return None
        return game

    def __getitem__(self, id: str) -> AnyGame:
        if id not in self._loaded:
            self._loaded.setdefault(id, self._load(self._entries[id]))
        if (game := self._loaded[id]) is None:
            raise KeyError(id)
        return game

    def __iter__(self) -> Iterator[str]:
        found = [self[id] for id in self._entries if id in self]
        return (game.id for game in sorted(found, key=lambda game: (game.shelf_place, game.name)))

    def __len__(self) -> int:
        return sum(1 for _ in self)


GAMES = Shelf()


def named(id: str) -> AnyGame:
    if id in GAMES:
        return GAMES[id]
    if id in GAMES.failures:
        raise Invalid(f"The game “{id}” is installed, but cannot be loaded. {GAMES.failures[id]}")
    raise Invalid(f"There is no game “{shortened(id, 40)}”. Choose {listed(GAMES, 'or')}.")
