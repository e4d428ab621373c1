"""The board's regions: the table's tracks, the cards, what has just happened, your moves, and each sheet."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.board import Region
from crosscut.engine.fields import AnyField, Choice, Flag, Number, Option
from crosscut.engine.offers import Offer
from crosscut.engine.text import capitalised, listed
from crosscut.games.homebrew import buttons, telling
from crosscut.games.homebrew.language.meaning import Held, spoken
from crosscut.games.homebrew.loading.checker import titled
from crosscut.games.homebrew.loading.rules import Rules
from crosscut.games.homebrew.loading.values import Slot
from crosscut.games.homebrew.rules.building import AddRoll, AddValue, Remove, Rename
from crosscut.games.homebrew.rules.by_hand import Nudge, ThrowDice
from crosscut.games.homebrew.rules.characters import ChoosePlaybook, MakeCharacter
from crosscut.games.homebrew.rules.endings import Done, Finish, PlayOn
from crosscut.games.homebrew.rules.moving import AnswerHelp, Choose, Make, Pass
from crosscut.games.homebrew.rules.phases import GoOn
from crosscut.games.homebrew.rules.writing import Rewrite
from crosscut.games.homebrew.view import Sight, View

_LONGEST_TRACK = 20
_BUILDING = (AddValue, AddRoll, Rename, Remove)
Shape = Literal["number", "track", "clock", "flag", "text", "tags"]


class Entry(Struct, frozen=True):
    label: str
    shape: Shape
    # None on a blank sheet.
    value: Held | None
    most: int = 0
    secret: bool = False
    # A clock's segments, as paths.
    segments: tuple[str, ...] = ()
    # What an offer that changes it by hand is about.
    about: str = ""


class Paper(Struct, frozen=True):
    who: str
    name: str
    # Its playbook, its player, and anything else worth knowing.
    notes: tuple[str, ...]
    entries: tuple[Entry, ...]
    own: bool = False
    moving: bool = False


class Button(Struct, frozen=True):
    """How one move's form follows its answers with odds."""

    # The fields that bear on them, with numbers and flags drawn as choices.
    bearing: tuple[tuple[str, Choice | None], ...] = ()
    ways: tuple[tuple[tuple[int, ...], str], ...] = ()


def _segments(count: int) -> tuple[str, ...]:
    def point(at: int) -> str:
        turn = 2 * math.pi * at / count
        return f"{32 + 29 * math.sin(turn):.1f} {32 - 29 * math.cos(turn):.1f}"

    if count == 1:
        return ("M32 3a29 29 0 0 1 0 58a29 29 0 0 1 0-58z",)
    return tuple(f"M32 32L{point(at)}A29 29 0 0 1 {point(at + 1)}z" for at in range(count))


def _entry(slot: Slot, value: Held | None, *, secret: bool = False) -> Entry:
    if slot.kind != "number":
        return Entry(slot.label, "text" if slot.kind not in ("flag", "tags") else slot.kind, value, secret=secret)
    most = slot.spec.max or 0
    track = slot.low == 0 and 0 < most <= _LONGEST_TRACK and not slot.options and slot.spec.show is None
    points = slot.spec.show if slot.spec.show in ("track", "clock") else "track" if track else "number"
    return Entry(
        slot.label,
        points,
        value,
        most * (slot.low >= 0 and slot.spec.show != "number"),
        secret,
        _segments(most) if points == "clock" else (),
    )


def entries(view: View, who: str) -> Iterator[Entry]:
    held, env = view.sheets[who] if who else view.shared, view.env().of(who)
    for slot in (view.rules.values.sheet if who else view.rules.values.shared).values():
        shown = (who, slot.key) in view.revealed
        secret, value = slot.secret and not shown, held.get(slot.key)
        if slot.equals and (shown or view.sight.sees(who, slot.key)):
            reads = slot.equals.uses.reads
            value = slot.equals.run(env) if all(view.can_read(read, who) for read in reads) else None
            secret = secret or bool(slot.equals.uses.secrets)
        if slot.kind == "character" and value is not None:
            value = value and spoken(value, "character", view.name_of)
        # At an open table, what has just been added must show, though it is blank.
        if slot.spec.show != "no" and value is not None and (slot.kind == "number" or value or view.rules.open):
            yield replace(_entry(slot, value, secret=secret), about=f"{who}.{slot.key}")


def _paper(view: View, who: str) -> Paper:
    owner, name, books = view.roster.owners.get(who), view.name_of(who), view.rules.pack.playbooks
    key, player = str(view.sheets[who].get("playbook")), view.seats.name(owner) if owner else "In the pool"
    notes = [titled(key, books[key].name)] if key in books else []
    notes += ["you" if owner and owner == view.you else player] * (player != name or owner == view.you)
    notes += ["GM this round"] * (owner is not None and owner == view.seats.gm)
    notes += ["off stage"] * (who not in view.roster.in_play)
    moving = owner in view.movers and len(view.movers) == 1
    return Paper(who, name, tuple(notes), tuple(entries(view, who)), who in view.sight.knows, moving)


def papers(view: View) -> list[Paper]:
    shown = (who for who in view.people if who in view.roster.in_play or view.roster.owners.get(who))
    return sorted((_paper(view, who) for who in shown), key=lambda paper: not paper.own)


