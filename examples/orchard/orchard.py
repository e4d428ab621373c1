from typing import Annotated

from crosscut.kit import Ended, Event, Game, Move, Number, Shown, State, Text, Told, Words, line, replace

REASONS = ("Your gran is ill.", "It was a dare.", "The vicar caned your brother.", "There is nothing for tea.")


class Night(State, frozen=True):
    night: int = 0
    nights: Annotated[int, Shown("")] = 3
    noise: Annotated[int, Shown(most=8)] = 0
    dog_wakes_at: Annotated[int, Shown(to="nobody")] = 0
    in_the_trees: tuple[str, ...] = ()
    in_pocket: dict[str, int] = {}
    safe_at_home: dict[str, int] = {}
    reason: Annotated[dict[str, str], Shown("Why you came", to="owner")] = {}


class NightFell(Event, frozen=True, tag="night-fell.1"):
    wakes_at: int
    reasons: dict[str, str]

    def apply(self, state):
        home = dict.fromkeys(self.reasons, 0) | state.safe_at_home
        state = replace(state, night=state.night + 1, noise=0, dog_wakes_at=self.wakes_at, safe_at_home=home)
        return replace(state, in_the_trees=tuple(self.reasons), in_pocket={}, reason=self.reasons | state.reason)

    def lines(self, state):
        yield line(f"Night {state.night}", "heading")


class Climb(Move, tag="climb"):
    """Roll a die. On 3 or more, pocket that many apples and make 1 noise. On less, a branch cracks: 2 noise.
    The dog wakes somewhere from 5 to 8 noise, and everyone still in the trees drops what they have."""

    words: str

    @classmethod
    def offers(cls, view):
        if view.in_the_trees[:1] == (view.you,):
            yield cls.offer("Climb higher", Text("words", "What do you try?", optional=True, long=True), odds="67%")

    def decide(self, step):
        (face,) = step.roll(1, 6, by=step.seat)
        step.emit(Climbed(step.seat, face, face if face >= 3 else 0, self.words))
        if step.state.noise >= step.state.dog_wakes_at:
            step.emit(DogWoke())


class Climbed(Event, frozen=True, tag="climbed.1"):
    seat: str
    face: int
    apples: int
    words: Words

    def apply(self, state):
        pocket = state.in_pocket | {self.seat: state.in_pocket.get(self.seat, 0) + self.apples}
        trees, noise = (*state.in_the_trees[1:], self.seat), min(8, state.noise + (1 if self.apples else 2))
        return replace(state, in_pocket=pocket, in_the_trees=trees, noise=noise)

    def lines(self, state):
        what = f"picked {self.apples} apples" if self.apples else "cracked a branch"
        yield line(f"{state.name_of(self.seat)} {what}.", words=self.words, dice=[self.face])

    def discloses(self, state):
        return True  # Everyone now knows whether that much noise wakes the dog.


class DogWoke(Event, frozen=True, tag="dog-woke.1"):
    def apply(self, state):
        return replace(state, in_the_trees=(), in_pocket={})

    def lines(self, state):
        yield line("The dog woke, and apples flew everywhere.", "moment")


class GoHome(Move, tag="go_home"):
    """Slip over the wall. What is in your pocket is safe, and you are done for the night."""

    @classmethod
    def offers(cls, view):
        if view.in_the_trees[:1] == (view.you,):
            yield cls.offer(f"Go home with {view.in_pocket.get(view.you, 0)}")

    def decide(self, step):
        step.emit(WentHome(step.seat, step.state.in_pocket.get(step.seat, 0)))


class WentHome(Event, frozen=True, tag="went-home.1"):
    seat: str
    apples: int

    def apply(self, state):
        home, pocket = {self.seat: state.safe_at_home[self.seat] + self.apples}, state.in_pocket | {self.seat: 0}
        return replace(
            state, safe_at_home=state.safe_at_home | home, in_pocket=pocket, in_the_trees=state.in_the_trees[1:]
        )

    def lines(self, state):
        yield line(f"{state.name_of(self.seat)} slipped home with {self.apples} apples.")


class Orchard(Game):
    """Take turns to **climb** or **go home**. After the last night, whoever has most apples tells their story."""

    id, name, state = "orchard", "The Vicar’s Orchard", Night
    pitch = "Steal apples by moonlight, and get over the wall before the dog wakes."
    settings = (Number("nights", "Nights", 1, 9, 3),)

    def settle(self, step):
        if not step.state.in_the_trees and step.state.night < step.state.nights:
            step.emit(NightFell(4 + step.roll(1, 4)[0], {seat: step.pick(REASONS) for seat in step.state.players}))
        elif not step.state.in_the_trees and not step.state.over:
            best = max(step.state.safe_at_home, key=step.state.safe_at_home.get)
            step.emit(Told(f"Nobody took more than {step.state.name_of(best)}, who must say where the apples went."))
            step.emit(Ended())

    def choose(self, view, offers, random):
        return offers[-1 if view.noise >= 4 and view.in_pocket.get(view.you) else 0], {}
