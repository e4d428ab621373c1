"""Rule 1: who is in the party, and who plays each of them."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.cast.events import SheetsDealt
from crosscut.cast.state import Sheet, characters_needed
from crosscut.engine.fields import Choice, Option
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.names import told_apart
from crosscut.engine.offers import Offer
from crosscut.engine.records import by_id
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.stock import stock
from crosscut.errors import Refused
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import Hero
from crosscut.games.way_of_the_earth.rules.base import Aside, SheetEvent, about
from crosscut.games.way_of_the_earth.rules.lives import with_life
from crosscut.games.way_of_the_earth.state import Character, Life, State, Thread
from crosscut.games.way_of_the_earth.view import View

MOST_CHARACTERS = 24

BLANK = "blank"


def blank(number: int) -> Hero:
    return Hero(BLANK, f"Newcomer {number}")


def unwritten(who: Character) -> bool:
    return who.origin == BLANK and who.name == blank(int(who.id.removeprefix("c"))).name


def names_in_use(state: State, but: str = "") -> list[str]:
    return [who.name for who in state.characters if not who.retired and who.id != but]


def _add(step: Step[State], hero: Hero) -> str:
    id = f"c{len(step.state.characters) + 1}"
    # The GM may have discarded a faction that a ready character was tied to.
    factions = {each.id for each in step.state.factions}
    threads = {faction: rank for faction, rank in hero.threads.items() if faction in factions}
    # Someone may have given their own character a ready one's name.
    *_, name = told_apart([*names_in_use(step.state), hero.name])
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


def bring_in(step: Step[State], hero: Hero) -> None:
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
        bring_in(step, by_id(step.state.pack.party, self.hero))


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
