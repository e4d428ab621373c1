"""A game's file, as it is written. `rulemaking.py` checks what its expressions mean."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from crosscut import limits
from crosscut.cast.state import Staffing

LARGEST = 10**9
MOST_SEATS = 20
MOST_MOVES = 200
MOST_TAGS = 50
# Of a tag or a line that someone types, and of any text that a value holds or a move fills in.
LONGEST_TEXT = 300
LONGEST_HELD = 2000


def _told(title: str, description: str = "", **bounds: Any) -> Meta:
    return Meta(title=title, description=description or None, **bounds)


Whole = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
Label = Annotated[str, _told("Name", "What players see it called.", max_length=limits.NAME)]
About = Annotated[str, _told("Text", "What players read about it.")]
Entries = Annotated[tuple[str, ...], Meta(max_length=limits.LIST_ENTRIES)]
Options = Annotated[tuple[Whole | str, ...], Meta(max_length=200)]
Keys = Annotated[tuple[str, ...], Meta(max_length=MOST_MOVES)]
# Text is an expression, unless it is what a text value starts at.
Amount = Whole | str
Given = bool | Whole | str | Annotated[tuple[str, ...], Meta(max_length=MOST_TAGS)]
Changes = Annotated[dict[str, Given], Meta(max_length=50)]
Condition = bool | str
Turns = Literal["round", "free", "together"]
Audience = Literal["all", "owner", "gm", "owner_and_gm", "nobody"]
Kind = Literal["number", "flag", "text", "tags", "character"]
AskKind = Literal["number", "flag", "text", "words", "other", "anyone"]
Look = Literal["ink", "sea", "ember", "forest", "neon", "rose"]


class Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Value(Part, frozen=True):
    """Something that the game keeps track of."""

    name: Label = ""
    text: About = ""
    kind: Annotated[Kind | None, _told("Kind", "Left out, it follows from the other keys, or is a number.")] = None
    start: Annotated[Given | None, _told("Starts at", "A number may start at a roll, such as 3d6.")] = None
    min: Annotated[Whole | None, _told("Least")] = None
    max: Annotated[Whole | None, _told("Most")] = None
    choose: Annotated[str | Options | None, _told("Chosen from", "Options, or the name of a list.")] = None
    deal: Annotated[str, _told("Dealt from", "The name of a list. No entry is dealt twice.")] = ""
    from_top: Annotated[bool, _told("From the top", "Deals only as many of the first entries as are needed.")] = False
    count: Annotated[int, _told("How many", "To choose or deal, as tags.", ge=0, le=MOST_TAGS)] = 0
    equals: Annotated[str, _told("Always equals", "An expression, for a value that is worked out.")] = ""
    seen_by: Annotated[Audience, _told("Seen by")] = "all"
    show: Annotated[Literal["number", "track", "clock", "no"] | None, _told("Shown as")] = None


class Ask(Part, frozen=True):
    """What a move's maker chooses."""

    name: Annotated[str, _told("Question", max_length=200)] = ""
    kind: Annotated[AskKind | None, _told("Kind", "other and anyone ask for a character.")] = None
    min: Annotated[Amount | None, _told("Least")] = None
    max: Annotated[Amount | None, _told("Most")] = None
    choose: Annotated[str | Options | None, _told("Chosen from", "Options, a list, or tags such as me.gear.")] = None
    count: Annotated[Amount | None, _told("How many", "For choosing several.")] = None
    when: Annotated[Condition, _told("Only those for which", "It reads the option by this ask’s name.")] = True


class Effects(Part, frozen=True):
    set: Annotated[Changes, _told("Set", "Each value, and what it becomes.")] = {}
    add: Annotated[Changes, _told("Add", "Each value, and what is added. Take away with a minus.")] = {}
    remove: Annotated[Changes, _told("Remove", "Each list of tags, and the tag that leaves it.")] = {}
    say: Annotated[str, _told("Say", "Told to everyone. {me} is whoever made the move.")] = ""
    tell: Annotated[str, _told("Tell in secret", "Told only to whoever made the move.")] = ""
    reveal: Annotated[Keys, _told("Reveal", "Secret values that everyone sees from now on.")] = ()
    next: Annotated[str, _told("Next phase", "The phase that play goes to at once.")] = ""


