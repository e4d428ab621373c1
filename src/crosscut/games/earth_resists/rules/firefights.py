"""Rules 20 and 21: firing on an alien, and being shot."""

from collections.abc import Iterable

from crosscut.engine.lines import Hand
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.stock import Stock, stock
from crosscut.engine.text import counted
from crosscut.games.earth_resists import control, phrases, rolls
from crosscut.games.earth_resists.rules.approaches import Rolled, preview, roll
from crosscut.games.earth_resists.rules.big_swing import Boosted
from crosscut.games.earth_resists.rules.comrades import mourn
from crosscut.games.earth_resists.rules.devices import warded
from crosscut.games.earth_resists.rules.morale import check_morale
from crosscut.games.earth_resists.rules.radio import OperativeEvent
from crosscut.games.earth_resists.rules.wounds import Fell
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View
from crosscut.games.earth_resists.wording import Dispatch


class Fire(Boosted, tag="fire"):
    rule = 20

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        if not (view.field.here(op).aliens and (alien := view.field.alien)):
            return None
        op, intel = cls.boost(view, op)
        hint, odds, _ = preview(view, op, alien[1], view.skills.fire)
        return cls.order(view, op, f"Fire on the {alien[0]}", *intel, hint=hint, odds=odds)

    def act(self, step: Step[State]) -> None:
        now, op = step.state.field, step.state.operative(self.who)
        rolled = roll(step, op.id, now.alien.approach, step.state.pack.skills.fire, now.helps(op))
        before = now.aliens[op.place]
        standing = left_standing(before, rolled.successes)
        cover = op.cover and rolled.successes > 0
        step.emit(Fired(op.id, rolled, op.place, standing, len(before) - len(standing), cover))
        check_morale(step, [op.id] * (rolled.successes == 1))


def left_standing(aliens: Iterable[int], hits: int) -> tuple[int, ...]:
    """Hits go to the weakest first."""
    standing = []
    for alien in sorted(aliens):
        if alien > hits:
            standing.append(alien - hits)
        hits = max(0, hits - alien)
    return tuple(standing)


class Fired(Rolled, frozen=True, tag="fired.1"):
    place: int
    aliens: tuple[int, ...]
    kills: int
    cover: bool

    def record(self, state: State) -> State:
        state = state.with_character(self.who, kills=state.who(self.who).kills + self.kills)
        return self.spent(state, acted=True, cover=self.cover).with_aliens(self.place, self.aliens)

    def dispatch(self, state: State) -> Dispatch:
        down = f" {counted(self.kills, state.field.alien.name)} down." if self.kills else ""
        return self.told(state, "fires", down, 20, "")

    def story(self, state: State) -> Stock | None:
        # The chronicle keeps the last shot of someone's first fight, and not every kill.
        who = state.who(self.who)
        first = self.kills and not self.aliens and who.kills == self.kills
        return stock(phrases.FELLED, name=who.name, place=state.field.the(self.place)) if first else None


def volleys(step: Step[State], places: Iterable[int]) -> None:
    """Each alien shoots once: at someone who is leaving, or else at anyone there."""
    aliens = step.state.field.aliens
    for place in [n for n in places for _ in aliens[n]]:
        here = step.state.field.at(place)
        if targets := [each for each in here if each.heading is not None] or here:
            shoot(step, step.pick(targets))


def shoot(step: Step[State], target: Operative) -> None:
    who = step.state.who(target.id)
    (face,) = step.roll(1, 6, step.state.seats.gm, f"the shot at {who.name}")
    hit = face <= (rolls.HIT_IN_COVER if target.cover else rolls.HIT_IN_THE_OPEN)
    step.emit(ShotAt(who.id, target.cover, face, hit))
    if hit and not warded(step, who.id):
        (face,) = step.roll(1, 6, control.roller(step, who.id), f"{who.name}’s wound")
        step.emit(Fell(who.id, "killed" if face == 1 else "wounded", face))
        if face == 1:
            mourn(step, who.id)
        check_morale(step, [each.id for each in step.state.field.at(target.place)])


class ShotAt(OperativeEvent, frozen=True, tag="shot-at.1"):
    cover: bool
    face: int
    hit: bool

    def dispatch(self, state: State) -> Dispatch:
        where, label = ("in cover", "Hits on 1") if self.cover else ("in the open", "Hits on 4 or less")
        text = f"{state.name_of(self.who)} is shot at {where}: {'a hit' if self.hit else 'a miss'}."
        return Dispatch(text, 21, (Hand((self.face,), 6, label),))
