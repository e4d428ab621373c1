"""From a seat's request to a draft commit."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from crosscut.engine.fields import Args, Choice, Picks, Spread, Text
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import listed, shortened
from crosscut.errors import Gone, Problem
from crosscut.tables import deadlines, menu
from crosscut.tables.draft import Draft, gm_in_person
from crosscut.tables.moves import absence, commands, real_dice, votes
from crosscut.tables.moves.base import Place, TableMove
from crosscut.tables.moves.talk import Narrate, Say
from crosscut.tables.moves.undo import Undo
from crosscut.tables.state import Vote


def _unlisted(draft: Draft, offer_id: str) -> Offer | None:
    name, _, about = offer_id.removesuffix(":").partition(":")
    move = menu.MOVES.get(name)
    offer = (
        move.unlisted(Place(draft.table.setting, draft.seat), about) if move and issubclass(move, TableMove) else None
    )
    return offer if offer and offer.id == offer_id and not draft.seats[draft.seat].gone else None


def offer_for(draft: Draft, offer_id: str) -> Offer:
    offer = menu.find(draft.table, draft.seat, offer_id) or _unlisted(draft, offer_id)
    if offer is None:
        news = (shown.entry.line for shown in draft.table.journal.backwards(draft.seat))
        latest = next((line.text for line in news if not line.quote and line.reaches(None)), "")
        raise Gone(f"That is no longer on offer. The latest: {shortened(latest, 160)}")
    if offer.blocked:
        raise Gone(offer.blocked)
    return offer


def act(draft: Draft, offer: Offer, given: Mapping[str, Any]) -> None:
    args = offer.checked(given)
    draft.making = offer.id, args
    if offer.makes not in (Say, Narrate) and not draft.carried:
        commands.hold_back_whispers(args[field.name] for field in offer.fields if isinstance(field, Text))
    if issubclass(offer.makes, TableMove):
        offer.makes.of(offer, args).decide(draft)
    elif offer.kind != "correction" or _may_correct(draft, offer, args):
        own = replace(offer, for_seat="") if offer.for_seat else offer
        real_dice.play(draft, offer.for_seat or draft.seat, draft.seat, own, args)


def _may_correct(draft: Draft, offer: Offer, args: Args) -> bool:
    if draft.seat == gm_in_person(draft.seats):
        return True
    offer.makes.of(offer, args).before_vote(draft.match)
    quote = next((args[field.name] for field in offer.fields if isinstance(field, Text)), "")
    return votes.agreed(draft, _as_question(offer, args), quote=quote)


def _as_question(offer: Offer, args: Args) -> str:
    details = []
    for field in offer.fields:
        value = args[field.name]
        if isinstance(field, Choice | Picks):
            picked = value if isinstance(value, list) else [value]
            details.append(listed(option.label for option in field.options if option.value in picked))
        elif isinstance(field, Spread):
            details.append(listed(f"{part.label} {value[part.name]}" for part in field.parts))
        elif not isinstance(field, Text):
            said = ("yes" if value else "no") if isinstance(value, bool) else value
            details.append(f"{field.label.lower()} {said}")
    return f"{offer.label}: {', '.join(details)}?" if details else f"{offer.label}?"


def follow_through(draft: Draft) -> None:
    """Does whatever the move has set off: votes now decided, held rolls, and the game's own next steps."""
    if draft.anonymous:
        return
    if draft.state.votes:
        count_votes(draft)
    if draft.seats is not draft.table.seats:
        absence.relend(draft)
    # A game move has settled already, and talk changes nothing.
    if draft.match is not draft.table.match and not draft.owner and draft.match.started and not draft.match.over:
        step = Step(draft.match, draft.seat, draft.dice)
        draft.game.settle(step)
        draft.take(step)
    if draft.state.awaited:
        real_dice.resume(draft)
    if draft.state.votes and draft.match is not draft.table.match:
        _close_overtaken(draft)
    if draft.state.post:
        deadlines.keep_time(draft)


def count_votes(draft: Draft) -> None:
    for vote in draft.state.votes:
        offer = absence.asked_offer(draft, vote) if vote.unseated else menu.find(draft.table, vote.by, vote.offer)
        verdict = votes.verdict(vote, draft)
        if offer is None:
            draft.emit(votes.VoteClosed(vote.number, vote.question, "Play has moved on."))
        elif verdict is False:
            draft.emit(votes.VoteClosed(vote.number, vote.question, "No."))
        elif verdict and draft.match is draft.table.match:
            # Offers describe the game as last stored, so a vote that finds it changed waits for the next count.
            _carry(draft, vote, offer)


def _close_overtaken(draft: Draft) -> None:
    """Ends the votes whose moves this very commit has put out of reach."""
    table, match = draft.table, draft.match
    played = table.work_out(draft.commit(None)).played
    for vote in draft.state.votes:
        offer = menu.find(table, vote.by, vote.offer)
        if offer and offer.makes is Undo:
            stands = played is not None and not played.settles(table.history.undoable[vote.by])
        elif offer and offer.kind == "correction":
            still = () if match.over else draft.game.corrections(draft.game.view(match, vote.by))
            stands = any(each.id == vote.offer for each in still)
        else:
            stands = True
        if not stands:
            draft.emit(votes.VoteClosed(vote.number, vote.question, "Play has moved on."))


def _carry(draft: Draft, vote: Vote, offer: Offer) -> None:
    sender, state, count = draft.seat, draft.state, len(draft.events)
    draft.seat, draft.carried = vote.by, True
    try:
        draft.emit(votes.VoteClosed(vote.number, vote.question, "Agreed."))
        act(draft, offer, vote.args)
    except Problem:
        draft.state, draft.events = state, draft.events[:count]
        draft.emit(votes.VoteClosed(vote.number, vote.question, "Agreed, but it is no longer possible."))
    finally:
        draft.seat, draft.carried = sender, False
