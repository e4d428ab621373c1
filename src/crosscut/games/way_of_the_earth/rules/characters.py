"""Rule 1: who the characters are, who plays them, and whether they have their gear."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import asdict, replace

from crosscut.cast import moves as cast
from crosscut.cast.events import SheetsDealt
from crosscut.cast.state import Sheet, characters_needed
from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.names import check_unlike, told_apart
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.engine.text import signed
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth import fields, wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import HIGHEST_SCORE, LOWEST_SCORE, Attribute, Hero, Speed
from crosscut.games.way_of_the_earth.rules.base import Aside, GmMove, SheetEvent, SheetMove, about
from crosscut.games.way_of_the_earth.rules.lives import with_life
from crosscut.games.way_of_the_earth.state import Character, Life, Scores, State, Thread, attribute_name
from crosscut.games.way_of_the_earth.view import View

MOST_CHARACTERS = 24
_CAUSES = Option("disguise", "A disguise"), Option("confiscation", "Confiscation"), Option("night", "A night attack")
_LOST = {"disguise": " for a disguise", "confiscation": " to confiscation", "night": " to a night attack"}

BLANK = "blank"


def blank(number: int) -> Hero:
    return Hero(BLANK, f"Newcomer {number}")


def unwritten(who: Character) -> bool:
    return who.origin == BLANK and who.name == blank(int(who.id.removeprefix("c"))).name


def _names(state: State, but: str = "") -> list[str]:
    return [who.name for who in state.characters if not who.retired and who.id != but]


def _add(step: Step[State], hero: Hero) -> str:
    id = f"c{len(step.state.characters) + 1}"
    # The GM may have discarded a faction that a ready character was tied to.
    factions = {each.id for each in step.state.factions}
    threads = {faction: rank for faction, rank in hero.threads.items() if faction in factions}
    # Someone may have given their own character a ready one's name.
    *_, name = told_apart([*_names(step.state), hero.name])
    step.emit(CharacterMade(id, replace(hero, name=name, threads=threads)))
    return id


def fill_the_party(step: Step[State]) -> None:
    staffing, players, living = step.state.cast.staffing, step.state.seats.players, step.state.living
    dealt = tuple([Sheet(who.id, seat.id) for who, seat in zip(living, players, strict=False)])
    if staffing == "own" and len(players) == len(living) and dealt == step.state.cast.sheets:
        # Everyone has their one character, so there is nothing to make or to deal.
        return
    wanted = max(len(players), 2) if staffing == "shared" else characters_needed(staffing, len(players))
    for _ in range(wanted - len(living)):
        _add_any(step)
    if staffing != "shared":
        _deal_nobody_else_s(step)
    cast.restaff(step, [who.id for who in step.state.living])


def _add_any(step: Step[State]) -> str:
    ready = step.state.spare if step.state.options.party == "ready" else []
    return _add(step, ready[0] if ready else blank(len(step.state.characters) + 1))


def _deal_nobody_else_s(step: Step[State]) -> None:
    """Someone with no character gets their own old one or a new one, and never one that another player has played."""
    state, players = step.state, {seat.id for seat in step.state.seats.players}
    owners = {sheet.character: sheet.owner for sheet in state.cast.sheets}
    holding = {owners.get(who.id) for who in state.living}
    needy = [seat.id for seat in state.seats.players if seat.id not in holding and seat.id not in state.seats.absent]
    free = [who for who in state.living if owners.get(who.id) not in players]
    if len(free) >= len(needy) and not any(who.kept_by in players for who in free):
        return
    held = {sheet.character for sheet in state.cast.sheets if sheet.holder}
    for seat in needy:
        open_to = [who for who in free if who.id not in held and who.kept_by not in players - {seat}]
        if who := min(open_to, key=lambda each: each.kept_by != seat, default=None):
            free.remove(who)
        if who or len(step.state.living) < MOST_CHARACTERS:
            step.emit(SheetsDealt((Sheet(who.id if who else _add_any(step), seat),)))


def _swap_to(step: Step[State], character: str) -> None:
    for sheet in step.state.cast.sheets:
        if sheet.owner == step.seat and not sheet.benched:
            step.emit(PutAside(sheet.character, step.seat))
    cast.bring_on(step, character)


_JOINED = ("They were joined by {told}.", "There was {told}.", "Then came {told}.")
_REBORN = (
    "There was {told}.",
    "{name}, {calling}, had come back under {sign}.",
    "{sign} had sent them {name}, {calling}.",
    "Under {sign} came {name}, {calling}.",
)


class PutAside(SheetEvent, frozen=True, tag="put-aside.1"):
    by: SeatId

    def apply(self, state: State) -> State:
        return self._sheet(state, kept_by=self.by)


def _bring_in(step: Step[State], hero: Hero) -> None:
    """A new character, who is the player's own if a player brought them."""
    state = step.state
    if len(state.living) >= MOST_CHARACTERS:
        raise Refused(f"There can be at most {MOST_CHARACTERS} characters.")
    id = _add(step, hero)
    if step.seat != state.seats.gm and state.cast.staffing == "several":
        step.emit(SheetsDealt((Sheet(id, step.seat),)))
    elif step.seat != state.seats.gm and state.cast.staffing != "shared":
        _swap_to(step, id)