class Option(Effects, frozen=True, kw_only=True):
    """One side of a choice after the roll."""

    name: Annotated[str, _told("Name", min_length=1, max_length=200)]
    when: Annotated[Condition, _told("Offered when")] = True


class Outcome(Effects, frozen=True, kw_only=True):
    """The first whose condition holds is what happens."""

    name: Annotated[str, _told("Name", min_length=1, max_length=limits.NAME)]
    when: Annotated[Condition, _told("When", "Such as roll >= 7. Left out, it always holds.")] = True
    choose: Annotated[tuple[Option, ...], _told("Then choose", "A choice after the roll.", max_length=20)] = ()
    picks: Annotated[Amount, _told("How many to choose")] = 1
    then: Annotated[Keys, _told("Then one of these moves")] = ()
    chooser: Annotated[str, _told("Who chooses", "me, gm, or a character that the move asked for.")] = "me"


class Action(Effects, frozen=True):
    draw: Annotated[dict[str, str], _told("Draw", "A name for each card, and its deck or list.", max_length=10)] = {}
    dice: Annotated[dict[str, Amount], _told("Dice", "A name for each roll, and its dice.", max_length=20)] = {}
    outcomes: Annotated[tuple[Outcome, ...], _told("Outcomes", max_length=100)] = ()


class Move(Action, frozen=True):
    """Something that a player or the GM can do."""

    name: Label = ""
    text: About = ""
    by: Annotated[Literal["player", "gm"], _told("Made by")] = "player"
    when: Annotated[Condition, _told("Possible when", "Such as me.harm < 3.")] = True
    ask: Annotated[dict[str, AskKind | Options | Ask], _told("Asks", max_length=8)] = {}
    help: Annotated[Condition, _told("Who may help", "true, or a condition on helper.")] = False
    free: Annotated[bool, _told("Free", "It can be made at any time, and takes no turn.")] = False
    secret: Annotated[bool, _told("Secret", "Others learn only that some move was made.")] = False
    follows: Annotated[bool, _told("Only follows", "It is made only when an outcome leads to it.")] = False


class Phase(Action, frozen=True, kw_only=True):
    """A part of each round. Its dice, outcomes and effects come when it ends."""

    name: Annotated[str, _told("Name", min_length=1, max_length=limits.NAME)]
    text: About = ""
    moves: Annotated[Keys | None, _told("Moves", "Left out, all that no phase names.")] = None
    turns: Annotated[Turns | None, _told("Turns")] = None
    when: Annotated[Condition, _told("Played when", "Otherwise it is skipped.")] = True
    until: Annotated[str, _told("Lasts until", "Left out, until everyone has had a turn.")] = ""


class Ending(Part, frozen=True):
    """The first that holds after a move ends the game."""

    name: Annotated[str, _told("Name", min_length=1, max_length=limits.NAME)]
    when: Annotated[Condition, _told("When", "Such as light >= 8.")]
    say: Annotated[str, _told("Say", "The closing words.")] = ""
    wins: Annotated[str, _told("Who wins", "A condition on me.")] = ""
    reveal: Annotated[Keys, _told("Reveal", "Secret values that everyone then sees, such as each.role.")] = ()


class Playbook(Part, frozen=True):
    """A kind of character."""

    name: Label = ""
    text: About = ""
    start: Annotated[Changes, _told("Starts with")] = {}
    moves: Annotated[Keys, _told("Moves of its own")] = ()


class Character(Part, frozen=True):
    """A ready-made character."""

    name: Annotated[str, _told("Name", min_length=1, max_length=limits.NAME)]
    playbook: Annotated[str, _told("Playbook")] = ""
    start: Annotated[Changes, _told("Starts with")] = {}


