"""The GM's running of scenes, calls and breaks."""

from collections.abc import Iterator

from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.games.way_of_the_earth import distance, wording
from crosscut.games.way_of_the_earth.offers import fields, player
from crosscut.games.way_of_the_earth.pack import Break, Hazard
from crosscut.games.way_of_the_earth.scenes import NEW_SPACE
from crosscut.games.way_of_the_earth.state import OTHER, Character, Foe, Roll
from crosscut.games.way_of_the_earth.view import Chair, View

LONGEST_GOAL = 20
SWEEPS_EVERY = 3
_OUTCOMES = Option("won", "They prevail"), Option("lost", "A setback"), Option("open", "Just cut")
_LENGTHS = (
    Option("quick", "Quick cut", "moments"),
    Option("short", "Short", "20 min to 2 hours"),
    Option("long", "Long", "over 4 hours"),
)
_PACES = (*fields.options(wording.PACES), Option("ask", "Let them choose", "casual or hard"))


def _in_reach(view: View, foe: Foe, party: list[Character]) -> list[Character]:
    scene = view.now
    span, stride = distance.feet(foe.kind.range, foe.kind.feet), scene.stride(foe.kind.speed, acting=True)
    stands = {who.id: distance.approach(scene.space, foe.spot, who.spot, span, stride) for who in party}
    reached = sorted((w for w in party if stands[w.id] is not None), key=lambda who: stands[who.id] != foe.spot)
    if scene.movement == "free" or not reached:
        return reached
    # With speed binding it gets one move, so its targets must all be in range from one spot.
    return [who for who in reached if stands[who.id] == stands[reached[0].id]]


def _threat(view: View, chair: Chair, foe: Foe | None, party: list[Character]) -> Offer:
    scene, about, label = view.now, foe.id if foe else "", foe.name if foe else "The place itself"
    when, targets = f"{scene.number}.{scene.threats}", _in_reach(view, foe, party) if foe else party
    if not targets:
        return Offer("threaten", label, (), about, when, blocked="Nobody is within its reach on this call.", rule=16)
    hazards = chair.script.hazards if chair.script else ()
    hazard = hazards[scene.threats % len(hazards)] if hazards else Hazard("")
    source = foe.kind if foe else hazard
    # A sweep on every call would keep the call with the enemy for most of a fight.
    sweeping = foe is None or (foe.kind.sweeps and foe.acts % SWEEPS_EVERY == 0)
    chosen = targets if sweeping else [targets[scene.threats % len(targets)]]
    options = tuple(Option(who.id, who.name, f"risk {who.risk}") for who in party if who in targets)
    blanks: list[AnyField] = [
        Picks("targets", "Who must save?", options, 1, len(options), tuple(who.id for who in chosen)),
        fields.attribute(view.attributes, "Saving with", source.attribute),
        fields.challenge(foe.kind.challenge if foe else scene.challenge),
        Choice("harm", "It can mark", fields.HARMS, source.harm),
        fields.words("What everyone feels of it"),
    ]
    if foe and not foe.known_to_all:
        blanks.append(Flag("reveal", "It shows itself", True, help="If not, they never learn what struck them."))
    return Offer("threaten", label, tuple(blanks), about, when, hint="" if foe else hazard.text, rule=3)


def _foe_acts(view: View, foe: Foe | None, party: list[Character]) -> Offer:
    space, moving = view.now.space, []
    if foe and len(spots := distance.within(space, foe.spot, view.now.stride(foe.kind.speed, acting=False))) > 1:
        closest = distance.closest(space, spots, [who.spot for who in party])
        moving.append(fields.spot(space, foe.spot, spots, "Moving to", closest))
    blanks: tuple[AnyField, ...] = (*moving, fields.words("What it does"))
    # An open call is numbered anew whenever a player acts, which takes nothing from the enemy.
    turn = f"scene-{view.now.number}" if view.call.kind == "open" else view.call.number
    when = f"{turn}.{foe.acts if foe else 0}"
    hint = fields.with_no_roll(view.call)
    return Offer("foe_acts", "Act without a roll", blanks, foe.id if foe else "", when, hint=hint, rule=14)


def _enemy(view: View, chair: Chair) -> Iterator[Offer]:
    call, rolling = view.call, {roll.character for roll in view.rolls if roll.pending}
    theirs = call.side == "foes" and not rolling and (call.kind == "round" or call.left > 0)
    if view.threat or not (call.kind == "open" or theirs):
        return
    party = [view.character(id) for id in view.party if id not in rolling]
    called = sorted((foe for foe in chair.foes if foe.id in chair.called), key=lambda foe: foe.acts)
    actors: list[Foe | None] = [None, *called] if view.due == "hazard" else [*called, None]
    for foe in actors:
        yield _threat(view, chair, foe, party)
        if foe or call.kind != "open":
            yield _foe_acts(view, foe, party)


def set_call(view: View, move: str, label: str) -> Offer:
    call = view.call
    # A strong call that is spent leaves nothing to edit, so the form suggests what follows it.
    spent = call.kind == "strong" and not call.left
    now = "open" if call.kind == "open" else f"{call.kind}-{call.side}"
    which = Choice("call", "Which call?", fields.CALLS, f"round-{call.favoured or OTHER[call.side]}" if spent else now)
    actions = Number(
        "actions", "Actions in a strong call", 1, 3, call.left if call.kind == "strong" and not spent else 2
    )
    offer = Offer(move, label, (which, actions), when=view.now.number, rule=15)
    return offer if spent else editing(offer)


