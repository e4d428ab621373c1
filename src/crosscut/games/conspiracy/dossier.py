"""All that one player knows and nobody else does, in words."""

from msgspec import Struct
from msgspec.structs import replace

from crosscut.engine.text import listed, mid_sentence
from crosscut.games.conspiracy.beliefs import believed
from crosscut.games.conspiracy.pack import Scenario, StakeId, Want
from crosscut.games.conspiracy.state import Clue, Objective, Player, State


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
    scenario, player, who, allies = state.scenario, state.players[at], state.character(at), list[int]()
    if state.mode == "teams" and player.wants("life") == "strike":
        allies = [other for other, each in enumerate(state.players) if other != at and each.wants("life") == "strike"]
    trusted = believed(scenario, player.known)
    clues = {id: state.clues[id] if id in trusted else replace(state.clues[id], forged=True) for id in player.known}
    ruling = {objective.stake: objective.belief for objective in player.objectives}
    beliefs = who.beliefs if state.mode == "beliefs" else ()
    lessons = [Lesson(f.day, clues.get(f.fact or ""), mid_sentence(scenario.places[f.place])) for f in player.finds]
    lessons += [
        Lesson(s.day, clues[s.fact], by=s.by, to=s.to) for s in state.showings if s.to is None or at in (s.by, s.to)
    ]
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
        aims=tuple([aim(scenario, player, objective) for objective in player.objectives]),
        creeds=tuple([Creed(each.kind, each.text) for rank, each in enumerate(beliefs) if rank < ruling[each.stake]]),
        allies=tuple(allies),
        clues=tuple(clues.values()),
        lessons=tuple(sorted(lessons, key=lambda lesson: lesson.day)),
        changes=tuple(changes),
        strikes=player.strikes,
    )
