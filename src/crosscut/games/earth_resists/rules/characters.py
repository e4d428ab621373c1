"""Rules 9 and 10: one tap makes a character, who can then be made one's own."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.cast.state import characters_needed
from crosscut.engine.editing import editing
from crosscut.engine.fields import AnyField, Choice, Number, Option, Text
from crosscut.engine.game_events import GameEvent
from crosscut.engine.lines import Hand, Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_unlike
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key, listed
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.rules import lives
from crosscut.games.earth_resists.state import MAX_MORALE, Character, Life, State
from crosscut.games.earth_resists.view import View


class Rewrite(Move, tag="rewrite"):
    rule = 9
    who: str
    name: str
    face: int
    look: str
    town: str
    ties: str
    number: int = 0
    skill: str = ""
    other_skill: str = ""

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        for who in (w for w in view.characters if view.plays and not w.dead and view.player(w.id) in (view.you, None)):
            life, scores = view.life(who.id), list[AnyField]()
            if not (who.record or life.tested):
                help = "Low suits Force, and high suits Precision."
                scores.append(Number("number", "Number", 2, 5, who.number, help=help))
                scores += Text("skill", "Skill", who.skills[0]), Text("other_skill", "Other skill", who.skills[1])
            label = "Make them your own" if scores else "Add to their file"
            fields = Text("name", "Name", who.name), *lives.fields(life), *scores
            yield editing(cls.offer(label, *fields, about={"who": who.id}, when=1 + len(scores)))

    def decide(self, step: Step[State]) -> None:
        who, life = step.state.who(self.who), step.state.life(self.who)
        others = (each.name for each in step.state.characters if each is not who)
        check_unlike(self.name, others, "a character", was=who.name)
        sheet = self.name, self.number or who.number, (self.skill, self.other_skill) if self.skill else who.skills
        keys = "face", "look", "town", "ties"
        changed = {key: getattr(self, key) for key in keys if getattr(self, key) != getattr(life, key)}
        if not changed or sheet != (who.name, who.number, who.skills):
            step.emit(Rewritten(who.id, who.name, *sheet))
        if changed:
            step.emit(lives.LifeWritten(who.id, **changed))


class Rewritten(GameEvent, frozen=True, tag="rewritten.1"):
    who: str
    was: str
    name: str
    number: int
    skills: tuple[str, ...]

    def apply(self, state: State) -> State:
        return state.with_character(self.who, name=self.name, number=self.number, skills=self.skills)

    def lines(self, state: State) -> Iterator[Line]:
        text = f"{self.was} is now {self.name}: number {self.number}, {listed(self.skills)}."
        # The chronicle may have told of them under the old name.
        known = self.was != self.name and (state.who(self.who).record or self.who in state.in_the_field)
        story = f"From then on, {self.was} went by {self.name}." if known else ""
        yield Line(text, rule=9, story=story, voice=self.who)

    def touches(self, state: State) -> frozenset[str]:
        return frozenset({self.who})


class Recruit(Move, tag="recruit"):
    rule = 9
    region: int

    @classmethod
    def asides(cls, view: View) -> Iterator[Offer]:
        if view.plays and view.world.reserve and view.awaited in ("squad", "agents", "debrief"):
            regions = enumerate(view.world.regions)
            free = tuple(Option(n, name, f"Threat {t}") for n, (_, name, t, occupied) in regions if not occupied)
            yield cls.offer("Call up a recruit", Choice("region", "From", free))

    def decide(self, step: Step[State]) -> None:
        control.adopt(step, recruit(step, self.region), step.seat)


def found(step: Step[State]) -> None:
    """A founder from each region. Any more that the staffing needs come out of the reserve."""
    for region in range(len(step.state.threats)):
        recruit(step, region, founder=True)
    while len(step.state.characters) < characters_needed(step.state.cast.staffing, len(step.state.seats.players)):
        recruit(step)
    control.restaff(step)


def recruit(step: Step[State], region: int | None = None, *, founder: bool = False) -> str:
    state, skills = step.state, step.state.pack.skills
    if region is None:
        region = step.pick([n for n in range(len(state.threats)) if n not in state.occupied])
    taken, names = {alike_key(who.name) for who in state.characters}, state.pack.regions[region].names
    id, threat = str(len(state.characters)), state.threats[region]
    name = step.pick([name for name in names if alike_key(name) not in taken] or [f"{names[0][:70]} {id}"])
    number, trained = step.pick((2, 3, 4, 5)), (step.pick(skills.field), step.pick(skills.shadow))
    # The name is drawn afresh if the move is put off, so it stays out of the label.
    faces = step.roll(threat, 6, None if founder else step.seat, "a recruit’s morale") if threat else ()
    who = Character(id, name, region, number, trained, MAX_MORALE - faces.count(1))
    step.emit(Recruited(who, faces, state.reserve if founder else max(0, state.reserve - 1)))
    lives.introduce(step, id)
    return id


class Recruited(GameEvent, frozen=True, tag="recruited.1"):
    who: Character
    faces: tuple[int, ...]
    reserve: int

    def apply(self, state: State) -> State:
        state = replace(state, lives=(*state.lives, Life(lives.face_of(self.who.name))))
        return replace(state, characters=(*state.characters, self.who), reserve=self.reserve)

    def lines(self, state: State) -> Iterator[Line]:
        who, home = self.who, state.pack.regions[self.who.region].name
        text = f"{who.name} joins from {home}: number {who.number}, {listed(who.skills)}, morale {who.morale}."
        yield Line(text, hands=(Hand(self.faces, 6, "Morale"),) if self.faces else (), rule=10)
