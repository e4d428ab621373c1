"""The Lab in the browser: pick a question, move the numbers, see a chart."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

from litestar import Litestar, Response, get, post
from litestar.datastructures import FormMultiDict, UploadFile
from litestar.params import FromPath
from markupsafe import Markup

from crosscut import limits
from crosscut.engine.fields import Picks, Spread
from crosscut.engine.text import printable, shortened
from crosscut.errors import Invalid, Problem, TooLarge
from crosscut.games import GAMES
from crosscut.lab import brought, forms
from crosscut.lab.brought import Brought
from crosscut.lab.examples import EXAMPLES
from crosscut.lab.jobs import Answer, Job
from crosscut.lab.runner import Runner
from crosscut.lab.settings import written
from crosscut.web import failures, starters
from crosscut.web.pages import AnyRequest, file_in, page, text_in, typed_in
from crosscut.web.site import site_of

_PACK_FORM_BYTES = 2 * limits.PACK_BYTES + limits.REQUEST_BYTES
# Only so that each change of a number need not read the pack again.
_PACKS_KEPT = 4
_MEDIA = {"csv": "text/csv", "html": "text/html"}


@asynccontextmanager
async def lifespan(app: Litestar) -> AsyncIterator[None]:
    # Two, so that a question's odds do not wait behind a playtest.
    app.state.lab_runners = lab_runners = {"odds": Runner(), "playtests": Runner()}
    app.state.brought = {}
    yield
    for runner in lab_runners.values():
        runner.close()


def _query(request: AnyRequest) -> dict[str, list[str]]:
    return {name: request.query_params.getall(name) for name in request.query_params}


async def _ask(request: AnyRequest, job: Job) -> tuple[Answer, Problem | None]:
    runner: Runner = request.app.state.lab_runners["playtests" if job.form == forms.PLAYTEST else "odds"]
    try:
        return await runner.ask(job), None
    except Problem as problem:
        return Answer(), problem


def _page(request: AnyRequest, template: str, answer: Answer, problem: Problem | None, **context: Any) -> Response[str]:
    """A refusal goes where the answer would have been, beside the form as it was typed."""
    status, refusal = failures.explained(problem) if problem else (200, "")
    response = page(request, template, answer=Markup(answer.html), refusal=refusal, **context)
    response.status_code = status
    return response


def _typed(form: forms.Form, query: forms.Query) -> dict[str, list[str]]:
    """What each control should hold."""
    typed = {}
    for field in form.fields:
        usual, sent = written(form.usual[field.name]), list(query.get(forms.OWN + field.name, ()))
        if isinstance(field, Spread):
            typed[field.name] = sent if len(sent) == len(field.parts) else usual.split(",")
        elif isinstance(field, Picks):
            typed[field.name] = sent or ([""] if "vary" in query else usual.split(","))
        else:
            typed[field.name] = sent or [usual]
    return typed


async def _index(request: AnyRequest, problem: Problem | None = None) -> Response[str]:
    # With no file, a homebrew game has no rules to ask about.
    games = [(game, forms.forms(id)) for id, game in GAMES.items() if id != starters.GAME]
    ready = await starters.listed() if starters.GAME in GAMES else ()
    return page(request, "lab/index.html", problem, title="The Lab", games=games, examples=EXAMPLES, starters=ready)


@get("/lab")
async def index(request: AnyRequest) -> Response[str]:
    return await _index(request)


@get("/lab/dice")
async def dice(request: AnyRequest) -> Response[str]:
    asked = {name: forms.last(_query(request), name).replace("\r\n", "\n") for name in ("dice", "outcomes", "across")}
    asked["dice"] = asked["dice"] or "2d6"
    answer, problem = await _ask(request, Job("", "", {name: [typed] for name, typed in asked.items()}))
    typed = tuple(asked.values())
    example = next((each for each in EXAMPLES if (each.dice, each.outcomes, each.across) == typed), None)
    return _page(
        request, "lab/dice.html", answer, problem, title="Dice odds", typed=typed, examples=EXAMPLES, example=example
    )


async def _question(
    request: AnyRequest, game: str, name: str, query: dict[str, list[str]], pack: Brought | None = None, file: str = ""
) -> Response[str]:
    offered = pack.forms if pack else forms.forms(game)
    form, is_playtest, save = forms.form_named(offered, name), name == forms.PLAYTEST, forms.last(query, "save")
    job = Job(game, name, query, pack=pack.json if pack else "", pack_file=file)
    # A playtest is slow, so it waits to be asked for.
    answer, problem = await _ask(request, job) if query or not is_playtest else (Answer(), None)
    if save in answer.files:
        headers = {"content-disposition": f'attachment; filename="{game}-playtest.{save}"'}
        return Response(answer.files[save], media_type=_MEDIA[save], headers=headers)
    called = pack.name if pack else GAMES[game].name
    return _page(
        request,
        "lab/question.html",
        answer,
        problem,
        title=f"{called} in the Lab",
        game=GAMES[game],
        name=called,
        pack=pack,
        file_name=file,
        offered=offered,
        form=form,
        is_playtest=is_playtest,
        typed=_typed(form, query),
        query=query,
        forms=forms,
        again=urlencode({**query, **answer.again}, doseq=True) if answer.again else "",
    )


@get("/lab/{game:str}/{name:str}")
async def question(request: AnyRequest, game: FromPath[str], name: FromPath[str]) -> Response[str]:
    return await _question(request, game, name, _query(request))


async def _brought(request: AnyRequest, sent: FormMultiDict) -> tuple[Brought, str]:
    """The pack, as a file, as the text that a page holds or by a starter's name, and its file's name."""
    upload, known = sent.get("file"), request.app.state.brought
    name = upload.filename if isinstance(upload, UploadFile) else text_in(sent, "file_name")
    # A form turns each line's end into two characters.
    saved = await file_in(sent, "file") or text_in(sent, "pack").replace("\r\n", "\n")
    if starter := text_in(sent, "starter"):
        saved, name = starters.text_of(starter), f"{starter}.toml"
    if not saved:
        raise Invalid("Choose a pack’s file. That one was empty.")
    if saved not in known:
        found: list[Brought] = []
        async with site_of(request).workers.for_size(0).turn() as worker:
            await worker.run(found.append, brought.read, saved)
        known[saved] = found[0]
        if len(known) > _PACKS_KEPT:
            del known[next(iter(known))]
    return known[saved], shortened(printable(name), limits.NAME) or "pack.toml"


@post("/lab/pack", status_code=200, request_max_body_size=_PACK_FORM_BYTES)
async def load_pack(request: AnyRequest) -> Response[str]:
    try:
        pack, file = await _brought(request, await request.form())
    except Problem as problem:
        return await _index(request, problem)
    return await _question(request, pack.game, forms.PLAYTEST, {}, pack, file)


@post("/lab/{game:str}/{name:str}", status_code=200, request_max_body_size=_PACK_FORM_BYTES)
async def question_of_pack(request: AnyRequest, game: FromPath[str], name: FromPath[str]) -> Response[str]:
    """A question in the address, as from a link, takes the place of the form's."""
    sent = await request.form()
    pack, file = await _brought(request, sent)
    if pack.game != game:
        raise Invalid(f"That pack is for {pack.name}.")
    query = _query(request) or {key: each for key, each in typed_in(sent).items() if key not in ("pack", "file_name")}
    if sum(len(key) + len(value) for key, each in query.items() for value in each) > limits.ADDRESS_BYTES:
        raise TooLarge("A question may be at most 16 KB, apart from its pack.")
    return await _question(request, game, name, {} if "fresh" in query else query, pack, file)


HANDLERS = [index, dice, question, load_pack, question_of_pack]