def _kinds(who: Character, *, innocent: bool) -> tuple[Option, ...]:
    if innocent:
        return (
            Option("secret", "Secret", "they learn something"),
            Option("recovery", "Recovery", "risk falls by 1" if who.risk else "no risk to shed"),
            Option("taking", "Taking", "+1 on a later roll"),
        )
    return (
        Option("reveal", "Reveal", "bad news"),
        Option("challenge", "Challenge", "they must save"),
        Option("taking", "Taking", "they lose their gear" if who.equipped else "no gear left to lose"),
    )


def _judge(view: View, chair: Chair, roll: Roll) -> Offer:
    scene, who = view.now, view.character(roll.character)
    kinds = _kinds(who, innocent=roll.innocent)
    blanks = Choice("kind", "What does it bring?", kinds), fields.words("In your own words")
    label = f"{who.name}’s {'innocence' if roll.innocent else 'guilt'}"
    ready = chair.script.next_line(str(kinds[0].value), scene.judged, who.name) if chair.script else ""
    hint = f"The adventure’s {kinds[0].value}: {ready}" * bool(ready)
    return Offer("judge", label, blanks, who.id, f"{scene.number}.{who.acts}", hint=hint, rule=11)


def _in_scene(view: View, chair: Chair) -> Iterator[Offer]:
    scene = view.now
    yield from _enemy(view, chair)
    # A challenge is a new danger, and there is room for one at a time.
    if not view.threat:
        rolls = {roll.character: roll for roll in view.rolls}
        yield from (_judge(view, chair, rolls[id]) for id in scene.unjudged if id in view.party)
    yield set_call(view, "set_call", "Change the call")
    likely = "won" if chair.fulfilled else "lost" if view.due == "end" and chair.script else "open"
    outcome = Choice("outcome", "How did it go?", _OUTCOMES, likely)
    yield Offer("end_scene", "End the scene", (outcome, fields.words("How it ends")), when=scene.number, rule=5)
    if view.due == "end" and view.party:
        yield Offer("play_on", "Play on", when=f"{scene.number}.{scene.length}")


def _break(view: View, chair: Chair) -> Offer:
    usual = chair.script.then if chair.script else Break()
    blanks = (
        Choice("length", "How long?", _LENGTHS, usual.length),
        Choice("pace", "How is it spent?", _PACES, usual.pace),
        Flag("possessions", "They can get at their possessions", True),
        fields.words("What is at stake", usual.stakes, "stakes"),
    )
    return Offer("take_break", "Take the break", blanks, when=view.now.number, rule=7)


def _frame(view: View, chair: Chair) -> Offer:
    number = view.scene.number + 1 if view.scene else 1
    spaces = (Option(NEW_SPACE, "Somewhere new"), *(Option(each.id, each.name) for each in chair.atlas))
    blanks: list[AnyField] = [
        Text("title", "Title", optional=True, placeholder=f"Scene {number}"),
        Choice("purpose", "Purpose", fields.PURPOSES),
        fields.words("Setting", "Or just say it aloud", "setting"),
        Choice("space", "Where", spaces),
        Text("place", "Its name", optional=True, help="A named space is kept for later scenes."),
        *fields.space(),
        Text("aim", "What do they want here?", optional=True),
        Number("goal", "Successes it takes", 0, LONGEST_GOAL, 0, help="0 keeps no count."),
        Choice("call", "First call", (Option("usual", "As the purpose suggests"), *fields.CALLS)),
    ]
    if kinds := tuple(Option(each.id, each.name) for each in chair.bestiary):
        blanks += Picks("foes", "Foes", kinds, 0, min(len(kinds), 12)), Flag("hidden", "They start hidden")
    return Offer("frame", "Open the scene", tuple(blanks), when=number, rule=5)


_END_SESSION: tuple[AnyField, ...] = (
    Number("insight", "Insight for each character", 0, 10, 2),
    Flag("mend", "Scars and chaos conditions go", True),
)


def offers(view: View, chair: Chair) -> Iterator[Offer]:
    if view.due == "session":
        yield Offer("begin_session", f"Begin session {view.session + 1}", when=view.session, rule=6)
    elif view.stage == "scene":
        yield from _in_scene(view, chair)
    elif view.stage == "cut":
        yield _break(view, chair)
    elif view.travel:
        if not any(seat.present for seat in view.seats.players):
            yield player.travel(view.travel, view.now.number)
    elif view.due != "rolls":
        if chair.coming:
            yield Offer("next_scene", f"Open “{chair.coming.title}”", when=view.scenes_to_come, rule=5)
        yield _frame(view, chair)
    if view.due not in ("session", "rolls"):
        hint = "For the end of the evening. The table keeps its place, and per-session limits refresh."
        yield Offer("end_session", "End this session", _END_SESSION, when=view.session, hint=hint, rule=6)
    confirm = "This ends the whole story for good. To stop for the evening, end the session instead."
    yield Offer("finish", "Close the story", (fields.words("A last word"),), confirm=confirm)
