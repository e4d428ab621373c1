"""All that one player knows and nobody else does, in words."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.text import listed, mid_sentence
from crosscut.games.conspiracy.beliefs import believed
from crosscut.games.conspiracy.beliefs import objective as held_by
from crosscut.games.conspiracy.pack import Mode, Scenario, StakeId, Want
from crosscut.games.conspiracy.state import Clue, Objective, Player, Showing, State


class Aim(Struct, frozen=True):
    stake: StakeId
    wants: Want
    # Finishes "You want ...".
    outcome: str
    because: str
    # Where it is won or lost, as in "the watch at ...".
    post: str


class Creed(Struct, frozen=True):
    """A belief that would outrank the one in force. Its owner does not know what facts it waits on."""

    kind: str
    text: str


class Lesson(Struct, frozen=True):
    """A search, or a showing at either end."""

    day: int
    clue: Clue | None
    place: str = ""
    by: int | None = None
    to: int | None = None


class Change(Struct, frozen=True):
    day: int
    aim: Aim
    creed: str
    clues: tuple[Clue, ...]
    # The name of the forgery that the old objective rested on, when its exposure did this.
    exposed: str


class Dossier(Struct, frozen=True, cache_hash=True):
    player: int
    character: str
    about: str
    aims: tuple[Aim, ...]
    # What they wanted at the deal.
    began: tuple[str, ...]
    creeds: tuple[Creed, ...]
    allies: tuple[int, ...]
    clues: tuple[Clue, ...]
    lessons: tuple[Lesson, ...]
    changes: tuple[Change, ...]
    strikes: tuple[tuple[int, StakeId], ...]

    def wants(self, stake: StakeId) -> Want:
        return next(aim.wants for aim in self.aims if aim.stake == stake)


def aim(scenario: Scenario, player: Player, objective: Objective) -> Aim:
    belief, stake = scenario.characters[player.character].beliefs[objective.belief], scenario.stake(objective.stake)
    outcome = stake.strike if objective.wants == "strike" else stake.protect
    return Aim(objective.stake, objective.wants, outcome, belief.why or belief.text, mid_sentence(stake.post))


def wishes(state: State, at: int) -> str:
    """Finishes "They want ..."."""
    player = state.players[at]
    return listed(aim(state.scenario, player, each).outcome for each in player.objectives)


def dossier(state: State, at: int) -> Dossier:
    player, allies = state.players[at], list[int]()
    if state.mode == "teams" and player.wants("life") == "strike":
        allies = [other for other, each in enumerate(state.players) if other != at and each.wants("life") == "strike"]
    witnessed = tuple([each for each in state.showings if each.to is None or at in (each.by, each.to)])
    known = tuple([state.clues[id] for id in player.known])
    return _compiled(state.scenario, state.mode, at, player, tuple(allies), known, witnessed)


# Few moves change a dossier, and the same object again is not compared, drawn or sent.
@lru_cache(maxsize=512)
def _compiled(
    scenario: Scenario,
    mode: Mode,
    at: int,
    player: Player,
    allies: tuple[int, ...],
    known: tuple[Clue, ...],
    witnessed: tuple[Showing, ...],
) -> Dossier:
    who, trusted = scenario.characters[player.character], believed(scenario, player.known)
    clues = {clue.id: clue if clue.id in trusted else replace(clue, forged=True) for clue in known}
    ruling = {each.stake: each.belief for each in player.objectives}
    beliefs = who.beliefs if mode == "beliefs" else ()
    lessons = [Lesson(f.day, clues.get(f.fact or ""), mid_sentence(scenario.places[f.place])) for f in player.finds]
    lessons += [Lesson(each.day, clues[each.fact], by=each.by, to=each.to) for each in witnessed]
    changes = [
        Change(
            turn.day,
            aim(scenario, player, turn.objective),
            who.beliefs[turn.objective.belief].text,
            tuple([clues[id] for id in turn.facts]),
            mid_sentence(clues[turn.exposed].name) if turn.exposed else "",
        )
        for turn in player.turns
    ]
    return Dossier(
        player=at,
        character=who.name,
        about=who.about,
        aims=tuple([aim(scenario, player, each) for each in player.objectives]),
        began=tuple([aim(scenario, player, held_by(who, each.stake)).outcome for each in player.objectives]),
        creeds=tuple([Creed(each.kind, each.text) for rank, each in enumerate(beliefs) if rank < ruling[each.stake]]),
        allies=allies,
        clues=tuple(clues.values()),
        lessons=tuple(sorted(lessons, key=lambda lesson: lesson.day)),
        changes=tuple(changes),
        strikes=player.strikes,
    )
