"""What the GM prepares: foes, spaces, factions and the attributes' names."""

from collections.abc import Iterator
from functools import lru_cache

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth.offers import fields
from crosscut.games.way_of_the_earth.pack import MOST_ATTRIBUTES, TOUGHEST, Attribute, Faction, FoeKind, Space
from crosscut.games.way_of_the_earth.view import Chair, View

_COUNT = Number("count", "How many", 1, 8, 1)
_ENTRANCES = Option("seen", "In sight"), Option("hidden", "Hidden"), Option("later", "Keep for later")
_SAVE = "Save the change"


def _foe(attributes: tuple[Attribute, ...], was: FoeKind, *entering: AnyField) -> tuple[AnyField, ...]:
    return (
        Text("name", "Name", was.name),
        Number("falls_at", "Conditions it falls at", 1, TOUGHEST, was.falls_at),
        fields.challenge(was.challenge),
        *entering,
        Choice("harm", "It can mark", fields.HARMS, was.harm),
        fields.attribute(attributes, "Saved against with", was.attribute),
        Choice("speed", "Speed", fields.SPEEDS, was.speed),
        Choice("range", "Range", fields.BANDS, was.range),
        fields.feet(was.feet),
        Flag("sweeps", "It often threatens everyone in range at once", was.sweeps),
    )


def _faction(was: Faction) -> tuple[AnyField, ...]:
    favour = Text("favour", "What it can provide", was.favour, optional=True)
    return Text("name", "Name", was.name), favour, fields.challenge(was.challenge, "Challenge to weave")


_MAKE_SPACE = Offer("make_space", "Make a space", (Text("name", "Name"), *fields.space()), rule=19)
_MAKE_FACTION = Offer("make_faction", "Make a faction", _faction(Faction("", "")), rule=10)


@lru_cache(maxsize=256)
def _bringing(attributes: tuple[Attribute, ...], shelf: tuple[FoeKind, ...], spots: tuple[str, ...]) -> list[Offer]:
    """With spots there is a scene, and a foe can come straight on."""
    placing = (_COUNT, fields.where(spots)) if spots else ()
    entering = (Choice("enter", "Bring it on", _ENTRANCES), *placing) if spots else ()
    found = [Offer("make_foe", "Make a foe", _foe(attributes, FoeKind("", ""), *entering), when=len(placing), rule=4)]
    if shelf and spots:
        which = Choice("foe", "Which", tuple(Option(each.id, each.name) for each in shelf))
        found.append(Offer("add_foe", "Bring on a foe", (which, *placing, Flag("hidden", "Hidden")), rule=20))
    return found


def _shelves(view: View, chair: Chair) -> Iterator[Offer]:
    tied = {thread.faction for who in view.characters for thread in who.threads}
    tied |= {roll.using for roll in view.rolls}
    for kind in chair.bestiary:
        yield from _kept(view.attributes, kind)
    for space in chair.atlas:
        yield from _kept((), space)
    for faction in view.factions:
        yield from _kept((), faction)[: 1 if faction.id in tied else 2]


@lru_cache(maxsize=1024)
def _kept(attributes: tuple[Attribute, ...], entry: FoeKind | Space | Faction) -> tuple[Offer, Offer]:
    match entry:
        case FoeKind():
            what, blanks = "foe", _foe(attributes, entry)
        case Space():
            what, blanks = "space", (Text("name", "Name", entry.name), *fields.space(entry))
        case Faction():
            what, blanks = "faction", _faction(entry)
    confirm = f"{entry.name} goes from what you have prepared."
    discard = Offer(f"discard_{what}", f"Discard {entry.name}", (), entry.id, confirm=confirm)
    return editing(Offer(f"edit_{what}", _SAVE, blanks, entry.id)), discard


def offers(view: View, chair: Chair) -> Iterator[Offer]:
    yield from _bringing(view.attributes, chair.bestiary, view.now.space.spots if view.playing else ())
    yield _MAKE_SPACE
    yield _MAKE_FACTION
    names: list[AnyField] = [Text(f"name_{a.id}", f"Attribute {n}", a.name) for n, a in enumerate(view.attributes, 1)]
    names += [Text("another", "Another", optional=True)] * (len(names) < MOST_ATTRIBUTES)
    naming = Offer("name_attributes", "Name the attributes", tuple(names), when=len(view.attributes), rule=1)
    yield editing(naming, but="another")
    if not view.playing:
        yield from _shelves(view, chair)
