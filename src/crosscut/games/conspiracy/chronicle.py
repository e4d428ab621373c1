"""The story as one seat lived it, until the end. Then it is the whole truth, for everyone."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from crosscut.engine.chronicle import Chapter, Keyed, Passage, passages, section_key, sections, varied
from crosscut.engine.lines import Line
from crosscut.engine.stock import Variety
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
# The `detail` of a line that starts a paragraph.
_AFRESH = object()
_CAME = (
    "{who} came wanting {wants}.",
    "{who} meant to see {wants}.",
    "For {who}, it had to be {wants}.",
    "What would have suited {who} was {wants}.",
)
# By whether all that someone wanted came true, and whether any did.
_FATES = {
    (True, True): (
        "It all fell out as {name} had hoped.",
        "{name} could not have asked for more.",
        "{name} left content.",
        "Nothing had gone against {name}.",
    ),
    (False, True): (
        "It went only half {name}’s way.",
        "{name} won one thing, and lost the other.",
        "For {name} it was not quite a defeat.",
        "{name} had to settle for less.",
    ),
    (False, False): (
        "{name} went away with nothing.",
        "None of it went {name}’s way.",
        "{name} might as well have stayed at home.",
    ),
}


def chronicle(view: View, lines: Sequence[Line]) -> list[Chapter]:
    dealt = max(at for at, line in enumerate(lines) if line.detail == Mark("deal"))
    # An abandoned deal is no part of the story, but what people said during it is theirs.
    spoken = [line for line in lines[:dealt] if line.quote]
    played = [replace(line, text=speaker(view, line)) if line.voice else line for line in _retold(lines[dealt:])]
    end = next((at for at, line in enumerate(played) if line.detail == Mark("end")), len(played))
    told, variety = [*spoken, *_filled_in(view, played[:end])], Variety()
    chapters = [
        Chapter(title, each, key=section_key(title, day))
        for title, day in sections(varied(line, variety) for line in told)
        if (each := tuple(_paragraphs(day)))
    ]
    return [*chapters, _reckoning(view, played[end:])] if view.unmasked else chapters


def _paragraphs(lines: Sequence[Line]) -> Iterator[Passage]:
    """One for each fact that is read out, and one for the evening and its night."""
    run: list[Line] = []
    for line in lines:
        if line.detail is _AFRESH:
            yield from passages(run)
            run = []
        run.append(line)
    yield from passages(run)


def _motives(view: View) -> Iterator[Line]:
    """Those who came wanting the same are told together."""
    alike: dict[str, list[str]] = {}
    for name, each in zip(view.names, view.unmasked, strict=True):
        alike.setdefault(listed(each.dossier.began), []).append(f"{name} {mid_sentence(each.dossier.character)}")
    variety = Variety()
    for at, (wants, people) in enumerate(alike.items()):
        story = variety(_CAME, who=listed(people), wants=wants)
        yield Keyed("", story=story, detail=None if at else _AFRESH, key=f"deal-{view.deal}-motive-{at}")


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
    untold = [each for each in timeline(view) if not (view.unmasked and each.kind == "start")]
    dusk = 0

    def tell(due: list[Moment]) -> Iterator[Line]:
        for moment in due:
            untold.remove(moment)
            story = " ".join(filter(None, (moment.text, moment.reading, moment.sequel)))
            key, detail = f"deal-{view.deal}-{moment.key}", _AFRESH if moment.reading else None
            yield Keyed("", story=story, quote="" if moment.speaker else moment.thought, detail=detail, key=key)
            if moment.speaker:
                yield Keyed(moment.speaker, quote=moment.thought, key=key)

    for line in lines:
        mark = line.detail if isinstance(line.detail, Mark) else None
        if mark and mark.at == "day":
            yield from tell([each for each in untold if each.day < mark.day])
        elif mark and mark.at == "plan":
            yield from tell([each for each in untold if each.day == mark.day and each.kind == "bargain"])
            yield from [Line("", detail=_AFRESH)] * (dusk != mark.day)
            dusk = mark.day
        after = [each for each in untold if mark and each.day == mark.day and each.kind in _AFTER.get(mark.at, ())]
        if mark == Mark("deal"):
            line = replace(line, text=view.billing.scenario, story=view.billing.opening)
        elif mark and after and line.story == mark.plainly != "":
            # To say who struck is to say that there was a breach.
            untold.remove(strike := after.pop())
            line = replace(line, story=strike.text)
        yield line
        yield from _motives(view) if mark == Mark("deal") and view.unmasked else tell(after)
    yield from tell(untold[:])


def _reckoning(view: View, afterwards: Sequence[Line]) -> Chapter:
    told, variety = [], Variety()
    for at, (name, each) in enumerate(zip(view.names, view.unmasked, strict=True)):
        own, came_true = each.dossier, {score.came_true for score in each.scores}
        fate = variety(_FATES[all(came_true), any(came_true)], name=name)
        changed = f" In the end {name} wanted {listed(aim.outcome for aim in own.aims)}." * bool(own.changes)
        told.append(Passage(f"{name} was {mid_sentence(own.character)}. {own.about}{changed} {fate}", key=f"who-{at}"))
        told.append(Passage(f"{name} wanted {explained(each.scores, each.points)}.", "numbers", key=f"score-{at}"))
    winners = [name for name, each in zip(view.names, view.unmasked, strict=True) if each.won]
    return Chapter("Who they were", (*told, *passages(afterwards)), verdict(winners), key="reckoning")
