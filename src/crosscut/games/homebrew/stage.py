"""The stage of any file's game: its look, its sheets, the cards that lie face up, and each move's result."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from crosscut.binder.links import plain
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Dice, Fact, Moment, Stage, Tile, all_as_told, drawn
from crosscut.engine.text import capitalised, listed
from crosscut.games.homebrew import board, telling
from crosscut.games.homebrew.language.meaning import spoken
from crosscut.games.homebrew.rules.endings import Concluded
from crosscut.games.homebrew.rules.phases import PhaseBegun
from crosscut.games.homebrew.state import Finale, Result, Rolled, State
from crosscut.games.homebrew.telling import NameOf
from crosscut.games.homebrew.view import View, sight


def _fact(entry: board.Entry) -> Fact:
    value = entry.value
    if entry.shape == "flag":
        return Fact(entry.label)
    if entry.shape in ("track", "clock") and entry.most and isinstance(value, int):
        return Fact(entry.label, value, entry.most)
    shown = ", ".join(map(str, value)) if isinstance(value, tuple) else value
    return Fact(entry.label, spoken(shown, "number", str) if isinstance(shown, int) else str(shown))


def _facts(entries: Iterable[board.Entry]) -> tuple[Fact, ...]:
    """There is room for only a few, so tracks come first."""
    return tuple(sorted(map(_fact, entries), key=lambda fact: fact.most is None))


def _verdict(finale: Finale, name_of: NameOf) -> str:
    if finale.winners is None:
        return ""
    return f"{listed(map(name_of, finale.winners)) or 'Nobody'} {'win' if finale.winners[1:] else 'wins'}."


def stage(view: View) -> Stage:
    pack, facts = view.rules.pack, _facts(board.entries(view, ""))
    tiles = tuple(Tile(it.name, _facts(it.entries), "lit" if it.moving else "") for it in board.papers(view))
    if it := view.finale:
        text = f"{it.say} {_verdict(it, view.name_of)}".strip()
        scores = tuple(Fact(view.name_of(who), points) for who, points in sorted(it.scores, key=lambda each: -each[1]))
        return Stage(capitalised(it.name) or "The end", pack.name, scores or facts, tiles, text=text, mood=pack.look)
    phase = view.rules.phases.get(view.phase or "")
    title, text = (capitalised(phase.name), phase.text) if phase and phase.name else (pack.name, pack.pitch)
    over = f"Round {view.round}" if view.round and not view.open_ended and (pack.phases or pack.turns != "free") else ""
    cards = tuple((view.rules.decks[deck].label, it.card.name, plain(it.card.text)) for deck, it in view.cards.items())
    tableau = drawn("cards", cards[:3]) if cards else None
    return Stage(title, over, facts, tiles, tableau=tableau, text=text, mood=pack.look)


def _dice(rolls: tuple[Rolled, ...]) -> Iterator[Dice]:
    for roll in rolls:
        kinds = [(sides, list(dice)) for sides, dice in groupby(roll.dice, lambda die: die[0])]
        total = spoken(roll.total, "number", str) * roll.totalled
        title = telling.roll_title(roll) if roll.who or len(rolls) > 1 else "Total" * roll.totalled
        label = f"{title} {total}".strip()
        for place, (sides, dice) in enumerate(kinds, 1):
            kept = tuple(at for at, die in enumerate(dice) if die[2])
            yield Dice(tuple(die[1] for die in dice), sides, label * (place == len(kinds)), kept)


def _result(result: Result, state: State, line: Line) -> Iterator[Moment]:
    it = telling.told(sight(state, None).result(result), state.rules, state.name_of, state.seats)
    if not (it.rolls or it.cards or it.outcome or it.say):
        yield from all_as_told([line])
        return
    over = ": ".join(filter(None, (it.actor, it.title))) + f" ({it.answers})" * bool(it.answers)
    if line.quote:
        yield Moment("speech", over=it.actor, words=line.quote, about=it.actor)
    for name, text in it.cards:
        yield Moment("card", name, plain(text), over)
    if it.rolls or it.outcome or it.say:
        dice = tuple(_dice(it.rolls))
        yield Moment("roll" if dice else "news", it.outcome, it.say, over, dice=dice)
    if it.changes:
        yield Moment("aside", text=" · ".join(it.changes))


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    match event:
        case Result():
            yield from _result(event, state, lines[0])
        case PhaseBegun() if lines[-1].style == "moment":
            phase = state.rules.phases[event.phase or ""]
            yield Moment("cut", capitalised(phase.name), phase.text, f"Round {event.round}" * (not state.open_ended))
        case Concluded(finale=it):
            reveals = tuple(telling.shown(each, state.rules, state.name_of) for each in it.reveals)
            text = f"{it.say} {_verdict(it, state.name_of)}".strip()
            yield Moment("ending", capitalised(it.name) or "The end", text, state.pack.name, notes=reveals)
        case _:
            yield from all_as_told(lines)
