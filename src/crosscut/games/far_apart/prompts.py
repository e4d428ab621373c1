"""Drawing prompts in rotation, which needs no dice and so leaves a move free to be undone."""

from functools import lru_cache

from msgspec import Struct

from crosscut.engine import text
from crosscut.games.far_apart.events import Prompt
from crosscut.games.far_apart.pack import Pronouns
from crosscut.games.far_apart.state import Attribute, Character, Couple, Role, State

_THEIR = {"he": "his", "she": "her", "they": "their"}
_THEM = {"he": "him", "she": "her", "they": "them"}


class Named(Struct, frozen=True):
    """All of a character that a prompt needs."""

    name: str
    pronouns: Pronouns


def draw(state: State, role: Role, kind: str, attribute: Attribute | None = None) -> Prompt:
    life = state.life(role)
    texts = getattr(getattr(life, attribute) if attribute else life, kind)
    stock = f"{role}.{attribute}.{kind}" if attribute else f"{role}.{kind}"
    return Prompt(stock, texts[(state.cut + state.drawn.get(stock, 0)) % len(texts)])


def epilogue(state: State, couple: Couple, role: Role) -> str:
    texts: tuple[str, ...] = getattr(state.life(role), couple.ending(role))
    return texts[(state.cut + couple.number) % len(texts)]


def filled(prompt: str, who: Character | Named, partner: Character | Named) -> str:
    return _filled(prompt, who.name, who.pronouns, partner.name)


@lru_cache(maxsize=1024)
def _filled(prompt: str, name: str, pronouns: Pronouns, partner: str) -> str:
    return text.filled(prompt, name=name, partner=partner, their=_THEIR[pronouns], them=_THEM[pronouns])
