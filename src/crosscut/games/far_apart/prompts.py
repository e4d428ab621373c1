"""Drawing prompts in rotation, which needs no dice and so leaves a move free to be undone."""

import re

from msgspec import Struct

from crosscut.engine import text
from crosscut.games.far_apart.names import newcomers
from crosscut.games.far_apart.state import Character, Couple, Role, State
from crosscut.games.far_apart.stock import GRIEF, PLAIN

SHOCK = "shock."

_THEIR = {"he": "his", "she": "her", "they": "their"}
_THEM = {"he": "him", "she": "her", "they": "them"}
_FRIEND = re.compile(r"(^|[.?!] )?\{friend\}")


class Prompt(Struct, frozen=True):
    """A suggested line, with its blanks unfilled, and the stock that it was drawn from."""

    stock: str
    text: str

    def drawn(self, state: State) -> dict[str, int]:
        return {**state.drawn, self.stock: state.drawn.get(self.stock, 0) + 1}

    @property
    def kind(self) -> str:
        return self.stock.partition(".")[2]


def plain(role: Role, kind: str) -> Prompt:
    return Prompt(f"{role}.{kind}", PLAIN[kind.removeprefix(SHOCK)])


def lines_for(state: State, couple: Couple, role: Role, kind: str) -> tuple[str, ...]:
    """`kind` is such as "closer", "health.gains" or "shock.health.gains"."""
    if kind.startswith(SHOCK):
        return GRIEF[kind.removeprefix(SHOCK)]
    table, _, key = kind.rpartition(".")
    life = state.life(role)
    texts: tuple[str, ...] = getattr(getattr(life, table) if table else life, key, ())
    if table and couple.pair(role)[1].lost:
        # No letter comes from the dead.
        return tuple([each for each in texts if "{partner}" not in each])
    return texts


def draw(state: State, couple: Couple, role: Role, kind: str, friend: str | None = None) -> Prompt:
    """For a change that is about to happen, unless `friend` says whom it concerned."""
    if not (texts := lines_for(state, couple, role, kind)):
        return plain(role, kind)
    stock = f"{role}.{kind}"
    line = texts[(state.cut + state.drawn.get(stock, 0)) % len(texts)]
    # A scene keeps its blank, since who is at risk can change until the roll.
    if "{friend}" in line and not kind.endswith("scenes"):
        made = kind.endswith("gains")
        if friend is None:
            friend = "".join(newcomers(state, couple, role, 1) if made else couple.character(role).friends[:1])
        line = _with_friend(line, friend or ("a stranger" if made else "a friend"))
    return Prompt(stock, line)


def epilogue(state: State, couple: Couple, role: Role) -> str:
    ending = couple.ending(role)
    texts = lines_for(state, couple, role, ending) or (PLAIN[ending],)
    return texts[(state.cut + couple.number) % len(texts)]


def _with_friend(line: str, friend: str) -> str:
    return _FRIEND.sub(lambda at: friend if at[1] is None else at[1] + text.capitalised(friend), line)


def filled(prompt: str, who: Character, partner: Character) -> str:
    if "{friend}" in prompt:
        prompt = _with_friend(prompt, who.friends[0] if who.friends else "a friend")
    pronouns = who.pronouns
    return text.filled(prompt, name=who.name, partner=partner.name, their=_THEIR[pronouns], them=_THEM[pronouns])


def renamed(line: str, names: tuple[tuple[str, str], ...]) -> str:
    """With friends under the names that their player has since given them."""
    for old, new in names:
        line = new.join(re.split(rf"(?<![\w{{]){re.escape(old)}(?![\w}}])", line))
    return line
