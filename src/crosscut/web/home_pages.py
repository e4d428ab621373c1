"""The pages before a table: home, the rules, and opening one."""

import asyncio
from typing import Any

from litestar import Response, get, post
from litestar.params import FromPath, FromQuery

from crosscut import limits
from crosscut.engine import packs
from crosscut.engine.events import Event
from crosscut.engine.fields import Choice
from crosscut.engine.game import AnyGame
from crosscut.errors import NotFound, Problem
from crosscut.games import GAMES
from crosscut.tables import opening
from crosscut.tables.events import Commit
from crosscut.web import callers, starters, uploads
from crosscut.web.pages import AnyRequest, enter, file_in, page, text_in, typed_in
from crosscut.web.site import site_of
from crosscut.web.workshop import pages as workshop_pages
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
    return page(request, "home.html", games=GAMES, tables=tables, starters=await starters.listed())


async def _content(game: AnyGame, starter: str) -> Any:
    """What the game's page is drawn from: its own pack, or one of the homebrew games that come ready."""
    return await starters.pack_of(starter) if starter and game.id == starters.GAME else packs.built_in(game)


async def _game_page(
    request: AnyRequest, game: AnyGame, starter: str, typed: Any, problem: Problem | None = None
) -> Response[str]:
    pack, own = await _content(game, starter), game.id == starters.GAME
    # A homebrew game's page is for one of the ready games, for a file, or else for the open table.
    way = ("starter" if starter else "file" if "bring" in request.query_params else "open") if own else ""
    context = {"way": way, "starter": starter if own else "", "starters": await starters.listed() if own else ()}
    return page(
        request,
        "game.html",
        problem,
        game=game.for_pack(pack),
        pack=pack,
        options=game.options(pack),
        typed=typed,
        **context,
    )


@get("/games/{game:str}")
async def game_page(request: AnyRequest, game: FromPath[str], starter: FromQuery[str] = "") -> Response[str]:
    return await _game_page(request, _game(game), starter, {})


@post("/games/{game:str}", request_max_body_size=limits.PACK_BYTES + limits.REQUEST_BYTES)
async def open_table(request: AnyRequest, game: FromPath[str]) -> Response[Any]:
    site, chosen, form, secret = site_of(request), _game(game), await request.form(), callers.device(request)
    typed, name, starter = typed_in(form), text_in(form, "name"), text_in(form, "starter")
    drawn = await _content(chosen, starter)
    try:
        site.check_host_key(text_in(form, "host_key"))
        if "trial" in form:
            first = opening.trial_commit(chosen.for_pack(drawn), name.strip() or "Newcomer", site.registry.dice, drawn)
        else:
            saved = await file_in(form, "pack") or text_in(form, "draft")
            pack = await uploads.read_pack(site, saved, chosen) if saved else drawn

            def made() -> Commit[Event]:
                title = text_in(form, "title").strip() or _title(chosen, pack, name)
                options, by_post = _options(chosen, drawn, pack, typed), "by_post" in form
                return opening.first_commit(chosen, title, name, options, pack, site.registry.dice, by_post=by_post)

            first = await asyncio.to_thread(made)
    except Problem as problem:
        return await _game_page(request, chosen, starter, typed, problem)
    room, _ = await site.registry.open([first], {opening.HOST: secret})
    return enter(request, room, opening.HOST, secret)


def _title(game: AnyGame, pack: Any, host: str) -> str:
    """The home page knows a table's title, and not the name that its pack gives the game."""
    own = game.for_pack(pack).name
    return own[: limits.NAME] if own != game.name else f"{host.strip()[: limits.NAME - 10]}’s table"


def _options(game: AnyGame, shown: Any, pack: Any, typed: dict[str, list[str]]) -> dict[str, Any]:
    """The form was drawn before the pack was seen, so whatever the pack adds to a choice is what is wanted."""
    drawn = {field.name: field for field in game.options(shown)}
    options = {name: field.parse(typed[f"o-{name}"]) for name, field in drawn.items() if f"o-{name}" in typed}
    for field in game.options(pack) if pack is not shown else ():
        before = drawn.get(field.name)
        if isinstance(field, Choice) and isinstance(before, Choice) and options.get(field.name) == before.default():
            known = {option.value for option in before.options}
            options[field.name] = next((o.value for o in field.options if o.value not in known), field.default())
    return options


@get("/games/{game:str}/rules")
async def rules(request: AnyRequest, game: FromPath[str], starter: FromQuery[str] = "") -> Response[str]:
    return page(request, "rules.html", game=_game(game).for_pack(await _content(_game(game), starter)))


@get("/api/docs")
async def api_page(request: AnyRequest) -> Response[str]:
    return page(request, "api.html", spec=request.app.openapi_schema.to_schema())


HANDLERS = [home, game_page, open_table, rules, api_page, *workshop_pages.HANDLERS]
