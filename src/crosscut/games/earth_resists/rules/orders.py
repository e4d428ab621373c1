"""What the rules share about one character's orders: how they are listed, and how an action ends."""

from typing import Any

from msgspec import field

from crosscut.cast import moves as cast_moves
from crosscut.engine.fields import AnyField, Picks
from crosscut.engine.moves import Move
from crosscut.engine.offers import Offer
from crosscut.engine.step import Step
from crosscut.games.earth_resists import control
from crosscut.games.earth_resists.state import Operative, State
from crosscut.games.earth_resists.view import View


class Order(Move):
    """Which is soundest depends on the moment, so each front has one move that lists them all."""

    who: str

    @classmethod
    def open_to(cls, view: View, op: Operative) -> Offer | None:
        raise NotImplementedError

    @classmethod
    def order(cls, view: View, op: Operative, label: str, *fields: AnyField, **details: Any) -> Offer:
        # A stand-in gets every character's orders in one list, so each says whose it is.
        label = f"{view.who(op.id).name}: {label}" if view.lent else label
        return cls.offer(label, *fields, about={"who": op.id}, when=details.pop("when", view.moment), **details)

    @classmethod
    def listed(cls, op: Operative, view: View) -> tuple[Offer, ...]:
        return (offer,) if (offer := cls.open_to(view, op)) else ()

    def act(self, step: Step[State]) -> None:
        """An order that takes no action overrides `decide` instead."""
        raise NotImplementedError

    def decide(self, step: Step[State]) -> None:
        self.act(step)
        cast_moves.finish_action(step, step.seat, self.who if control.cast(step.state)[self.who].owner else "")


class GroupOrder(Order, kw_only=True):
    others: tuple[str, ...] = field(default=(), name="with")

    @classmethod
    def company(cls, view: View, op: Operative) -> tuple[Picks, ...]:
        if (view.cast.no_repeat or view.cast.uses_token) and len(view.seats.players) > 1:
            return ()
        mates = tuple(
            [each.id for each in view.field.team if each.id in view.able and each.place == op.place and each is not op]
        )
        return (Picks("with", "With", view.options(mates), 0, len(mates), mates),) if mates else ()


class PassToken(Move, tag="pass_token"):
    @classmethod
    def asides(cls, view: View) -> list[Offer]:
        return [cls.offer("Pass the token")] if view.plays and view.cast.token == view.you else []

    def decide(self, step: Step[State]) -> None:
        cast_moves.pass_token(step)
