"""What a seat sees: the house, which is the same for everyone, and its own dossier."""

from msgspec import Struct

from crosscut.engine.events import ERASED
from crosscut.engine.fields import Option
from crosscut.engine.seats import SeatId
from crosscut.games.conspiracy.casting import AGAINST, wrong_count
from crosscut.games.conspiracy.dossier import Dossier, Lesson, aim, dossier
from crosscut.games.conspiracy.pack import Mode, StakeId, Want
from crosscut.games.conspiracy.promises import Bargain, Posts, posts_in
from crosscut.games.conspiracy.scores import Score, scores
from crosscut.games.conspiracy.state import Fate, Phase, Plan, Player, Sealed, State, Tally, Title, Watch


class Billing(Struct, frozen=True):
    scenario: str
    opening: str
    mode: Mode
    places: tuple[str, ...]
    days: int
    against: int
    bargains: bool
    posts: Posts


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
    # The night of that news, or 0 for the ending, while nobody has told it in their own words.
    untold: int | None


class Unmasked(Struct, frozen=True):
    dossier: Dossier
    points: int
    won: bool
    # The stakes that those points came from.
    scored: tuple[StakeId, ...]
    scores: tuple[Score, ...]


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
    # What a fresh deal could use, with the scenario in play first.
    titles: tuple[Title, ...]
    you: SeatId | None
    dossier: Dossier | None
    # This step's choices: the stake, at night, and what has been sealed so far.
    choices: tuple[tuple[StakeId | None, Sealed | None], ...]
    # One's own, with no word of who kept them. Once the game is over, everyone's.
    bargains: tuple[Bargain, ...]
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
    kept = [(p.night, w) for p in state.plans for w in p.watches if w.strikes is not None and w.stake == tally.stake]
    (night, last), news = kept[-1] if kept else (None, None), ""
    if tally.fate:
        night, news = 0, stake.falls if tally.fate == "fell" else stake.safe
    elif last:
        news = stake.account(breached=bool(last.strikes), nth=tally.breaches if last.strikes else tally.quiet)
    if night is not None and (told := state.tellings.get((tally.stake, night), ERASED)) != ERASED:
        night, news = None, told
    words = stake.name, stake.post, stake.protect, stake.strike
    return Post(tally.stake, *words, tally.breaches, tally.quiet, tally.fate, last, news, night)


def _bargains(state: State, at: int | None) -> tuple[Bargain, ...]:
    if state.over:
        return state.bargains
    # To learn that a promise was broken would be to learn who struck.
    return tuple([each.unweighed() for each in state.bargains if at in (each.by, each.to)])


def _titles(state: State, seated: int) -> tuple[Title, ...]:
    fitting = [title for title in state.titles if seated in title.seats]
    return tuple(sorted(fitting, key=lambda title: title.id != state.scenario.id))


def view(state: State, viewer: SeatId | None) -> View:
    scenario, at, count = state.scenario, state.place_of(viewer), len(state.players)
    sizes, seated = state.pack.sizes(state.mode, count), len(state.seats.seated)
    revealed = enumerate(state.players if state.over else ())
    titles, setting = _titles(state, seated), (scenario.name, scenario.opening, state.mode, scenario.places)
    return View(
        billing=Billing(*setting, state.days, AGAINST[count], state.bargaining, posts_in(scenario)),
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
        cannot_redeal=None if titles else wrong_count(seated) or f"No scenario has a legal deal for {seated} seats.",
        titles=titles,
        you=viewer,
        dossier=None if at is None else dossier(state, at),
        choices=tuple([(slot[1], state.sealed.get(slot)) for slot in state.owed if slot[0] == at]),
        bargains=_bargains(state, at),
        unmasked=tuple(
            [Unmasked(dossier(state, n), p.points, p.won, state.scored(p), scores(state, p)) for n, p in revealed]
        ),
    )
