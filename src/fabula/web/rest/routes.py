"""The API's addresses. Each route's docstring is its description.

A route takes its body as bytes: parsing a large one on the event loop would stall every request.
"""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from fabula.web.desk import Desk
from fabula.web.rest import commands, lookups, requests, results
from fabula.web.rest.commands import Command, Q
from fabula.web.rest.description import PROBLEMS, body_of
from fabula.web.rest.stories import Batch, quick_batch
from fabula.web.rest.validation import validated
from fabula.web.uploads import QUICK_BYTES

router = APIRouter(responses=PROBLEMS, generate_unique_id_function=lambda route: route.name)

_JSON = "application/json"
_QUICK_STORIES = 16


def _post(name: str, takes: type[BaseModel], gives: type[BaseModel]) -> Callable[[Any], Any]:
    return router.post(f"/api/v1/{name}", response_model=gives, openapi_extra=body_of(takes))


@_post("tag", requests.TagRequest, results.TagAnswer)
async def tag(http: Request) -> Response:
    """Tag stories. One that cannot be judged keeps its place, with no tags, and says why."""
    return await _run(http, requests.TagRequest, commands.tag)


@_post("parse", requests.ParseRequest, results.ParseAnswer)
async def parse(http: Request) -> Response:
    """List the elements of scripts."""
    return await _run(http, requests.ParseRequest, commands.parse)


@_post("characters", requests.CharactersRequest, results.CharactersAnswer)
async def characters(http: Request) -> Response:
    """Tell who speaks in screenplays, and who hears whom."""
    return await _run(http, requests.CharactersRequest, commands.characters)


@_post("emotions", requests.EmotionsRequest, results.EmotionsAnswer)
async def emotions(http: Request) -> Response:
    """Show how stories feel from start to end."""
    return await _run(http, requests.EmotionsRequest, commands.emotions)


@_post("similar", requests.SimilarRequest, results.SimilarAnswer)
async def similar(http: Request) -> Response:
    """Find the library's stories that are most like each story: a result for each neighbour.

    The filters choose among the neighbours.
    """
    return await _look_up(http, requests.SimilarRequest, lookups.similar)


@_post("compare", requests.CompareRequest, results.CompareAnswer)
async def compare(http: Request) -> Response:
    """Tell how alike two stories are, and in what."""
    return await _look_up(http, requests.CompareRequest, lookups.compare)


@_post("taxonomy", requests.TaxonomyRequest, results.TaxonomyAnswer)
async def taxonomy(http: Request) -> Response:
    """Tell what kind each story is, or sort the library into kinds. The result is one taxonomy.

    Stories are placed in the library's last taxonomy, or else among the story types that come
    with Fabula. Without `stories`, a taxonomy is built, and the library does not keep it.
    """
    return await _look_up(http, requests.TaxonomyRequest, lookups.taxonomy)


@_post("analyze", requests.AnalyzeRequest, results.AnalyzeAnswer)
async def analyze(http: Request) -> Response:
    """Tell everything about each story."""
    return await _look_up(http, requests.AnalyzeRequest, lookups.analyze)


@router.get("/api/v1/library", response_model=results.LibraryAnswer)
async def library(http: Request, request: Annotated[requests.ListRequest, Query()]) -> Response:
    """List the library's stories that pass the filters, in the order in which they were added."""
    desk: Desk = http.app.state.desk
    return Response(await desk.ask(partial(lookups.listing, request)), media_type=_JSON)


@router.get("/api/v1/health", response_model=results.Health)
@router.api_route("/health", methods=["GET", "HEAD"], include_in_schema=False)
async def health() -> Response:
    """Tell that the server answers. It is also at `/health`, and needs no token."""
    return Response(b'{"status":"ok"}', media_type=_JSON)


async def _run(http: Request, form: type[Q], command: Command[Q]) -> Response:
    desk: Desk = http.app.state.desk
    body = await _body(http)
    if (quick := _if_quick(form, body)) is None:
        answer = await desk.workers.run(commands.read_and_answer, command, form, body, desk.model)
    else:
        request, batch = quick
        work = partial(commands.answer, command, request, batch, desk.tagger)
        answer = work() if _is_instant(request, desk) else await asyncio.to_thread(work)
    return Response(answer, media_type=_JSON)


async def _look_up(
    http: Request, form: type[Q], lookup: Callable[[Desk, Q, Batch], Awaitable[bytes]]
) -> Response:
    desk: Desk = http.app.state.desk
    body = await _body(http)
    read = partial(commands.read_request, form, body)
    request, batch = _if_quick(form, body) or await desk.workers.run(read)
    return Response(await lookup(desk, request, batch), media_type=_JSON)


async def _body(http: Request) -> bytes:
    if http.headers.get("content-type", "").partition(";")[0].strip().lower() != _JSON:
        raise HTTPException(415, f"the request must be JSON; send `Content-Type: {_JSON}`")
    return await http.body()


def _if_quick(form: type[Q], body: bytes) -> tuple[Q, Batch] | None:
    if len(body) > QUICK_BYTES:
        return None
    request = validated(form, body)
    batch = quick_batch(request.sent) if len(request.sent) <= _QUICK_STORIES else None
    return (request, batch) if batch else None


def _is_instant(request: requests.Request, desk: Desk) -> bool:
    """Whether the work takes less time than handing it to a thread."""
    is_plain = isinstance(request, requests.TagRequest) and not request.explain
    return is_plain and desk.tagger.method in ("encoder", "default")
