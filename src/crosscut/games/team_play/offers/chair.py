"""What the GM may do."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Flag, Number, Option, Text
from crosscut.engine.offers import Offer
from crosscut.engine.text import listed
from crosscut.games.team_play.offers.fields import member_options
from crosscut.games.team_play.pack import LONGEST_TRACK, MOST_FOES, STATS
from crosscut.games.team_play.view import Screen, View

RATINGS = ("Dismal", "Poor", "Fair", "Good", "Flawless")

UNINTERRUPTED = "Nothing interrupts a team move. This can wait until it ends."

_WORDS = Text("words", "In your own words", optional=True, long=True)
_COUNT = Number("count", "How many", 1, MOST_FOES)
_OWN_MISSION = Offer(
    "own_mission",
    "Run a mission of your own",
    (
        Text("name", "Mission"),
        Text("words", "Briefing", optional=True, long=True),
        Number("clock", "Clock", 0, LONGEST_TRACK, 0, help="The mission fails when it fills. 0 for none."),
    ),
    rule=19,
)
_RETIRE = Offer("retire", "End the campaign", confirm="The team disbands, and the game is over.")


def _kinds(screen: Screen) -> tuple[Option, ...]:
    return tuple(Option(f.id, f.name, f"{f.wounds} wounds, {f.armour} armour, {f.damage} damage") for f in screen.foes)


def _frame(screen: Screen) -> Offer:
    fields = (
        Text("name", "Scene"),
        Text("words", "What they see", optional=True, long=True),
        Text("goal", "Goal", "Get through"),
        Choice("stat", "Pushing on takes", tuple(Option(stat, stat.title()) for stat in STATS), "nerve"),
        Number("steps", "Steps to the goal", 0, LONGEST_TRACK, 4, help="With 0, it lasts while any foe stands."),
        Choice("kind", "Foes", (Option("", "None"), *(Option(foe.id, foe.name) for foe in screen.foes))),
        Number("count", "How many of them", 1, MOST_FOES, 2),
    )
    return Offer("frame", "Frame a scene of your own", fields, rule=19)


def _own_foe(view: View) -> Offer:
    most = MOST_FOES if view.scene else 0
    fields = (
        Text("name", "Foe", help="The name of a foe that you made up before replaces that one."),
        Number("wounds", "Wounds", 1, LONGEST_TRACK, 3),
        Number("armour", "Armour", 0, 3),
        Number("damage", "Damage", 1, 6, 2),
        Number("count", "How many arrive now", 0, most, min(1, most), help="It stays on your list for later."),
    )
    return Offer("own_foe", "Make up a foe", fields, rule=9)


def _threats(view: View, force: int) -> Iterator[Option]:
    for foe in {foe.kind: foe for foe in view.foes}.values():
        yield Option(f"fire.{foe.number}", f"{foe.kind} fires", f"{foe.damage + force - 1} Harm, less armour")
    if view.mission and view.mission.clock and not (view.opening and view.opening.in_team_move):
        fatal = view.mission.ticks + 1 >= view.mission.clock
        yield Option("clock", "Time slips", "the mission fails" if fatal else "1 on the clock")
    yield Option("stress", "Rattle them", f"{force} Stress")
    yield Option("ammo", "Drain them", f"{force} Ammo")
    if view.scene and view.scene.foes and not view.scene.won and len(view.foes) < MOST_FOES:
        yield Option(
            "reinforce", "More arrive", f"{min(force, MOST_FOES - len(view.foes))} × {view.scene.foes[0].kind}"
        )
    yield Option("story", "Something else", "no numbers change")


def _gm_move(view: View) -> Offer:
    missed = view.opening.missed if view.opening else ()
    targets = view.able or list(view.squad)
    first = next((id for id in missed if view.character(id) in targets), None)
    what = Choice("what", "Your move", tuple(_threats(view, max(1, len(missed)))))
    fields = Choice("who", "Against", member_options(targets), first), _WORDS, what
    if not view.opening:
        return Offer("gm_move", "Make a move", fields, rule=20)
    label = f"{listed(view.character(id).name for id in dict.fromkeys(missed))} missed"
    hint = f"{len(missed)} misses make one move, that much harder." if len(missed) > 1 else ""
    return Offer("gm_move", label, fields, when=view.opening.number, hint=hint, rule=20)


def _next_scene(view: View, screen: Screen) -> Iterator[Offer]:
    if screen.next_scene:
        label, when = f"Next: {screen.next_scene.name}", view.scene.number if view.scene else 0
        confirm = "This scene is not won, and there is no going back to it." * bool(view.scene and not view.scene.won)
        yield Offer("next_scene", label, when=when, hint=screen.next_scene.text, confirm=confirm, rule=19)


def _end_mission(view: View) -> Offer:
    outcomes = Option("success", "The job is done"), Option("failure", "The job is blown")
    won = not view.scene or view.scene.won
    return Offer("end_mission", "End the mission", (Choice("outcome", "How", outcomes, None if won else "failure"),))


def _brief(view: View, screen: Screen) -> tuple[Offer, bool]:
    """The offer, and whether any of the pack's missions is still unplayed."""
    played = {review.plan for review in view.team.reviews}
    options = [Option(id, name, "again" * (id in played)) for id, name in screen.missions]
    options.sort(key=lambda option: option.hint)
    offer = Offer("brief", "Brief a ready mission", (Choice("mission", "Which", tuple(options)),), rule=19)
    return offer, not options[0].hint


