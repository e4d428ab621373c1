"""Rules 23, 24 and 26: a roll may have one help, and must put up with a hindrance."""

from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.step import Step
from crosscut.engine.text import capitalised, shortened, signed
from crosscut.games.way_of_the_earth.rules.details import DetailUsed
from crosscut.games.way_of_the_earth.rules.signs import SignFollowed, may_follow
from crosscut.games.way_of_the_earth.rules.talk import give_ground
from crosscut.games.way_of_the_earth.rules.wants import Promised, may_offer
from crosscut.games.way_of_the_earth.state import Character, State
from crosscut.games.way_of_the_earth.view import FoeView, View

BY_SIGN, BY_WANT = "sign", "want"


def help_fields(view: View, who: Character, foe: FoeView | None = None) -> tuple[AnyField, ...]:
    fresh = [d for d in view.now.details if not d.used and (d.bonus > 0 or (d.bonus and view.volunteered))]
    options = [Option(each.number, shortened(each.text, 40), signed(each.bonus)) for each in fresh]
    if may_follow(view, who):
        options.append(Option(BY_SIGN, capitalised(who.sign), "+1, once a session"))
    if may_offer(view, foe):
        terms = "+1" + ", counts twice" * (not view.by_hand) + ", gives ground" * bool(view.most_ground)
        options.append(Option(BY_WANT, "Offer what they want", terms))
    return (Choice("detail", "Make use of", (Option(0, "No help"), *options)),) if options else ()


def lean_on(step: Step[State], who: Character, chosen: int | str, foe: str = "") -> int:
    """Spends the chosen help and the hindrance, and gives what they come to."""
    scene, bonus = step.state.now, 0
    for detail in scene.details:
        if detail.number == chosen or detail == scene.hindrance(step.state.options.volunteered):
            step.emit(DetailUsed(detail.number))
            bonus += detail.bonus
    if chosen == BY_SIGN:
        step.emit(SignFollowed(who.id))
    elif chosen == BY_WANT:
        step.emit(Promised(who.id, foe))
        give_ground(step)
    return bonus + (chosen in (BY_SIGN, BY_WANT))
