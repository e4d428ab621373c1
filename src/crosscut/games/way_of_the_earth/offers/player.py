"""A player's actions, saves and choices."""

from collections.abc import Iterator

from msgspec.structs import replace

from crosscut.engine.fields import AnyField, Choice, Option, Picks, Text
from crosscut.engine.offers import Offer
from crosscut.engine.seats import SeatId
from crosscut.engine.text import counted, listed, mid_sentence, shortened, signed
from crosscut.games.way_of_the_earth import distance, wording
from crosscut.games.way_of_the_earth.actions import ABILITY
from crosscut.games.way_of_the_earth.flow import ponders
from crosscut.games.way_of_the_earth.lab import odds_in_words
from crosscut.games.way_of_the_earth.offers import fields
from crosscut.games.way_of_the_earth.pack import Ability
from crosscut.games.way_of_the_earth.readings import readings
from crosscut.games.way_of_the_earth.scenes import HEALS
from crosscut.games.way_of_the_earth.state import Character, Roll, Travel
from crosscut.games.way_of_the_earth.view import FoeView, View

_SAY_HOW = fields.words("Say how, if you want it written down")


def _way(value: str, label: str, bonus: int, challenge: int, note: str = "") -> Option:
    hint = wording.light_needed(bonus, challenge) + (f" · {note}" if note else "")
    return Option(value, label, hint, odds_in_words(challenge - bonus))


def _limit(ability: Ability) -> str:
    return "" if ability.limit == "none" else f"once a {ability.limit}"


def _details(view: View) -> tuple[AnyField, ...]:
    fresh = [each for each in view.now.details if each.bonus and not each.used]
    options = [Option(each.number, shortened(each.text, 40), signed(each.bonus)) for each in fresh]
    return (Choice("detail", "Make use of", (Option(0, "Nothing"), *options)),) if fresh else ()


def _stride(view: View, who: Character, *, acting: bool) -> int:
    return view.now.stride(who.pace(view.by_hand), acting=acting)


def _on_the_way(view: View, who: Character) -> tuple[AnyField, ...]:
    spots = distance.within(view.now.space, who.spot, _stride(view, who, acting=True))
    bound = view.now.movement != "free"
    return (fields.spot(view.now.space, who.spot, spots, "Moving to"),) if bound and len(spots) > 1 else ()


def _stand(view: View, who: Character, target: int, ability: Ability | None) -> int | None:
    span = distance.feet(ability.range, ability.feet) if ability else distance.TOUCH
    return distance.approach(view.now.space, who.spot, target, span, _stride(view, who, acting=True))


def _aware(who: Character, foe: FoeView, ability: Ability | None) -> bool:
    return who.id in (foe.perceived_by if ability and ability.needs == "perception" else foe.seen_by)


def _usable(who: Character, kind: str) -> list[tuple[int, Ability]]:
    return [(at, each) for at, each in enumerate(who.abilities) if each.kind == kind and who.can_use(each)]


def _act(view: View, who: Character, foe: FoeView | None, when: str) -> Offer:
    scene, about = view.now, f"{who.id}.{foe.id}" if foe else who.id
    ways: list[tuple[str, str, int, Ability | None]] = [
        (f"{ABILITY}{at}", each.name, who.score(each.attribute) + each.bonus, each)
        for at, each in _usable(who, "strike" if foe else "feat")
    ]
    ways += [(each.id, each.name, who.score(each.id), None) for each in view.attributes]
    ranked = []
    for value, label, bonus, ability in ways:
        notes = [_limit(ability)] if ability else []
        if foe:
            stand = _stand(view, who, foe.spot, ability)
            if stand is None or not _aware(who, foe, ability):
                continue
            notes += ["closes in"] * bool(ability and stand != who.spot)
        note = " · ".join(filter(None, notes))
        # The usual way spends nothing that lasts the evening, and draws no weapon in an argument.
        apt = not ability or not (ability.limit == "session" or (foe and scene.purpose == "social"))
        ranked.append(((apt, bonus), _way(value, label, bonus, foe.challenge if foe else scene.challenge, note)))
    otherwise = "Something else" if any(f.standing and who.id in f.perceived_by for f in view.foes) else "Roll"
    label = foe.name if foe else scene.aim if scene.goal and scene.aim else otherwise
    if foe and not ranked:
        gap = distance.in_words(distance.gap(scene.space, who.spot, foe.spot))
        why = f"is {gap}, and out of reach on this call" if who.id in foe.seen_by else "is not in sight"
        return Offer("act", label, (), about, when, blocked=f"{foe.name} {why}.", rule=16)
    usual = max(ranked, key=lambda pair: pair[0])[1].value
    how = Choice("how", f"What does {who.name} roll with?", tuple(way for _, way in ranked), usual)
    moving = () if foe else _on_the_way(view, who)
    return Offer("act", label, (how, *_details(view), *moving, _SAY_HOW), about, when, rule=2)


def _channels(view: View, who: Character, when: str) -> Iterator[Offer]:
    for at, ability in _usable(who, "channel"):
        hosts: list[Character | FoeView] = [f for f in view.foes if f.standing and _aware(who, f, ability)]
        hosts += [view.character(id) for id in view.party if id != who.id]
        if options := tuple(Option(h.id, h.name) for h in hosts if _stand(view, who, h.spot, ability) is not None):
            source, hint = Choice("source", "Through whose senses?", options), "Lends perception, and never sight."
            hint = f"{hint} {fields.with_no_roll(view.call)}".strip()
            yield Offer("channel", ability.name, (source,), f"{who.id}.{at}", when, hint=hint, rule=20)