class Swap(Aside):
    """New characters come on between scenes, or for a player who has yet to act in this one."""

    @classmethod
    def allowed(cls, view: View) -> bool:
        own = [sheet.character for sheet in view.cast.sheets if sheet.owner == view.you]
        return not view.playing or not any(view.character(id).acts or id in view.rolling for id in own)


class Recruit(Swap, tag="recruit"):
    hero: str

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.spare:
            heroes = Choice("hero", "Who", tuple(Option(*each) for each in view.spare))
            yield cls.offer("Add a ready character" if view.chair else "Take another ready character", heroes)

    def decide(self, step: Step[State]) -> None:
        _bring_in(step, by_id(step.state.pack.party, self.hero))


class BringOn(Swap, tag="bring_on"):
    character: str

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        for sheet in view.cast.sheets:
            if sheet.benched and sheet.owner in (view.you, None) and view.chair is None:
                who = view.character(sheet.character)
                yield cls.offer(f"Play {who.name} instead", about=about(who))

    def decide(self, step: Step[State]) -> None:
        _swap_to(step, self.character)


class PassToken(Aside, tag="pass_token"):
    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        if view.cast.token == view.you and len(view.seats.players) > 1:
            yield cls.offer("Pass the token")

    def decide(self, step: Step[State]) -> None:
        cast.pass_token(step)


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


class Profiling(Aside):
    gathers = "given"
    name: str
    calling: str
    sign: str
    speed: Speed
    given: dict[str, int]

    def scores(self, state: State) -> dict[str, int]:
        return {each.id: self.given[f"score_{each.id}"] for each in state.attributes}


class MakeCharacter(Profiling, Swap, tag="make_character"):
    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        yield cls.offer("Make a character", *_profile(view.attributes, None))

    def decide(self, step: Step[State]) -> None:
        check_unlike(self.name, _names(step.state), "a character")
        _bring_in(step, Hero(BLANK, self.name, self.calling, self.sign, self.speed, self.scores(step.state)))


class CharacterMade(GameEvent, frozen=True, tag="character-made.1"):
    character: str
    hero: Hero

    def apply(self, state: State) -> State:
        hero = self.hero
        threads = tuple(Thread(faction, rank) for faction, rank in hero.threads.items())
        scores = tuple(hero.scores.items())
        made = Character(
            self.character, hero.id, hero.name, hero.calling, hero.sign, hero.speed, scores, hero.abilities, threads
        )
        state, life = (
            replace(state, characters=(*state.characters, made)),
            Life(made.id, hero.life, hero.death, hero.oath),
        )
        return state if life == Life(made.id) else with_life(state, life)

    def lines(self, state: State) -> Iterator[Line]:
        hero = self.hero
        told = ", ".join(filter(None, [hero.name, hero.calling, hero.sign and f"reborn under {hero.sign}"]))
        line = Line(f"{told}{',' * (told != hero.name)} joins the story.", rule=1)
        line = replace(line, detail=Beat(opens_paragraph=len(state.characters) == 1))
        ways = _JOINED if state.scene else _REBORN if hero.calling and hero.sign else _JOINED[1:]
        yield (
            line.telling(stock(ways, told=told, name=hero.name, calling=hero.calling, sign=hero.sign))
            if hero.calling or hero.sign
            else line
        )


