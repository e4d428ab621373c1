"""Rules 1 and 20: each seat names a couple, and its bond. After rule 17, one who has none left may begin another."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lasting import lasting
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_visible, told_apart
from crosscut.engine.offers import Offer, today
from crosscut.engine.seats import SeatId
from crosscut.engine.step import Step
from crosscut.engine.text import filled, listed
from crosscut.games.far_apart.pack import Pronouns
from crosscut.games.far_apart.rules.couples import CharacterEvent, CoupleEvent, characters
from crosscut.games.far_apart.rules.friends import Names, bond_field, circle, friends_field
from crosscut.games.far_apart.state import ROLES, Character, Couple, State
from crosscut.games.far_apart.view import View

_PRONOUNS = (Option("he", "he"), Option("she", "she"), Option("they", "they"))

# Each couple's story opens in its own way.
_PARTINGS = (
    (
        "The war sent {front} to {there}, and {home} to {here}.",
        "{name} could count on {friends}.",
        "{name} had {friends}.",
    ),
    (
        "When {front} left for {there}, {home} went to {here}.",
        "Out there, {name} fell in with {friends}.",
        "It was {friends} who kept {name} company.",
    ),
    (
        "For {front} it was {there}. For {home}, {here}.",
        "{name} shared everything with {friends}.",
        "{name} leaned on {friends}.",
    ),
    (
        "{home} saw {front} off to {there}, and then there was only {here}.",
        "{name} stuck close to {friends}.",
        "{name} would have been lost without {friends}.",
    ),
)


def _told_apart(name: str, partner: str) -> str:
    check_visible(name)
    return [*told_apart((partner, name))][1]


class StocksCut(GameEvent, frozen=True, tag="stocks-cut.1"):
    cut: int

    def apply(self, state: State) -> State:
        return replace(state, cut=self.cut)


class Muster(Move, tag="muster"):
    rule, during = 1, (None,)
    front: str
    front_pronouns: Pronouns
    home: str
    home_pronouns: Pronouns
    bond: str
    front_friends: str
    home_friends: str

    @classmethod
    def offers(cls, view: View) -> list[Offer]:
        return [cls._form(view, "Send them to war", "")] if view.recruits and view.own is None else []

    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return [cls._form(view, "Begin a new couple", view.own)] if view.recruits and view.own is not None else []

    @classmethod
    def _form(cls, view: View, label: str, when: str | int) -> Offer:
        fields: list[AnyField] = []
        for role, title, who in zip(ROLES, view.billing.titles, view.recruits, strict=True):
            fields += Text(role, title, who.name), Choice(f"{role}_pronouns", "Pronouns", _PRONOUNS, who.pronouns)
            fields.append(
                friends_field(role, f"Friends {'at the front' if role == 'front' else 'at home'}", who.friends)
            )
        return cls.offer(label, *fields, bond_field(view.billing.bond), when=when)

    def decide(self, step: Step[State]) -> None:
        check_visible(self.front)
        front, home = (self.front, self.front_pronouns), (_told_apart(self.home, self.front), self.home_pronouns)
        check_visible(self.bond)
        number, start, love = len(step.state.couples), step.state.options.start, step.state.options.start_love
        friends = circle(self.front_friends, front[0], start), circle(self.home_friends, home[0], start)
        step.emit(BondedCoupleMade(number, step.seat, front, home, start, love, self.bond, *friends))


class CoupleMade(CoupleEvent, frozen=True, tag="couple-made.1"):
    seat: SeatId
    front: tuple[str, Pronouns]
    home: tuple[str, Pronouns]
    score: int
    love: int

    def apply(self, state: State) -> State:
        front, home = (Character(*who, (self.score, self.score, self.score)) for who in (self.front, self.home))
        couple = Couple(self.couple, self.seat, front, home, self.love, state.options.bond)
        earlier = tuple([each.number for each in reversed(state.couples) if each.seat == self.seat])
        return replace(state, couples=(*state.couples, couple), earlier={**state.earlier, self.couple: earlier})

    def lines(self, state: State) -> Iterator[Line]:
        front, home, setting = self.front[0], self.home[0], state.setting
        couple, (sent, had, had_too) = state.couples[self.couple], _PARTINGS[self.couple % len(_PARTINGS)]
        story = filled(sent, front=front, home=home, there=setting.front.place, here=setting.home.place)
        for who, way in ((couple.front, had), (couple.home, had_too)):
            story += f" {filled(way, name=who.name, friends=listed(who.friends))}" * bool(who.friends)
        text = f"{state.seats.name(self.seat)} plays {front} and {home}, {couple.bond}."
        yield Line(text, story=story, rule=1, detail=self.mark(state, kind="muster"))

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({"muster", str(self.couple)})


class BondedCoupleMade(CoupleMade, frozen=True, tag="couple-made.2"):
    bond: str
    front_friends: Names
    home_friends: Names

    def apply(self, state: State) -> State:
        state = CoupleMade.apply(self, state)
        couple = replace(state.couples[self.couple], bond=self.bond).changed("front", friends=self.front_friends)
        return state.with_couple(couple.changed("home", friends=self.home_friends))


class Rename(Move, tag="rename"):
    character: str
    name: str
    pronouns: Pronouns

    @classmethod
    def asides(cls, view: View) -> tuple[Offer, ...]:
        if view.own is None:
            return ()
        couples = [view.couples[view.own], *[view.couples[number] for number, _ in view.earlier]]
        cast = [(c.number, c.front.name, c.front.pronouns, c.home.name, c.home.pronouns) for c in couples]
        return lasting(cls.drawn, view.players[couples[0].seat], *cast)

    @classmethod
    def drawn(cls, player: str, *couples: tuple[int, str, Pronouns, str, Pronouns]) -> Iterator[Offer]:
        now: dict[str, tuple[str, Pronouns]] = {}
        for number, front, front_pronouns, home, home_pronouns in couples:
            now |= {f"{number}.front": (front, front_pronouns), f"{number}.home": (home, home_pronouns)}
        yield cls.offer(
            "Rename a character",
            Choice("character", "Who", tuple(Option(key, name, player) for key, (name, _) in now.items())),
            Text("name", "New name"),
            Choice("pronouns", "Pronouns", _PRONOUNS),
            edits=tuple(today({"character": key}, name=name, pronouns=said) for key, (name, said) in now.items()),
        )

    def decide(self, step: Step[State]) -> None:
        couple, role = characters(step.state.couples)[self.character]
        who, partner = couple.pair(role)
        step.emit(Renamed(couple.number, role, who.name, _told_apart(self.name, partner.name), self.pronouns))


class Renamed(CharacterEvent, frozen=True, tag="renamed.1"):
    before: str
    name: str
    pronouns: Pronouns

    def apply(self, state: State) -> State:
        return self.changed(state, name=self.name, pronouns=self.pronouns)

    def lines(self, state: State) -> Iterator[Line]:
        story = f"From then on, {self.before} went by {self.name}." * (self.before != self.name)
        text = f"{self.before} now goes by {self.name} ({self.pronouns})."
        yield Line(text, "note", story=story, detail=self.mark(state, self.role))
