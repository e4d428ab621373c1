"""The story as one seat lived it, until the end. Then it is the whole truth, for everyone."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Passage, by_headings, passages
from crosscut.engine.lines import Line
from crosscut.engine.text import listed, mid_sentence
from crosscut.games.conspiracy.rules.mornings import Retelling
from crosscut.games.conspiracy.rules.phases import Mark
from crosscut.games.conspiracy.scores import explained
from crosscut.games.conspiracy.timeline import Moment, timeline
from crosscut.games.conspiracy.view import View
from crosscut.games.conspiracy.voices import speaker
from crosscut.games.conspiracy.wording import verdict

# The kinds of moment that follow each mark.
_AFTER = {"deal": ("start",), "dusk": ("fact", "turn"), "life": ("life",), "fortune": ("fortune",)}


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    dealt = max(at for at, line in enumerate(lines) if line.detail == Mark("deal"))
    # An abandoned deal is no part of the story, but what people said during it is theirs.
    spoken = [line for line in lines[:dealt] if line.quote]
    played = [replace(line, text=speaker(view, line)) if line.voice else line for line in _retold(lines[dealt:])]
    end = next((at for at, line in enumerate(played) if line.detail == Mark("end")), len(played))
    chapters = by_headings([*spoken, *_filled_in(view, played[:end])])
    return [*chapters, _reckoning(view, played[end:])] if view.unmasked else chapters


def _retold(lines: Sequence[Line]) -> list[Line]:
    """The scenario's line gives way to whoever told that morning, however much later they did."""
    told: list[Line] = []
    for line in lines:
        if not isinstance(telling := line.detail, Retelling):
            told.append(line)
        elif line.quote or telling.dropped:
            for at in [at for at, each in enumerate(told) if telling.of.marks(each)][-1:]:
                told[at] = replace(told[at], story=told[at].detail.plainly, quote=line.quote)
    return told


def _filled_in(view: View, lines: Sequence[Line]) -> Iterator[Line]:
    untold = list(timeline(view))

    def tell(due: list[Moment]) -> Iterator[Line]:
        for moment in due:
            untold.remove(moment)
            story = " ".join(filter(None, (moment.text, moment.reading, moment.sequel)))
            yield Line("", story=story, quote="" if moment.speaker else moment.thought)
            if moment.speaker:
                yield Line(moment.speaker, quote=moment.thought)

    for line in lines:
        mark = line.detail if isinstance(line.detail, Mark) else None
        if mark and mark.at == "day":
            yield from tell([each for each in untold if each.day < mark.day])
        elif mark and mark.at == "plan":
            yield from tell([each for each in untold if each.day == mark.day and each.kind == "bargain"])
        after = [each for each in untold if mark and each.day == mark.day and each.kind in _AFTER.get(mark.at, ())]
        if mark == Mark("deal"):
            line = replace(line, text=view.billing.scenario, story=view.billing.opening)
        elif mark and after and line.story == mark.plainly != "":
            # To say who struck is to say that there was a breach.
            untold.remove(strike := after.pop())
            line = replace(line, story=strike.text)
        yield line
        yield from tell(after)
    yield from tell(untold[:])


def _reckoning(view: View, afterwards: Sequence[Line]) -> Chapter:
    told = []
    for name, each in zip(view.names, view.unmasked, strict=True):
        own = each.dossier
        wanted = f"{'in the end ' if own.changes else ''}wanted {listed(aim.outcome for aim in own.aims)}"
        told.append(Passage(f"{name} was {mid_sentence(own.character)}, and {wanted}. {own.about}"))
        told.append(Passage(f"{name} wanted {explained(each.scores, each.points)}.", "aside"))
    winners = [name for name, each in zip(view.names, view.unmasked, strict=True) if each.won]
    return Chapter("Who they were", (*told, *passages(afterwards)), verdict(winners))
