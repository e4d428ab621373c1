"""Rules 3 and 13: whatever threatens them, it is the players who roll, and their Truths count together."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.events import Words
from crosscut.engine.fields import Choice
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import counted, listed
from crosscut.games.way_of_the_earth import wording
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import Harm, Script
from crosscut.games.way_of_the_earth.rules.abilities import ability_named, limit_in_words, spend, usable
from crosscut.games.way_of_the_earth.rules.base import SceneEvent, SheetEvent, about, counting, with_scene
from crosscut.games.way_of_the_earth.rules.calls import majority_innocent, pass_on
from crosscut.games.way_of_the_earth.rules.foes import veiled, with_foe
from crosscut.games.way_of_the_earth.rules.helps import help_fields, lean_on
from crosscut.games.way_of_the_earth.rules.rolls import (
    RollsDropped,
    Way,
    lapsed,
    openly_talk,
    rolled,
    throw,
    with_rolls,
)
from crosscut.games.way_of_the_earth.state import Character, Foe, Roll, State, Threat, attribute_name
from crosscut.games.way_of_the_earth.view import View


def demand_saves(
    step: Step[State], threat: Threat, attribute: str, challenge: int, harm: Harm, text: str = "", words: str = ""
) -> None:
    state, foe = step.state, step.state.foe(threat.foe)
    # A save outlasts the moment, and must not name what struck unseen when that is perceived later.
    foes = (foe.id,) if foe and foe.known_to_all else ()
    label = attribute_name(state.attributes, attribute)
    saves = tuple(
        Roll(id, "save", label, state.character(id).score(attribute), challenge, foes=foes, harm=harm, using=attribute)
        for id in threat.characters
    )
    step.emit(Threatened(threat, saves, text, words))


def attack_of(script: Script | None, foe: Foe, talk: bool) -> str:
    """Its own line, unless that was written for a fight and this is talk."""
    fits = not talk or foe.kind.harm == "none" or bool(script and script.purpose == "social")
    return foe.kind.attack * fits


class Threatened(GameEvent, frozen=True, tag="threatened.1"):
    threat: Threat
    saves: tuple[Roll, ...]
    # The adventure's description of a hazard.
    text: str = ""
    words: Words = ""

    def apply(self, state: State) -> State:
        scene, unjudged = state.now, lapsed(state, *self.threat.characters)
        state = with_scene(state, unjudged=unjudged, beats=scene.beats + 1, threats=scene.threats + 1, since_threat=0)
        if foe := state.foe(self.threat.foe):
            state = with_foe(state, foe.id, acts=foe.acts + 1)
        return with_rolls(replace(state, threat=replace(self.threat, text=self.words or self.text)), *self.saves)

    def lines(self, state: State) -> Iterator[Line]:
        names, first = listed(map(state.name_of, self.threat.characters)), self.saves[0]
        terms, talk = f"with {first.label}, against {first.challenge}.", state.talks(None)
        if talk:
            text, stock = (
                f"{self.text or 'The talk turns.'} {names} must answer {terms}",
                f"The talk turned on {names}.",
            )
        else:
            text, stock = f"{self.text or 'Danger strikes.'} {names} must save {terms}", f"Danger came at {names}."
        beat = Beat(self.text or "danger", danger=True)
        plain = Line(text, quote=self.words, rule=3, story=self.text or stock, bare=self.text, detail=beat)
        if foe := state.foe(self.threat.foe):
            if talk := state.talks(foe):
                text, stock = f"{foe.name} presses {names}, who must answer {terms}", "{foe} pressed {name} hard."
            else:
                text, stock = f"{foe.name} acts. {names} must save {terms}", "{foe} turned on {name}."
            story = wording.sentence(attack_of(state.script, foe, talk) or stock, name=names, foe=foe.told)
            beat = replace(beat, once=foe.kind.name, speaker=foe.name * talk)
            yield from veiled(state, foe, replace(plain, text=text, story=story, detail=beat), plain)
        else:
            yield plain


class Save(Move, tag="save"):
    character: str
    how: str
    detail: int | str = 0

    @classmethod
    def ways(cls, view: View, who: Character, roll: Roll) -> list[Way]:
        talk = view.motives and roll.harm == "none" and view.talks(roll)
        guards = [(value, guard) for value, guard in usable(who, "guard") if guard.talk or not talk]
        return [
            Way(roll.using, f"Roll {roll.label}", roll.bonus, roll.challenge),
            *(Way(value, g.name, roll.bonus + g.bonus, roll.challenge, limit_in_words(g)) for value, g in guards),
        ]

    @classmethod
    def form(cls, view: View, who: Character, roll: Roll) -> Offer:
        ways, verb = (
            tuple([way.option(view) for way in cls.ways(view, who, roll)]),
            "answer" if view.talks(roll) else "save",
        )
        how, when = Choice("how", f"What does {who.name} {verb} with?", ways), (view.now.number, view.now.threats)
        return cls.offer(f"{who.name} must {verb}", how, *help_fields(view, who), about=about(who), when=when, rule=4)

    def decide(self, step: Step[State]) -> None:
        who, roll = step.state.character(self.character), step.state.roll(self.character)
        guard, faces = ability_named(who, self.how), throw(step, who)
        spend(step, who, guard)
        bonus = roll.bonus + (guard.bonus if guard else 0) + lean_on(step, who, self.detail)
        step.emit(SaveRolled(who.id, guard.name if guard else roll.label, bonus, faces))


class SaveRolled(SheetEvent, frozen=True, tag="save-rolled.1"):
    label: str
    bonus: int
    faces: tuple[int, ...]

    def apply(self, state: State) -> State:
        return with_rolls(
            state, replace(state.roll(self.character), label=self.label, bonus=self.bonus, faces=self.faces)
        )

    def lines(self, state: State) -> Iterator[Line]:
        roll = state.roll(self.character)
        yield rolled(state, roll, f"{'answers' if openly_talk(state, roll) else 'saves'} with {self.label}")


def settle(step: Step[State]) -> None:
    """Drops the rolls of anyone who has left play, and puts back each sheet that has no roll to finish."""
    if stranded := tuple([r.character for r in step.state.pending if r.character not in step.state.cast.in_play]):
        step.emit(RollsDropped(stranded))
    if step.state.threat:
        _close(step, step.state.threat)
    if held := [sheet.character for sheet in step.state.cast.sheets if sheet.holder]:
        cast.put_back(step, *set(held) - {roll.character for roll in step.state.pending})


def _close(step: Step[State], threat: Threat) -> None:
    """Once every save is in, their Truths together move the call."""
    state = step.state
    saves = [roll for roll in state.rolls if roll.character in threat.characters]
    if any(roll.pending for roll in saves):
        return
    truths = [roll.innocent for roll in saves]
    innocent = majority_innocent(truths)
    step.emit(ThreatEnded(tuple(roll.character for roll in saves), sum(truths), truths.count(False), innocent))
    if threat.call == state.call.number:
        pass_on(step, threat.foe, state.character(threat.characters[0]).spot, innocent if saves else None)


class ThreatEnded(SceneEvent, frozen=True, tag="threat-ended.1"):
    characters: tuple[str, ...]
    innocences: int
    guilts: int
    innocent: bool

    def apply(self, state: State) -> State:
        savers = self.innocences + self.guilts
        kind = "group_saves" if savers > 1 else "lone_saves"
        counts = {kind: 1, f"{kind}_innocent": int(self.innocent)} if savers else {}
        return counting(replace(state, threat=None), **counts)

    def lines(self, state: State) -> Iterator[Line]:
        if self.innocences + self.guilts > 1:
            verdict = "innocence" if self.innocent else "guilt"
            verdict = "a tie, which is guilt" if self.innocences == self.guilts else verdict
            count = f"{counted(self.innocences, 'innocence')} to {counted(self.guilts, 'guilt')}"
            story = "They all came through it." * all(state.roll(id).success for id in self.characters)
            yield Line(f"{count}: {verdict}.", "moment", rule=13, story=story, detail=Beat(answer=True))
