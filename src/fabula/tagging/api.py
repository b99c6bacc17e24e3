"""`fabula.tag`."""

from collections.abc import Iterable
from functools import partial
from os import PathLike
from typing import TYPE_CHECKING, Any, TypedDict, Unpack, overload

from fabula.cluster.frames import Lazy, map_texts
from fabula.parallel import map_in_threads
from fabula.story import Story
from fabula.tagging.base import Tagger
from fabula.tagging.models import Names, Portable, as_tagger
from fabula.tagging.results import Tagging
from fabula.tagging.selection import Selection
from fabula.text.batch import Texts
from fabula.text.inputs import batches_of, is_one, names_of

if TYPE_CHECKING:
    import pyarrow as pa
    from dask.dataframe import DataFrame


class _Options(TypedDict, total=False):
    threshold: float | None
    diverse: bool
    explain: bool
    genres: bool
    tags: Names | None
    vocabulary: str | PathLike[str] | None
    model: Tagger | str | PathLike[str] | None
    jobs: int | None


@overload
def tag(stories: Lazy, k: int | None = ..., **options: Unpack[_Options]) -> "DataFrame": ...
@overload
def tag(  # type: ignore[overload-overlap]
    stories: str | Story | None, k: int | None = ..., **options: Unpack[_Options]
) -> Tagging: ...
@overload
def tag(
    stories: Iterable[str | Story | None], k: int | None = ..., **options: Unpack[_Options]
) -> list[Tagging]: ...
def tag(
    stories: Any,
    k: int | None = None,
    *,
    threshold: float | None = None,
    diverse: bool = False,
    explain: bool = False,
    genres: bool = False,
    tags: Names | None = None,
    vocabulary: str | PathLike[str] | None = None,
    model: Tagger | str | PathLike[str] | None = None,
    jobs: int | None = None,
) -> "Tagging | list[Tagging] | DataFrame":
    """Tag one story, or many: a list, a Series, any iterable. Results keep their order.

    A Dask Series or DataFrame gives a lazy Dask DataFrame, with its index.

    Args:
        stories: Texts, or stories from `fabula.read`. A missing value is skipped.
        k: The most tags for a story: 5, or no limit if there is a threshold.
        threshold: Give the tags that score at least this, in place of those that the text
            supports. With 0, tags are ranked by score and none is dropped.
        diverse: Prefer rarer, more telling tags, at some cost in accuracy.
        explain: Give the sentences that show each tag.
        genres: Also predict genres.
        tags: Your own tags, in place of the shipped ones: names, or descriptions by name.
        vocabulary: A file of your own tags, or `"mpst"` for the 71 of that benchmark.
        model: A tagger, or a model's folder. By default, the shipped model.
        jobs: How many threads to use. By default, one for each core.
    """
    tagger = as_tagger(model, tags, vocabulary)
    selection = Selection(k, threshold, diverse, explain, genres)
    if isinstance(stories, Lazy):
        return map_texts(stories, partial(_tabulated, Portable(tagger), selection))

    def tag_batch(item: tuple[list[Any], Any]) -> list[Tagging]:
        batch, texts = item
        return selection.apply(tagger, texts, *names_of(batch), batch)

    if is_one(stories):
        return tag_batch(next(batches_of([stories])))[0]
    batches = map_in_threads(tag_batch, batches_of(stories), jobs)
    return [result for batch in batches for result in batch]


def _tabulated(model: Portable, selection: Selection, texts: Texts) -> "pa.Table":
    from fabula.tagging.catalogue import Tagged, as_table

    nameless = [None] * len(texts)
    results = selection.apply(model.tagger, texts, nameless, nameless)
    return as_table(Tagged(results), selection, flat=False).drop_columns(["id", "title"])
