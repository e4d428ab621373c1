"""Rules 20 and 22: what binds a couple, and who their friends are."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from crosscut import limits
from crosscut.engine.editing import editing
from crosscut.engine.fields import Choice, Option, Text
from crosscut.engine.lines import Line
from crosscut.engine.moves import Move
from crosscut.engine.names import check_visible, told_apart
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.engine.text import alike_key, counted, listed
from crosscut.errors import Refused
from crosscut.games.far_apart.names import newcomers
from crosscut.games.far_apart.prompts import renamed
from crosscut.games.far_apart.rules.couples import CharacterEvent, CoupleEvent
from crosscut.games.far_apart.state import MAX_SCORE, ROLES, Beat, Couple, Role, State
from crosscut.games.far_apart.view import View

Names = tuple[str, ...]
# Braces would pass for blanks, once a name is in a suggested line.
_TIDIED = str.maketrans("{}，、،", "(),,,")


def bond_field(bond: str) -> Text:
    return Text("bond", "What they are to each other", bond, help="Sweethearts, brothers, a mother and son…")


def friends_field(role: Role, label: str, names: Names, help: str = "") -> Text:
    longest = MAX_SCORE * (limits.NAME + 2)
    return Text(f"{role}_friends", label, ", ".join(names), optional=True, max=longest, help=help)


def circle(typed: str, name: str, score: int) -> Names:
    friends = [each.strip() for each in typed.translate(_TIDIED).split(",") if alike_key(each)]
    if len(friends) > score:
        raise Refused(f"{name} has {counted(score, 'friend')}, and you have named {len(friends)}. Leave some out.")
    if any(len(each) > limits.NAME for each in friends):
        raise Refused(f"A friend’s name can be {limits.NAME} characters long. Put a comma between one and the next.")
    return tuple(told_apart(friends))


def follow(step: Step[State], before: Couple, role: Role) -> None:
    """After a change to a character's attributes: friends come and go with the number."""
    who = before.character(role)
    if change := step.state.couples[before.number].character(role).scores[2] - who.scores[2]:
        made, lost = (newcomers(step.state, before, role, change), ()) if change > 0 else ((), who.friends[:-change])
        if made or lost:
            step.emit(FriendsChanged(before.number, role, made, lost))


def trim(step: Step[State], number: int) -> None:
    """After a correction, which loses nobody: the newest friends were never made."""
    couple = step.state.couples[number]
    front, home = (who.friends[: who.score("friends")] for who in (couple.front, couple.home))
    if (front, home) != (couple.front.friends, couple.home.friends):
        step.emit(TiesNamed(number, couple.bond, front, home))


class FriendsChanged(CharacterEvent, frozen=True, tag="friends-changed.1"):
    made: Names
    lost: Names

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple]
        who, (kind, _) = couple.character(self.role), state.sources[self.couple]
        friends = (*[name for name in who.friends if name not in self.lost], *self.made)
        couple = couple.changed(self.role, friends=friends, mourned=who.mourned + self.lost)
        return state.with_couple(couple, sources={**state.sources, self.couple: (kind, (self.made + self.lost)[0])})

    def lines(self, state: State) -> Iterator[Line]:
        name = self.pair(state)[0].name
        if self.made:
            yield Line(f"{name} has made friends with {listed(self.made)}.", rule=22)
        else:
            mark = self.mark(state, self.role, kind="mourning", names=self.lost)
            lost = listed(self.lost)
            yield Line(f"{name} has lost {lost}.", story=f"{name} had lost {lost}.", rule=22, detail=mark)


