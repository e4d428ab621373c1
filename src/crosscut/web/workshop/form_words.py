"""What the forms know of the format beyond its types. Each is by key, or by `Owner.key` for just one."""

from collections.abc import Mapping
from typing import Any, TypeVar

T = TypeVar("T")


def of(table: Mapping[str, T], names: tuple[str, ...]) -> T | None:
    return next((table[name] for name in names if name in table), None)


CHANGES = {"set", "add", "remove"}
RULES = {"when", "until", "wins", "aim", "score", "equals", "help", "picks", "chooser", "dice", "reveal", *CHANGES}
RULES |= {"Ask.min", "Ask.max", "Ask.count"}
PROSE = {"say", "tell"}
LONG = {"pitch", "about", "credit", "content_notes", "text", "cards", "last"}

# Shown even when they are left out, and in this order.
USUAL = {
    "Pack": ("name", "pitch", "about", "look", "gm", "turns", "seats", "aim"),
    "SeatRange": ("min", "max"),
    "Value": ("name", "start", "min", "max", "show"),
    "Ask": ("name",),
    "Move": ("name", "text", "when", "ask", "dice", "outcomes"),
    "Outcome": ("name", "when", "add", "say"),
    "Option": ("name", "add"),
    "Phase": ("name", "text", "moves"),
    "Ending": ("name", "when", "say"),
    "Playbook": ("name", "text", "start", "moves"),
    "Character": ("name", "start"),
    "Card": ("name", "text"),
    "Deck": ("name", "shuffled", "cards"),
}

LABELS = {"Pack.sheet": "Each character", "Pack.shared": "The table", "add": "Add to", "gm": "Game master"}
HELP = {
    "Pack.sheet": "What each sheet holds: stats, gear, a secret. A rule reads one called Harm as me.harm.",
    "Pack.shared": "What the whole table shares: tracks, clocks and supplies.",
    "Pack.moves": "What people can do. Each is a button, and may ask something, roll dice and change values.",
    "Pack.endings": "After each move, the first of these that holds ends the game.",
    "Pack.lists": "Texts to deal, choose or draw from.",
    "Pack.decks": "Cards that are each drawn once. A move draws them.",
    "Pack.playbooks": "Kinds of character, with starting values and moves of their own.",
    "Pack.characters": "Ready-made characters, handed out in order.",
    "Pack.phases": "The parts of a round. With none, a round is one turn each.",
    "aim": "What bots try to raise when they playtest, such as light - storm.",
    "turns": "Who moves when.",
    "dice": "Such as 2d6 + me.nerve, or (me.skill)d6.",
    "outcomes": "The first whose condition holds is what happens.",
}
_ASKS = {
    "flag": "Yes or no",
    "other": "Another character",
    "anyone": "Any character",
    "text": "A short line",
    "words": "A passage of story",
    "number": "A number",
}
CHOICES: dict[str, dict[Any, str]] = {
    "gm": {"none": "No GM", "fixed": "One GM", "rotating": "A new GM each round"},
    "turns": {"round": "One after another", "together": "One each, in any order", "free": "Anyone, at any time"},
    "by": {"player": "A player", "gm": "The GM"},
    "seen_by": {"all": "Everyone", "owner": "Its owner", "gm": "The GM", "owner_and_gm": "Its owner and the GM"},
    "show": {"number": "A number", "track": "A track", "clock": "A clock", "no": "Not shown"},
    "staffing": {
        "own": "One character each",
        "several": "Two or more each",
        "alternates": "Several each, one in play",
        "spare": "One each, and a pool",
        "shared": "All in a pool",
    },
    "Value.kind": {
        "number": "A number",
        "flag": "Yes or no",
        "text": "Text",
        "tags": "Tags",
        "character": "A character",
    },
    "ask": _ASKS,
    "Ask.kind": _ASKS,
}

_ROLL = {"dice": {"roll": "2d6"}, "outcomes": [{"name": "hit", "when": "roll >= 7"}, {"name": "miss"}]}
# What one entry is called, and what a new one holds. Where it can be, that is playable as it stands.
ENTRIES: dict[str, tuple[str, Any]] = {
    "Pack.sheet": ("a value", {"min": 0, "max": 3}),
    "Pack.shared": ("a value", {"min": 0, "max": 6}),
    "Pack.moves": ("a move", _ROLL),
    "Pack.lists": ("a list", ["One", "Another"]),
    "Pack.decks": ("a deck", {"cards": ["The first card.", "The second card."]}),
    "Pack.playbooks": ("a playbook", {"text": ""}),
    "Pack.characters": ("a character", {}),
    "Pack.phases": ("a phase", {}),
    "Pack.endings": ("an ending", {"when": "round > 10"}),
    "outcomes": ("an outcome", {"when": "false"}),
    "Outcome.choose": ("an option", {}),
    "cards": ("a card", "A new card."),
    "ask": ("a question", "flag"),
    "dice": ("a roll", "d6"),
    "draw": ("a card", ""),
    "add": ("a value", 1),
    **dict.fromkeys(("set", "remove", "start"), ("a value", 0)),
}
# "values" is every value that an effect can change.
AMONG = {
    **dict.fromkeys(("then", "Phase.moves", "Playbook.moves"), ("moves",)),
    **dict.fromkeys(("among", "Playbook.start", "Character.start"), ("sheet",)),
    **dict.fromkeys(CHANGES, ("values",)),
}
SUGGESTED = {
    "deal": ("lists",),
    "choose": ("lists",),
    "draw": ("decks", "lists"),
    "playbook": ("playbooks",),
    "next": ("phases",),
}
