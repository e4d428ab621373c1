"""The catch-up, which a page asks for when its reader comes back."""

from litestar import get
from litestar.params import FromPath, FromQuery

from crosscut.tables import catch_up, clock
from crosscut.tables.journal import Entry
from crosscut.tables.moves.safety import is_x_card
from crosscut.tables.seat_view import recap
from crosscut.web import callers
from crosscut.web.pages import SEAT, AnyRequest
from crosscut.web.site import site_of

# The next move must stay close, so only the last few lines are open. The journal has any that are not here at all.
OPEN = 5
FOLDED = 80


def _is_news(entry: Entry) -> bool:
    return entry.line.style != "note" or bool(entry.line.quote)


@get(f"{SEAT}/missed")
async def missed(
    request: AnyRequest, table: FromPath[str], holder: FromPath[str], after: FromQuery[int] = 0
) -> dict[str, str]:
    caller = await callers.by_cookie(request, table, holder)
    at, seat = caller.room.table, caller.viewer
    found = catch_up.missed(at, seat, clock.minute(), after) if seat and not at.seats[seat].away else None
    if found is None:
        return {"html": ""}
    # A latecomer's recap tells the story already.
    public = () if recap(at, seat) else found.public
    news = [place for place, entry in enumerate(public) if _is_news(entry)][-OPEN:]
    if not (news or found.private or any(is_x_card(entry.line) for entry in public)):
        return {"html": ""}
    html = site_of(request).renderer.macro(
        "table/post.html",
        "missed",
        found.since,
        [entry.line for entry in found.private[-FOLDED:]],
        sum(is_x_card(entry.line) for entry in public),
        [public[place].line for place in news],
        [entry.line for entry in public[-FOLDED:]] if len(public) > len(news) else [],
        len(public),
    )
    return {"html": html}
