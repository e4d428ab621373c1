"""Rule 26: a star sign asks its question, and once a session helps whoever lives by it."""

from collections.abc import Iterator

from crosscut.engine.lines import Line
from crosscut.engine.stock import stock
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.prompts import sign_named
from crosscut.games.way_of_the_earth.rules.base import SheetEvent
from crosscut.games.way_of_the_earth.state import SIGN, Character, State
from crosscut.games.way_of_the_earth.view import View

_TRUE = ("{name} was true to {sign}.", "{sign} rose in {name}.")
_THEMED = (
    "{name} was true to {sign}, the sign of {theme}.",
    "{sign} stands for {theme}, and {name} had not forgotten.",
    "{name} had a gift from {sign} for {theme}.",
    "{theme} came naturally to {name}, who was a child of {sign}.",
)


def may_follow(view: View, who: Character) -> bool:
    return view.motives and bool(who.sign) and SIGN not in who.used_in_session


def questions(view: View, who: Character) -> tuple[str, ...]:
    """Starting with this scene's."""
    asked = next((each.questions for each in view.omens if each.character == who.id), ())
    first = (view.now.number - 1) % len(asked) if asked else 0
    return asked[first:] + asked[:first]


class SignFollowed(SheetEvent, frozen=True, tag="sign-followed.1"):
    def apply(self, state: State) -> State:
        return self._sheet(state, used_in_session=(*state.character(self.character).used_in_session, SIGN))

    def lines(self, state: State) -> Iterator[Line]:
        who = state.character(self.character)
        sign = sign_named(state.pack.signs, who.sign)
        theme = sign.theme if sign else ""
        told = stock(_THEMED if theme else _TRUE, "sign", name=who.name, sign=who.sign, theme=theme)
        yield Line(f"{who.name} is true to {who.sign}: +1.", rule=26, detail=Beat(prelude=told.text), stock=told)
