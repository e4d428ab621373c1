"""Making and changing characters, abilities, factions, foes and spaces."""

from collections.abc import Sequence

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.cast.events import SheetsDealt
from crosscut.cast.state import Sheet
from crosscut.engine.fields import Args
from crosscut.engine.step import Step
from crosscut.engine.text import clean
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import foes
from crosscut.games.way_of_the_earth.events import sheets, spaces
from crosscut.games.way_of_the_earth.foes import id_from
from crosscut.games.way_of_the_earth.pack import (
    LARGEST_LIBRARY,
    MOST_ABILITIES,
    MOST_FACTIONS,
    MOST_FEATURES,
    MOST_SPOTS,
    Ability,
    Attribute,
    Faction,
    FoeKind,
    Gap,
    Hero,
    Space,
)
from crosscut.games.way_of_the_earth.state import CONDITIONS, Character, State, Tally, attribute_name
from crosscut.limits import NAME

MOST_CHARACTERS = 24
MOST_DETAILS = 30
COSTS = {"attribute": 4, "thread": 2, "ability": 3}
BLANK = "blank"


def _room_for(ids: Sequence[str], id: str, most: int, what: str) -> None:
    if id not in ids and len(ids) >= most:
        raise Refused(f"There can be at most {most} {what}.")


def _list(typed: str, label: str, most: int) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(clean(each, label, NAME) for each in typed.split(",") if each.strip()))
    if len(names) > most:
        raise Refused(f"{label}: give at most {most}.")
    return names


def add_character(step: Step[State], hero: Hero) -> str:
    id = f"c{len(step.state.characters) + 1}"
    step.emit(sheets.CharacterMade(id, hero))
    return id


def spare_heroes(state: State) -> list[Hero]:
    used = {who.origin for who in state.characters}
    return [hero for hero in state.pack.party if hero.id not in used]


def recruit(step: Step[State], hero: Hero) -> None:
    """A new character, who is the player's own if a player brought them."""
    state = step.state
    _room_for([who.id for who in state.characters if not who.retired], "", MOST_CHARACTERS, "characters")
    id = add_character(step, hero)
    if step.seat != state.seats.gm and state.cast.staffing == "several":
        step.emit(SheetsDealt((Sheet(id, step.seat),)))
    elif step.seat != state.seats.gm and state.cast.staffing != "shared":
        cast.bring_on(step, id)


def _scores(state: State, args: Args) -> dict[str, int]:
    return {each.id: args[f"score_{each.id}"] for each in state.attributes}


def make_character(step: Step[State], args: Args) -> None:
    recruit(step, Hero(BLANK, args["name"], args["calling"], args["sign"], args["speed"], _scores(step.state, args)))


def rewrite(step: Step[State], who: Character, args: Args) -> None:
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


def make_ability(step: Step[State], who: Character, args: Args) -> None:
    _room_for([each.name for each in who.abilities], args["name"], MOST_ABILITIES, "abilities on a sheet")
    ability = Ability(**{key: value for key, value in args.items() if key not in ("character", "text")})
    step.emit(sheets.AbilityLearned(who.id, ability, args["text"]))


def set_thread(step: Step[State], who: Character, args: Args) -> None:
    before = next((each.rank for each in who.threads if each.faction == args["faction"]), 0)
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
    step.emit(sheets.AttributesNamed(tuple(named)))


def make_faction(step: Step[State], args: Args) -> None:
    factions = step.state.factions
    id = next((each.id for each in factions if each.name == args["name"]), id_from(args["name"]))
    _room_for([each.id for each in factions], id, MOST_FACTIONS, "factions")
    step.emit(sheets.FactionMade(Faction(id, **args)))


def make_foe(step: Step[State], args: Args) -> None:
    state = step.state
    id = next((each.id for each in state.bestiary if each.name == args["name"]), id_from(args["name"]))
    _room_for([each.id for each in state.bestiary], id, LARGEST_LIBRARY, "prepared foes")
    kind = FoeKind(id, **{key: value for key, value in args.items() if key not in ("enter", "count", "spot")})
    step.emit(spaces.FoePrepared(kind))
    if args.get("enter", "later") != "later":
        foes.enter(step, kind, args["count"], args["spot"], args["enter"] == "hidden")


def space_from(args: Args) -> Space:
    features = _list(args["features"], "Features", MOST_FEATURES)
    spots = _list(args["spots"], "Spots", MOST_SPOTS) or ("Here",)
    return Space(id_from(args["name"]), args["name"], args["size"], features, spots)


def make_space(step: Step[State], args: Args) -> None:
    space = space_from(args)
    _room_for([each.id for each in step.state.atlas], space.id, LARGEST_LIBRARY, "prepared spaces")
    step.emit(spaces.SpacePrepared(space))


def add_spot(step: Step[State], args: Args) -> None:
    spots, name = step.state.now.space.spots, args["name"]
    if name in spots:
        raise Refused(f"There is already a spot called {name}.")
    gaps = tuple(Gap((spot, name), args["band"], args["feet"]) for spot in spots if args["band"] != "near")
    step.emit(spaces.SpotAdded(name, gaps))


def set_gap(step: Step[State], args: Args) -> None:
    here, there = (step.state.now.space.spots[at] for at in args["between"])
    step.emit(spaces.GapSet(Gap((here, there), args["band"], args["feet"])))
