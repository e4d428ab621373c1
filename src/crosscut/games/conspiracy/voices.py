"""A player speaks under their own name, and as their character only once everyone knows who that is."""

from crosscut.engine.lines import Line
from crosscut.engine.text import mid_sentence
from crosscut.engine.voices import Voice
from crosscut.games.conspiracy.view import View


def voices(view: View) -> tuple[Voice, ...]:
    if (own := view.dossier) is None:
        return ()
    key, person = str(own.player), view.people[own.player]
    known = (Voice(key, own.character),) if person.character or view.unmasked else ()
    return *known, Voice(key, person.name)


def speaker(view: View, line: Line) -> str:
    """Whom the chronicle credits. After the end, a reader can see who was really talking all along."""
    name = line.text
    if view.unmasked:
        character = view.unmasked[int(line.voice)].dossier.character
        name = character if name == character else f"{name}, {mid_sentence(character)}"
    return name if line.only is None else f"{name}, unheard"
