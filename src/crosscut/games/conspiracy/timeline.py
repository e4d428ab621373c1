"""Who knew what, and who turned when, as far as a seat's view can tell. Each day is told fact by fact."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from crosscut.engine.events import ERASED
from crosscut.engine.stock import Variety
from crosscut.engine.text import listed, mid_sentence
from crosscut.games.conspiracy.dossier import Change, Dossier
from crosscut.games.conspiracy.promises import Bargain
from crosscut.games.conspiracy.state import Clue
from crosscut.games.conspiracy.view import View

_ANSWERS = {"open": "never answered", "accepted": "shook on it", "declined": "refused"}
_VERDICTS = {"kept": ", and did", "broken": ", and broke that promise", "untested": ", and was never put to the test"}
_FOUND = (
    "In {place}, {names} found {what}.",
    "{names} came upon {what} in {place}.",
    "A search of {place} led {names} to {what}.",
    "{names} left {place} with {what}.",
    "{what} had been in {place} all along, and {names} turned it up.",
    "{place} gave up {what} to {names}.",
)
_FOUND_AGAIN = ("{names} found {what} too, in {place}.", "In {place}, it was {names}’s turn to find {what}.")
_PASSED_ON = (
    "{by} showed {to} in private.",
    "{to} heard of it from {by}, behind a closed door.",
    "{by} let {to} in on it.",
    "{by} had a quiet word with {to}.",
    "It went from {by} to {to}.",
    "Before long {by} had told {to}.",
)
_ASIDE = ("{by} took {to} aside with {what}.", "{to} learned of {what} from {by}.", "{by} slipped {what} to {to}.")
_CRIED = ("{by} showed everyone.", "{by} laid it before them all.", "{by} made no secret of it.")
_CRIED_NAMED = ("{by} showed everyone {what}.", "{by} brought {what} out in front of them all.")
_TURNED = (
    "By dusk {who} wanted {aim}, {cause}.",
    "{who} ended the day wanting {aim}, {cause}.",
    "From that hour {who} meant to see {aim}, {cause}.",
)
_STRUCK = (
    "{names} had struck at {post}.",
    "The breach at {post} was the work of {names}.",
    "At {post}, it had been {names}.",
)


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
    # What the chronicle knows it by, the same before the end and after.
    key: str = ""


def timeline(view: View) -> tuple[Moment, ...]:
    """One's own part until the end, and then everyone's."""
    dossiers = [each.dossier for each in view.unmasked] or ([view.dossier] if view.dossier else [])
    moments, variety = [_start(view, own) for own in dossiers], Variety()
    for day in range(1, view.day + 1):
        moments += _daylight(view, dossiers, day, variety)
        bargains = [each for each in view.bargains if each.day == day]
        moments += (moment for each in bargains for moment in _haggling(view, each))
        moments += _strikes(view, dossiers, day, variety)
        if view.unmasked:
            moments += (moment for each in bargains if each.answer == "accepted" for moment in _promises(view, each))
    return tuple(moments)


def _start(view: View, own: Dossier) -> Moment:
    text = f"{view.names[own.player]}, {mid_sentence(own.character)}, came wanting {listed(own.began)}."
    return Moment(0, "start", text, key=f"start-{own.player}")


def _haggling(view: View, bargain: Bargain) -> Iterator[Moment]:
    by, to = view.names[bargain.by], view.names[bargain.to]
    offer = f"In private, {by} offered {bargain.terms(view.billing.posts, by, to)}."
    answer = f"{to} {_ANSWERS[bargain.answer]}."
    if bargain.answer == "open" and bargain.day == view.day and not view.unmasked:
        answer = ""
    note, reply = ("" if words == ERASED else words for words in (bargain.note, bargain.reply))
    key = f"bargain-{view.bargains.index(bargain)}"
    if note:
        yield Moment(bargain.day, "bargain", offer, thought=note, speaker=by, key=f"{key}-note")
    if text := answer if note else f"{offer} {answer}".rstrip():
        yield Moment(bargain.day, "bargain", text, thought=reply, speaker=to if reply else "", key=key)


def _promises(view: View, bargain: Bargain) -> Iterator[Moment]:
    for (who, promise, whom), verdict in zip(bargain.sides, bargain.verdicts, strict=True):
        name, other = view.names[who], view.names[whom]
        what = promise.worded(view.billing.posts, other)
        promised = f"{name} had promised {'' if promise.deed in ('back', 'show') else f'{other} '}to {what}"
        unjudged = promise.deed == "note" and verdict == "untested"
        ending = f". Only {other} can say what came of that" if unjudged else _VERDICTS[verdict]
        yield Moment(bargain.day, verdict, f"{promised}{ending}.", key=f"promise-{view.bargains.index(bargain)}-{who}")


def _daylight(view: View, dossiers: list[Dossier], day: int, variety: Variety) -> Iterator[Moment]:
    """The facts that turned nobody come first, and each of the rest just before what it did."""
    lessons = [*(each for own in dossiers for each in own.lessons), *view.shown_to_all]
    untold = {each.clue.id: each.clue for each in lessons if each.clue and each.day == day}
    turns = [(own, change) for own in dossiers for change in own.changes if change.day == day]
    decisive = {clue.id for _, change in turns for clue in change.clues}

    def tell(ids: list[str]) -> Iterator[Moment]:
        for id in ids:
            if clue := untold.pop(id, None):
                fresh = variety.first("read", id)
                first, *rest = _travels(view, dossiers, day, clue, variety, fresh)
                yield Moment(day, "fact", first, clue.text * fresh, " ".join(rest), key=f"fact-{day}-{id}")

    yield from tell([id for id in untold if id not in decisive])
    for own, change in sorted(turns, key=lambda turn: [clue.id for clue in turn[1].clues]):
        yield from tell([clue.id for clue in change.clues])
        who = f"{view.names[own.player]}, {mid_sentence(own.character)},"
        text = variety(_TURNED, who=who, aim=change.aim.outcome, cause=_cause(change))
        thinker = f"{view.names[own.player]}, in thought" * bool(change.aim.because)
        key = f"turn-{own.player}-{own.changes.index(change)}"
        yield Moment(day, "turn", text, thought=change.aim.because, speaker=thinker, key=key)


def _travels(view: View, dossiers: list[Dossier], day: int, clue: Clue, variety: Variety, fresh: bool) -> list[str]:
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
        ways = ("In {place}, {names} each found {what}.",) if len(finders) > 1 else _FOUND if fresh else _FOUND_AGAIN
        told.append(variety(ways, place=next(iter(finders.values())), names=listed(finders), what=what))
    for by, to in showings:
        if to is not None:
            told.append(variety(_PASSED_ON if told else _ASIDE, by=by, to=names[to], what=what))
    if criers := listed(by for by, to in showings if to is None):
        told.append(variety(_CRIED if told else _CRIED_NAMED, by=criers, what=what))
    return told


def _cause(change: Change) -> str:
    clues = listed(mid_sentence(clue.name) for clue in change.clues)
    return f"for {clues} had exposed {change.exposed}" if change.exposed else f"because of {clues}"


def _strikes(view: View, dossiers: list[Dossier], day: int, variety: Variety) -> Iterator[Moment]:
    for post in view.posts:
        if names := listed(view.names[own.player] for own in dossiers if (day, post.stake) in own.strikes):
            text = variety(_STRUCK, names=names, post=mid_sentence(post.post))
            yield Moment(day, post.stake, text, key=f"strike-{day}-{post.stake}")
