"""What things are called on screen."""

from collections.abc import Sequence

from crosscut.engine.text import capitalised, counted, filled, listed, signed
from crosscut.games.way_of_the_earth import distance
from crosscut.games.way_of_the_earth.pack import Ability, Condition, FoeKind, Side, Space
from crosscut.games.way_of_the_earth.state import CONDITIONS

PURPOSES = {
    "exploration": "Exploration",
    "martial": "Martial conflict",
    "social": "Talk",
    "stealth": "Stealth conflict",
    "battle": "Battle",
    "chase": "Chase",
    "trial": "Trial",
}
SIZES = {"small": "Small", "medium": "Medium", "large": "Large", "very-large": "Very large"}
LENGTHS = {"quick": "A quick cut", "short": "A short transition", "long": "A long transition"}
PACES = {"rest": "Rest", "casual": "Casual travel", "hard": "Hard travel", "watch": "No rest"}
MOVEMENTS = {"free": "Free", "contested": "Contested", "resisted": "Resisted", "race": "A race"}
KINDS = {"feat": "Feat", "strike": "Strike", "guard": "Guard", "simple": "No roll", "channel": "Channelling"}


def side(which: Side, talk: bool) -> str:
    return "the players" if which == "players" else "the others" if talk else "the enemy"


def sentence(pattern: str, **names: str) -> str:
    return capitalised(filled(pattern, **names))


def a_condition(kind: str) -> str:
    return "a scar" if kind == "scar" else f"a {kind} condition"


def conditions_in_words(conditions: tuple[Condition, ...]) -> str:
    counts = ((kind, conditions.count(kind)) for kind in CONDITIONS)
    return listed(counted(n, kind) if kind == "scar" else f"{n} {kind}" for kind, n in counts if n) or "none"


def changes(before: Sequence[tuple[str, object]], after: Sequence[tuple[str, object]]) -> str:
    pairs = [(what, str(old), str(new)) for (what, old), (_, new) in zip(before, after, strict=True) if old != new]
    return listed(f"{what} from {old or 'nothing'} to {new or 'nothing'}" for what, old, new in pairs) or "nothing"


def light_needed(bonus: int, challenge: int) -> str:
    need = challenge - bonus
    return "any Light" if need <= 1 else "beyond any Light" if need > 6 else f"Light {need}+"


def foe_in_words(kind: FoeKind) -> str:
    harm = "no harm" if kind.harm == "none" else kind.harm
    span = distance.in_words(distance.feet(kind.range, kind.feet))
    return f"falls at {kind.falls_at} · challenge {kind.challenge} · {harm}, {span} · {kind.speed}"


def space_in_words(space: Space) -> str:
    return " · ".join(filter(None, [SIZES[space.size].lower(), listed(space.features)]))


def ability_in_words(ability: Ability) -> str:
    parts = [KINDS[ability.kind] + (f" {signed(ability.bonus)}" if ability.bonus else "")]
    if ability.kind in ("strike", "channel"):
        parts.append(distance.in_words(distance.feet(ability.range, ability.feet)))
        parts.append("in sight" if ability.needs == "sight" else "perceived")
    if ability.kind == "strike":
        parts += [f"{SIZES[ability.area].lower()} area"] if ability.area != "none" else []
        parts += [f"marks {ability.marks}"] if ability.marks > 1 else []
    parts += [f"once a {ability.limit}"] if ability.limit != "none" else []
    return ", ".join(parts + ["while equipped"] * ability.equipped + ["also in talk"] * ability.talk)
