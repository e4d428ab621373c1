"""Who knew what, and who turned when, as far as a seat's view can tell."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from crosscut.engine.text import listed
from crosscut.games.conspiracy.dossier import Change, Clue, Dossier, Lesson
from crosscut.games.conspiracy.view import View
from crosscut.games.conspiracy.wording import mid_sentence

Kind = Literal["found", "shown", "turned", "life", "fortune"]
_ORDER = ("found", "shown", "turned", "life", "fortune")


class Moment(Struct, frozen=True):
    day: int
    kind: Kind
    text: str
    clue: Clue | None = None
    # What someone who turned was thinking.
    thought: str = ""


def timeline(view: View) -> tuple[Moment, ...]:
    """One's own part until the end, and then everyone's."""
    dossiers = [each.dossier for each in view.unmasked] or ([view.dossier] if view.dossier else [])
    moments = [_showing(view, lesson) for lesson in view.shown_to_all]
    for dossier in dossiers:
        moments += _private(view, dossier)
    moments += _strikes(view, dossiers)
    # A private showing is in two dossiers.
    return tuple(sorted(dict.fromkeys(moments), key=lambda moment: (moment.day, _ORDER.index(moment.kind))))


def _plain(clue: Clue) -> Clue:
    return Clue(clue.id, clue.name, clue.text, ())


def _showing(view: View, lesson: Lesson) -> Moment:
    assert lesson.clue and lesson.by is not None
    by, what = view.names[lesson.by], mid_sentence(lesson.clue.name)
    text = f"{by} showed everyone {what}."
    if lesson.to is not None:
        text = f"{by} took {view.names[lesson.to]} aside with {what}."
    return Moment(lesson.day, "shown", text, _plain(lesson.clue))


def _private(view: View, dossier: Dossier) -> Iterator[Moment]:
    name = view.names[dossier.player]
    for lesson in dossier.lessons:
        if lesson.place and lesson.clue:
            text = f"In {lesson.place}, {name} found {mid_sentence(lesson.clue.name)}."
            yield Moment(lesson.day, "found", text, _plain(lesson.clue))
        elif lesson.place:
            yield Moment(lesson.day, "found", f"In {lesson.place}, {name} found nothing new.")
        elif lesson.to is not None:
            yield _showing(view, lesson)
    for change in dossier.changes:
        text = f"By dusk {name}, {mid_sentence(dossier.character)}, wanted {change.aim.outcome}, {_cause(change)}."
        yield Moment(change.day, "turned", text, thought=change.aim.because)


def _cause(change: Change) -> str:
    clues = listed(mid_sentence(clue.name) for clue in change.clues)
    return f"for {clues} had exposed {change.exposed}" if change.exposed else f"because of {clues}"


def _strikes(view: View, dossiers: list[Dossier]) -> Iterator[Moment]:
    for day, stake in sorted({strike for dossier in dossiers for strike in dossier.strikes}):
        names = listed(view.names[dossier.player] for dossier in dossiers if (day, stake) in dossier.strikes)
        yield Moment(day, stake, f"{names} had struck at {mid_sentence(view.post(stake).post)}.")
