"""The application, assembled."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import PurePath
from typing import Any

from litestar import Litestar, Response, Router, get, head
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme, Server
from litestar.params import FromPath

from crosscut import limits
from crosscut.errors import NotFound
from crosscut.tables.registry import Registry
from crosscut.web import (
    api,
    binder_api,
    binder_routes,
    chronicle_routes,
    failures,
    file_pages,
    home_pages,
    installing,
    join_pages,
    lab_pages,
    notify_pages,
    prepare_pages,
    prepare_routes,
    replay_routes,
    report_pages,
    sockets,
    table_pages,
    tv_pages,
)
from crosscut.web.compression import compressed
from crosscut.web.guards import Guards
from crosscut.web.posted_forms import ForgetfulRequest
from crosscut.web.rendering import assets
from crosscut.web.site import Settings, Site, site_of

API_VERSION = "1"

_DESCRIPTION = """Every move is an offer taken: read `offers` from the table, and post one's `id` with `args`.

`WS /api/tables/{table}/live` takes the same token, and pushes `{view, lines}` on connecting and whenever this seat's \
output changes. The first push has the last 50 journal lines, or with `?after=N` the lines after that one, \
500 to a push.

Labels, journal wording and the inside of `board` are presentation, and may change."""

# Python's own table, and not the system's: Windows may call a script text/plain, which a browser will not run.
_MEDIA = mimetypes.MimeTypes().types_map[True] | {".js": "text/javascript", ".woff2": "font/woff2"}


@get("/healthz", summary="Whether the server is ready", responses={503: api.FAILURES[503]})
async def healthz(request: api.AnyRequest) -> dict[str, bool]:
    await site_of(request).registry.check()
    return {"ok": True}


@head("/healthz", include_in_schema=False)
async def healthz_head(request: api.AnyRequest) -> None:
    await site_of(request).registry.check()


@get("/static/{version:str}/{name:path}")
async def static(version: FromPath[str], name: FromPath[str]) -> Response[bytes]:
    content = assets().get(name.lstrip("/"))
    if content is None:
        raise NotFound("There is no such file.")
    headers = {"cache-control": "max-age=31536000, immutable"}
    return Response(content, media_type=_MEDIA.get(PurePath(name).suffix, "application/octet-stream"), headers=headers)


def create_app(settings: Settings, registry: Registry) -> Guards:
    site = Site(settings, registry)

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        tending = asyncio.create_task(registry.tend())
        yield
        tending.cancel()
        await asyncio.wait([tending])
        site.workers.close()
        await registry.close()

    groups = (
        home_pages, join_pages, tv_pages, table_pages, file_pages, prepare_pages, replay_routes, lab_pages,
        report_pages, notify_pages, installing,
    )  # fmt: skip
    pages: list[Any] = [static, *chronicle_routes.PAGES, *(each for group in groups for each in group.HANDLERS)]
    description = OpenAPIConfig(
        title="Crosscut",
        version=API_VERSION,
        description=_DESCRIPTION,
        # At /api, Litestar would answer every unknown address with a page of its own.
        path="/api/openapi.json",
        render_plugins=[JsonRenderPlugin(path="/")],
        servers=[Server(settings.root or "/")],
        use_handler_docstrings=True,
        components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
    )
    app = Litestar(
        [
            healthz,
            healthz_head,
            api.ROUTER,
            Router("/api", route_handlers=[*binder_api.HANDLERS, *binder_routes.API, *prepare_routes.API]),
            Router("/api", route_handlers=[*replay_routes.API, *chronicle_routes.API]),
            Router("/", route_handlers=chronicle_routes.FILES, include_in_schema=False),
            Router("/", route_handlers=[*binder_routes.PAGES, *prepare_routes.PAGES], include_in_schema=False),
            notify_pages.read_notifications,
            sockets.live,
            sockets.page_socket,
            Router("/", route_handlers=pages, include_in_schema=False, middleware=[compressed]),
        ],
        state=State({"site": site}),
        lifespan=[lifespan, lab_pages.lifespan, notify_pages.lifespan],
        exception_handlers={Exception: failures.respond, 404: failures.respond},
        openapi_config=description,
        request_max_body_size=limits.REQUEST_BYTES,
        request_class=ForgetfulRequest,
        logging_config=None,
    )
    return Guards(app, settings)
