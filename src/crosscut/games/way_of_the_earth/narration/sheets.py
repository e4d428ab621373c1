"""Lines for changes to a sheet."""

from collections.abc import Iterator

from crosscut.engine.events import Event
from crosscut.engine.lines import Hand, Line
from crosscut.engine.text import counted, listed, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.events import sheets as events
from crosscut.games.way_of_the_earth.events.base import SheetEvent
from crosscut.games.way_of_the_earth.state import Character, State, attribute_name

# A character's place in the party picks among them, so that one blow to everyone is not one sentence over and over.
_MARKED = {
    "bashing": ("{} came away bruised and winded.", "{} would ache for it.", "It knocked the breath out of {}."),
    "lethal": ("{} was bleeding now.", "{} took a deep wound.", "The blood on the ground was {}’s."),
    "scar": ("It left a scar on {} that no rest would mend.", "{} would carry the mark of it."),
    "chaos": (
        "Something in {} came loose from the order of things.",
        "For {}, the world slipped a little out of true.",
        "{} lost hold of what hour it was.",
    ),
}
_STUNG = ("{} came away shaken.", "It stung {} more than a blow would have.", "{} lost face.")
_HEALED = ("{}’s hurts eased.", "{} was the better for it.", "Some strength came back to {}.")
_CAUSES = {"disguise": " for a disguise", "confiscation": " to confiscation", "night": " to a night attack"}


def _changes(pairs: list[tuple[str, object, object]]) -> str:
    changed = (
        f"{what} from {old if old != '' else 'nothing'} to {new if new != '' else 'nothing'}"
        for what, old, new in pairs
        if old != new
    )
    return listed(changed) or "nothing"


def _rewritten(state: State, event: events.Rewritten) -> str:
    old, new = event.before, event.after
    pairs: list[tuple[str, object, object]] = [
        ("name", old.name, new.name),
        ("calling", old.calling, new.calling),
        ("sign", old.sign, new.sign),
        ("speed", old.speed, new.speed),
        ("load", "heavy" if old.laden else "light", "heavy" if new.laden else "light"),
    ]
    for (id, before), (_, after) in zip(old.scores, new.scores, strict=True):
        pairs.append((attribute_name(state.attributes, id), signed(before), signed(after)))
    return f"{state.seats.name(event.by)} changes {old.name}’s {_changes(pairs)}."


def _tallied(state: State, who: Character, event: events.Tallied) -> str:
    old, new = event.before, event.after
    marked = wording.conditions_in_words(old.conditions), wording.conditions_in_words(new.conditions)
    changes = _changes([("risk", old.risk, new.risk), ("conditions", *marked), ("insight", old.insight, new.insight)])
    return f"{state.seats.name(event.by)} sets {who.name}’s sheet: {changes}."


def lines(state: State, event: Event) -> Iterator[Line]:
    match event:
        case events.CharacterMade(hero=hero):
            told = ", ".join(filter(None, [hero.name, hero.calling, hero.sign and f"reborn under {hero.sign}"]))
            story = f"{'They were joined by' if state.scene else 'There was'} {told}." * bool(hero.calling or hero.sign)
            beat = Beat(opens_paragraph=len(state.characters) == 1)
            yield Line(f"{told}{',' * (told != hero.name)} joins the story.", story=story, rule=1, detail=beat)
        case events.AttributesNamed():
            yield Line(f"The attributes are {listed(each.name for each in event.attributes)}.", "note")
        case events.FactionMade():
            yield Line(f"Threads can be tied to {event.faction.name}.", "note", rule=10)
        case events.FactionDropped():
            yield Line(f"The story has no more use for {event.faction.name}.", "note")
        case events.ThreadEvent():
            yield from _thread_lines(state, state.character(event.character).name, event)
        case SheetEvent():
            yield from _sheet_lines(state, state.character(event.character), event)


def _thread_lines(state: State, name: str, event: events.ThreadEvent) -> Iterator[Line]:
    faction = state.faction(event.faction).name
    match event:
        case events.ThreadSet():
            change = f"from rank {event.before} to {event.rank}, with {counted(event.debts, 'debt')}"
            yield Line(f"{state.seats.name(event.by)} sets {name}’s thread to {faction} {change}.", "note")
        case events.ThreadEased():
            yield Line(f"The GM lets {name} weave {faction} again.", rule=6)
        case events.DebtOwed():
            yield Line(f"{name} owes {faction} a debt.", rule=10, story=f"There would be a price for {name} to pay.")


def _sheet_lines(state: State, who: Character, event: SheetEvent) -> Iterator[Line]:
    name = who.name

    def telling(stock: tuple[str, ...]) -> str:
        return stock[state.characters.index(who) % len(stock)].format(name)

    match event:
        case events.Rewritten():
            story = f"There was {name}, {who.calling}." if who.calling and name != event.before.name else ""
            yield Line(_rewritten(state, event), "plain" if story else "note", story=story)
        case events.Retired():
            yield Line(f"{name} leaves the story.", "moment", story=f"Here {name}’s road parted from theirs.")
        case events.AbilityLearned():
            told = wording.ability_in_words(event.ability).lower()
            yield Line(f"{name} has {event.ability.name} ({told}).", "note", event.text)
        case events.AbilityForgotten():
            yield Line(f"{name} no longer has {event.name}.", "note")
        case events.AbilityEased():
            yield Line(f"The GM lets {name} use {event.name} again.", rule=6)
        case events.Tallied():
            yield Line(_tallied(state, who, event), rule=4)
        case events.RiskTaken(marked=marked):
            result = f"marks {wording.a_condition(marked)}" if marked else "marks nothing"
            text = f"{name}’s risk is {event.risk}. The risk die shows {event.face}, and {result}."
            in_words = marked == "bashing" and state.now.purpose == "social"
            story = telling(_STUNG if in_words else _MARKED[marked]) if marked else ""
            hands, beat = (Hand((event.face,), 6),), Beat((name, marked))
            yield Line(text, "moment" if marked else "plain", hands=hands, rule=4, story=story, detail=beat)
        case events.RiskShed():
            yield Line(f"{name}’s risk falls to {event.risk}.")
        case events.Equipped(equipped=True):
            yield Line(f"{name} is equipped again.", rule=1)
        case events.Equipped():
            yield Line(
                f"{name} loses their gear{_CAUSES.get(event.cause, '')}.", rule=1, story=f"{name}’s gear was gone."
            )
        case events.Healed() if event.removed:
            story = f"In time, {name}’s deeper marks faded." if event.between_sessions else telling(_HEALED)
            yield Line(f"{name} heals {wording.conditions_in_words(event.removed)}.", rule=8, story=story)
        case events.Improved():
            yield Line(f"{name} spends {event.cost} insight on {event.what}.", rule=6)
