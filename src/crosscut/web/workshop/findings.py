"""What a playtest says that a designer should look at."""

from collections.abc import Iterator
from dataclasses import dataclass

from crosscut.engine.pack_forms import in_words
from crosscut.engine.text import listed, percent
from crosscut.games.homebrew.pack import Pack
from crosscut.web.workshop.playtest import MOST_MOVES, Playtest
from crosscut.web.workshop.toml_spans import Path

# Before anything is said never to happen: this many games, and for an outcome this many tries of its move.
FEWEST_GAMES = 10
FEWEST_TRIES = 100


@dataclass(frozen=True)
class Finding:
    kind: str
    text: str
    # What in the file it is about.
    path: Path


def move_name(pack: Pack, key: str) -> str:
    return pack.moves[key].name or in_words(key)


def _about_ending(found: Playtest) -> Iterator[Finding]:
    pack, runs = found.pack, (found.sensible, found.random)
    for run, who in zip(runs, ("sensible", "random"), strict=True):
        if run.dead_ends:
            last = run.dead_ends.most_common(1)[0][0]
            when = f", most often just after “{move_name(pack, last)}”" if last else ", from the very start"
            share = percent(run.dead_ends.total() / run.games)
            text = f"In {share} of {who} bots’ games nobody could move{when}. Add an ending or a move for that."
            yield Finding("Dead end", text, ("moves", last) if last else ("moves",))
            break
    for run, who in zip(runs, ("sensible", "random"), strict=True):
        if run.given_up:
            text = (
                f"{percent(run.given_up / run.games)} of {who} bots’ games were still going after {MOST_MOVES:,} moves."
            )
            yield Finding("May never end", text, ("endings",))
            break
    if sum(run.games for run in runs) >= FEWEST_GAMES:
        for at, ending in enumerate(pack.endings):
            if not any(run.endings[ending.name] for run in runs):
                yield Finding("Never reached", f"No game ended in “{ending.name}”.", ("endings", at))


def _about_move(found: Playtest, key: str) -> Iterator[Finding]:
    pack, sensible, random = found.pack, found.sensible, found.random
    name, came = move_name(pack, key), sensible.outcomes[key] + random.outcomes[key]
    if not (sensible.offered[key] or random.offered[key] or came):
        yield Finding("Never possible", f"“{name}” was not on offer in any game.", ("moves", key))
    elif (pack.aim or pack.score) and sensible.offered[key] >= FEWEST_GAMES and not sensible.made(key):
        text = f"Bots could make “{name}”, but something else always did more for “{pack.aim or pack.score}”."
        yield Finding("Never worth it", text, ("moves", key))
    outcomes = pack.moves[key].outcomes
    if came.total() >= FEWEST_TRIES and (missing := [at for at, each in enumerate(outcomes) if not came[each.name]]):
        told = listed((f"“{outcomes[at].name}”" for at in missing[:5]), "or")
        text = f"{came.total():,} tries of “{name}” never came to {told}."
        yield Finding("Never happened", text, ("moves", key, "outcomes", missing[0]))


def findings(found: Playtest) -> list[Finding]:
    told = list(_about_ending(found))
    if found.sensible.games + found.random.games >= FEWEST_GAMES:
        told += [finding for key in found.pack.moves for finding in _about_move(found, key)]
    return told
