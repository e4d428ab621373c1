"""Making characters, and changing their sheets."""

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.cast.events import SheetsDealt
from crosscut.cast.state import Sheet
from crosscut.engine.fields import Args
from crosscut.engine.names import check_unlike, told_apart
from crosscut.engine.step import Step
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth.events import sheets
from crosscut.games.way_of_the_earth.naming import id_from
from crosscut.games.way_of_the_earth.pack import (
    Ability,
    Attribute,
    Hero,
)
from crosscut.games.way_of_the_earth.state import CONDITIONS, Character, State, Tally, attribute_name

MOST_CHARACTERS = 24
MOST_DETAILS = 30
COSTS = {"attribute": 4, "thread": 2, "ability": 3}
BLANK = "blank"


def blank(number: int) -> Hero:
    return Hero(BLANK, f"Newcomer {number}")


def unwritten(who: Character) -> bool:
    return who.origin == BLANK and who.name == blank(int(who.id.removeprefix("c"))).name


def _names(state: State, but: str = "") -> list[str]:
    return [who.name for who in state.characters if not who.retired and who.id != but]


def add_character(step: Step[State], hero: Hero) -> str:
    id = f"c{len(step.state.characters) + 1}"
    # The GM may have discarded a faction that a ready character was tied to.
    factions = {each.id for each in step.state.factions}
    threads = {faction: rank for faction, rank in hero.threads.items() if faction in factions}
    # Someone may have given their own character a ready one's name.
    *_, name = told_apart([*_names(step.state), hero.name])
    step.emit(sheets.CharacterMade(id, replace(hero, name=name, threads=threads)))
    return id


def spare_heroes(state: State) -> list[Hero]:
    used = {who.origin for who in state.characters}
    return [hero for hero in state.pack.party if hero.id not in used]


def recruit(step: Step[State], hero: Hero) -> None:
    """A new character, who is the player's own if a player brought them."""
    state = step.state
    if sum(not who.retired for who in state.characters) >= MOST_CHARACTERS:
        raise Refused(f"There can be at most {MOST_CHARACTERS} characters.")
    id = add_character(step, hero)
    if step.seat != state.seats.gm and state.cast.staffing == "several":
        step.emit(SheetsDealt((Sheet(id, step.seat),)))
    elif step.seat != state.seats.gm and state.cast.staffing != "shared":
        cast.bring_on(step, id)


def _scores(state: State, args: Args) -> dict[str, int]:
    return {each.id: args[f"score_{each.id}"] for each in state.attributes}


def make_character(step: Step[State], args: Args) -> None:
    check_unlike(args["name"], _names(step.state), "a character")
    recruit(step, Hero(BLANK, args["name"], args["calling"], args["sign"], args["speed"], _scores(step.state, args)))


def rewrite(step: Step[State], who: Character, args: Args) -> None:
    check_unlike(args["name"], _names(step.state, but=who.id), "a character", was=who.name)
    scores = _scores(step.state, args)
    was = tuple((id, who.score(id)) for id in scores)
    before = sheets.Profile(who.name, who.calling, who.sign, who.speed, who.laden, was)
    after = sheets.Profile(
        args["name"], args["calling"], args["sign"], args["speed"], args["laden"], tuple(scores.items())
    )
    if after != before:
        step.emit(sheets.Rewritten(who.id, step.seat, before, after))


def tally(step: Step[State], who: Character, args: Args) -> None:
    conditions = tuple(kind for kind in CONDITIONS for _ in range(args["conditions"][kind]))
    step.emit(sheets.Tallied(who.id, step.seat, who.tally, Tally(args["risk"], conditions, args["insight"])))


def make_ability(step: Step[State], who: Character, args: Args, replaces: str = "") -> None:
    others = (each.name for each in who.abilities if each.name != replaces)
    check_unlike(args["name"], others, "an ability", was=replaces)
    ability = Ability(**{key: value for key, value in args.items() if key != "text"})
    step.emit(sheets.AbilityLearned(who.id, ability, args["text"], replaces))


def set_thread(step: Step[State], who: Character, args: Args) -> None:
    before = next((each.rank for each in who.threads if each.faction == args["faction"]), 0)
    if args["debts"] and not (before or args["rank"]):
        raise Refused("A debt is owed along a thread. Give it a rank of 1 or more.")
    step.emit(sheets.ThreadSet(who.id, args["faction"], step.seat, before, args["rank"], args["debts"]))


def improve(step: Step[State], who: Character, choice: str) -> None:
    kind, _, id = choice.partition(".")
    scores, threads, what = who.scores, who.threads, "a new ability"
    if kind == "attribute":
        scores = tuple((dict(scores) | {id: who.score(id) + 1}).items())
        what = attribute_name(step.state.attributes, id)
    elif kind == "thread":
        threads = tuple(replace(each, rank=each.rank + 1) if each.faction == id else each for each in threads)
        what = f"the thread to {step.state.faction(id).name}"
    step.emit(sheets.Improved(who.id, what, COSTS[kind], scores, threads))


def name_attributes(step: Step[State], args: Args) -> None:
    named = [Attribute(each.id, args[f"name_{each.id}"]) for each in step.state.attributes]
    if args.get("another"):
        named.append(Attribute(id_from(f"attribute {len(named)}"), args["another"]))
    before = {each.id: each.name for each in step.state.attributes}
    for each in named:
        others = (other.name for other in named if other is not each)
        check_unlike(each.name, others, "an attribute", was=before.get(each.id, ""))
    step.emit(sheets.AttributesNamed(tuple(named)))
