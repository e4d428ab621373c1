"""Rules 8 and 9: an attribute's dice against the GM's, in a challenge or in the shock."""

from functools import lru_cache

from msgspec.structs import replace

from crosscut.engine.lines import Hand, Line
from crosscut.engine.step import Step, Throw
from crosscut.engine.text import percent
from crosscut.games.far_apart.contest import Contest, compare, win_chance
from crosscut.games.far_apart.prompts import Prompt
from crosscut.games.far_apart.rules.telling import Change
from crosscut.games.far_apart.state import Attribute, Clash, Couple, State


@lru_cache(maxsize=1024)
def chance(player: int, gm: int, die: int) -> str:
    return percent(win_chance(player, gm, die))


def roll_contest(step: Step[State], couple: Couple, attribute: Attribute, player: int, gm: int) -> Contest:
    sides, seat, chair = step.state.options.die, couple.seat, step.state.seats.gm
    # At the armistice a GM's own character may owe a shock, and nobody rolls against themselves.
    chair = None if chair == seat else chair
    ours, theirs = step.throw(Throw(player, sides, seat, attribute.title()), Throw(gm, sides, chair, "the GM"))
    contest = compare(ours, theirs)
    tie_breaks: tuple[tuple[int, int], ...] = ()
    while contest.player == contest.gm and (not tie_breaks or tie_breaks[-1][0] == tie_breaks[-1][1]):
        (our,), (their,) = step.throw(Throw(1, sides, seat, "the tie"), Throw(1, sides, chair, "the tie"))
        tie_breaks += ((our, their),)
    return compare(ours, theirs, tie_breaks) if tie_breaks else contest


def fortune_kind(attribute: Attribute, before: int, after: int) -> str:
    if after == before and attribute == "friends":
        # At six, a win brings nobody new.
        return "held"
    return f"{attribute}.{'gains' if after >= before else 'losses' if after else 'ends'}"


def thrown(contest: Contest, name: str, die: int) -> tuple[str, tuple[Hand, ...]]:
    """How it went, to follow a name, and the dice to draw."""
    if not contest.gm:
        return "wins unopposed", ()
    dice = f"{', '.join(map(str, contest.player))} against {', '.join(map(str, contest.gm))}"
    if contest.tie_breaks:
        dice += ", then {} against {}".format(*contest.tie_breaks[-1])
    hands = Hand(contest.player, die, name), Hand(contest.gm, die, "GM")
    return f"{'wins' if contest.player_won else 'loses'}, {dice}", hands


def moved(attribute: Attribute, before: int, after: int) -> str:
    change = "stay{} at" if after == before else "rise{} to" if after > before else "fall{} to"
    return f"{attribute.title()} {change.format('' if attribute == 'friends' else 's')} {after}"


class Rolled(Change, frozen=True):
    attribute: Attribute
    contest: Contest
    before: int
    after: int
    prompt: Prompt

    def rolled(self, state: State, couple: Couple, *, shock: bool, **changes: object) -> State:
        scores = couple.character(self.role).scored(self.attribute, self.after)
        clash = Clash(self.role, self.attribute, self.contest, self.before, self.after, shock)
        couple = replace(couple.changed(self.role, scores=scores, **changes), clash=clash)
        return self.beat(state, couple, self.attribute.title(), self.prompt)

    def outcome(self, state: State, rule: int) -> Line:
        name = self.pair(state)[0].name
        how, hands = thrown(self.contest, name, state.options.die)
        text = f"{name} {how}. {moved(self.attribute, self.before, self.after)}."
        return self.line(state, text, self.prompt, rule, hands)