class Rewrite(Profiling, tag="rewrite"):
    character: str
    laden: bool

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for who in view.writable for offer in lasting(cls.drawn, who, view.attributes)]

    @classmethod
    def drawn(cls, who: Character, attributes: tuple[Attribute, ...]) -> Iterator[Offer]:
        offer = cls.offer("Name and attributes", *_profile(attributes, who), about=about(who), rule=1)
        yield editing(offer, but="name" if unwritten(who) else "")

    def decide(self, step: Step[State]) -> None:
        who, scores = step.state.character(self.character), self.scores(step.state)
        check_unlike(self.name, _names(step.state, but=who.id), "a character", was=who.name)
        was = tuple((id, who.score(id)) for id in scores)
        before = Profile(who.name, who.calling, who.sign, who.speed, who.laden, was)
        after = Profile(self.name, self.calling, self.sign, self.speed, self.laden, tuple(scores.items()))
        if after != before:
            step.emit(Rewritten(who.id, step.seat, before, after))


class Profile(Struct, frozen=True):
    name: str
    calling: str
    sign: str
    speed: Speed
    laden: bool
    scores: Scores

    def in_words(self, attributes: tuple[Attribute, ...]) -> list[tuple[str, object]]:
        scores = [(attribute_name(attributes, id), signed(score)) for id, score in self.scores]
        load = "load", "heavy" if self.laden else "light"
        return [
            ("name", self.name),
            ("calling", self.calling),
            ("sign", self.sign),
            ("speed", self.speed),
            load,
            *scores,
        ]


class Rewritten(SheetEvent, frozen=True, tag="rewritten.1"):
    by: SeatId
    before: Profile
    after: Profile

    def apply(self, state: State) -> State:
        return self._sheet(state, **asdict(self.after))

    def lines(self, state: State) -> Iterator[Line]:
        old, new = self.before, self.after
        story = f"There was {new.name}, {new.calling}." if new.calling and new.name != old.name else ""
        if state.scene and new.name != old.name and new.calling == old.calling:
            story = f"From then on, {old.name} was called {new.name}."
        changed = wording.changes(old.in_words(state.attributes), new.in_words(state.attributes))
        text = f"{state.seats.name(self.by)} changes {old.name}’s {changed}."
        yield Line(text, "plain" if story else "note", story=story)


class Equip(SheetMove, GmMove, tag="equip"):
    cause: str = ""

    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        if who.equipped:
            yield cls.offer(
                "Take their gear", Choice("cause", "Lost to", _CAUSES), about=about(who), when="off", rule=1
            )
        else:
            yield cls.offer("Give back their gear", about=about(who), when="on", rule=1)

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(Equipped(who.id, not who.equipped, self.cause))


class Equipped(SheetEvent, frozen=True, tag="equipped.1"):
    equipped: bool
    cause: str = ""

    def apply(self, state: State) -> State:
        return self._sheet(state, equipped=self.equipped)

    def lines(self, state: State) -> Iterator[Line]:
        name = self._name(state)
        lost = Line(f"{name} loses their gear{_LOST.get(self.cause, '')}.", rule=1, story=f"{name}’s gear was gone.")
        yield Line(f"{name} is equipped again.", rule=1) if self.equipped else lost


class Retire(SheetMove, GmMove, tag="retire"):
    @classmethod
    def on_sheet(cls, view: View, who: Character) -> Iterator[Offer]:
        yield cls.offer(f"Retire {who.name}", about=about(who), confirm=f"{who.name} leaves the story.")

    def take(self, step: Step[State], who: Character) -> None:
        step.emit(Retired(who.id))


class Retired(SheetEvent, frozen=True, tag="retired.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, retired=True)

    def lines(self, state: State) -> Iterator[Line]:
        name = self._name(state)
        yield Line(f"{name} leaves the story.", "moment", story=f"Here {name}’s road parted from theirs.")
