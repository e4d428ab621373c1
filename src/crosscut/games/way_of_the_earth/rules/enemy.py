"""Rules 3 and 14: on the enemy's call a foe, or the place itself, makes characters save or acts without a roll."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Flag, Option, Picks
from crosscut.engine.lines import Line, only
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import listed
from crosscut.games.way_of_the_earth import distance, fields
from crosscut.games.way_of_the_earth.chronicle import NARRATED, Beat
from crosscut.games.way_of_the_earth.pack import Harm, Hazard, Script
from crosscut.games.way_of_the_earth.rules.base import SceneTool, blocked_last
from crosscut.games.way_of_the_earth.rules.calls import pass_on, with_no_roll
from crosscut.games.way_of_the_earth.rules.foes import FoeEvent, move_foe, notice, veiled, with_foe
from crosscut.games.way_of_the_earth.rules.saves import demand_saves
from crosscut.games.way_of_the_earth.rules.shelves import Prepared
from crosscut.games.way_of_the_earth.state import EVERYONE, Character, Foe, Scene, State, Threat, for_talk, is_talk
from crosscut.games.way_of_the_earth.view import View

SWEEPS_EVERY = 3


def _actors(view: View) -> Iterator[tuple[Foe | None, list[Character]]]:
    """Who may act now, each with whom it could turn on. None is the place itself."""
    call, rolling = view.call, view.rolling
    theirs = call.side == "foes" and not rolling and (call.kind == "round" or call.left > 0)
    if not view.threat and (call.kind == "open" or theirs):
        party = [view.character(id) for id in view.party if id not in rolling]
        called = sorted((foe for foe in view.gm.foes if foe.id in view.gm.called), key=lambda foe: foe.acts)
        yield from ((foe, party) for foe in ([None, *called] if view.due == "hazard" else [*called, None]))


def _stands(scene: Scene, foe: Foe, targets: list[Character], talk: bool) -> dict[int, list[Character]]:
    """Each spot that it could act from on this call, nearest first, with those whom it would reach from there."""
    space, span = scene.space, max(distance.feet(foe.kind.range, foe.kind.feet), distance.NEAR * talk)
    spots = distance.within(space, foe.spot, scene.stride(foe.kind.speed, acting=True))
    spots.sort(key=lambda at: (distance.between(space, foe.spot, at), all(who.spot != at for who in targets)))
    return {at: [who for who in targets if distance.gap(space, at, who.spot) <= span] for at in spots}


def _best_stand(stands: dict[int, list[Character]]) -> int:
    return max(stands, key=lambda at: len(stands[at]))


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
    ready: bool = True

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
        talk = is_talk(scene.purpose, foe.kind) if foe else view.talks()
        gently, when = talk and view.motives, (scene.number, scene.threats)
        stands = _stands(scene, foe, party, gently) if foe else {0: party}
        targets = [who for who in party if any(who in reached for reached in stands.values())]
        together = stands[_best_stand(stands)]
        # Those whom it need not move for come first.
        targets.sort(key=lambda who: foe is not None and who not in stands[foe.spot])
        if not targets:
            yield cls.offer(
                label, about=subject, when=when, blocked="Nobody is within its reach on this call.", rule=16
            )
            return
        hazard = _hazard(scene, view.gm.script)
        source = foe.kind if foe else hazard
        # A sweep on every call would keep the call with the enemy for most of a fight.
        sweeping = not gently and (foe is None or (foe.kind.sweeps and foe.acts % SWEEPS_EVERY == 0))
        chosen = together if sweeping else [targets[scene.threats % len(targets)]]
        options = tuple(Option(who.id, who.name, f"risk {who.risk}" * (not gently)) for who in party if who in targets)
        apart = "It acts from one spot. Anyone out of range from there is spared." * (len(together) < len(targets))
        attribute, harm, verb = source.attribute, source.harm, "answer" if talk else "save"
        if gently and (foe or not hazard.text):
            apt = [each.id for each in for_talk(view.attributes)]
            attribute, harm = attribute if attribute in apt else apt[-1], "none"
        blanks: list[AnyField] = [
            Picks("targets", f"Who must {verb}?", options, 1, len(options), tuple(w.id for w in chosen), help=apart),
            fields.attribute(view.attributes, "Answering with" if talk else "Saving with", attribute),
            fields.challenge(foe.kind.challenge if foe else scene.challenge),
            Choice("harm", "It can mark", fields.HARMS, harm),
            fields.words("What they say" if foe and talk else "What everyone feels of it"),
            *fields.ready_line("" if foe else hazard.text),
        ]
        if foe and not foe.known_to_all:
            blanks.append(Flag("reveal", "It shows itself", True, help="If not, they never learn what struck them."))
        yield cls.offer(
            label,
            *blanks,
            about=subject,
            when=when,
            hint=f"Seems to want {foe.kind.wants}." if foe and foe.kind.wants else "",
        )

    def decide(self, step: Step[State]) -> None:
        state, foe = step.state, step.state.foe(self.foe)
        targets = self.targets
        if foe:
            talk = state.options.motives and state.talks(foe)
            stands = _stands(state.now, foe, [state.character(id) for id in targets], talk)
            spot = _best_stand(stands)
            targets = tuple(who.id for who in stands[spot])
            if spared := tuple(id for id in self.targets if id not in targets):
                step.emit(Spared(spared))
            foe = move_foe(step, foe, spot)
            if self.reveal:
                foe = notice(step, foe, (EVERYONE,), ())
        text = "" if foe or self.words or not self.ready else _hazard(state.now, state.script).text
        threat = Threat(targets, foe.id if foe else "", state.call.number)
        demand_saves(step, threat, self.attribute, self.challenge, self.harm, text, self.words)


class Spared(Prepared, frozen=True, tag="spared.1"):
    characters: tuple[str, ...]

    def lines(self, state: State) -> Iterator[Line]:
        names = listed(map(state.name_of, self.characters))
        yield Line(
            f"It cannot reach {names} as well, from where it acts.", "private", rule=16, only=only(state.seats.gm)
        )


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
            yield cls.offer("Act without a roll", *moving, words, about=subject, when=when, hint=with_no_roll(view))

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
        unseen = Line(
            "The talk moves on, with no roll." if state.talks(None) else "The enemy makes its move, with no roll.",
            rule=14,
        )
        if foe := state.foe(self.foe):
            talk = state.talks(foe)
            text = f"{foe.name} {'speaks' if talk else 'acts'} without a roll."
            line = Line(text, quote=self.words, rule=14, detail=Beat(speaker=foe.name * talk))
            return veiled(state, foe, line, unseen if self.on_call else None)
        return [replace(unseen, quote=self.words, detail=NARRATED)]