def _actions(view: View, who: Character) -> Iterator[Offer]:
    scene, when = view.now, f"{view.now.number}.{who.acts}"
    targets = [foe for foe in view.foes if foe.standing and who.id in foe.perceived_by]
    targets.sort(key=lambda foe: (distance.gap(scene.space, who.spot, foe.spot), foe.falls_at - foe.marks))
    for target in [None, *targets] if scene.progress < scene.goal else [*targets, None]:
        yield _act(view, who, target, when)
    yield from _channels(view, who, when)
    simple = [Option(f"{ABILITY}{at}", each.name, _limit(each)) for at, each in _usable(who, "simple")]
    how = (Choice("how", "Using", (Option("", "No ability"), *simple)),) if simple else ()
    blanks, hint = (*how, *_on_the_way(view, who), _SAY_HOW), fields.with_no_roll(view.call)
    yield Offer("act_plainly", "Act without a roll", blanks, who.id, when, hint=hint, rule=14)
    spots = distance.within(scene.space, who.spot, _stride(view, who, acting=False))[1:]
    if spots and scene.movement != "free":
        closest = distance.closest(scene.space, spots, [foe.spot for foe in targets])
        to = fields.spot(scene.space, who.spot, spots, "To", closest)
        to = replace(to, options=tuple(replace(o, label=f"Move to {mid_sentence(o.label)}") for o in to.options))
        yield Offer("only_move", "Only move", (to,), who.id, when, hint=hint, rule=17)


def _assign(view: View, roll: Roll) -> Offer:
    options = tuple(Option(each.light, each.label, f"{each.effect} {each.price}") for each in readings(view, roll))
    field = Choice("light", "Which die is Light?", options)
    when = f"{view.now.number}.{view.character(roll.character).acts}.{view.now.threats * (roll.kind == 'save')}"
    label = f"Choose Light and Truth from {view.character(roll.character).name}’s {listed(roll.faces)}"
    return Offer("assign", label, (field,), roll.character, f"{when}.{roll.using}", rule=2)


def _save(view: View, who: Character, roll: Roll) -> Offer:
    ways = [_way(roll.using, f"Roll {roll.label}", roll.bonus, roll.challenge)]
    for at, guard in _usable(who, "guard"):
        ways.append(_way(f"{ABILITY}{at}", guard.name, roll.bonus + guard.bonus, roll.challenge, _limit(guard)))
    how, when = Choice("how", f"What does {who.name} save with?", tuple(ways)), f"{view.now.number}.{view.now.threats}"
    return Offer("save", f"{who.name} must save", (how, *_details(view)), who.id, when, rule=4)


def _resting(view: View, who: Character) -> Iterator[Offer]:
    when = view.now.number
    if who.healable:
        options = tuple(Option(at, who.conditions[at].title()) for at in who.healable)
        most, label = min(who.may_heal, len(options)), f"Remove up to {counted(who.may_heal, 'condition')}"
        picks = Picks("conditions", label, options, 0, most, tuple(who.healable[:most]))
        yield Offer("heal", f"Heal {who.name}", (picks,), who.id, f"{when}.{len(who.conditions)}", rule=8)
        return
    factions, threads = {each.id: each for each in view.factions}, [each for each in who.threads if not each.woven]
    if view.weaving and threads:
        ways = (
            _way(t.faction, factions[t.faction].name, t.rank, factions[t.faction].challenge, f"rank {t.rank}")
            for t in sorted(threads, key=lambda thread: -thread.rank)
        )
        hope = Text("advantage", "What do you ask for?", optional=True, placeholder="Or take what they offer")
        blanks = Choice("faction", "Which thread?", tuple(ways)), hope
        yield Offer("weave", "Weave a thread", blanks, who.id, f"{when}.{len(threads)}", rule=10)
    if ponders(who):
        yield Offer("decline_weave", "Not this time", (), who.id, when)


def travel(choice: Travel, when: int) -> Offer:
    gear = ", and re-equip" * choice.possessions
    options = (
        Option("casual", "Casual travel", f"Arrive later. Heal up to {HEALS[choice.length]}{gear}."),
        Option("hard", "Hard travel", "Arrive sooner. No healing, and no re-equipping."),
    )
    hint = "Talk it over. One tap answers for the whole party."
    return Offer("travel", "Set out", (Choice("pace", "How do you travel?", options),), when=when, hint=hint, rule=9)


def offers(view: View, you: SeatId) -> Iterator[Offer]:
    if view.due == "session":
        return
    cast, seats = view.cast, view.seats
    answers = {id for id in cast.in_play if not cast.why_not(seats, you, id, answering=True)}
    pending = {roll.character: roll for roll in view.rolls if roll.pending and roll.character in answers}
    for id, roll in pending.items():
        yield _assign(view, roll) if roll.faces else _save(view, view.character(id), roll)
    if view.travel:
        yield travel(view.travel, view.now.number)
    elif view.stage == "between" and view.scene:
        for id in view.party:
            if id in answers and id not in pending:
                yield from _resting(view, view.character(id))
    for who in sorted(map(view.character, view.called), key=lambda each: each.acts):
        reason = cast.why_not(seats, you, who.id, view.called)
        if reason is None:
            yield from _actions(view, who)
        elif cast[who.id].owner in (you, None):
            yield replace(_act(view, who, None, f"{view.now.number}.{who.acts}"), blocked=reason)
