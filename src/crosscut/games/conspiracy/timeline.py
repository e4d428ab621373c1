"""Who knew what, and who turned when, as far as a seat's view can tell. Each day is told fact by fact."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from crosscut.engine.events import ERASED
from crosscut.engine.text import listed, mid_sentence
from crosscut.games.conspiracy.dossier import Change, Dossier
from crosscut.games.conspiracy.promises import Bargain
from crosscut.games.conspiracy.state import Clue
from crosscut.games.conspiracy.view import View

_ANSWERS = {"open": "never answered", "accepted": "shook on it", "declined": "refused"}
_VERDICTS = {"kept": ", and did", "broken": ", and broke that promise", "untested": ", and was never put to the test"}


class Moment(Struct, frozen=True):
    day: int
    # "life" and "fortune" are strikes at that stake, and the last three are what came of a promise.
    kind: Literal["start", "fact", "turn", "bargain", "life", "fortune", "kept", "broken", "untested"]
    text: str
    # What the fact says, on the day that it first comes up.
    reading: str = ""
    # Where the fact went next.
    sequel: str = ""
    # What someone who turned was thinking, or what the `speaker` wrote.
    thought: str = ""
    speaker: str = ""


def timeline(view: View) -> tuple[Moment, ...]:
    """One's own part until the end, and then everyone's."""
    dossiers = [each.dossier for each in view.unmasked] or ([view.dossier] if view.dossier else [])
    moments, read = [_start(view, own) for own in dossiers], set[str]()
    for day in range(1, view.day + 1):
        moments += _daylight(view, dossiers, day, read)
        bargains = [each for each in view.bargains if each.day == day]
        moments += (moment for each in bargains for moment in _haggling(view, each))
        moments += _strikes(view, dossiers, day)
        if view.unmasked:
            moments += (moment for each in bargains if each.answer == "accepted" for moment in _promises(view, each))
    return tuple(moments)


def _start(view: View, own: Dossier) -> Moment:
    return Moment(
        0, "start", f"{view.names[own.player]}, {mid_sentence(own.character)}, came wanting {listed(own.began)}."
    )


def _haggling(view: View, bargain: Bargain) -> Iterator[Moment]:
    by, to = view.names[bargain.by], view.names[bargain.to]
    offer = f"In private, {by} offered {bargain.terms(view.billing.posts, by, to)}."
    answer = f"{to} {_ANSWERS[bargain.answer]}."
    if bargain.answer == "open" and bargain.day == view.day and not view.unmasked:
        answer = ""
    note, reply = ("" if words == ERASED else words for words in (bargain.note, bargain.reply))
    if note:
        yield Moment(bargain.day, "bargain", offer, thought=note, speaker=by)
    if text := answer if note else f"{offer} {answer}".rstrip():
        yield Moment(bargain.day, "bargain", text, thought=reply, speaker=to if reply else "")


def _promises(view: View, bargain: Bargain) -> Iterator[Moment]:
    for (who, promise, whom), verdict in zip(bargain.sides, bargain.verdicts, strict=True):
        name, other = view.names[who], view.names[whom]
        what = promise.worded(view.billing.posts, other)
        promised = f"{name} had promised {'' if promise.deed in ('back', 'show') else f'{other} '}to {what}"
        unjudged = promise.deed == "note" and verdict == "untested"
        ending = f". Only {other} can say what came of that" if unjudged else _VERDICTS[verdict]
        yield Moment(bargain.day, verdict, f"{promised}{ending}.")


def _daylight(view: View, dossiers: list[Dossier], day: int, read: set[str]) -> Iterator[Moment]:
    """The facts that turned nobody come first, and each of the rest just before what it did."""
    lessons = [*(each for own in dossiers for each in own.lessons), *view.shown_to_all]
    untold = {each.clue.id: each.clue for each in lessons if each.clue and each.day == day}
    turns = [(own, change) for own in dossiers for change in own.changes if change.day == day]
    decisive = {clue.id for _, change in turns for clue in change.clues}

    def tell(ids: list[str]) -> Iterator[Moment]:
        for id in ids:
            if clue := untold.pop(id, None):
                first, *rest = _travels(view, dossiers, day, clue)
                yield Moment(day, "fact", first, "" if id in read else clue.text, " ".join(rest))
                read.add(id)

    yield from tell([id for id in untold if id not in decisive])
    for own, change in sorted(turns, key=lambda turn: [clue.id for clue in turn[1].clues]):
        yield from tell([clue.id for clue in change.clues])
        who = f"{view.names[own.player]}, {mid_sentence(own.character)},"
        text = f"By dusk {who} wanted {change.aim.outcome}, {_cause(change)}."
        yield Moment(day, "turn", text, thought=change.aim.because)


def _travels(view: View, dossiers: list[Dossier], day: int, clue: Clue) -> list[str]:
    """Who found this fact that day, and who showed it to whom. Only the first sentence names it."""
    names, what = view.names, mid_sentence(clue.name)
    lessons = [(own.player, each) for own in dossiers for each in own.lessons]
    lessons += [(-1, each) for each in view.shown_to_all]
    lessons = [(at, each) for at, each in lessons if each.day == day and each.clue and each.clue.id == clue.id]
    finders = {names[at]: each.place for at, each in lessons if each.place}
    # A private showing is in two dossiers, and a public one in all.
    showings = dict.fromkeys((names[each.by], each.to) for _, each in lessons if each.by is not None)
    told = []
    if finders:
        told.append(f"In {next(iter(finders.values()))}, {listed(finders)} {'each ' * (len(finders) > 1)}found {what}.")
    for by, to in showings:
        if to is not None:
            told.append(f"{by} showed {names[to]} in private." if told else f"{by} took {names[to]} aside with {what}.")
    if criers := listed(by for by, to in showings if to is None):
        told.append(f"{criers} showed everyone." if told else f"{criers} showed everyone {what}.")
    return told


def _cause(change: Change) -> str:
    clues = listed(mid_sentence(clue.name) for clue in change.clues)
    return f"for {clues} had exposed {change.exposed}" if change.exposed else f"because of {clues}"


def _strikes(view: View, dossiers: list[Dossier], day: int) -> Iterator[Moment]:
    for post in view.posts:
        if names := listed(view.names[own.player] for own in dossiers if (day, post.stake) in own.strikes):
            yield Moment(day, post.stake, f"{names} had struck at {mid_sentence(post.post)}.")
