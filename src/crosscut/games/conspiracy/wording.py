"""Turns of phrase that the board, the journal and the chronicle share."""

from crosscut.engine.text import listed

_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def day_name(day: int) -> str:
    if not day:
        return "At the start"
    return f"The {_ORDINALS[day - 1]} day" if day <= len(_ORDINALS) else f"Day {day}"


def verdict(winners: list[str]) -> str:
    return f"{listed(winners) or 'Nobody'} {'win' if len(winners) > 1 else 'wins'}."
