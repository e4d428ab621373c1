"""The workshop's pages, and what their scripts ask for."""

from collections.abc import Callable, Iterator

import msgspec
from litestar import Response, get, post
from litestar.params import FromPath

from crosscut import limits
from crosscut.errors import TooLarge
from crosscut.web import starters
from crosscut.web.pages import AnyRequest, page
from crosscut.web.site import site_of
from crosscut.web.workers import Worker
from crosscut.web.workshop import jobs, shapes

# As JSON, a draft's quotes and line breaks take more room, and its edits come with it.
_SENT_BYTES = 3 * limits.PACK_BYTES
# A larger draft waits with uploaded files, so that it holds up nobody's typing.
_QUICK_BYTES = 128 * 1024


async def _ask(
    request: AnyRequest, worker: Worker, job: Callable[[bytes, str], Iterator[bytes]], sent: bytes
) -> Response[bytes]:
    found: list[bytes] = []
    async with worker.turn():
        await worker.run(found.append, job, sent, site_of(request).root)
    return Response(found[0], media_type="application/json", status_code=200)


@get("/workshop")
async def index(request: AnyRequest) -> Response[str]:
    return page(
        request, "workshop/index.html", title="The workshop", starters=await starters.listed(), blank=starters.BLANK
    )


@get("/workshop/draft")
async def bench(request: AnyRequest) -> Response[str]:
    return page(
        request, "workshop/bench.html", title="The workshop", shape=msgspec.json.encode(shapes.whole()).decode()
    )


@get("/workshop/starters/{key:str}")
async def starter(key: FromPath[str]) -> dict[str, str]:
    return {"text": starters.text_of(key)}


@post("/workshop/check", request_max_body_size=_SENT_BYTES)
async def check(request: AnyRequest) -> Response[bytes]:
    sent, workers = await request.body(), site_of(request).workers
    worker = workers.drafts if len(sent) <= _QUICK_BYTES else workers.for_size(limits.PACK_BYTES)
    return await _ask(request, worker, jobs.check, sent)


@post("/workshop/playtest", request_max_body_size=_SENT_BYTES)
async def playtest(request: AnyRequest) -> Response[bytes]:
    return await _ask(request, site_of(request).workers.forecasts, jobs.play_it, await request.body())


@post("/workshop/read", request_max_body_size=_SENT_BYTES)
async def read_file(request: AnyRequest) -> Response[bytes]:
    if len(saved := await request.body()) > limits.PACK_BYTES:
        raise TooLarge("A game’s file may be at most 1 MB.")
    return await _ask(request, site_of(request).workers.for_size(len(saved)), jobs.read_file, saved)


HANDLERS = [index, bench, starter, check, playtest, read_file]
