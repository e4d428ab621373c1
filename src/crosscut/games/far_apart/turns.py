"""One character's turn: place points, face a challenge or the shock, sacrifice, change Love."""

from collections.abc import Mapping

from crosscut.engine.step import Step, Throw
from crosscut.games.far_apart import events
from crosscut.games.far_apart.contest import Contest, compare
from crosscut.games.far_apart.prompts import draw
from crosscut.games.far_apart.state import (
    ATTRIBUTES,
    MAX_SCORE,
    OTHER,
    Attribute,
    Couple,
    Role,
    Scores,
    State,
)


def as_scores(points: Mapping[str, int]) -> Scores:
    return points["health"], points["sanity"], points["friends"]


def _shifted(scores: Scores, by: Scores, sign: int) -> Scores:
    return scores[0] + sign * by[0], scores[1] + sign * by[1], scores[2] + sign * by[2]


def _most(amounts: Scores) -> Attribute:
    return ATTRIBUTES[amounts.index(max(amounts))]


def place_points(step: Step[State], couple: Couple, role: Role, placed: Scores) -> None:
    who = couple.character(role)
    after, wasted = _shifted(who.scores, placed, +1), who.received - sum(placed)
    prompt = draw(step.state, role, "gains", _most(placed))
    step.emit(events.PointsPlaced(couple.number, role, placed, after, wasted, prompt))
    if step.state.phase == "armistice" and not couple.character(OTHER[role]).lost:
        step.emit(events.TurnEnded(couple.number, role))


def name_attribute(step: Step[State], couple: Couple, role: Role, attribute: Attribute) -> None:
    step.emit(events.AttributeNamed(couple.number, role, attribute, draw(step.state, role, "scenes", attribute)))


def _roll_contest(step: Step[State], couple: Couple, attribute: Attribute, player: int, gm: int) -> Contest:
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


def _fortune(contest: Contest, after: int) -> str:
    return "gains" if contest.player_won else "losses" if after else "ends"


def _lose(step: Step[State], couple: Couple, role: Role, cause: Attribute) -> None:
    step.emit(events.CharacterLost(couple.number, role, cause))
    step.emit(events.TurnEnded(couple.number, role))


def face_challenge(step: Step[State], couple: Couple, role: Role, attribute: Attribute, gm_dice: int) -> None:
    before = couple.character(role).score(attribute)
    contest = _roll_contest(step, couple, attribute, player=before, gm=gm_dice)
    after = min(before + 1, MAX_SCORE) if contest.player_won else before - 1
    prompt = draw(step.state, role, _fortune(contest, after), attribute)
    step.emit(events.ChallengeFaced(couple.number, role, attribute, contest, before, after, prompt))
    if after == 0:
        _lose(step, couple, role, cause=attribute)
    elif couple.love == 0:
        step.emit(events.SacrificeDeclined(couple.number, role))


def face_shock(step: Step[State], couple: Couple, role: Role, attribute: Attribute) -> None:
    who = couple.character(role)
    before = who.score(attribute)
    if couple.love:
        contest = _roll_contest(step, couple, attribute, player=before, gm=couple.love)
    else:
        contest = Contest((), (), player_won=True)
    if contest.player_won:
        after = min(before + 1, MAX_SCORE)
    elif step.state.options.grief == "deep":
        after = max(0, before - max(1, sum(die > contest.player[0] for die in contest.gm)))
    else:
        after = before - 1
    prompt = draw(step.state, role, _fortune(contest, after), attribute)
    step.emit(events.ShockFaced(couple.number, role, attribute, contest, before, after, prompt))
    if after == 0:
        _lose(step, couple, role, cause=attribute)
    elif len(who.shocked) + 1 == len(ATTRIBUTES):
        step.emit(events.ShockSurvived(couple.number, role))
        step.emit(events.TurnEnded(couple.number, role))


def sacrifice(step: Step[State], couple: Couple, role: Role, amounts: Scores, *, confirmed: bool = False) -> None:
    after = _shifted(couple.character(role).scores, amounts, -1)
    if not any(amounts):
        step.emit(events.SacrificeDeclined(couple.number, role))
    elif 0 not in after:
        prompt = draw(step.state, role, "losses", _most(amounts))
        step.emit(events.Sacrificed(couple.number, role, amounts, after, False, prompt))
    elif not confirmed:
        step.emit(events.SacrificeWeighed(couple.number, role, amounts))
    else:
        cause = ATTRIBUTES[after.index(0)]
        step.emit(events.Sacrificed(couple.number, role, amounts, after, True, draw(step.state, role, "ends", cause)))
        _lose(step, couple, role, cause)


def change_love(step: Step[State], couple: Couple, role: Role, change: int) -> None:
    if change:
        prompt = draw(step.state, role, "closer" if change > 0 else "colder")
        step.emit(events.LoveChanged(couple.number, role, couple.love, couple.love + change, prompt))
    step.emit(events.TurnEnded(couple.number, role))
