"""Rule 4: everyone secretly searches a place, and learns a fact hidden there."""

from crosscut.engine.fields import Choice, Option
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.phases import Irrevocable, SealedMove
from crosscut.games.conspiracy.state import Find, Sealed, State
from crosscut.games.conspiracy.view import View


class Search(SealedMove, tag="search"):
    rule, during, waits_to = 4, ("search",), "search the house"
    place: int

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        places = Choice("place", "Where?", tuple([Option(*each) for each in enumerate(view.billing.places)]))
        return cls.offer("Search the house", places, when=view.beat, secret=True)

    def sealed(self, state: State) -> Sealed:
        return Sealed(self.place)


def search_the_house(step: Step[State]) -> None:
    """A fact stays where it is, so two people may find the same one, and nobody learns where others looked."""
    state = step.state
    for at, player in enumerate(state.players):
        if choice := state.sealed.get((at, None)):
            place = int(choice.pick)
            unseen = [fact for fact in state.hiding[place] if fact not in player.known]
            step.emit(Searched(at, place, step.pick(unseen) if unseen else None))


class Searched(Irrevocable, frozen=True, tag="searched.1"):
    player: int
    place: int
    fact: str | None

    def apply(self, state: State) -> State:
        finds = (*state.players[self.player].finds, Find(state.day, self.place, self.fact))
        return state.with_player(self.player, finds=finds).taught(self.player, self.fact)
