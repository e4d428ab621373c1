"""Every error as a status and a sentence: JSON for programs, a page for people."""

import logging
from typing import Any

from litestar import Request, Response
from litestar.exceptions import HTTPException, InternalServerException, ValidationException

from crosscut import errors
from crosscut.web.site import site_of

logger = logging.getLogger("crosscut")

_STATUSES: dict[type[Exception], int] = {
    errors.TooLarge: 413,
    errors.Invalid: 400,
    errors.Refused: 422,
    errors.Gone: 409,
    errors.Unauthorised: 401,
    errors.NotFound: 404,
    errors.Unavailable: 503,
}


def explained(error: Exception) -> tuple[int, str]:
    for kind, status in _STATUSES.items():
        if isinstance(error, kind):
            return status, str(error)
    if isinstance(error, MemoryError):
        return 503, "The server is short of memory. Try again shortly."
    if isinstance(error, InternalServerException) and "disconnected" in error.detail:
        return 400, "The request did not arrive whole."
    if isinstance(error, RecursionError):
        return 400, "That is nested too deeply to read."
    if isinstance(error, ValidationException) and isinstance(error.extra, list):
        return 400, " ".join(f"{each.get('key', 'The request')}: {each.get('message')}." for each in error.extra)
    if isinstance(error, HTTPException) and error.status_code == 413:
        return 413, "That is too large. The limits are 64 MB for an archive, 1 MB for a pack, and otherwise 256 KB."
    if isinstance(error, HTTPException) and error.status_code < 500:
        return error.status_code, "There is nothing at this address." if error.status_code == 404 else error.detail
    logger.error("A request failed", exc_info=error)
    return 500, "Something went wrong on the server."


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Any]:
    status, detail = explained(error)
    headers = dict(getattr(error, "headers", None) or {})
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        page = site_of(request).renderer.page("error.html", detail=detail)
        return Response(page, status_code=status, media_type="text/html", headers=headers)
    return Response({"detail": detail}, status_code=status, media_type="application/json", headers=headers)
