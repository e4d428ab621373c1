"""Remembering what template macros drew.

A move changes a little of a region, and the rest of it is the same macros with the same arguments. A macro that is
imported without context can see nothing but those arguments, so its last answer will do.
"""

import re
from functools import lru_cache
from typing import Any

from jinja2 import Environment, Template, UndefinedError
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape
from msgspec import Struct

_PLAIN = frozenset({str, int, bool, float, tuple, type(None), Markup})
_SPECIAL = re.compile("[&<>'\"]").search


def _escaped(value: Any) -> str:
    """What `escape` gives, without making a new object of the many values that need nothing done."""
    kind = type(value)
    if kind is Markup or (kind is str and not _SPECIAL(value)):
        return value  # type: ignore[no-any-return]
    return str(value) if kind is int else escape(value)


class _Template(Template):
    @classmethod
    def from_code(cls, *args: Any, **kwargs: Any) -> Template:
        template = super().from_code(*args, **kwargs)
        # Compiled templates call this name only on what they are about to output.
        template.root_render_func.__globals__["escape"] = _escaped
        return template

    def make_module(self, vars: Any = None, shared: bool = False, locals: Any = None) -> TemplateModule:
        module = super().make_module(vars, shared, locals)
        if not vars and not locals:
            for macro in module.__dict__.values():
                if isinstance(macro, Macro) and not macro.caller:
                    macro.__dict__["pure"] = True
        return module


# Typed, or markup could stand in for text that must be escaped.
@lru_cache(maxsize=4096, typed=True)
def _remembered(macro: Macro, /, *args: Any, **kwargs: Any) -> str:
    return macro(*args, **kwargs)


def _is_frozen(values: tuple[Any, ...]) -> bool:
    for value in values:
        if type(value) not in _PLAIN and not isinstance(value, Struct):
            return False
    try:
        hash(values)
    except (TypeError, UndefinedError):
        return False
    return True


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        if type(callee) is not Macro:
            return super().call(callee, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        if "pure" in callee.__dict__ and _is_frozen((*args, *kwargs.values())):
            return _remembered(callee, *args, **kwargs)
        return callee(self.eval_ctx, *args, **kwargs)


class RememberingEnvironment(Environment):
    template_class = _Template
    context_class = _Context
