"""Drawing prompts in rotation, which needs no dice and so leaves a move free to be undone."""

from msgspec import Struct

from crosscut.engine import text
from crosscut.games.far_apart.state import Attribute, Character, Couple, Role, State

_THEIR = {"he": "his", "she": "her", "they": "their"}
_THEM = {"he": "him", "she": "her", "they": "them"}


class Prompt(Struct, frozen=True):
    """A suggested line, with its blanks unfilled, and the stock that it was drawn from."""

    stock: str
    text: str

    def drawn(self, state: State) -> dict[str, int]:
        return {**state.drawn, self.stock: state.drawn.get(self.stock, 0) + 1}


def draw(state: State, role: Role, kind: str, attribute: Attribute | None = None) -> Prompt:
    life = state.life(role)
    texts = getattr(getattr(life, attribute) if attribute else life, kind)
    stock = f"{role}.{attribute}.{kind}" if attribute else f"{role}.{kind}"
    return Prompt(stock, texts[(state.cut + state.drawn.get(stock, 0)) % len(texts)])


def epilogue(state: State, couple: Couple, role: Role) -> str:
    texts: tuple[str, ...] = getattr(state.life(role), couple.ending(role))
    return texts[(state.cut + couple.number) % len(texts)]


def filled(prompt: str, who: Character, partner: Character) -> str:
    pronouns = who.pronouns
    return text.filled(prompt, name=who.name, partner=partner.name, their=_THEIR[pronouns], them=_THEM[pronouns])
