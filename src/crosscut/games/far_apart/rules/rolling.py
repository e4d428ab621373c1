"""Rules 8 and 9: an attribute's dice against the GM's, in a challenge or in the shock."""

from functools import lru_cache

from msgspec.structs import replace

from crosscut.engine.lines import Hand, Line
from crosscut.engine.step import Step, Throw
from crosscut.engine.text import percent
from crosscut.games.far_apart.contest import Contest, compare, win_chance
from crosscut.games.far_apart.prompts import Prompt, draw
from crosscut.games.far_apart.rules.telling import Change
from crosscut.games.far_apart.state import Attribute, Clash, Couple, Role, State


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


def fortune(state: State, role: Role, attribute: Attribute, contest: Contest, after: int) -> Prompt:
    return draw(state, role, "gains" if contest.player_won else "losses" if after else "ends", attribute)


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
        contest, name, die = self.contest, self.pair(state)[0].name, state.options.die
        dice = f"{', '.join(map(str, contest.player))} against {', '.join(map(str, contest.gm))}"
        if contest.tie_breaks:
            dice += ", then {} against {}".format(*contest.tie_breaks[-1])
        change = "stay{} at" if self.after == self.before else "rise{} to" if contest.player_won else "fall{} to"
        change = change.format("" if self.attribute == "friends" else "s")
        how = f"{'wins' if contest.player_won else 'loses'}, {dice}" if contest.gm else "wins unopposed"
        hands = (Hand(contest.player, die, name), Hand(contest.gm, die, "GM")) if contest.gm else ()
        text = f"{name} {how}. {self.attribute.title()} {change} {self.after}."
        return self.line(state, text, self.prompt, rule, hands)
