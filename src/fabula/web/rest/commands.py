"""The operations that need no library. They run in whichever process suits their size."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from fabula.characters.api import cast
from fabula.emotion.api import Tracer
from fabula.emotion.exports import as_records
from fabula.emotion.lexicon import load_lexicon
from fabula.errors import InputError, ModelError
from fabula.readers.inputs import parts_of
from fabula.readers.scripts.prose import as_screenplay
from fabula.story import Story
from fabula.tagging.base import Tagger
from fabula.tagging.models import genre_tagger
from fabula.tagging.selection import Selection
from fabula.web.rest import requests
from fabula.web.rest.answers import Record, Results
from fabula.web.rest.stories import Batch, read_batch
from fabula.web.rest.validation import validated
from fabula.web.workers import tagger_of
from fabula.writers.elements import screenplay_record

Q = TypeVar("Q", bound=requests.Request)
Command = Callable[[Q, list[Story], Tagger], Iterable[Record]]


def tag(request: requests.TagRequest, stories: list[Story], tagger: Tagger) -> Iterable[Record]:
    if request.genres and not len(genre_tagger(tagger).genres_):
        raise InputError("the server's model knows no genres; ask without them")
    if request.k or request.threshold is not None:
        known = len(tagger.classes_)
        requests.check_rows(len(stories), min(request.k or known, known), "tags")
    selection = Selection(
        request.k, request.threshold, request.diverse, request.explain, request.genres
    )
    try:
        return [result.to_dict() for result in selection.apply(tagger, *parts_of(stories))]
    except ModelError as error:  # the model is sound, but cannot do what was asked
        raise InputError(str(error)) from None


def parse(request: requests.ParseRequest, stories: list[Story], _: Tagger) -> Iterable[Record]:
    return (screenplay_record(as_screenplay(story)) for story in stories)


def characters(
    request: requests.CharactersRequest, stories: list[Story], _: Tagger
) -> Iterable[Record]:
    return (cast(story, request.aliases).to_dict() for story in stories)


def emotions(
    request: requests.EmotionsRequest, stories: list[Story], _: Tagger
) -> Iterable[Record]:
    tracer = Tracer(load_lexicon(), request.segments, request.explain, request.aliases)
    return as_records(tracer.trace(*parts_of(stories)))


def answer(command: Command[Q], request: Q, batch: Batch, tagger: Tagger) -> bytes:
    stories = batch.stories
    results = Results(command(request, stories, tagger) if stories else ())
    return results.answer(batch.errors, batch.warnings)


def read_request(form: type[Q], body: bytes) -> tuple[Q, Batch]:
    request = validated(form, body)
    return request, read_batch(request.sent)


def read_and_answer(command: Command[Q], form: type[Q], body: bytes, model: Path | None) -> bytes:
    """Bytes in and bytes out, so that the server's own process does next to nothing."""
    return answer(command, *read_request(form, body), tagger_of(model))