def _due(view: View, screen: Screen) -> Iterator[Offer]:
    if view.phase == "base" and not view.team.picks:
        brief, fresh = _brief(view, screen)
        yield brief if fresh else _RETIRE
    elif view.phase == "debrief":
        stars = tuple(Option(n, f"{n} of 5", word) for n, word in enumerate(RATINGS, 1))
        review = Text("words", "The review", optional=True, long=True, placeholder="Write one, or leave it to us.")
        yield Offer(
            "rate", "Rate the mission", (review, Choice("rating", "Rating", stars, screen.fair_rating)), rule=17
        )
    elif view.opening:
        yield _gm_move(view)
    elif view.lull:
        yield next(_next_scene(view, screen), _end_mission(view))


def _tools(view: View, screen: Screen) -> Iterator[Offer]:
    yield _own_foe(view)
    if view.phase == "base" and not view.team.picks:
        brief, fresh = _brief(view, screen)
        yield from (_OWN_MISSION, _RETIRE if fresh else brief)
    if view.phase != "mission":
        return
    due = view.lull and not view.opening
    if not view.opening:
        yield _gm_move(view)
    harm = Number("harm", "Harm", 1, 6), Flag("armour", "Armour counts", True)
    yield Offer("deal_harm", "Deal Harm", (Choice("who", "To", member_options(view.able or view.squad)), *harm, _WORDS))
    if view.scene:
        yield Offer("add_foe", "Bring in a foe", (Choice("kind", "Foe", _kinds(screen)), _COUNT), rule=9)
    yield _frame(screen)
    if not due:
        yield from _next_scene(view, screen)
    if screen.next_scene or not due:
        yield _end_mission(view)


def _held_back(view: View, found: Iterable[Offer]) -> list[Offer]:
    """Blocked and not withdrawn during a team move, so that a call does not take away a half-written form."""
    return [replace(offer, blocked=UNINTERRUPTED) if view.call else offer for offer in found]


def offers(view: View) -> list[Offer]:
    return _held_back(view, _due(view, view.screen)) if view.screen else []


def asides(view: View) -> list[Offer]:
    if not view.screen:
        return []
    found = _held_back(view, _tools(view, view.screen))
    if view.call and view.call.stage == "answering":
        found.append(Offer("close", "Close the answering", when=view.call.number, rule=12))
    return found
