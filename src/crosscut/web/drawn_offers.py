"""An offer as a page draws it: with today's values, and with no recipient chosen."""

from typing import Any

import msgspec
from msgspec.structs import replace

from crosscut.engine.fields import Picks
from crosscut.engine.offers import Offer, today


def _opened(offer: Offer) -> Offer:
    current = offer.current({})
    presets: dict[str, Any] = {name: _as_preset(value) for name, value in current.items()}
    if offer.whom:
        presets[offer.whom] = () if isinstance(offer.field(offer.whom), Picks) else ""
    fields: tuple[Any, ...] = offer.fields
    edits = offer.edits
    if edits and edits[-1].subject:
        # For a subject that has no values yet.
        edited = {name for each in edits for name, _ in each.values}
        edits += (today({}, **{f.name: _as_preset(f.default()) for f in fields if f.name in edited}),)
    fields = tuple(replace(f, preset=presets[f.name]) if f.name in presets else f for f in fields)
    return replace(offer, fields=fields, edits=edits)


def _as_preset(value: Any) -> Any:
    return tuple(value.values() if isinstance(value, dict) else value) if isinstance(value, dict | list) else value


def opened(offer: Offer) -> Offer:
    return _opened(offer) if offer.edits or offer.whom else offer


def as_typed(value: Any) -> list[str]:
    """A field's value as its controls hold it."""
    if isinstance(value, bool):
        return ["true"] * value
    many = _as_preset(value)
    return [str(each) for each in many] if isinstance(many, tuple) else ["" if value is None else str(value)]


def edits_json(offer: Offer) -> str:
    """Each subject with its values, for edits.js."""
    found = []
    for each in offer.edits:
        values = {name: as_typed(replace(offer.field(name), preset=value).default()) for name, value in each.values}
        found.append(({name: as_typed(value) for name, value in each.subject}, values))
    return msgspec.json.encode(found).decode()
