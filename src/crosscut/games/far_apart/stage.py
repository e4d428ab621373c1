"""The stage: letters between the front and home, and the one thread that joins them."""

from collections.abc import Iterator, Sequence

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Dice, Fact, Moment, Stage, all_as_told, drawn
from crosscut.engine.text import listed
from crosscut.games.far_apart.contest import Contest
from crosscut.games.far_apart.prompts import filled
from crosscut.games.far_apart.rules import armistice, challenge, friends, love, muster, periods, sacrifice, shock, turns
from crosscut.games.far_apart.rules.couples import CharacterEvent
from crosscut.games.far_apart.rules.rolling import Rolled, moved
from crosscut.games.far_apart.rules.something_else import AttemptRolled
from crosscut.games.far_apart.state import ATTRIBUTES, ROLES, Couple, State
from crosscut.games.far_apart.view import View

_ENDINGS = {"reunited": "Together again", "alone": "Alone", "lost": "Lost"}


def stage(view: View) -> Stage:
    billing, couples = view.billing, tuple({couple.seat: couple for couple in view.couples}.values())
    strip = drawn("couples", couples)
    if view.phase == "muster":
        return Stage(billing.setting, text=billing.opening, strip=strip)
    if view.phase == "epilogue":
        fates = tuple((couple.front, couple.home, _fate(couple)) for couple in view.couples)
        return Stage("Afterwards", billing.setting, tableau=drawn("afterwards", fates), mood="peace")
    peace = view.phase == "armistice"
    title = "The armistice" if peace else view.period_name or f"Period {view.period}"
    facts = (Fact("Period", view.period, billing.periods),) * (not peace)
    letters = tuple(_letter(couple) for couple in couples if couple.turn)
    where = billing.titles[ROLES.index(view.half)] if view.half else ""
    tableau = drawn("letters", (where, letters)) if letters else None
    return Stage(
        title, billing.setting, facts, strip=strip, tableau=tableau, mood="peace" if peace else view.half or ""
    )


def _fate(couple: Couple) -> str:
    left = [who.name for who in (couple.front, couple.home) if not who.lost]
    return "Together again" if len(left) == 2 else f"{left[0]} goes on alone" if left else "Neither came through"


def _letter(couple: Couple) -> tuple[str, str, str, str]:
    """Whose turn it is: their role and name, where the turn stands, and what they face."""
    turn = couple.turn
    assert turn
    who, partner = couple.pair(turn.role)
    if turn.faced:
        return turn.role, who.name, f"Thinking of {partner.name}", ""
    if turn.attribute:
        facing = turn.proposal or filled(turn.scene, who, partner)
        return turn.role, who.name, f"{turn.attribute.title()} at stake", facing
    doing = f"A gift from {partner.name}" if who.received else "Grieving" if partner.lost else "A new challenge"
    return turn.role, who.name, doing, ""


def _dice(contest: Contest, name: str, role: str, sides: int) -> tuple[Dice, ...]:
    """The pair that decided it is lit."""
    lit = (contest.decided_at,)
    if contest.tie_breaks:
        ours, theirs = contest.tie_breaks[-1]
        return Dice((ours,), sides, f"{name}, after a tie", look=role), Dice((theirs,), sides, "The war", look="war")
    hands = Dice(contest.player, sides, name, lit, role), Dice(contest.gm, sides, "The war", lit, "war")
    return hands if contest.gm else ()


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    match event:
        case muster.CoupleMade():
            couple = state.couples[event.couple]
            art = drawn("joined", (couple.front.name, couple.home.name))
            yield Moment("great", text=lines[0].story, over=couple.bond, art=art)
        case periods.PeriodBegan():
            over = f"Period {event.period}" * bool(state.period_name)
            yield Moment("cut", state.period_name or lines[0].text, over=over, art=drawn("postmark", event.period))
        case armistice.ArmisticeCame():
            yield Moment("cut", lines[0].text, lines[0].story, tone="good", art=drawn("bell"))
        case CharacterEvent():
            yield from _of_one(event, state, lines)
        case _:
            yield from all_as_told(lines)


def _of_one(event: CharacterEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    (who, partner), line = event.pair(state), lines[-1]
    match event:
        case challenge.AttributeNamed():
            facing = filled(event.scene.text, who, partner)
            yield Moment("news", f"{event.attribute.title()} at stake", facing, who.name, about=who.name)
        case Rolled() | AttemptRolled():
            if isinstance(event, shock.ShockFaced) and len(lines) > 1:
                yield Moment("great", lines[0].text, tone="bad", art=drawn("envelope", "mourning"))
            won, dice = event.contest.player_won, _dice(event.contest, who.name, event.role, state.options.die)
            title = moved(event.attribute, event.before, event.after) if isinstance(event, Rolled) else ""
            over = f"{who.name}’s {event.attribute.title()}"
            title = title or f"{who.name} {'wins' if won else 'loses'}"
            yield Moment("roll", title, line.story, over, tone="good" if won else "bad", dice=dice)
        case sacrifice.Sacrificed():
            gift = listed(f"{n} {name.title()}" for n, name in zip(event.amounts, ATTRIBUTES, strict=True) if n)
            title = "The final sacrifice" if event.final else f"{gift}, for {partner.name}"
            over = f"{who.name} gives up {gift}" if event.final else f"{who.name} gives up"
            art = drawn("envelope", f"from-{event.role}")
            yield Moment("great" if event.final else "news", title, lines[0].story, over, art=art)
        case love.LoveChanged():
            grows = event.after > event.before
            art, names = drawn("heart", (event.after, grows)), state.couples[event.couple].names
            yield Moment("news", f"Love {'grows' if grows else 'cools'}", line.story, names, art=art, look="beside")
        case friends.FriendsChanged() if event.lost:
            yield Moment("great", listed(event.lost), over=f"{who.name} has lost", tone="bad", art=drawn("poppy"))
        case turns.CharacterLost():
            cause = f"No {event.cause.title()} left."
            yield Moment("great", tone="bad", art=drawn("telegram", (partner.name, who.name, cause)))
        case shock.ShockSurvived():
            yield Moment("great", line.text, art=drawn("poppy"), about=who.name)
        case armistice.EpilogueTold():
            over = _ENDINGS[event.ending]
            yield Moment("card", who.name, line.story, over, line.quote, look="epilogue", about=who.name)
        case _:
            yield from all_as_told(lines)
