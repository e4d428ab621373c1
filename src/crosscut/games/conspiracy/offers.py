"""What a seat may do, from its view."""

from msgspec.structs import replace

from crosscut.engine.editing import editing, following
from crosscut.engine.fields import Choice, Number, Option, Picks
from crosscut.engine.offers import Offer, today
from crosscut.engine.text import counted
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.state import EVERYONE, NOTHING, REJECTIONS_ALLOWED, TO_SETTLE, Sealed
from crosscut.games.conspiracy.view import View

_ANSWER = Choice("answer", "Your vote", (Option("yes", "Approve"), Option("no", "Reject")))
_GUARD, _STRIKE = Option("guard", "Guard"), Option("strike", "Strike")
_SKIPS = {
    "brief": "Stop waiting for readers",
    "dusk": "Stop waiting for readers",
    "search": "End the search, and the rest find nothing",
    "show": "End the day, and the rest show nothing",
    "plan": "Skip this leader",
    "ballot": "Count the votes that are in",
    "night": "End the night, and the rest guard",
}
_LOST_BY_SKIPPING = {
    "search": "Whoever has not chosen loses today’s search. This cannot be undone.",
    "show": "Whoever has not chosen loses today’s chance to show a fact. This cannot be undone.",
    "plan": "The leader loses this turn to make a plan. This cannot be undone.",
    "ballot": "Whoever has not voted loses their vote on this plan. This cannot be undone.",
    "night": "Whoever has not chosen loses tonight’s choice, and guards. This cannot be undone.",
}
_LOST_BY_DEALING = "This game is wiped for good: every character, fact, vote and tally. Everyone gets a new part."
_LOST_BY_SETTLING = f"A tally of {TO_SETTLE} settles its stake. The last to settle ends the game, and unmasks all."


def _people(view: View, but: int | None = None) -> tuple[Option, ...]:
    return tuple([Option(person.seat, person.name) for at, person in enumerate(view.people) if at != but])


def _secret_choice(view: View, own: Dossier, stake: StakeId | None) -> Offer:
    match view.phase:
        case "search":
            places = Choice("place", "Where?", tuple(Option(*each) for each in enumerate(view.billing.places)))
            return Offer("search", "Search the house", (places,), when=view.beat, rule=4, secret=True)
        case "show":
            facts = Choice("fact", "Show", (Option(NOTHING, "Nothing"), *(Option(c.id, c.name) for c in own.clues)))
            to = Choice("to", "To", (Option(EVERYONE, "Everyone"), *_people(view, but=own.player)))
            whom = "to" if own.clues else ""
            return Offer("show", "Show a fact, or not", (facts, to), when=view.beat, rule=4, secret=True, whom=whom)
        case "ballot":
            return Offer("ballot", "Vote on the plan", (_ANSWER,), when=view.beat, rule=6, secret=True)
        case "night" if stake:
            acts = (_GUARD, _STRIKE) if own.wants(stake) == "strike" else (_GUARD,)
            act = Choice("act", view.post(stake).post, acts)
            return Offer("watch", "Keep watch", (act,), stake, view.beat, rule=7, secret=True)
    return Offer("ready", "I have read it", when=view.beat, rule=5 if view.phase == "dusk" else 1, secret=True)


def _proposal(view: View) -> Offer:
    """A stand-in may see this, so even its defaults are made of public things."""
    people, size = _people(view), view.watch_size
    preset = tuple(option.value for option in (people[view.leader :] + people)[:size])
    fields = tuple(Picks(post.stake, post.post, people, size, size, preset) for post in view.posts if not post.fate)
    label = "Post the watch" if view.rejections >= REJECTIONS_ALLOWED else "Put it to the vote"
    return Offer("propose", label, fields, when=view.beat, hint=f"Pick {size} for each watch.", rule=6)


def offers(view: View) -> list[Offer]:
    if view.dossier is None:
        return []
    if view.phase == "plan":
        return [_proposal(view)] if view.leader == view.dossier.player else []
    return [_secret_choice(view, view.dossier, stake) for stake, sealed in view.choices if sealed is None]


def _change(view: View, made: Offer, sealed: Sealed) -> Offer:
    values = {made.fields[0].name: sealed.pick}
    if view.phase == "show":
        values["to"] = EVERYONE if sealed.to is None else view.people[sealed.to].seat
    # Whoever is showing a fact has already said to whom.
    whom = made.whom if sealed.pick == NOTHING else ""
    return following(replace(made, move="change", label="Change my choice", whom=whom), [today({}, **values)])


def asides(view: View) -> list[Offer]:
    own = view.dossier
    if own is None or view.phase == "end":
        return []
    made = [(_secret_choice(view, own, stake), sealed) for stake, sealed in view.choices if sealed is not None]
    found = [_change(view, offer, sealed) for offer, sealed in made if offer.fields]
    if not view.people[own.player].character:
        confirm = "Everyone will see who you are and what you want, for good. What you protect will score you nothing."
        found.append(Offer("go_public", "I gave myself away: go public", when=view.deal, confirm=confirm, rule=10))
    return found


def corrections(view: View) -> list[Offer]:
    tallies = (
        Option(p.stake, p.name, f"now {counted(p.breaches, 'breach', 'breaches')}, {p.quiet} quiet") for p in view.posts
    )
    stakes = Choice("stake", "Stake", tuple(tallies))
    counts = Number("breaches", "Breaches", 0, TO_SETTLE), Number("quiet", "Quiet nights", 0, TO_SETTLE)
    tally = Offer("correct_tally", "Correct a tally", (stakes, *counts), when=view.deal, confirm=_LOST_BY_SETTLING)
    leader = Choice("seat", "Leader", _people(view), view.people[view.leader].seat)
    hint = "For a slip of the tongue, or to deal in a latecomer. Everything starts again."
    found = [
        Offer("skip", _SKIPS[view.phase], when=view.beat, confirm=_LOST_BY_SKIPPING.get(view.phase, "")),
        Offer("redeal", "Deal afresh", (), "", view.deal, view.cannot_redeal, hint, confirm=_LOST_BY_DEALING, rule=10),
        following(tally, (today({"stake": p.stake}, breaches=p.breaches, quiet=p.quiet) for p in view.posts)),
        editing(Offer("correct_leader", "Change the leader", (leader,), when=view.deal)),
    ]
    vacant = tuple(Option(person.seat, person.name) for person in view.people if person.vacant)
    if view.dossier is None and vacant:
        whose, confirm = Choice("seat", "Whose", vacant), "You will read this part’s secrets, and play it for good."
        found.insert(0, Offer("take_part", "Take over a part", (whose,), view.you or "", confirm=confirm, whom="seat"))
    return found
