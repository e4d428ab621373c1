"""The Lab in the browser: pick a question, move the numbers, see a chart."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlencode

from litestar import Litestar, Response, get
from litestar.params import FromPath
from markupsafe import Markup

from crosscut.engine.fields import Picks, Spread
from crosscut.errors import Problem
from crosscut.games import GAMES
from crosscut.lab import forms
from crosscut.lab.jobs import Answer, Job
from crosscut.lab.settings import written
from crosscut.lab.workshop import Workshop
from crosscut.web import failures
from crosscut.web.pages import AnyRequest, page

EXAMPLES = ("2d6", "4d6kh3", "d20 adv", "4dF", "5d10cs>=8", "d6!")
_MEDIA = {"csv": "text/csv", "html": "text/html"}


@asynccontextmanager
async def lifespan(app: Litestar) -> AsyncIterator[None]:
    # Two, so that a question's odds do not wait behind a playtest.
    app.state.workshops = workshops = {"odds": Workshop(), "playtests": Workshop()}
    yield
    for workshop in workshops.values():
        workshop.close()


def _query(request: AnyRequest) -> dict[str, list[str]]:
    return {name: request.query_params.getall(name) for name in request.query_params}


async def _ask(request: AnyRequest, job: Job) -> tuple[Answer, Problem | None]:
    workshop: Workshop = request.app.state.workshops["playtests" if job.form == forms.PLAYTEST else "odds"]
    try:
        return await workshop.ask(job), None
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


@get("/lab")
async def index(request: AnyRequest) -> Response[str]:
    return page(request, "lab/index.html", title="The Lab", games=[(g, forms.forms(id)) for id, g in GAMES.items()])


@get("/lab/dice")
async def dice(request: AnyRequest) -> Response[str]:
    typed = forms.last(_query(request), "dice") or EXAMPLES[0]
    answer, problem = await _ask(request, Job("", "", {"dice": [typed]}))
    return _page(request, "lab/dice.html", answer, problem, title="Dice odds", dice=typed, examples=EXAMPLES)


@get("/lab/{game:str}/{name:str}")
async def question(request: AnyRequest, game: FromPath[str], name: FromPath[str]) -> Response[str]:
    form, query = forms.form_named(game, name), _query(request)
    is_playtest, save = name == forms.PLAYTEST, forms.last(query, "save")
    # A playtest is slow, so it waits to be asked for.
    answer, problem = await _ask(request, Job(game, name, query)) if query or not is_playtest else (Answer(), None)
    if save in answer.files:
        headers = {"content-disposition": f'attachment; filename="{game}-playtest.{save}"'}
        return Response(answer.files[save], media_type=_MEDIA[save], headers=headers)
    return _page(
        request,
        "lab/question.html",
        answer,
        problem,
        title=f"{GAMES[game].name} in the Lab",
        game=GAMES[game],
        form=form,
        is_playtest=is_playtest,
        typed=_typed(form, query),
        query=query,
        forms=forms,
        again=urlencode({**query, **answer.again}, doseq=True) if answer.again else "",
    )


HANDLERS = [index, dice, question]
