"""What happened, in the form that is stored."""

from collections.abc import Iterable
from types import ModuleType
from typing import Annotated, Any, TypeVar

from msgspec import Struct

T = TypeVar("T", bound=Struct)

WORDS = "words"
# What stands in the place of words that their author has erased.
ERASED = "[erased]"

# Free text, as its author typed it. Mark an event's field with this and the author can edit or erase it.
# Rules never branch on words, and no later event copies them.
Words = Annotated[str, WORDS]


class Event(Struct, frozen=True, tag_field="event", omit_defaults=True):
    """Give each a tag with a version, as `tag="love-changed.1"`.

    Once released, a tag's fields and defaults are fixed: add `.2`, and keep `.1` with an `upgraded`.
    """

    def apply(self, state: Any) -> Any:
        """Records the result. No rules, dice or content look-ups, so a rule fix never alters an old game."""
        return state

    def upgraded(self) -> "Event":
        return self


def tagged_in(base: type[T], modules: Iterable[ModuleType]) -> tuple[type[T], ...]:
    """The classes of this kind that these modules define, leaving out any that is only a base for others."""
    return tuple(
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type)
        and issubclass(each, base)
        and each.__module__ == module.__name__
        and each.__struct_config__.tag != each.__name__
    )


def events_in(*modules: ModuleType) -> tuple[type[Event], ...]:
    return tagged_in(Event, modules)
