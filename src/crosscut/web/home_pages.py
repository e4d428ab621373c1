"""The pages before a table: home, the rules, and opening one."""

import asyncio
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.fields import Choice
from crosscut.engine.game import AnyGame
from crosscut.errors import NotFound, Problem
from crosscut.games import GAMES
from crosscut.tables import opening
from crosscut.web import callers, uploads
from crosscut.web.pages import AnyRequest, enter, file_in, page, text_in, typed_in
from crosscut.web.site import site_of
from crosscut.web.your_tables import your_tables


def _game(id: str) -> AnyGame:
    if id not in GAMES:
        raise NotFound("There is no such game.")
    return GAMES[id]


@get("/")
async def home(request: AnyRequest) -> Response[str]:
    registry = site_of(request).registry
    held = await registry.held_by(callers.device(request))
    ids = list(dict.fromkeys(listing.id for _, listing in reversed(held) if listing.game in GAMES))
    tables = your_tables(held, await registry.notes.summaries(ids) if ids else {})
    return page(request, "home.html", games=GAMES, tables=tables)


def _game_page(request: AnyRequest, game: AnyGame, typed: Any, problem: Problem | None = None) -> Response[str]:
    return page(request, "game.html", problem, game=game, options=game.options(packs.built_in(game)), typed=typed)


@get("/games/{game:str}")
async def game_page(request: AnyRequest, game: FromPath[str]) -> Response[str]:
    return _game_page(request, _game(game), {})


@post("/games/{game:str}", request_max_body_size=limits.PACK_BYTES + limits.REQUEST_BYTES)
async def open_table(request: AnyRequest, game: FromPath[str]) -> Response[Any]:
    site, chosen, form, secret = site_of(request), _game(game), await request.form(), callers.device(request)
    typed, name = typed_in(form), text_in(form, "name")
    try:
        site.check_host_key(text_in(form, "host_key"))
        if "trial" in form:
            first = opening.trial_commit(chosen, name.strip() or "Newcomer", site.registry.dice)
        else:
            saved = await file_in(form, "pack")
            pack = await uploads.read_pack(site, saved, chosen) if saved else None
            title = text_in(form, "title").strip() or f"{name.strip()[: limits.NAME - 10]}’s table"
            first = await asyncio.to_thread(
                lambda: opening.first_commit(
                    chosen, title, name, _options(chosen, pack, typed), pack, site.registry.dice
                )
            )
    except Problem as problem:
        return _game_page(request, chosen, typed, problem)
    room, _ = await site.registry.open([first], {opening.HOST: secret})
    return enter(request, room, opening.HOST, secret)


def _options(game: AnyGame, pack: Any, typed: dict[str, list[str]]) -> dict[str, Any]:
    """The form was drawn before the pack was seen, so whatever the pack adds to a choice is what is wanted."""
    drawn = {field.name: field for field in game.options(packs.built_in(game))}
    options = {name: field.parse(typed[f"o-{name}"]) for name, field in drawn.items() if f"o-{name}" in typed}
    for field in game.options(pack) if pack else ():
        before = drawn.get(field.name)
        if isinstance(field, Choice) and isinstance(before, Choice) and options.get(field.name) == before.default():
            known = {option.value for option in before.options}
            options[field.name] = next((o.value for o in field.options if o.value not in known), field.default())
    return options


@get("/games/{game:str}/rules")
async def rules(request: AnyRequest, game: FromPath[str]) -> Response[str]:
    return page(request, "rules.html", game=_game(game))


@get("/api/docs")
async def api_page(request: AnyRequest) -> Response[str]:
    return page(request, "api.html", spec=request.app.openapi_schema.to_schema())


HANDLERS = [home, game_page, open_table, rules, api_page]
