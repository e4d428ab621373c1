"""A move as a typed object: when it is on offer, what it asks for, and what it does."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from types import ModuleType
from typing import Any, ClassVar, Self

from msgspec import Struct, convert

from crosscut.engine.events import tagged_in
from crosscut.engine.fields import AnyField, Args
from crosscut.engine.offers import Offer, Today


class Move(Struct, tag_field="_move", forbid_unknown_fields=True):
    """Name each with a tag, as `tag="sacrifice"`.

    Its attributes are what its offer was `about`, which nobody types, and its offer's fields, checked by then.
    """

    # Its number in the rulebook.
    rule: ClassVar[int | None] = None
    # The phases, as the game's `phase` gives them, in which it can be among the `offers`. With none, any.
    during: ClassVar[tuple[Hashable, ...]] = ()
    # Starts its offers' ids, to keep them apart from those of any move that the table has or gains.
    scope: ClassVar[str] = ""

    @classmethod
    def offers(cls, view: Any) -> Iterable[Offer]:
        """Those that carry the game forward. Always taking the first with its defaults must never loop."""
        return ()

    @classmethod
    def asides(cls, view: Any) -> Iterable[Offer]:
        """Those that nobody waits for, such as a GM's preparation. Bots never take them."""
        return ()

    @classmethod
    def corrections(cls, view: Any) -> Iterable[Offer]:
        """Those that put something right. The GM makes them; with no GM in person, anyone may call a vote."""
        return ()

    def before_vote(self, state: Any) -> None:
        """A correction may raise `Refused` here, so that the table is not asked about one that could not be made."""

    def decide(self, step: Any) -> None:
        """Rolls dice and emits events through the step, or raises `Refused` before the first roll."""
        raise NotImplementedError

    @classmethod
    def named(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def offer(
        cls,
        label: str,
        *fields: AnyField,
        about: Mapping[str, Hashable] | None = None,
        when: str | int | tuple[object, ...] = "",
        blocked: str | None = None,
        hint: str = "",
        odds: str = "",
        confirm: str = "",
        rule: int | None = None,
        secret: bool = False,
        whom: str = "",
        edits: tuple[Today, ...] = (),
    ) -> Offer:
        """`about` gives the attributes that no field asks for. `Offer` says what the rest mean."""
        offer = Offer(
            cls.named(),
            label,
            fields,
            ".".join(map(str, about.values())) if about else "",
            ".".join(map(str, when)) if isinstance(when, tuple) else when,
            blocked,
            hint,
            odds,
            confirm,
            rule or cls.rule,
            secret,
            whom,
            edits,
            cls,
            tuple(about.items()) if about else (),
            cls.scope,
        )
        return offer.opened_on_today() if edits else offer

    @classmethod
    def of(cls, offer: Offer, args: Args | None = None) -> Self:
        """The move that an offer makes with these checked arguments, or with its defaults."""
        values = dict(offer.subject)
        values.update(offer.default() if args is None else args)
        return convert(cls.gathered(values), cls)

    @classmethod
    def gathered(cls, values: Args) -> Args:
        """A move whose fields are named by a pack gathers them under one attribute here."""
        return values

    @classmethod
    def among(cls, offers: Iterable[Offer]) -> tuple[Offer, ...]:
        """The offers that make this move, or any move of this kind."""
        return tuple([offer for offer in offers if issubclass(offer.makes, cls)])


Offering = Callable[[Any], Iterable[Offer]]


class MoveList:
    """Which of these moves to ask for each kind of offer."""

    def __init__(self, moves: Sequence[type[Move]]) -> None:
        playing = [move for move in moves if _defines(move, "offers")]
        at_any_time: list[Offering] = [move.offers for move in playing if not move.during]
        self.offers: dict[Hashable, list[Offering]] = defaultdict(lambda: at_any_time)
        for phase in {phase for move in playing for phase in move.during}:
            self.offers[phase] = [move.offers for move in playing if not move.during or phase in move.during]
        self.asides: list[Offering] = [move.asides for move in moves if _defines(move, "asides")]
        self.corrections: list[Offering] = [move.corrections for move in moves if _defines(move, "corrections")]


def _defines(move: type[Move], method: str) -> bool:
    return any(method in vars(each) for each in move.__mro__[: move.__mro__.index(Move)])


def moves_in(*modules: ModuleType) -> tuple[type[Move], ...]:
    return tagged_in(Move, modules)
