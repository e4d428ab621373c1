"""Remembering what template macros drew.

A move changes a little of a region, and the rest of it is the same macros with the same arguments. A macro that is
imported without context can see nothing but those arguments, so its last answer will do.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from types import BuiltinFunctionType, FunctionType, MethodType
from typing import Any, TypeVar

from jinja2 import Environment, Template, UndefinedError, nodes
from jinja2.compiler import CodeGenerator, Frame
from jinja2.environment import TemplateModule
from jinja2.runtime import Context, Macro
from markupsafe import Markup, escape
from msgspec import Struct

from crosscut.engine.offers import Offer

S = TypeVar("S", bound=str)

# In characters.
LONG = 16_000
LONG_ONES_KEPT = 16_000_000

# Each kind of struct is added as it is met.
_frozen_types: set[type] = {str, int, bool, float, tuple, type(None), Markup}
_FUNCTIONS = frozenset({FunctionType, MethodType, BuiltinFunctionType})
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


def remembering(draw: Callable[..., S], count: int) -> Callable[..., S]:
    """A cache that is bounded in size as well as in count, since people's words can make one drawing megabytes long."""
    long_ones = 0

    # Typed, or markup could stand in for text that must be escaped.
    @lru_cache(maxsize=count, typed=True)
    def remembered(*args: Any, **kwargs: Any) -> S:
        nonlocal long_ones
        drawn = draw(*args, **kwargs)
        if len(drawn) > LONG:
            long_ones += len(drawn)
            if long_ones > LONG_ONES_KEPT:
                long_ones = 0
                remembered.cache_clear()
        return drawn

    return remembered


_remembered = remembering(Macro.__call__, 4096)
# A table's own forms are wanted seldom but all evening, and would be pushed out by boards that change with each move.
_lasting = remembering(Macro.__call__, 4096)


def _is_frozen(values: tuple[Any, ...]) -> bool:
    if not _frozen_types.issuperset(map(type, values)):
        _frozen_types.update(type(value) for value in values if isinstance(value, Struct))
        if not _frozen_types.issuperset(map(type, values)):
            return False
    try:
        hash(values)
    except (TypeError, UndefinedError):
        return False
    return True


class _Context(Context):
    def call(self, callee: Any, /, *args: Any, **kwargs: Any) -> Any:
        kind = type(callee)
        if kind is not Macro and (kind not in _FUNCTIONS or hasattr(callee, "jinja_pass_arg")):
            return super().call(callee, *args, **kwargs)
        if kwargs:
            kwargs.pop("_loop_vars", None)
            kwargs.pop("_block_vars", None)
        if kind is not Macro:
            return callee(*args, **kwargs)
        if "pure" in callee.__dict__ and _is_frozen((*args, *kwargs.values()) if kwargs else args):
            lasting = args and type(args[0]) is Offer and args[0].kind == "table"
            return (_lasting if lasting else _remembered)(callee, *args, **kwargs)
        return callee(self.eval_ctx, *args, **kwargs)


class _Generator(CodeGenerator):
    def visit_Getattr(self, node: nodes.Getattr, frame: Frame) -> None:
        """Tries the attribute itself before calling on Jinja, which also knows about keys and what is undefined."""
        self.write("(_got if (_got := getattr(_of := ")
        self.visit(node.node, frame)
        self.write(f", {node.attr!r}, missing)) is not missing else environment.getattr(_of, {node.attr!r}))")


class RememberingEnvironment(Environment):
    code_generator_class = _Generator
    template_class = _Template
    context_class = _Context
