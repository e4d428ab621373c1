"""Changes to sheets and to the space, which nobody waits for."""

from collections.abc import Iterator
from functools import lru_cache

from crosscut.engine.editing import editing, following
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Part, Spread, Text
from crosscut.engine.offers import Offer, today
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.actions import MOST_DEBTS
from crosscut.games.way_of_the_earth.characters import COSTS, MOST_DETAILS, unwritten
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.offers import fields
from crosscut.games.way_of_the_earth.pack import (
    HIGHEST_RANK,
    HIGHEST_SCORE,
    LOWEST_SCORE,
    MOST_ABILITIES,
    Ability,
    Attribute,
    Faction,
)
from crosscut.games.way_of_the_earth.state import CONDITIONS, MAX_RISK, MOST_CONDITIONS, Character, Tally, Thread
from crosscut.games.way_of_the_earth.view import View

_CAUSES = Option("disguise", "A disguise"), Option("confiscation", "Confiscation"), Option("night", "A night attack")
_KINDS = (
    Option("feat", "Feat", "a roll against the scene"),
    Option("strike", "Strike", "a roll against a foe"),
    Option("guard", "Guard", "adds to a save"),
    Option("simple", "No roll"),
    Option("channel", "Channelling", "lends perception"),
)
_LIMITS = Option("none", "At will"), Option("scene", "Once a scene"), Option("session", "Once a session")


@lru_cache(maxsize=512)
def tally_fields(tally: Tally) -> tuple[AnyField, ...]:
    parts = tuple(Part(kind, kind.title(), MOST_CONDITIONS) for kind in CONDITIONS)
    return (
        Number("risk", "Risk", 0, MAX_RISK, tally.risk),
        Spread("conditions", "Conditions", parts, 0, MOST_CONDITIONS, tuple(map(tally.conditions.count, CONDITIONS))),
        Number("insight", "Insight", 0, max(99, tally.insight), tally.insight),
    )


def _profile(attributes: tuple[Attribute, ...], who: Character | None) -> tuple[AnyField, ...]:
    return (
        Text("name", "Name", who.name if who and not unwritten(who) else ""),
        Text("calling", "Who they are", who.calling if who else "", optional=True, placeholder="a drowned diviner"),
        Text("sign", "Star sign of rebirth", who.sign if who else "", optional=True, placeholder="the Heron"),
        *(
            Number(f"score_{a.id}", a.name, LOWEST_SCORE, HIGHEST_SCORE, who.score(a.id) if who else 0)
            for a in attributes
        ),
        Choice("speed", "Speed", fields.SPEEDS, who.speed if who else "even"),
        *([Flag("laden", "Slowed by a load or a wound", who.laden)] if who else []),
    )


def _ability(attributes: tuple[Attribute, ...], was: Ability) -> tuple[AnyField, ...]:
    needs = Option("sight", "In sight"), Option("perception", "Perceived")
    return (
        Text("name", "Name", was.name),
        Choice("kind", "Kind", _KINDS, was.kind),
        fields.attribute(attributes, "Rolls with", was.attribute),
        Number("bonus", "Bonus", LOWEST_SCORE, HIGHEST_SCORE, was.bonus),
        Choice("limit", "Limit", _LIMITS, was.limit),
        Choice("range", "Range", fields.BANDS, was.range),
        fields.feet(was.feet),
        Flag("equipped", "Only while equipped", was.equipped),
        Choice("area", "Area", (Option("none", "One target"), *fields.options(wording.SIZES)), was.area),
        Choice("needs", "Its target must be", needs, was.needs),
        Number("marks", "Conditions it marks", 1, 3, was.marks),
        Text("text", "What it does", was.text, optional=True, long=True, max=fields.ERASABLE),
    )


@lru_cache(maxsize=512)
def _abilities(who: str, known: tuple[Ability, ...], attributes: tuple[Attribute, ...]) -> tuple[Offer, ...]:
    found = []
    for at, each in enumerate(known):
        # A form counts for as long as the same ability stands at this place in the list.
        about, when, blanks = f"{who}.{at}", id_from(each.name), _ability(attributes, each)
        found.append(editing(Offer("edit_ability", "Save the change", blanks, about, when, rule=21)))
        confirm = f"{each.name} goes from the sheet, with all that is written of it."
        found.append(Offer("forget_ability", f"Remove {each.name}", (), about, when, confirm=confirm))
    if len(known) < MOST_ABILITIES:
        blanks = _ability(attributes, Ability("", bonus=1, limit="scene", range="near"))
        found.append(Offer("make_ability", "Add an ability", blanks, who, rule=21))
    return tuple(found)


@lru_cache(maxsize=256)
def _set_thread(who: str, threads: tuple[Thread, ...], factions: tuple[Faction, ...]) -> Offer:
    blanks = (
        Choice("faction", "To", tuple(Option(each.id, each.name) for each in factions)),
        Number("rank", "Rank", 0, HIGHEST_RANK, help="0 cuts the thread."),
        Number("debts", "Debts owed", 0, MOST_DEBTS),
    )
    tied = {each.id: Thread(each.id, 0) for each in factions} | {each.faction: each for each in threads}
    edits = (today({"faction": id}, rank=thread.rank, debts=thread.debts) for id, thread in tied.items())
    return following(Offer("set_thread", "Set a thread", blanks, who, rule=10), edits)


