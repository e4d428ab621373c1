"""A named roll as someone types it at the open table, made into a move of the file."""

import re
from typing import Any

from crosscut.engine.text import shortened
from crosscut.errors import Refused
from crosscut.games.homebrew.loading.rules import Rules

# Words that stand for something that is asked each time.
ASKED = ("stat", "bonus", "number")
MOST_RESULTS = 20

_NUMBER = r"-?[0-9]{1,9}"
# Each way to write a range, and its condition.
_RANGES = {
    rf"({_NUMBER}) ?(?:-|to) ?({_NUMBER})": "{0} <= roll <= {1}",
    rf"({_NUMBER}) ?(?:\+|or (?:more|over|higher|better))": "roll >= {0}",
    rf"({_NUMBER})(?:-| or (?:less|under|lower|worse))": "roll <= {0}",
    rf"([<>]=?) ?({_NUMBER})": "roll {0} {1}",
    rf"({_NUMBER})": "roll == {0}",
}
_SIGNS = str.maketrans({"–": "-", "—": "-", "−": "-", "≥": ">=", "≤": "<="})


def stats(rules: Rules) -> list[str]:
    """The plain numbers on the sheet, which `stat` chooses among."""
    slots = rules.values.sheet.values()
    return [slot.key for slot in slots if slot.kind == "number" and slot.spec.show not in ("track", "clock")]


def _outcome(typed: str) -> dict[str, str]:
    for form, when in _RANGES.items():
        first = re.fullmatch(rf"(?:on )?(?:an? )?{form}(?: ?[:=] ?| - | )(?P<name>\D.*)", typed, re.IGNORECASE)
        last = re.fullmatch(rf"(?P<name>\D*?\w)(?: ?[:=] ?| on | ){form}", typed, re.IGNORECASE)
        if found := first or last:
            ends = found.groups()[:-1] if first else found.groups()[1:]
            return {"name": found["name"], "when": when.format(*ends)}
    if re.search("[0-9]", typed):
        raise Refused(f"“{shortened(typed, 40)}” cannot be read as a result. Write each as 10+ hit, or 7-9 cost.")
    return {"name": re.sub(r"(?i)\A(?:otherwise|else):? ", "", typed)}


def outcomes(typed: str) -> list[dict[str, str]]:
    """From "10+ hit, 7-9 cost, miss". One with no numbers is what happens otherwise."""
    found = [_outcome(part.strip()) for part in re.split("[,;]", typed.translate(_SIGNS)) if part.strip()]
    if len(found) > MOST_RESULTS or sum("when" not in each for each in found) > 1:
        raise Refused(f"Give up to {MOST_RESULTS} results, and numbers for all but one, as 10+ hit, 7-9 cost, miss.")
    return sorted(found, key=lambda each: "when" not in each)


def move(rules: Rules, name: str, dice: str, results: str) -> dict[str, Any]:
    meanings = {"stat": "me[stat]", "bonus": "bonus", "number": "number"}
    for slots, whose in ((rules.values.shared, ""), (rules.values.sheet, "me.")):
        meanings |= {slot.label.lower(): whose + slot.key for slot in slots.values()}
    used: set[str] = set()

    def meant(found: re.Match[str]) -> str:
        word = meanings[found[1]]
        used.add(word)
        return f"({word})" if found[2] is not None else word

    words = "|".join(map(re.escape, sorted(meanings, key=len, reverse=True)))
    roll = re.sub(rf"(?<![\w.\[])({words})(?![\w(])( ?(?=d[0-9%f]))?", meant, dice.lower())
    ask: dict[str, Any] = {}
    if "me[stat]" in used:
        if not (among := stats(rules)):
            raise Refused("There is no stat to choose yet. First add a number to every sheet.")
        ask["stat"] = among
    if "number" in used:
        ask["number"] = {"name": "How many", "min": 0, "max": 11}
    if "bonus" in used:
        ask["bonus"] = {"min": -3, "max": 5}
    return {"name": name, "free": True, "ask": ask, "dice": {"roll": roll}, "outcomes": outcomes(results)}
