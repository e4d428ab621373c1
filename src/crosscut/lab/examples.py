"""Questions that designers often ask, ready to tap and then change."""

from typing import NamedTuple
from urllib.parse import urlencode


class Example(NamedTuple):
    name: str
    asks: str
    dice: str
    outcomes: str = ""
    across: str = ""

    @property
    def address(self) -> str:
        return urlencode({key: getattr(self, key) for key in ("dice", "outcomes", "across") if getattr(self, key)})


EXAMPLES = (
    Example(
        "Hit or miss",
        "How do a hit, a cost and a miss change with a stat?",
        "2d6 + stat",
        "hit: roll >= 10\ncost: roll >= 7\nmiss",
        "stat = -1..3",
    ),
    Example("Compare", "How does 2d6 feel beside d12 or 3d4?", "2d6\nd12\n3d4"),
    Example(
        "Opposed",
        "Who wins when one roll meets another?",
        "attack: d20 + edge\ndefence: 2d10",
        "win: attack > defence\ntie: attack = defence\nlose",
        "edge = 0..4",
    ),
    Example(
        "Criticals",
        "How often does a pool show two sixes?",
        "(pool)d6",
        "critical: count(roll.faces = 6) >= 2\nfull: roll.highest = 6\npartial: roll.highest >= 4\nbad",
        "pool = 1..5",
    ),
    Example(
        "Doubles",
        "How likely are doubles, or triples?",
        "(dice)d10",
        "triples: roll.matches >= 3\ndoubles: roll.matches = 2\nnone",
        "dice = 2..6",
    ),
    Example(
        "Heat map",
        "How many dice does it take to get so many successes?",
        "(pool)d10cs>=8",
        "success: roll >= needed",
        "pool = 1..8\nneeded = 1..4",
    ),
)
