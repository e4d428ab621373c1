"""A player speaks under their own name, and as their character only once everyone knows who that is."""

from crosscut.engine.lines import Line
from crosscut.engine.text import mid_sentence
from crosscut.engine.voices import Voice
from crosscut.games.conspiracy.view import View


def _key(view: View, player: int) -> str:
    return f"{view.deal}.{player}"


def voices(view: View) -> tuple[Voice, ...]:
    if (own := view.dossier) is None:
        return ()
    key, person = _key(view, own.player), view.people[own.player]
    known = (Voice(key, own.character),) if person.character or view.unmasked else ()
    return *known, Voice(key, person.name)


def speaker(view: View, line: Line) -> str:
    """Whom the chronicle credits. After the end, a reader can see who was really talking all along."""
    characters = {_key(view, at): each.dossier.character for at, each in enumerate(view.unmasked)}
    name, character = line.text, characters.get(line.voice, line.text)
    if name != character:
        name = f"{name}, {mid_sentence(character)}"
    return name if line.only is None else f"{name}, unheard"
