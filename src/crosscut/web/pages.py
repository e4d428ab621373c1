"""What all pages share: drawing one, reading its form, and going on to a table."""

from typing import Any

from litestar import Request, Response
from litestar.datastructures import FormMultiDict, UploadFile
from litestar.response import Redirect

from crosscut.errors import Problem
from crosscut.tables.room import Room
from crosscut.web import callers, failures
from crosscut.web.callers import Caller
from crosscut.web.site import site_of

SEAT = "/t/{table:str}/{holder:str}"

AnyRequest = Request[Any, Any, Any]


def page(request: AnyRequest, template: str, problem: Problem | None = None, **context: Any) -> Response[str]:
    status, error = failures.explained(problem) if problem else (200, "")
    site = site_of(request)
    html = site.renderer.page(template, error=error, needs_key=bool(site.settings.host_key), **context)
    return Response(html, media_type="text/html", status_code=status)


def seat_page(request: AnyRequest, template: str, caller: Caller, **context: Any) -> Response[str]:
    """A page of a table, as one of this browser's seats or as the shared screen."""
    table = caller.room.table
    return page(request, template, game=table.game, title=table.state.title, here=caller.path, **context)


def enter(request: AnyRequest, room: Room, holder: str, secret: str) -> Redirect:
    path = f"{site_of(request).root}/t/{room.id}/{holder}"
    cookies = [callers.cookie(request, secret), callers.in_hand(request, room.id, holder)]
    return Redirect(path, status_code=303, cookies=cookies)


def typed_in(form: FormMultiDict) -> dict[str, list[str]]:
    return {name: [value for value in form.getall(name) if isinstance(value, str)] for name in form}


def text_in(form: FormMultiDict, name: str) -> str:
    return value if isinstance(value := form.get(name), str) else ""


async def file_in(form: FormMultiDict, name: str) -> bytes:
    return await upload.read() if isinstance(upload := form.get(name), UploadFile) else b""
