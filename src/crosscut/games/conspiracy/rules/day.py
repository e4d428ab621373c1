"""Rules 3 and 4: everyone secretly searches a place, and then may show one fact, to one player or to all."""

from collections.abc import Hashable, Iterator

from msgspec.structs import replace

from crosscut.engine.fields import Choice, Option
from crosscut.engine.lines import Line
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import mid_sentence
from crosscut.games.conspiracy.dossier import Dossier
from crosscut.games.conspiracy.pack import StakeId
from crosscut.games.conspiracy.rules.phases import Irrevocable, SealedMove
from crosscut.games.conspiracy.state import EVERYONE, NOTHING, Find, Sealed, Showing, State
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


class Show(SealedMove, tag="show"):
    rule, during, waits_to = 4, ("show",), "show a fact, or not"
    fact: str
    to: str

    @classmethod
    def form(cls, view: View, own: Dossier, stake: StakeId | None) -> Offer:
        facts = Choice("fact", "Show", (Option(NOTHING, "Nothing"), *[Option(c.id, c.name) for c in own.clues]))
        to = Choice("to", "To", (Option(EVERYONE, "Everyone"), *view.options(but=own.player)))
        return cls.offer("Show a fact, or not", facts, to, when=view.beat, secret=True, whom="to" if own.clues else "")

    def sealed(self, state: State) -> Sealed:
        return Sealed(self.fact, None if self.to == EVERYONE else state.place(self.to))

    @classmethod
    def unsealed(cls, view: View, form: Offer, sealed: Sealed) -> dict[str, Hashable]:
        return {"fact": sealed.pick, "to": EVERYONE if sealed.to is None else view.people[sealed.to].seat}


def deliver_showings(step: Step[State]) -> None:
    for at in range(len(step.state.players)):
        choice = step.state.sealed.get((at, None))
        if choice and choice.pick != NOTHING:
            step.emit(Showed(at, str(choice.pick), choice.to))


class Showed(Irrevocable, frozen=True, tag="showed.1"):
    player: int
    fact: str
    to: int | None

    def apply(self, state: State) -> State:
        for at in range(len(state.players)) if self.to is None else (self.to,):
            state = state.taught(at, self.fact)
        return replace(state, showings=(*state.showings, Showing(state.day, self.player, self.fact, self.to)))

    def lines(self, state: State) -> Iterator[Line]:
        if self.to is None:
            fact = state.clues[self.fact]
            yield Line(f"{state.name(self.player)} shows everyone {mid_sentence(fact.name)}. {fact.text}", rule=3)
