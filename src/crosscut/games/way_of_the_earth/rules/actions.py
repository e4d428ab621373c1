"""Rules 2, 14, 17 and 20: a character who has the call rolls, acts without a roll, only moves, or channels."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from crosscut.cast import moves as cast
from crosscut.engine.events import Words
from crosscut.engine.fields import AnyField, Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.way_of_the_earth import distance, fields
from crosscut.games.way_of_the_earth.chronicle import Beat
from crosscut.games.way_of_the_earth.pack import Ability
from crosscut.games.way_of_the_earth.perception import perceives
from crosscut.games.way_of_the_earth.rules.abilities import ability_named, limit_in_words, spend, usable
from crosscut.games.way_of_the_earth.rules.base import ActionEvent, PlayerMove, about, blocked_last
from crosscut.games.way_of_the_earth.rules.calls import pass_on, with_no_roll
from crosscut.games.way_of_the_earth.rules.foes import introduce_through, veiled
from crosscut.games.way_of_the_earth.rules.helps import BY_WANT, help_fields, lean_on
from crosscut.games.way_of_the_earth.rules.rolls import Way, lapsed, rolled, throw, with_rolls
from crosscut.games.way_of_the_earth.rules.space import go, spot_name, stand
from crosscut.games.way_of_the_earth.rules.talk import voiced
from crosscut.games.way_of_the_earth.state import Character, Foe, Roll, State, attribute_name, for_talk
from crosscut.games.way_of_the_earth.view import FoeView, View

_SAY_HOW = fields.words("Say how, if you want it written down")


class Action(PlayerMove):
    """On offer for each character that the seat may act with, those who have acted least first."""

    character: str

    @classmethod
    def forms(cls, view: View) -> Iterator[Offer]:
        for who in sorted(map(view.character, view.called), key=lambda each: each.acts):
            reason = view.cast.why_not(view.seats, view.you or "", who.id, view.called)
            if reason is None:
                yield from cls.with_call(view, who, f"{view.now.number}.{who.acts}")
            elif cls is Act and view.cast[who.id].owner in (view.you, None):
                yield replace(Act.form(view, who, None, f"{view.now.number}.{who.acts}"), blocked=reason)

    @classmethod
    def with_call(cls, view: View, who: Character, when: str) -> Iterable[Offer]:
        raise NotImplementedError


def _in_stride(view: View, who: Character, *, acting: bool) -> list[int]:
    """Where the character could move to, staying put first. Nowhere is asked about while movement is free."""
    scene, pace = view.now, who.pace(view.by_hand)
    return [] if scene.movement == "free" else distance.within(scene.space, who.spot, scene.stride(pace, acting=acting))


def _on_the_way(view: View, who: Character) -> tuple[AnyField, ...]:
    spots = _in_stride(view, who, acting=True)
    return (fields.spot(view.now.space, who.spot, spots, "Moving to"),) if len(spots) > 1 else ()


def _targets(view: View, who: Character) -> list[FoeView]:
    return [foe for foe in view.foes if foe.standing and who.id in foe.perceived_by]


def _aware(who: Character, foe: FoeView, ability: Ability | None) -> bool:
    return who.id in (foe.perceived_by if ability and ability.needs == "perception" else foe.seen_by)


def _caught(state: State, who: Character, target: Foe, ability: Ability | None) -> tuple[str, ...]:
    """The target, and whichever other foes the character perceives in the ability's area."""
    if ability is None or ability.area == "none":
        return (target.id,)
    radius, space = distance.feet(distance.RADIUS[ability.area], ability.feet), state.now.space
    others = [foe for foe in state.foes if foe is not target and foe.standing and perceives(state, who, foe)]
    return (target.id, *(foe.id for foe in others if distance.gap(space, target.spot, foe.spot) <= radius))


