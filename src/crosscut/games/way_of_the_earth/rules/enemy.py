"""Rules 3 and 14: on the enemy's call a foe, or the place itself, makes characters save or acts without a roll."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Flag, Option, Picks
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.way_of_the_earth import distance, fields
from crosscut.games.way_of_the_earth.pack import Harm, Hazard, Script
from crosscut.games.way_of_the_earth.rules.base import SceneTool, blocked_last
from crosscut.games.way_of_the_earth.rules.calls import pass_on, with_no_roll
from crosscut.games.way_of_the_earth.rules.foes import FoeEvent, move_foe, notice, veiled, with_foe
from crosscut.games.way_of_the_earth.rules.saves import demand_saves
from crosscut.games.way_of_the_earth.state import EVERYONE, Character, Foe, Scene, State, Threat
from crosscut.games.way_of_the_earth.view import View

SWEEPS_EVERY = 3
_UNSEEN_MOVE = Line("The enemy makes its move, with no roll.", rule=14)


def _actors(view: View) -> Iterator[tuple[Foe | None, list[Character]]]:
    """Who may act now, each with whom it could turn on. None is the place itself."""
    call, rolling = view.call, view.rolling
    theirs = call.side == "foes" and not rolling and (call.kind == "round" or call.left > 0)
    if not view.threat and (call.kind == "open" or theirs):
        party = [view.character(id) for id in view.party if id not in rolling]
        called = sorted((foe for foe in view.gm.foes if foe.id in view.gm.called), key=lambda foe: foe.acts)
        yield from ((foe, party) for foe in ([None, *called] if view.due == "hazard" else [*called, None]))


def _stands(scene: Scene, foe: Foe, targets: Iterable[Character]) -> dict[str, int | None]:
    span, stride = distance.feet(foe.kind.range, foe.kind.feet), scene.stride(foe.kind.speed, acting=True)
    return {who.id: distance.approach(scene.space, foe.spot, who.spot, span, stride) for who in targets}


def _in_reach(scene: Scene, foe: Foe, party: list[Character]) -> list[Character]:
    stands = _stands(scene, foe, party)
    reached = sorted((w for w in party if stands[w.id] is not None), key=lambda who: stands[who.id] != foe.spot)
    # With speed binding it gets one move, so its targets must all be in range from one spot.
    return [who for who in reached if scene.movement == "free" or stands[who.id] == stands[reached[0].id]]


def _hazard(scene: Scene, script: Script | None) -> Hazard:
    return script.hazards[scene.threats % len(script.hazards)] if script and script.hazards else Hazard("")


class Threaten(SceneTool, tag="threaten"):
    rule, during = 3, ("foes", "hazard")
    foe: str
    targets: tuple[str, ...]
    attribute: str
    challenge: int
    harm: Harm
    words: str
    reveal: bool = False

    @classmethod
    def offers(cls, view: View) -> Iterable[Offer]:
        """Foe by foe, so that one with nobody in reach moves before the next attacks."""
        moves = (cls, FoeActs) if view.due == "foes" else (cls,)
        return blocked_last(o for foe, party in _actors(view) for move in moves for o in move.by(view, foe, party))

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for foe, party in _actors(view) for offer in cls.by(view, foe, party)]

    @classmethod
    def by(cls, view: View, foe: Foe | None, party: list[Character]) -> Iterator[Offer]:
        scene, subject, label = view.now, {"foe": foe.id if foe else ""}, foe.name if foe else "The place itself"
        when, targets = (scene.number, scene.threats), _in_reach(scene, foe, party) if foe else party
        if not targets:
            yield cls.offer(
                label, about=subject, when=when, blocked="Nobody is within its reach on this call.", rule=16
            )
            return
        hazard = _hazard(scene, view.gm.script)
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
        yield cls.offer(label, *blanks, about=subject, when=when, hint="" if foe else hazard.text)

    def decide(self, step: Step[State]) -> None:
        state, foe = step.state, step.state.foe(self.foe)
        if foe:
            stands = _stands(state.now, foe, map(state.character, self.targets)).values()
            foe = move_foe(step, foe, next((spot for spot in stands if spot != foe.spot), None))
            if self.reveal:
                foe = notice(step, foe, (EVERYONE,), ())
        text = "" if foe or self.words else _hazard(state.now, state.script).text
        threat = Threat(self.targets, foe.id if foe else "", state.call.number)
        demand_saves(step, threat, self.attribute, self.challenge, self.harm, text, self.words)


class FoeActs(SceneTool, tag="foe_acts"):
    rule, during = 14, ("foes",)
    foe: str
    words: str
    spot: int | None = None

    @classmethod
    def forms(cls, view: View) -> Iterable[Offer]:
        return [offer for foe, party in _actors(view) for offer in cls.by(view, foe, party)]

    @classmethod
    def by(cls, view: View, foe: Foe | None, party: list[Character]) -> Iterator[Offer]:
        scene, call, moving = view.now, view.call, []
        if foe and len(spots := distance.within(scene.space, foe.spot, scene.stride(foe.kind.speed, acting=False))) > 1:
            closest = distance.closest(scene.space, spots, [who.spot for who in party])
            moving.append(fields.spot(scene.space, foe.spot, spots, "Moving to", closest))
        if foe or call.kind != "open":
            # An open call is numbered anew whenever a player acts, which takes nothing from the enemy.
            when = f"scene-{scene.number}" if call.kind == "open" else call.number, foe.acts if foe else 0
            subject, words = {"foe": foe.id if foe else ""}, fields.words("What it does")
            yield cls.offer("Act without a roll", *moving, words, about=subject, when=when, hint=with_no_roll(call))

    def decide(self, step: Step[State]) -> None:
        if foe := step.state.foe(self.foe):
            foe = move_foe(step, foe, self.spot)
        step.emit(FoeActed(foe.id if foe else "", step.state.call.kind != "open", self.words))
        # Who is nearby would point at a hidden foe.
        near = (foe.spot if self.spot is None else self.spot) if foe and foe.known_to_all else None
        pass_on(step, foe.id if foe else "", near, None)


class FoeActed(FoeEvent, frozen=True, tag="foe-acted.1"):
    """An action with no roll. With no foe, it is the place's own."""

    on_call: bool
    words: Words = ""

    def apply(self, state: State) -> State:
        foe = state.foe(self.foe)
        return with_foe(state, self.foe, acts=foe.acts + 1) if foe else state

    def lines(self, state: State) -> Iterable[Line]:
        if foe := state.foe(self.foe):
            line = Line(f"{foe.name} acts without a roll.", quote=self.words, rule=14)
            return veiled(state, foe, line, _UNSEEN_MOVE if self.on_call else None)
        return [replace(_UNSEEN_MOVE, quote=self.words)]
