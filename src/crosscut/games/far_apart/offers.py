"""What a seat may do, from its view."""

from functools import lru_cache

from crosscut.engine.fields import AnyField, Choice, Number, Option, Part, Spread, Text
from crosscut.engine.offers import Offer
from crosscut.engine.text import counted, listed, percent
from crosscut.games.far_apart.contest import win_chance
from crosscut.games.far_apart.prompts import Named, filled
from crosscut.games.far_apart.state import ATTRIBUTES, MAX_SCORE, ROLES, Attribute, Beat, Scores, Turn
from crosscut.games.far_apart.view import CoupleView, View

ADVISED_WITHIN = 3
LARGEST_POOL = 15
HIGHEST_CORRECTED_LOVE = 99

_PRONOUNS = (Option("he", "he"), Option("she", "she"), Option("they", "they"))
_ATTRIBUTES = tuple(Option(attribute, attribute.title()) for attribute in ATTRIBUTES)


@lru_cache(maxsize=1024)
def _chance(player: int, gm: int, die: int) -> str:
    return percent(win_chance(player, gm, die))


def amounts_in_words(amounts: Scores) -> str:
    return listed(f"{n} {attribute.title()}" for attribute, n in zip(ATTRIBUTES, amounts, strict=True) if n)


@lru_cache(maxsize=1024)
def _placing(scores: Scores, received: int) -> Spread:
    parts = tuple(Part(a, a.title(), MAX_SCORE - s, f"now {s}") for a, s in zip(ATTRIBUTES, scores, strict=True))
    points, raised = min(received, sum(part.max for part in parts)), list(scores)
    for _ in range(points):
        raised[raised.index(min(raised))] += 1
    preset = tuple(new - old for new, old in zip(raised, scores, strict=True))
    spare = f"{counted(received - points, 'point')} cannot fit under {MAX_SCORE}." if received > points else ""
    return Spread("points", "Raise", parts, points, points, preset, help=spare)


@lru_cache(maxsize=1024)
def _naming(scores: Scores, banned: Attribute | None) -> Choice:
    options = [
        Option(a, a.title(), counted(s, "die", "dice")) for a, s in zip(ATTRIBUTES, scores, strict=True) if a != banned
    ]
    best = max(options, key=lambda option: scores[ATTRIBUTES.index(option.value)])
    return Choice("attribute", "What is at stake?", tuple(options), best.value)


@lru_cache(maxsize=256)
def _pools(score: int, die: int) -> Choice:
    options = tuple(
        Option(
            n,
            counted(n, "die", "dice"),
            "past the advice" * (abs(n - score) > ADVISED_WITHIN),
            _chance(score, n, die),
        )
        for n in range(1, LARGEST_POOL + 1)
    )
    return Choice("dice", "The GM’s dice", options, score)


@lru_cache(maxsize=1024)
def _giving(scores: Scores, love: int, room: int) -> Spread:
    parts = tuple(Part(a, a.title(), min(s, love), f"now {s}") for a, s in zip(ATTRIBUTES, scores, strict=True))
    warning = f"Your partner has room for {counted(room, 'point')}. Any more will be lost."
    return Spread("points", "Give up", parts, 0, min(love, sum(scores)), advised=room, warning=warning)


@lru_cache(maxsize=64)
def _loving(love: int) -> Choice:
    changes = ((-1, "Cools"), (0, "Holds"), (1, "Grows"))
    options = tuple(Option(by, word, f"{'to' if by else 'at'} {love + by}") for by, word in changes if love + by >= 0)
    return Choice("change", "Love", options, 0)


def _turn_offers(view: View, couple: CoupleView, turn: Turn) -> list[Offer]:
    who, partner = (couple.front, couple.home) if turn.role == "front" else (couple.home, couple.front)
    die = view.billing.die
    about, when = str(couple.number), f"{view.period}.{turn.role}"
    match couple.stage:
        case "place":
            label = f"Place {counted(who.received, 'point')}"
            return [Offer("place", label, (_placing(who.scores, who.received),), about, when, rule=5)]
        case "name":
            return [
                Offer(
                    "challenge",
                    f"Choose {who.name}’s challenge",
                    (_naming(who.scores, who.last_faced),),
                    about,
                    when,
                    rule=6,
                )
            ]
        case "roll" if turn.attribute:
            score = who.score(turn.attribute)
            label, odds = (
                f"Roll {score} against {turn.gm_dice}",
                f"{_chance(score, turn.gm_dice, die)} to win",
            )
            return [Offer("roll_challenge", label, (), about, f"{when}.{score}.{turn.gm_dice}", odds=odds, rule=8)]
        case "shock":
            options = tuple(
                Option(a, a.title(), f"{s} against {couple.love}", _chance(s, couple.love, die))
                for a, s in zip(ATTRIBUTES, who.scores, strict=True)
                if a not in who.shocked
            )
            field = Choice("attribute", "Which next?", options)
            return [Offer("shock", f"Meet {who.name}’s shock", (field,), about, len(who.shocked), rule=15)]
        case "sacrifice":
            giving = _giving(who.scores, couple.love, max(0, partner.room - partner.received))
            return [Offer("sacrifice", f"Sacrifice for {partner.name}", (giving,), about, when, rule=12)]
        case "confirm" if turn.weighed:
            hint = f"{who.name} gives up {amounts_in_words(turn.weighed)} for {partner.name}, and is lost."
            when = f"{when}.{'.'.join(map(str, turn.weighed))}"
            return [
                Offer("final_sacrifice", "Make the final sacrifice", (), about, when, hint=hint, rule=13),
                Offer("think_again", "Think again", (), about, when),
            ]
        case "love":
            return [Offer("love", f"Say how {who.name}’s Love fares", (_loving(couple.love),), about, when, rule=14)]
    return []


