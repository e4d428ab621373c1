"""Rules 17 and 18: the GM rolls for each occupied location's Threat, and makes a move no harder than the roll."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lines import Hand
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.games.earth_resists import phrases
from crosscut.games.earth_resists.prompts import threat_lines
from crosscut.games.earth_resists.rules.firefights import shoot
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.radio import Radioed
from crosscut.games.earth_resists.state import State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch, Feed

MOVES = ("A sound nearby", "A trace", "A complication", "A horror", "An alien takes position", "Under fire")
COMPLICATION, HORROR, POSITION, UNDER_FIRE = 3, 4, 5, 6
_EFFECTS = ("", "", "the target loses cover", "all check morale", "it shoots next round", "an alien shoots the target")
NO_LINE = -1
_LINE = Choice("line", "Stock lines", (Option(0, "These"), Option(1, "Others"), Option(NO_LINE, "None")))


def roll_threat(step: Step[State]) -> bool:
    """For the next location that needs it, if any does."""
    now = step.state.field
    for n in sorted({each.place for each in now.active} - now.threatened):
        if (place := now.map.places[n]).threat:
            step.emit(ThreatRolled(n, step.roll(place.threat, 6, step.state.seats.gm, f"Threat at {place.name}")))
            return True
    return False


class ThreatRolled(Radioed, frozen=True, tag="threat-rolled.1"):
    place: int
    faces: tuple[int, ...]

    def record(self, state: State) -> State:
        return state.with_field(threatened=state.field.threatened | {self.place}, threat=(self.place, self.faces))

    def dispatch(self, state: State) -> Dispatch:
        text = f"Threat at {state.field.the(self.place)}: the highest die is {max(self.faces)}."
        return Dispatch(text, 17, (Hand(self.faces, 6, "Threat"),))


class MakeThreat(Move, tag="threat"):
    rule, during = 17, ("threat",)
    # At 0, nothing comes of the roll.
    level: int
    target: str = ""
    text: str = ""
    # The writing box fills this one.
    words: str = ""
    # Which of the stock lines on offer is told, if the GM writes nothing.
    line: int = 0

    @classmethod
    def offers(cls, view: View) -> Iterator[Offer]:
        if view.screen and view.field.threat:
            place, highest = view.field.threat[0], max(view.field.threat[1])
            levels = tuple([Option(n, MOVES[n - 1], _EFFECTS[n - 1]) for n in range(highest, 0, -1)])
            # A complication costs someone their cover, and a shot goes to someone without any.
            here = sorted(view.field.at(place), key=lambda each: each.cover == (highest >= POSITION))
            targets = tuple([Option(e.id, view.who(e.id).name, "in cover" if e.cover else "in the open") for e in here])
            choices = Choice("level", "Your move", levels), Choice("target", "Target", targets)
            words = (Text(name, "In your own words", optional=True, long=True) for name in ("text", "words"))
            yield cls.offer("Make the move", *choices, *words, _LINE, when=(view.moment, place))

    def decide(self, step: Step[State]) -> None:
        now, level = step.state.field, self.level
        assert now.threat
        place = now.threat[0]
        aliens = now.aliens[place] + (now.toughness,) * (level >= POSITION)
        prompt = threat_lines(step.state, self.line)[level - 1] if level and self.line != NO_LINE else ""
        text = "\n\n".join(filter(None, (self.text, self.words)))
        step.emit(ThreatMade(place, level, aliens, prompt, text, self.target if level == COMPLICATION else None))
        if level == HORROR:
            check_morale(step, [each.id for each in now.at(place)])
        elif level == UNDER_FIRE:
            shoot(step, step.state.operative(self.target))


class ThreatMade(Radioed, frozen=True, tag="threat-made.1"):
    place: int
    level: int
    aliens: tuple[int, ...]
    prompt: str = ""
    text: Words = ""
    flushed: str | None = None

    def record(self, state: State) -> State:
        if self.flushed:
            state = state.with_operative(self.flushed, cover=False, prepared=False)
        return state.with_aliens(self.place, self.aliens, threat=None, met=state.field.met or bool(self.aliens))

    def dispatch(self, state: State) -> Dispatch:
        now, prompt = state.field, "" if self.text else self.prompt
        if not self.level:
            return Dispatch(f"Nothing stirs at {now.the(self.place)}.", 17)
        if self.level >= POSITION:
            place, alien = now.the(self.place), f"{'Another' if self.aliens[1:] else 'One'} {now.alien.name}"
            does = f"appears at {place}, firing" if self.level == UNDER_FIRE else f"takes position at {place}"
            return Dispatch(f"{alien} {does}. {prompt}".strip(), 18, (), self.text, grave=True)
        flushed = f" {state.name_of(self.flushed)} is caught in the open." if self.flushed else ""
        text = f"{MOVES[self.level - 1]}. {prompt}".strip() + flushed
        return Dispatch(text, 18, quote=self.text)

    def story(self, state: State) -> Stock | None:
        if self.text or not (self.prompt and self.level):
            return None
        if self.level < POSITION:
            return None if self.level % 2 else stock(("{sign}",), "sign", bare=("",), sign=self.prompt)
        place, alien = state.field.the(self.place), state.field.alien.name
        an_alien = f"{'an' if alien[0] in 'aeiou' else 'a'} {alien}"
        bare = tuple(way.removesuffix(" {look}") for way in phrases.MET)
        return stock(phrases.MET, "met", bare=bare, place=place, alien=alien, an_alien=an_alien, look=self.prompt)

    def added_to(self, feed: Feed, state: State) -> Feed:
        """A move shares a line with its roll, unless other news came between."""
        line, last = self.dispatch(state), feed[-1]
        return (*feed[:-1], replace(line, hands=last.hands)) if last.rule == MakeThreat.rule else (*feed, line)