class Card(Part, frozen=True):
    name: Annotated[str, _told("Heading", max_length=LONGEST_TEXT)] = ""
    text: Annotated[str, _told("Text", "Markdown works.")] = ""
    kind: Annotated[str, _told("Kind", "Such as a suit.", max_length=limits.NAME)] = ""
    value: Annotated[Whole, _told("Value")] = 0


class Deck(Part, frozen=True, kw_only=True):
    """Cards that are each drawn once."""

    name: Label = ""
    cards: Annotated[tuple[str | Card, ...], _told("Cards", min_length=1, max_length=limits.LIST_ENTRIES)]
    shuffled: Annotated[bool, _told("Shuffled")] = True
    count: Annotated[int, _told("How many are played", "With 0, all of them.", ge=0, le=limits.LIST_ENTRIES)] = 0
    last: Annotated[str | Card | None, _told("Last card", "Drawn after all the rest.")] = None
    again: Annotated[bool, _told("Starts again", "Once it is empty.")] = False
    seen_by: Annotated[Literal["all", "owner"], _told("Seen by", "The owner is whoever draws the card.")] = "all"


class Points(Part, frozen=True):
    """Points that each player shares out at the start."""

    total: Annotated[int, _told("Total", ge=1, le=200)]
    among: Annotated[Keys, _told("Among", "Numbers on the sheet.", min_length=1)]


class SeatRange(Part, frozen=True):
    """Both count any GM."""

    min: Annotated[int, _told("Fewest", ge=1, le=MOST_SEATS)] = 1
    max: Annotated[int, _told("Most", ge=1, le=MOST_SEATS)] = 8


class Pack(Part, frozen=True, dict=True):
    name: Annotated[str, _told("Name", min_length=1, max_length=limits.NAME)] = "Open table"
    pitch: Annotated[str, _told("Pitch", "One sentence.", max_length=LONGEST_TEXT)] = ""
    about: Annotated[str, _told("How to play", "What a newcomer reads first. Markdown works.")] = ""
    credit: Annotated[str, _told("Credit", max_length=2000)] = ""
    content_notes: Annotated[str, _told("Content notes", max_length=2000)] = ""
    look: Annotated[Look, _told("Look")] = "ink"
    seats: Annotated[SeatRange, _told("Seats")] = SeatRange()
    gm: Annotated[Literal["none", "fixed", "rotating"], _told("GM")] = "none"
    turns: Annotated[Turns, _told("Turns", "One after another, in any order, or all at once.")] = "round"
    aim: Annotated[str, _told("Aim", "What sensible bots try to raise.")] = ""
    score: Annotated[str, _told("Score", "Each character’s, at the end. The highest wins.")] = ""
    staffing: Annotated[Staffing, _told("Who plays whom")] = "own"
    open: Annotated[bool | None, _told("Open", "Anyone adds values and rolls, and changes values by hand.")] = None
    points: Annotated[Points | None, _told("Points")] = None
    sheet: Annotated[dict[str, Value], _told("Sheet", "Each character’s values.", max_length=100)] = {}
    shared: Annotated[dict[str, Value], _told("Shared", "The table’s values.", max_length=100)] = {}
    lists: Annotated[dict[str, Entries], _told("Lists", max_length=limits.LISTS)] = {}
    decks: Annotated[dict[str, Deck], _told("Decks", max_length=100)] = {}
    playbooks: Annotated[dict[str, Playbook], _told("Playbooks", max_length=50)] = {}
    characters: Annotated[tuple[Character, ...], _told("Characters", max_length=2 * MOST_SEATS)] = ()
    moves: Annotated[dict[str, Move], _told("Moves", max_length=MOST_MOVES)] = {}
    phases: Annotated[tuple[Phase, ...], _told("Phases", max_length=100)] = ()
    endings: Annotated[tuple[Ending, ...], _told("Endings", max_length=50)] = ()
