"""What lets a browser install Crosscut, and lets the installed app take up a seat."""

import re
from typing import Any

from litestar import Response, get, post
from litestar.response import Redirect

from crosscut.errors import Invalid
from crosscut.web.pages import AnyRequest, page, text_in
from crosscut.web.rendering import assets
from crosscut.web.site import site_of

_WAY_IN = re.compile(r"/(?:seat|join)/[A-Za-z0-9_-]{1,100}")


@get("/manifest.webmanifest")
async def manifest(request: AnyRequest) -> Response[str]:
    return Response(site_of(request).renderer.page("manifest.json"), media_type="application/manifest+json")


@get("/worker.js")
async def worker() -> Response[bytes]:
    """Not with the other scripts, as its address is its scope and must never change."""
    return Response(assets()["worker.js"], media_type="text/javascript")


@post("/open")
async def open_link(request: AnyRequest) -> Response[Any]:
    """An installed app has no address bar, and on iOS no link opens in it."""
    if found := _WAY_IN.search(text_in(await request.form(), "link")):
        return Redirect(site_of(request).root + found[0], status_code=303)
    problem = Invalid("That is not a seat’s link or an invite. Copy all of it, and paste it again.")
    return page(request, "open_link.html", problem)


HANDLERS = [manifest, worker, open_link]