class Act(Action, tag="act"):
    how: str
    words: str
    foe: str = ""
    detail: int | str = 0
    spot: int | None = None

    @classmethod
    def offers(cls, view: View) -> Iterable[Offer]:
        return blocked_last(super().offers(view))

    @classmethod
    def with_call(cls, view: View, who: Character, when: str) -> Iterator[Offer]:
        scene, targets = view.now, _targets(view, who)
        targets.sort(key=lambda foe: (distance.gap(scene.space, who.spot, foe.spot), foe.falls_at - foe.marks))
        for target in [None, *targets] if scene.progress < scene.goal else [*targets, None]:
            yield cls.form(view, who, target, when)

    @classmethod
    def ways(cls, view: View, who: Character, foe: FoeView | None) -> list[tuple[tuple[bool, int], Way]]:
        """Each with its claim to be the usual way."""
        scene, talk = view.now, bool(view.motives and foe and foe.talk)
        if talk:
            abilities = [(value, each) for value, each in usable(who, "strike") + usable(who, "feat") if each.talk]
        else:
            abilities = usable(who, "strike" if foe else "feat")
        ways: list[tuple[str, str, int, Ability | None]] = [
            (value, each.name, who.score(each.attribute) + each.bonus, each) for value, each in abilities
        ]
        ways += [
            (a.id, a.name, who.score(a.id), None) for a in (for_talk(view.attributes) if talk else view.attributes)
        ]
        ranked = []
        for value, label, bonus, ability in ways:
            reach = voiced(ability) if talk else ability
            spot = stand(scene, view.by_hand, who, foe.spot, reach) if foe else who.spot
            if spot is None or (foe and not _aware(who, foe, reach)):
                continue
            note = (
                " · ".join(filter(None, [limit_in_words(ability), "closes in" * (spot != who.spot)])) if ability else ""
            )
            # The usual way spends nothing that lasts the evening, and draws no weapon in an argument.
            apt = not ability or not (ability.limit == "session" or (foe and scene.purpose == "social" and not talk))
            ranked.append(((apt, bonus), Way(value, label, bonus, foe.challenge if foe else scene.challenge, note)))
        return ranked

    @classmethod
    def form(cls, view: View, who: Character, foe: FoeView | None, when: str) -> Offer:
        scene, subject, ranked = view.now, about(who, foe=foe.id) if foe else about(who), cls.ways(view, who, foe)
        otherwise = "The scene itself" if _targets(view, who) else "Roll"
        label = foe.name if foe else scene.aim if scene.goal and scene.aim else otherwise
        if foe and not ranked:
            gap = distance.in_words(distance.gap(scene.space, who.spot, foe.spot))
            why = f"is {gap}, and out of reach on this call" if who.id in foe.seen_by else "is not in sight"
            return cls.offer(label, about=subject, when=when, blocked=f"{foe.name} {why}.", rule=16)
        usual = max(ranked, key=lambda pair: pair[0])[1].value
        how = Choice("how", f"What does {who.name} roll with?", tuple([way.option(view) for _, way in ranked]), usual)
        moving = () if foe else _on_the_way(view, who)
        return cls.offer(label, how, *help_fields(view, who, foe), *moving, _SAY_HOW, about=subject, when=when, rule=2)

    def decide(self, step: Step[State]) -> None:
        who, target = step.state.character(self.character), step.state.foe(self.foe)
        go(step, who, self.spot)
        state, ability, faces = step.state, ability_named(who, self.how), throw(step, who)
        reach = voiced(ability) if target and state.options.motives and state.talks(target) else ability
        if target:
            go(step, who, stand(state.now, state.by_hand, who, target.spot, reach))
        spend(step, who, ability)
        label = ability.name if ability else attribute_name(state.attributes, self.how)
        bonus = who.score(ability.attribute) + ability.bonus if ability else who.score(self.how)
        bonus += lean_on(step, who, self.detail, self.foe)
        challenge = target.kind.challenge if target else state.now.challenge
        foes, marks = _caught(state, who, target, reach) if target else (), reach.marks if reach else 1
        marks += self.detail == BY_WANT
        roll = Roll(who.id, "act", label, bonus, challenge, state.call.number, foes, marks, faces=faces)
        step.emit(ActionRolled(who.id, roll, self.words))


class Acting(ActionEvent, frozen=True):
    def apply(self, state: State) -> State:
        scene, unjudged = state.now, lapsed(state, self.character)
        scene = replace(scene, unjudged=unjudged, beats=scene.beats + 1, since_threat=scene.since_threat + 1)
        others = tuple([roll for roll in state.rolls if roll.character != self.character])
        stakes = tuple([each for each in state.stakes if each.character != self.character])
        return self._sheet(
            replace(state, scene=scene, rolls=others, stakes=stakes), acts=state.character(self.character).acts + 1
        )


class ActionRolled(Acting, frozen=True, tag="action-rolled.1"):
    roll: Roll
    words: Words = ""

    def apply(self, state: State) -> State:
        return with_rolls(super().apply(state), self.roll)

    def lines(self, state: State) -> Iterable[Line]:
        roll = self.roll
        plain = rolled(state, roll, f"acts with {roll.label}", self.words)
        if foe := state.foe(roll.foes[0]) if roll.foes else None:
            doing = f"talks with {foe.name}, using" if state.talks(foe) else f"takes on {foe.name} with"
            return veiled(state, foe, rolled(state, roll, f"{doing} {roll.label}", self.words), plain)
        return [plain]


