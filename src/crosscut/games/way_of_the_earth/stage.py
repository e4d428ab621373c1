"""The stage: a wheel of stars over the scene, and two dice that become the Light and the Truth."""

from collections.abc import Iterator, Sequence
from random import Random

from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.staging import Dice, Fact, Moment, Stage, Tile, Tone, all_as_told, dice_of, drawn
from crosscut.engine.text import capitalised, signed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.rules import (
    breaks,
    characters,
    framing,
    light_and_truth,
    risk,
    saves,
    scenes,
    sessions,
)
from crosscut.games.way_of_the_earth.state import CONFLICTS, MAX_RISK, Character, State
from crosscut.games.way_of_the_earth.view import View

_OUTCOMES: dict[str, tuple[str, Tone]] = {
    "won": ("The party prevails", "good"),
    "lost": ("A setback", "bad"),
    "open": ("The scene ends", ""),
}


def stage(view: View) -> Stage:
    tiles = tuple(_tile(view, who) for who in view.characters if who.id in view.party)
    session = f"Session {view.session}"
    if view.over or not (view.playing and view.scene):
        told = tuple((frame.title, frame.purpose, frame.outcome or "") for frame in view.strip[-6:])
        title, over = view.title or "The Way of the Earth", "So ends the story" if view.over else session
        tableau = drawn("road", (told, view.previously)) if told else None
        return Stage(title, over, tiles=tiles, tableau=tableau, text=view.previously, mood="dawn" * bool(told))
    scene = view.scene
    facts = [Fact("Challenge", scene.challenge)]
    if view.talks() and view.ground:
        facts.append(Fact("Ground given", view.ground, view.most_ground, "bad"))
    if view.call.kind != "open":
        facts.append(Fact("The call", capitalised(wording.side(view.call.side, view.talks()))))
    foes = tuple((foe.name, foe.marks, foe.falls_at, foe.talk) for foe in view.foes if foe.standing)
    tableau = drawn("scene", (scene.purpose, scene.aim, scene.progress, scene.goal, scene.setting, foes))
    # Dice lie on the stage until their Light and Truth are chosen.
    if lying := tuple((view.character(it.character).name, it.faces) for it in view.rolls if it.pending and it.faces):
        tableau = drawn("lying", lying)
    mood = "conflict" * (scene.purpose in CONFLICTS and not view.talks())
    return Stage(scene.title, wording.PURPOSES[scene.purpose], tuple(facts), tiles, tableau=tableau, mood=mood)


def _tile(view: View, who: Character) -> Tile:
    marked = (
        Fact(capitalised(wording.conditions_in_words(who.conditions)), tone="bad") if who.conditions else Fact("Unhurt")
    )
    called = view.playing and view.call.kind != "open" and who.id in view.called
    return Tile(who.name, (Fact("Risk", who.risk, MAX_RISK, "mixed"), marked), "lit" if called else "")


def _assigned(event: light_and_truth.Assigned, state: State, line: Line) -> Moment:
    """They have tumbled already, and are now only told apart."""
    roll = state.roll(event.character)
    light = roll.faces[event.light], f"{signed(roll.bonus)} against {roll.challenge}"
    art = drawn("weighed", (light, roll.faces[1 - event.light], roll.success, roll.innocent))
    title = f"{state.name_of(event.character)} {'succeeds' if roll.success else 'fails'}"
    tone: Tone = "mixed" if roll.success != roll.innocent else "good" if roll.success else "bad"
    return Moment("roll", title, line.story, tone=tone, art=art, look="weighing")


def moments(event: GameEvent, state: State, lines: Sequence[Line]) -> Iterator[Moment]:
    line = lines[0]
    match event:
        case framing.AdventureBegan():
            yield Moment("cut", event.title, event.opening, art=drawn("wheel", ""))
        case framing.SceneOpened():
            scene, words = event.scene, next((each.quote for each in lines if each.quote), "")
            over, art = wording.PURPOSES[scene.purpose], drawn("wheel", scene.purpose)
            yield Moment("cut", scene.title, "" if words else scene.setting, over, words, art=art, about=scene.title)
        case characters.CharacterMade() if event.hero.sign:
            hero = event.hero
            over, art = f"Reborn under {hero.sign}", drawn("constellation", _stars(hero.sign))
            yield Moment("news", hero.name, capitalised(hero.calling), over, art=art, look="beside", about=hero.name)
        case light_and_truth.Assigned():
            yield _assigned(event, state, line)
        case risk.RiskTaken():
            over = f"{state.name_of(event.character)}’s risk is {event.risk}"
            title = capitalised(wording.a_condition(event.marked)) if event.marked else "Unharmed"
            dice = (Dice((event.face,), look="risk"),)
            yield Moment(
                "great" if event.marked else "roll",
                title,
                line.story,
                over,
                "",
                "bad" if event.marked else "good",
                dice,
            )
        case risk.FoeHit() if line.style == "moment":
            yield Moment("great", line.text.removesuffix("."), line.story, tone="good", art=drawn("falling_star"))
        case saves.Threatened():
            yield Moment("news", text=line.text, words=line.quote, tone="bad", art=drawn("omen"))
        case scenes.SceneEnded():
            title, tone = _OUTCOMES[event.outcome]
            yield Moment("great", title, event.text, words=line.quote, tone=tone, art=drawn("wheel", ""))
        case breaks.BreakTaken() if event.length != "quick":
            over = wording.LENGTHS[event.length]
            yield Moment("cut", wording.PACES[event.pace], lines[-1].story, over, art=drawn("moons"))
        case breaks.BreakTaken():
            yield Moment("news", wording.LENGTHS[event.length], "All risk clears.")
        case sessions.StoryClosed():
            last = lines[-1]
            yield Moment("ending", "The story closes", last.story, words=last.quote, art=drawn("wheel", ""))
        case _ if line.hands and not line.quote:
            yield Moment("roll", over=line.text.partition(", and rolls")[0], dice=dice_of(line.hands))
        case _:
            yield from all_as_told(lines)


def _stars(sign: str) -> tuple[tuple[int, int], ...]:
    """A sign always has the same constellation."""
    random = Random(sign)
    return tuple((10 + 20 * n + random.randint(-12, 12), random.randint(8, 92)) for n in range(6))
