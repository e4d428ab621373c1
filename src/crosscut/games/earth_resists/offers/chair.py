"""What the GM may do."""

from crosscut.engine.fields import Choice, Flag, Option, Text
from crosscut.engine.offers import Offer
from crosscut.games.earth_resists import rolls
from crosscut.games.earth_resists.offers import drawing
from crosscut.games.earth_resists.skirmish import MOVES, POSITION
from crosscut.games.earth_resists.view import Screen, SkirmishView, View

_EFFECTS = ("", "", "the target loses cover", "all check morale", "it shoots next round", "an alien shoots the target")


def _threat(view: View, now: SkirmishView) -> Offer:
    assert now.threat
    place, faces = now.threat
    levels = tuple(Option(n, MOVES[n - 1], _EFFECTS[n - 1]) for n in range(max(faces), 0, -1))
    # A complication costs someone their cover, and a shot goes to someone without any.
    here = sorted((e for e in now.active if e.place == place), key=lambda e: e.cover == (max(faces) >= POSITION))
    targets = tuple(Option(e.id, view.who(e.id).name, "in cover" if e.cover else "in the open") for e in here)
    words = Text("text", "In your own words", optional=True, long=True)
    fields = (Choice("level", "Your move", levels), Choice("target", "Target", targets), words)
    return Offer("threat", "Make the move", fields, when=f"{view.world.week}.{now.round}.{place}", rule=17)


def offers(view: View) -> list[Offer]:
    screen, week = view.screen, view.world.week
    if screen and view.awaited == "brief":
        choices = (("map", "The map", screen.maps), ("case", "The case", screen.cases))
        return [Offer("brief", "Begin the missions", tuple(Choice(*c) for c in choices if c[2]), when=week, rule=3)]
    if view.awaited == "threat" and view.skirmish:
        return [_threat(view, view.skirmish)]
    if view.awaited == "scene" and view.shadow:
        when = f"{week}.{view.shadow.tries}"
        return [
            Offer("cut_back", "Cut back to the squad", when=when, rule=25),
            Offer("stay", "Stay with the agents", when=when, rule=25),
        ]
    return []


def fielded(view: View) -> tuple[Option, ...]:
    missions = [each for each in (view.skirmish, view.shadow) if each and each.won is None]
    return tuple(Option(op.id, view.who(op.id).name) for mission in missions for op in mission.active)


def asides(view: View, screen: Screen) -> list[Offer]:
    found = []
    if screen.questions:
        id, question = screen.questions[0]
        field = Text("text", "Your honest answer", long=True)
        found.append(Offer("answer", f"Answer {view.who(id).name}", (field,), id, hint=question, rule=12))
    if view.awaited == "lead" and view.shadow and view.skirmish and view.skirmish.won is None:
        move, label = ("cut_back", "Cut back to the squad") if view.shadow.scene else ("waive_cut", "Waive this cut")
        hint = "" if view.shadow.scene else "Go straight back to the squad. The agents wait for the next cut."
        found.append(Offer(move, label, when=f"{view.world.week}.{view.shadow.tries}", hint=hint, rule=25))
    found.append(Offer("describe", "Describe the scene", (Text("text", "What happens", long=True),)))
    if people := fielded(view):
        who = Choice("who", "Who", people)
        fields = (
            who,
            Choice("approach", "Approach", rolls.APPROACHES),
            Flag("skill", "A skill fits"),
            Flag("helped", "They are helped"),
            Text("text", "To do what?", optional=True, long=True),
        )
        found.append(Offer("call_roll", "Call for a roll", fields, rule=11))
        found.append(Offer("call_morale", "Call for a morale check", (who,), rule=13))
    return found + drawing.offers(screen)