@lru_cache(maxsize=256)
def _rewrite(attributes: tuple[Attribute, ...], who: Character) -> Offer:
    offer = Offer("rewrite", "Name and attributes", _profile(attributes, who), who.id, rule=1)
    return editing(offer, but="name" if unwritten(who) else "")


def _improve(view: View, who: Character) -> Iterator[Offer]:
    names = {each.id: each.name for each in view.factions}
    ways = [("attribute", a.id, f"{a.name} +1") for a in view.attributes if who.score(a.id) < HIGHEST_SCORE]
    ways += [("thread", t.faction, f"{names[t.faction]} +1") for t in who.threads if t.rank < HIGHEST_RANK]
    ways.append(("ability", "new", "A new ability"))
    options = [Option(f"{kind}.{id}", label, f"{COSTS[kind]} insight") for kind, id, label in ways]
    if affordable := tuple(o for o, way in zip(options, ways, strict=True) if COSTS[way[0]] <= who.insight):
        yield Offer("improve", "Spend insight", (Choice("what", "On", affordable),), who.id, who.insight, rule=6)


def _sheet(view: View, who: Character) -> Iterator[Offer]:
    gm, rolling = view.chair is not None, any(roll.pending and roll.character == who.id for roll in view.rolls)
    if gm:
        for at, ability in enumerate(who.abilities):
            if who.spent(ability):
                yield Offer("ease_ability", f"Let {who.name} use {ability.name} again", (), f"{who.id}.{at}", rule=6)
        for thread in who.threads:
            if thread.woven:
                name = by_id(view.factions, thread.faction).name
                yield Offer(
                    "ease_thread", f"Let {who.name} weave {name} again", (), f"{who.id}.{thread.faction}", rule=6
                )
        if who.equipped:
            yield Offer("equip", "Take their gear", (Choice("cause", "Lost to", _CAUSES),), who.id, "off", rule=1)
        else:
            yield Offer("equip", "Give back their gear", (), who.id, "on", rule=1)
    if gm or view.by_hand:
        yield editing(Offer("tally", "Set risk and conditions", tally_fields(who.tally), who.id, rule=4))
    if not view.playing:
        yield from _improve(view, who)
    elif (gm or view.now.movement == "free") and who.id in view.party and not rolling:
        space = view.now.space
        if others := [at for at in range(len(space.spots)) if at != who.spot]:
            yield Offer("move", f"Move {who.name}", (fields.spot(space, who.spot, others, "To"),), who.id, rule=18)
    yield _rewrite(view.attributes, who)
    yield from _abilities(who.id, who.abilities, view.attributes)
    if view.factions:
        yield _set_thread(who.id, who.threads, view.factions)
    if gm:
        yield Offer("retire", f"Retire {who.name}", (), who.id, confirm=f"{who.name} leaves the story.")


def _add_detail(view: View, you: SeatId) -> Iterator[Offer]:
    details = view.now.details
    # One unused advantage each, so that a table with a bot GM has a limit too.
    helped = view.chair is None and any(each.by == you and each.bonus > 0 and not each.used for each in details)
    options = (Option(1, "Helps", "+1 on a roll"),) * (not helped)
    options += Option(0, "Just colour"), Option(-1, "Hinders", "−1 on a roll")
    blanks = Text("text", "What else is here?", placeholder="Candles on the tables"), Choice("bonus", "It", options)
    if len(details) < MOST_DETAILS:
        yield Offer("add_detail", "Add a detail", blanks, when=view.now.number, rule=19)


def _swaps(view: View, you: SeatId) -> Iterator[Offer]:
    """New characters come on between scenes, or for a player who has yet to act in this one."""
    cast, own = view.cast, [sheet.character for sheet in view.cast.sheets if sheet.owner == you]
    busy = any(view.character(id).acts for id in own) or any(r.pending and r.character in own for r in view.rolls)
    if view.playing and busy:
        return
    if view.spare:
        heroes = Choice("hero", "Who", tuple(Option(*each) for each in view.spare))
        yield Offer("recruit", "Add a ready character" if view.chair else "Take another ready character", (heroes,))
    yield Offer("make_character", "Make a character", _profile(view.attributes, None))
    for sheet in cast.sheets:
        if sheet.benched and sheet.owner in (you, None) and view.chair is None:
            yield Offer("bring_on", f"Play {view.character(sheet.character).name} instead", (), sheet.character)


def offers(view: View, you: SeatId) -> Iterator[Offer]:
    cast = view.cast
    pooled = {sheet.character for sheet in cast.sheets if sheet.owner is None and not sheet.benched}
    own = [who for who in view.characters if view.chair or cast[who.id].owner == you or who.id in pooled]
    for who in own:
        yield from _sheet(view, who)
    if view.playing:
        yield from _add_detail(view, you)
    if cast.token == you and len(view.seats.players) > 1:
        yield Offer("pass_token", "Pass the token")
    yield from _swaps(view, you)
