"""What a seat sees: the house, which is the same for everyone, and its own dossier."""

from msgspec import Struct

from crosscut.engine.fields import Option
from crosscut.engine.seats import SeatId
from crosscut.games.conspiracy.casting import AGAINST, cannot_deal
from crosscut.games.conspiracy.dossier import Dossier, Lesson, aim, dossier
from crosscut.games.conspiracy.pack import Mode, StakeId, Want
from crosscut.games.conspiracy.state import Fate, Phase, Plan, Player, Sealed, State, Tally, Watch


class Billing(Struct, frozen=True):
    scenario: str
    opening: str
    mode: Mode
    places: tuple[str, ...]
    days: int
    against: int


class Person(Struct, frozen=True):
    seat: SeatId
    name: str
    # Played by a bot for good, so a latecomer may take the part.
    vacant: bool
    # Both are empty unless the player has gone public.
    character: str = ""
    wants: tuple[tuple[StakeId, Want, str], ...] = ()


class Post(Struct, frozen=True):
    stake: StakeId
    name: str
    post: str
    protect: str
    strike: str
    breaches: int
    quiet: int
    fate: Fate | None
    last_night: Watch | None
    # How it ended, or else what was found there this morning.
    news: str


class Unmasked(Struct, frozen=True):
    dossier: Dossier
    points: int
    won: bool
    # The stakes that those points came from.
    scored: tuple[StakeId, ...]


class View(Struct, frozen=True):
    billing: Billing
    deal: int
    beat: int
    phase: Phase
    day: int
    people: tuple[Person, ...]
    leader: int
    posts: tuple[Post, ...]
    watch_size: int
    rejections: int
    plans: tuple[Plan, ...]
    shown_to_all: tuple[Lesson, ...]
    undecided: tuple[int, ...]
    cannot_redeal: str | None
    you: SeatId | None
    dossier: Dossier | None
    # This step's choices: the stake, at night, and what has been sealed so far.
    choices: tuple[tuple[StakeId | None, Sealed | None], ...]
    # Everyone's dossier, once the game is over.
    unmasked: tuple[Unmasked, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple([person.name for person in self.people])

    def post(self, stake: StakeId) -> Post:
        return next(post for post in self.posts if post.stake == stake)

    def options(self, but: int | None = None) -> tuple[Option, ...]:
        """The players, for a form to pick among."""
        return tuple([Option(person.seat, person.name) for at, person in enumerate(self.people) if at != but])


def _person(state: State, player: Player) -> Person:
    seat = state.seats[player.seat]
    if not player.public:
        return Person(seat.id, seat.name, seat.bot or seat.gone)
    wants = tuple((each.stake, each.wants, aim(state.scenario, player, each).outcome) for each in player.objectives)
    return Person(seat.id, seat.name, seat.bot or seat.gone, state.scenario.characters[player.character].name, wants)


def _post(state: State, tally: Tally) -> Post:
    stake = state.scenario.stake(tally.stake)
    kept = [w for plan in state.plans for w in plan.watches if w.strikes is not None and w.stake == tally.stake]
    last, news = kept[-1] if kept else None, ""
    if tally.fate:
        news = stake.falls if tally.fate == "fell" else stake.safe
    elif last:
        news = stake.account(breached=bool(last.strikes), nth=tally.breaches if last.strikes else tally.quiet)
    words = stake.name, stake.post, stake.protect, stake.strike
    return Post(tally.stake, *words, tally.breaches, tally.quiet, tally.fate, last, news)


def view(state: State, viewer: SeatId | None) -> View:
    scenario, at, count = state.scenario, state.place_of(viewer), len(state.players)
    sizes, seated = state.pack.sizes(state.mode, count), len(state.seats.seated)
    revealed = enumerate(state.players if state.over else ())
    return View(
        billing=Billing(scenario.name, scenario.opening, state.mode, scenario.places, state.days, AGAINST[count]),
        deal=state.deals,
        beat=state.beat,
        phase=state.phase,
        day=state.day,
        people=tuple([_person(state, player) for player in state.players]),
        leader=state.leader,
        posts=tuple([_post(state, tally) for tally in state.tallies]),
        watch_size=sizes[min(max(state.day, 1), len(sizes)) - 1],
        rejections=state.rejections,
        plans=state.plans,
        shown_to_all=tuple([Lesson(s.day, state.clues[s.fact], by=s.by) for s in state.showings if s.to is None]),
        undecided=state.undecided,
        cannot_redeal=None if seated == count else cannot_deal(scenario, state.mode, seated),
        you=viewer,
        dossier=None if at is None else dossier(state, at),
        choices=tuple([(slot[1], state.sealed.get(slot)) for slot in state.owed if slot[0] == at]),
        unmasked=tuple([Unmasked(dossier(state, n), p.points, p.won, state.scored(p)) for n, p in revealed]),
    )
