"""The casts of many files, on all cores."""

from collections.abc import Iterator, Mapping
from functools import partial

from fabula import limits
from fabula.characters.api import cast
from fabula.characters.results import Cast
from fabula.errors import InputError
from fabula.parallel import map_in_processes
from fabula.readers import read_story
from fabula.readers.inputs import STANDARD_INPUT, Inputs, open_input

_WORTH_PROCESSES = 4 * limits.MEGABYTE


def casts_of(inputs: Inputs, aliases: Mapping[str, str], jobs: int | None) -> Iterator[Cast]:
    """Each file's cast, in order. A bad file is reported, and the rest go on."""
    if inputs.size < _WORTH_PROCESSES or STANDARD_INPUT in inputs.files:
        jobs = 1
    work = partial(_cast_of, encoding=inputs.encoding, aliases=aliases)
    for result in map_in_processes(work, inputs.files, jobs):
        if isinstance(result, InputError):
            inputs.on_error(result)
        else:
            yield result


def _cast_of(name: str, encoding: str | None, aliases: Mapping[str, str]) -> Cast | InputError:
    try:
        with open_input(name, encoding) as source:
            story = read_story(source)
    except InputError as error:
        return error
    return cast(story, aliases)
