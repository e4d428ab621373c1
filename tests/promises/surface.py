"""All that a program or a stored table can depend on, a line for each.

`python -m tests.promises.surface` adds what is new to `surface.txt`. It removes nothing, and nor should anyone else.
"""

import inspect
import tempfile
from pathlib import Path
from random import Random

import click
from msgspec import NODEFAULT, Struct, structs
from msgspec import inspect as types

import crosscut
from crosscut import cli, kit
from crosscut.engine import packs, seats
from crosscut.engine.events import events_in
from crosscut.engine.fields import Choice
from crosscut.games import GAMES
from crosscut.tables import events, menu
from tests.support.playing import ready, wander
from tests.support.servers import Server

PINNED = Path(__file__).with_name("surface.txt")


def python():
    for name in crosscut.__all__:
        thing = getattr(crosscut, name)
        yield f"python {name}"
        if inspect.isfunction(thing):
            for place, each in enumerate(inspect.signature(thing).parameters.values()):
                where = place if each.kind < each.VAR_POSITIONAL else each.kind.description
                default = "" if each.default is each.empty else f" = {each.default!r}"
                yield f"python {name} takes {each.name} ({where}){default}"
        elif inspect.isclass(thing) and not issubclass(thing, Exception):
            own = {*getattr(thing, "__annotations__", ()), *dir(thing)} - {*dir(Struct), *dir(tuple)}
            yield from (f"python {name}.{each}" for each in own if not each.startswith("_"))


# What `docs/your-own-game.md` promises of the kit's classes, which have more.
KIT = {
    "Event": "apply lines discloses",
    "Game": "min_seats max_seats has_gm has_dice duration credit content_notes settings rules start settle choose "
    "formality",
    "Move": "offers asides corrections decide offer",
    "Offer": "move label",
    "State": "players gm name_of over you",
    "Step": "state seat emit roll pick shuffled",
}


def kit_names():
    for name in kit.__all__:
        yield f"kit {name}"
        thing, members = getattr(kit, name), KIT.get(name, "").split()
        yield from (f"kit {name}.{each}" for each in members if hasattr(thing, each))
        calls = {f"{name}.{each}": getattr(thing, each, None) for each in members} or {name: thing}
        for called, call in calls.items():
            if callable(call) and name not in ("Line", "Refused", "Words", "replace"):
                for place, each in enumerate(inspect.signature(call).parameters.values()):
                    yield f"kit {called} takes {each.name} ({place if each.kind < each.VAR_POSITIONAL else 'by name'})"


def commands():
    context = click.Context(cli.crosscut)
    for name in cli.crosscut.list_commands(context):
        yield f"command {name}"
        for each in cli.crosscut.get_command(context, name).params:
            if isinstance(each, click.Option):
                yield from (f"command {name} {flag}" for flag in each.opts)
            if each.envvar:
                yield f"variable {each.envvar}"


def api():
    with tempfile.TemporaryDirectory() as scratch:
        server = Server(Path(scratch) / "empty.db")
        described = server.http.get("/api/openapi.json").json()
        server.stop()
    for path, methods in described["paths"].items():
        yield from (f"route {method.upper()} {path}" for method in methods)
    for name, shape in described["components"]["schemas"].items():
        yield from (f"shape {name}.{key}" for key in shape.get("properties", ()))
    yield from (f"move {name}" for name in menu.MOVES)


def _fields(prefix, fields, values=True):
    for field in fields:
        yield f"{prefix} {field.name} ({field.__struct_config__.tag})"
        if values and isinstance(field, Choice):
            yield from (f"{prefix} {field.name} = {option.value}" for option in field.options)


def lab_and_options():
    for id, game in GAMES.items():
        yield from (f"{id} seats {count}" for count in range(game.min_seats, game.max_seats + 1))
        yield from _fields(f"{id} option", game.options(packs.built_in(game)))
        yield from _fields(f"{id} bot-setting", game.bot_settings)
        yield from (f"{id} bots {name}" for name in game.policies)
        yield from (f"{id} metric {name}" for name in game.metric_labels)
        yield from _fields(f"{id} solve", game.solver.fields if game.solver else ())
        for question in game.questions:
            yield f"{id} question {question.name}"
            yield from _fields(f"{id} question {question.name}", question.fields)


def _keys(shape, path, within=()):
    """Each key that a stored value may have, with its default. Names of Python types are left out."""
    match shape:
        case types.StructType() if shape.cls not in within:
            defaults = {field.encode_name: field.default for field in structs.fields(shape.cls)}
            for field in shape.fields:
                default = defaults[field.encode_name]
                plain = default is not NODEFAULT and not isinstance(default, Struct)
                yield f"{path}.{field.encode_name}" + (f" = {default!r}" if plain else "")
                yield from _keys(field.type, f"{path}.{field.encode_name}", (*within, shape.cls))
        case types.UnionType():
            for each in shape.types:
                yield from _keys(each, path, within)
        case types.Metadata(type=inner) | types.CollectionType(item_type=inner) | types.DictType(value_type=inner):
            yield from _keys(inner, path, within)


def stored():
    kinds = {"table": events_in(seats, events, *menu.FEATURES)} | {id: game.events for id, game in GAMES.items()}
    for owner, each in kinds.items():
        for kind in each:
            tag = f"{owner} event {kind.__struct_config__.tag}"
            yield tag
            yield from _keys(types.type_info(kind), tag)
    for id, game in GAMES.items():
        yield from _keys(types.type_info(game.pack_type), f"{id} pack")


def moves():
    """Every move's name, and the fields that seeded play comes upon.

    If a change to the rules only keeps play from reaching a field, add a seed.
    """
    for id, game in GAMES.items():
        yield from (f"{id} move {move.named()}" for move in game.moves)
        for seed in (0, 1, 2, 20) if id == "earth-resists" else range(3):
            table = ready(id, seed=seed)
            for _ in wander(table, Random(seed)):
                for offer in (offer for seat in table.seats for offer in menu.passing_offers(table.table, seat)):
                    if offer.move not in menu.MOVES:
                        yield from _fields(f"{id} move {offer.move}", offer.fields, values=False)


def surface():
    return {*python(), *kit_names(), *commands(), *api(), *lab_and_options(), *stored(), *moves()}


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | surface())), encoding="utf-8")