def _end_plainly(step: Step[State], who: Character) -> None:
    cast.finish_action(step, step.seat, who.id)
    pass_on(step, who.id, step.state.character(who.id).spot, None)


class Channel(Action, tag="channel"):
    at: int
    source: str

    @classmethod
    def with_call(cls, view: View, who: Character, when: str) -> Iterator[Offer]:
        for _, ability in usable(who, "channel"):
            hosts: list[Character | FoeView] = [f for f in view.foes if f.standing and _aware(who, f, ability)]
            hosts += [view.character(id) for id in view.party if id != who.id]
            if hosts := [h for h in hosts if stand(view.now, view.by_hand, who, h.spot, ability) is not None]:
                source = Choice("source", "Through whose senses?", tuple(Option(h.id, h.name) for h in hosts))
                hint = f"Lends perception, and never sight. {with_no_roll(view)}".strip()
                subject = about(who, at=who.abilities.index(ability))
                yield cls.offer(ability.name, source, about=subject, when=when, hint=hint, rule=20)

    def decide(self, step: Step[State]) -> None:
        state, who = step.state, step.state.character(self.character)
        ability, host = who.abilities[self.at], state.foe(self.source) or state.character(self.source)
        go(step, who, stand(state.now, state.by_hand, who, host.spot, ability))
        spend(step, who, ability)
        step.emit(ActedPlainly(who.id, ability.name))
        introduce_through(step, who, self.source)
        step.emit(Channelled(who.id, self.source))
        _end_plainly(step, who)


class Channelled(ActionEvent, frozen=True, tag="channelled.1"):
    source: str

    def apply(self, state: State) -> State:
        return self._sheet(state, channel=self.source)

    def discloses(self, state: State) -> bool:
        # Even when it finds nothing, or the lost undo would be the tell.
        return True

    def lines(self, state: State) -> Iterator[Line]:
        who, host = state.character(self.character), state.foe(self.source)
        name = (host or state.character(self.source)).name
        line = Line(f"{who.name} perceives through {name}.", rule=20, story=f"{who.name} looked out through {name}.")
        yield from veiled(state, host, line) if host else [line]
        for foe in state.foes:
            if not foe.gone and perceives(state, who, foe) and not perceives(state, replace(who, channel=""), foe):
                text = f"{who.name} perceives {foe.name}, at {spot_name(state, foe.spot)}."
                yield from veiled(state, foe, Line(text, story=f"So {who.name} came to know of {foe.told}."))


class ActPlainly(Action, tag="act_plainly"):
    how: str = ""
    words: str = ""
    spot: int | None = None

    @classmethod
    def with_call(cls, view: View, who: Character, when: str) -> Iterator[Offer]:
        simple = [Option(value, each.name, limit_in_words(each)) for value, each in usable(who, "simple")]
        how = (Choice("how", "Using", (Option("", "No ability"), *simple)),) if simple else ()
        blanks, hint = (*how, *_on_the_way(view, who), _SAY_HOW), with_no_roll(view)
        yield cls.offer("Act without a roll", *blanks, about=about(who), when=when, hint=hint, rule=14)

    def decide(self, step: Step[State]) -> None:
        who = step.state.character(self.character)
        ability = ability_named(who, self.how)
        go(step, who, self.spot)
        spend(step, who, ability)
        step.emit(ActedPlainly(who.id, ability.name if ability else "", self.words))
        _end_plainly(step, who)


class OnlyMove(ActPlainly, tag="only_move"):
    @classmethod
    def with_call(cls, view: View, who: Character, when: str) -> Iterator[Offer]:
        if spots := _in_stride(view, who, acting=False)[1:]:
            closest = distance.closest(view.now.space, spots, [foe.spot for foe in _targets(view, who)])
            to = fields.spot(view.now.space, who.spot, spots, "To", closest)
            to = replace(to, options=tuple(replace(o, label=f"Move to {mid_sentence(o.label)}") for o in to.options))
            yield cls.offer("Only move", to, about=about(who), when=when, hint=with_no_roll(view), rule=17)


class ActedPlainly(Acting, frozen=True, tag="acted-plainly.1"):
    ability: str = ""
    words: Words = ""

    def lines(self, state: State) -> Iterator[Line]:
        name = self._name(state)
        text = f"{name} uses {self.ability}." if self.ability else f"{name} acts without a roll."
        story = f"{name} called on {self.ability}." * bool(self.ability)
        yield Line(text, quote=self.words, rule=14, story=story, bare="", detail=Beat(speaker=name))