def printed(view: View | None, rules: Rules) -> tuple[str, list[Paper]]:
    if view:
        return rules.pack.look, papers(view)
    slots = [slot for slot in rules.values.sheet.values() if slot.spec.show != "no"]
    return rules.pack.look, [Paper("", "", (), tuple(_entry(slot, None) for slot in slots))] * rules.pack.seats.max


def _as_choice(field: AnyField) -> Choice | None:
    if isinstance(field, Flag):
        return Choice(field.name, field.label, (Option("false", "No"), Option("true", "Yes")))
    if isinstance(field, Number):
        options = tuple(Option(number, spoken(number, "number", str)) for number in range(field.min, field.max + 1))
        return Choice(field.name, field.label, options, field.default())
    return None


def _button(view: View, offer: Offer, steps: int) -> Button:
    # A table that has switched odds off has taken them from the offer.
    if (
        offer.makes is not Make
        or not offer.odds
        or not (fields := buttons.bearing(view.rules.moves[offer.move], offer))
    ):
        return Button()
    ways = tuple(buttons.every_way(view, offer, steps))
    return Button(tuple((field.name, _as_choice(field) if ways else None) for field in fields), ways)


def _desk(view: View, offers: Sequence[Offer]) -> Iterator[Region]:
    if making := (*ChoosePlaybook.among(offers), *MakeCharacter.among(offers)):
        yield Region("making", "making", None, making)
    if asked := (*AnswerHelp.among(offers), *Choose.among(offers)):
        yield Region("asked", "asked", None, asked)
    if view.stuck:
        yield Region("stuck", "stuck", bool(view.movers), (*GoOn.among(offers), *Finish.among(offers)))
    if moves := (*Make.among(offers), *Pass.among(offers)):
        title = "And then?" if view.pending else "Your move" if view.you in view.movers else "At any time"
        drawn = tuple(_button(view, offer, buttons.steps_each(view, len(moves))) for offer in moves)
        # Covered for every seat alike, or the cover would tell.
        phase = view.rules.phases.get(view.phase or "")
        telltale = any(offer.makes is Make and view.rules.moves[offer.move].offering.secrets for offer in moves)
        yield Region("desk", "desk", (title, drawn, telltale or bool(phase and phase.guarded)), moves)


def _latest(view: View) -> Iterator[tuple[telling.Told, str, bool, telling.Told | None]]:
    """Each result, its kind, whether it is yours, and what the table sees of it if that is less."""
    on_show, table = [drawn.card for drawn in view.cards.values()], Sight(None, False, frozenset(), view.rules)
    for result in filter(telling.shows_anything, view.recent):
        seen = result, table.result(replace(result, hides=True))
        it, public = (telling.told(each, view.rules, view.name_of, view.seats, on_show) for each in seen)
        yield it, result.kind, result.seat == view.you, None if public == it else public


def _finale(view: View) -> Iterator[Region]:
    if it := view.finale:
        winners = None if it.winners is None else listed(map(view.name_of, it.winners))
        scores = tuple((view.name_of(who), spoken(points, "number", str)) for who, points in it.scores)
        shown = tuple(telling.shown(each, view.rules, view.name_of) for each in it.reveals)
        yield Region("finale", "finale", (capitalised(it.name), it.say, winners, len(it.winners or ()), scores, shown))


def _changing(offers: Sequence[Offer], who: str) -> tuple[Offer, ...]:
    return tuple(offer for offer in offers if offer.makes in (Nudge, Rewrite) and offer.subject[0][1] == who)


def board(view: View, offers: Sequence[Offer]) -> Iterable[Region]:
    rules, pack = view.rules, view.rules.pack
    phase = rules.phases.get(view.phase or "") if not view.finale else None
    counted = bool(view.round) and not (view.open_ended or view.finale or (pack.turns == "free" and not pack.phases))
    named = (capitalised(phase.name), phase.text) if phase else ("", "")
    yield Region(
        "head",
        "head",
        (pack.look, pack.name, pack.pitch * (not view.moves and not rules.open), view.round * counted, *named),
    )
    yield from _finale(view)
    if (shared := tuple(entries(view, ""))) or _changing(offers, ""):
        yield Region("shared", "shared", shared, _changing(offers, ""))
    for deck, drawn in view.cards.items():
        piece = rules.decks[deck].label, drawn.card, view.left[deck], drawn.only_for is not None
        yield Region(f"card-{list(rules.decks).index(deck)}", "card", piece)
    if latest := tuple(_latest(view)):
        yield Region("latest", "latest", latest)
    yield from _desk(view, offers)
    if throwing := ThrowDice.among(offers):
        yield Region("dice", "handfuls", None, throwing, "open.html")
    bare, making = not (pack.sheet or pack.shared or pack.moves), tuple(o for o in offers if o.makes in _BUILDING)
    saver = view.you if rules.saveable and not bare else None
    building = [Region("building", "building", (bare, saver), making, "open.html")] * bool(making)
    yield from building * bare
    for paper in papers(view):
        yield Region(f"sheet-{paper.who}", "sheet", paper, _changing(offers, paper.who))
    yield from building * (not bare)
    if stopping := (*Done.among(offers), *PlayOn.among(offers)):
        yield Region("stopping", "stopping", tuple(view.seats.name(seat) for seat in view.done), stopping)