def _muster(view: View, label: str) -> Offer:
    fields: list[AnyField] = []
    for role, title, (name, pronouns) in zip(ROLES, view.billing.titles, view.recruits, strict=True):
        fields += Text(role, title, name), Choice(f"{role}_pronouns", "Pronouns", _PRONOUNS, pronouns)
    return Offer("muster", label, tuple(fields), when="" if view.own is None else view.own, rule=1)


def _armistice() -> Offer:
    return Offer("armistice", "End the war", confirm="The armistice comes for every couple, then epilogues.", rule=18)


def offers(view: View) -> list[Offer]:
    found: list[Offer] = []
    if view.epilogues:
        couple = view.couples[view.epilogues[0]]
        fields = tuple(
            Text(role, couple.character(role).name, optional=True, long=True, placeholder=prompt)
            for role, prompt in zip(ROLES, view.epilogues[1:], strict=True)
        )
        return [Offer("epilogue", "Close their story", fields, str(couple.number), rule=18)]
    for couple in view.couples:
        turn = couple.turn
        if turn and couple.seat == view.you:
            found += _turn_offers(view, couple, turn)
        elif turn and turn.attribute and couple.stage == "pool" and view.you == view.gm:
            who = couple.character(turn.role)
            label, when = (
                f"{who.name}’s {turn.attribute.title()}",
                f"{view.period}.{turn.role}.{turn.attribute}",
            )
            hint = "Their Love is 0. Be cruel: show them that nobody gets through this alone." * (couple.love == 0)
            pools = _pools(who.score(turn.attribute), view.billing.die)
            found.append(Offer("pool", label, (pools,), str(couple.number), when, hint=hint, rule=7))
    if view.recruits and view.own is None:
        found.append(_muster(view, "Send them to war"))
    if view.lull and view.you == view.gm:
        found.append(_armistice())
    return found


@lru_cache(maxsize=2048)
def _telling(couple: int, beat: Beat, front: Named, home: Named) -> Offer:
    who, partner = (front, home) if beat.role == "front" else (home, front)
    field, prompt = Text("text", f"{who.name}: {beat.about}", long=True), filled(beat.prompt, who, partner)
    return Offer("tell", "Write it down", (field,), f"{couple}.{beat.number}", hint=prompt, rule=19)


@lru_cache(maxsize=512)
def _own_asides(couple: int, player: str, untold: tuple[Beat, ...], front: Named, home: Named) -> tuple[Offer, ...]:
    """Every seat is sent these after every move, and they seldom change."""
    both = Option(f"{couple}.front", front.name, player), Option(f"{couple}.home", home.name, player)
    fields = Choice("character", "Who", both), Text("name", "New name"), Choice("pronouns", "Pronouns", _PRONOUNS)
    tellings = [_telling(couple, beat, front, home) for beat in reversed(untold)]
    return *tellings, Offer("rename", "Rename a character", fields)


def asides(view: View) -> list[Offer]:
    found: list[Offer] = []
    if view.own is not None:
        own = view.couples[view.own]
        front, home = Named(own.front.name, own.front.pronouns), Named(own.home.name, own.home.pronouns)
        found += _own_asides(own.number, own.player, view.untold, front, home)
        if view.recruits:
            found.append(_muster(view, "Begin a new couple"))
    if view.phase == "war" and view.you == view.gm and not view.lull:
        found.append(_armistice())
    return found


# A couple's number, its player, and its two characters' names.
Cast = tuple[int, str, str, str]


@lru_cache(maxsize=512)
def _skipping(owing: tuple[Cast, ...], when: str) -> Offer:
    whose = tuple(Option(number, player, f"{front} and {home}") for number, player, front, home in owing)
    return Offer("skip", "Skip a turn", (Choice("couple", "Whose", whose),), when=when)


@lru_cache(maxsize=512)
def _correcting(living: tuple[tuple[Cast, bool, bool], ...], highest_love: int) -> tuple[Offer, Offer]:
    """Given each couple with whether each of its two is in play."""
    who = tuple(
        Option(f"{number}.{role}", name, player)
        for (number, player, *names), *playing in living
        for role, name, in_play in zip(ROLES, names, playing, strict=True)
        if in_play
    )
    couples = tuple(Option(number, f"{front} and {home}", player) for (number, player, front, home), _, _ in living)
    score, love = Number("score", "To", 1, MAX_SCORE, 3), Number("love", "To", 0, highest_love, 1)
    fields = Choice("character", "Whose", who), Choice("attribute", "Which", _ATTRIBUTES), score
    return (
        Offer("correct_score", "Correct an attribute", fields),
        Offer("correct_love", "Correct Love", (Choice("couple", "Whose", couples), love)),
    )


def corrections(view: View) -> list[Offer]:
    found: list[Offer] = []
    if view.phase == "muster" and view.couples:
        found.append(Offer("begin", "Begin without the others", hint="They join at the next period."))
    owing, living, highest_love, ended = [], [], HIGHEST_CORRECTED_LOVE, view.phase == "epilogue"
    for c in view.couples:
        cast, front, home = (c.number, c.player, c.front.name, c.home.name), c.front.in_play, c.home.in_play
        if c.turn or (ended and c.front.epilogue is None):
            owing.append(cast)
        if not ended and (front or home):
            living.append((cast, front, home))
            highest_love = max(highest_love, c.love)
    if owing:
        found.append(_skipping(tuple(owing), f"{view.phase}.{view.period}.{view.half}"))
    if living:
        found += _correcting(tuple(living), highest_love)
    return found
