"""The story as one seat lived it, until the end. Then it is the whole truth, for everyone."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Passage, by_headings
from crosscut.engine.lines import Line
from crosscut.engine.text import counted, listed, mid_sentence
from crosscut.games.conspiracy.rules.phases import Mark
from crosscut.games.conspiracy.timeline import timeline
from crosscut.games.conspiracy.view import View
from crosscut.games.conspiracy.wording import verdict


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    dealt = max(at for at, line in enumerate(lines) if line.detail == Mark("deal"))
    # An abandoned deal is no part of the story, but what people said during it is theirs.
    spoken = [line for line in lines[:dealt] if line.quote]
    chapters = by_headings([*spoken, *_filled_in(view, lines[dealt:])])
    return [*chapters, _reckoning(view)] if view.unmasked else chapters


def _filled_in(view: View, lines: Sequence[Line]) -> Iterator[Line]:
    moments = timeline(view)
    for line in lines:
        mark = line.detail
        if mark == Mark("deal"):
            yield replace(line, text=view.billing.scenario, story=" ".join([view.billing.opening, *_own_part(view)]))
            continue
        yield line
        if not isinstance(mark, Mark):
            continue
        kinds = ("fact", "turn") if mark.at == "dusk" else (mark.at,)
        for moment in moments:
            if moment.day == mark.day and moment.kind in kinds:
                story = " ".join(filter(None, (moment.text, moment.reading, moment.sequel)))
                yield Line("", story=story, quote=moment.thought)


def _own_part(view: View) -> list[str]:
    own = view.dossier
    return [f"{view.names[own.player]} was {mid_sentence(own.character)}."] if own and not view.unmasked else []


def _reckoning(view: View) -> Chapter:
    passages = []
    for name, each in zip(view.names, view.unmasked, strict=True):
        own = each.dossier
        wanted = f"{'in the end ' if own.changes else ''}wanted {listed(aim.outcome for aim in own.aims)}"
        text = f"{name} was {mid_sentence(own.character)}, and {wanted}: {counted(each.points, 'point')}."
        passages += [Passage(text), Passage(own.about, "aside")]
    winners = [name for name, each in zip(view.names, view.unmasked, strict=True) if each.won]
    return Chapter("Who they were", tuple(passages), verdict(winners))