class NameTies(Move, tag="name_ties"):
    rule = 22
    couple: int
    bond: str
    front_friends: str
    home_friends: str

    @classmethod
    def asides(cls, view: View) -> tuple[Offer, ...]:
        if view.own is None:
            return ()
        own = view.couples[view.own]
        return (_ties_form(own.number, own.bond, own.front.name, own.front.friends, own.home.name, own.home.friends),)

    def decide(self, step: Step[State]) -> None:
        couple = step.state.couples[self.couple]
        check_visible(self.bond)
        typed = (self.front_friends, couple.front), (self.home_friends, couple.home)
        front, home = (circle(names, who.name, who.score("friends")) for names, who in typed)
        swaps: list[tuple[str, str]] = []
        for role, now in zip(ROLES, (front, home), strict=True):
            was = couple.character(role).friends
            swaps += zip([each for each in was if each not in now], [e for e in now if e not in was], strict=False)
        step.emit(TiesNamed(self.couple, self.bond, front, home, tuple(swaps)))


@lru_cache(maxsize=1024)
def _ties_form(couple: int, bond: str, front: str, front_friends: Names, home: str, home_friends: Names) -> Offer:
    fields = (
        friends_field("front", f"{front}’s friends", front_friends),
        friends_field("home", f"{home}’s friends", home_friends, "With commas between. The first is next at risk."),
        bond_field(bond),
    )
    return editing(NameTies.offer("Change friends or the bond", *fields, about={"couple": couple}))


class Renamings(Struct, frozen=True):
    """Tells the chronicle that a couple's suggested lines had these friends under other names."""

    couple: int
    names: tuple[tuple[str, str], ...]


class TiesNamed(CoupleEvent, frozen=True, tag="ties-named.1"):
    bond: str
    front: Names
    home: Names
    # Each friend whose name was changed: the old, then the new.
    swaps: tuple[tuple[str, str], ...] = ()

    def _reworded(self, beat: Beat) -> Beat:
        return replace(beat, prompt=renamed(beat.prompt, self.swaps))

    def apply(self, state: State) -> State:
        couple = state.couples[self.couple].changed("front", friends=self.front).changed("home", friends=self.home)
        couple = replace(couple, bond=self.bond, latest=couple.latest and self._reworded(couple.latest))
        untold = tuple(map(self._reworded, state.untold.get(self.couple, ())))
        kind, friend = state.sources.get(self.couple, ("", ""))
        sources = {**state.sources, self.couple: (kind, renamed(friend, self.swaps))}
        return state.with_couple(couple, untold={**state.untold, self.couple: untold}, sources=sources)

    def lines(self, state: State) -> Iterator[Line]:
        couple = state.couples[self.couple]
        circles = "".join(
            f" {who.name} has {listed(who.friends)}." for who in (couple.front, couple.home) if who.friends
        )
        yield Line(f"{couple.names} are {self.bond}.{circles}", "note", detail=Renamings(self.couple, self.swaps))


class RiskFriend(Move, tag="risk_friend"):
    rule = 22
    couple: int
    friend: str

    @classmethod
    def asides(cls, view: View) -> tuple[Offer, ...]:
        if view.own is None or not (turn := view.couples[view.own].turn):
            return ()
        friends = view.couples[view.own].character(turn.role).friends
        at_risk = view.stage in ("sacrifice", "shock") or (turn.attribute == "friends" and not turn.faced)
        return (_risk_form(view.own, friends),) if at_risk and len(friends) > 1 else ()

    def decide(self, step: Step[State]) -> None:
        turn = step.state.couples[self.couple].turn
        assert turn
        step.emit(FriendRisked(self.couple, turn.role, self.friend))


@lru_cache(maxsize=1024)
def _risk_form(couple: int, friends: Names) -> Offer:
    who = Choice("friend", "The friend at risk", tuple([Option(name, name) for name in sorted(friends)]), friends[0])
    return RiskFriend.offer("Put another friend at risk", who, about={"couple": couple})


class FriendRisked(CharacterEvent, frozen=True, tag="friend-risked.1"):
    friend: str

    def apply(self, state: State) -> State:
        friends = sorted(self.pair(state)[0].friends, key=lambda name: name != self.friend)
        return self.changed(state, friends=tuple(friends))

    def lines(self, state: State) -> Iterator[Line]:
        yield Line(f"Of {self.pair(state)[0].name}’s friends, {self.friend} is the one at risk.", rule=22)
