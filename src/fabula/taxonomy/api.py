"""`fabula.build_taxonomy` and `fabula.story_type`."""

import logging
from collections.abc import Iterable, Sequence
from typing import Any, overload

from fabula.errors import InputError, OutputError
from fabula.library.api import Library
from fabula.library.results import Entry
from fabula.similarity.profiling import Subject, profile
from fabula.similarity.signals import Comparer, Weights
from fabula.story import Screenplay, Story
from fabula.tagging.models import mpst
from fabula.taxonomy import paper
from fabula.taxonomy.building import Plan, build_scheme
from fabula.taxonomy.results import Placement, Taxonomy
from fabula.taxonomy.scheme import Scheme, shipped_scheme
from fabula.text.inputs import batches_of, is_one

_SETTING = "taxonomy"

log = logging.getLogger("fabula")


def build_taxonomy(
    library: Library,
    clusters: int | None = None,
    *,
    method: str = "default",
    seed: int = 0,
    m: float | None = None,
    momentum: float = paper.MOMENTUM,
    keep: bool = True,
) -> Taxonomy:
    """Sort a library's stories into named, fuzzy clusters.

    Args:
        clusters: How many. By default, Fabula chooses.
        method: `default`, or `paper` for that of Lee, Jo and Jung (2018).
        m: The fuzziness, over 1. By default, one at which the clusters stay apart.
        momentum: From 0 to 1, for the paper's choice of the number of clusters.
        keep: Keep the clusters in the library, for `story_type` to place new stories in.
    """
    _check(library)
    plan = Plan(clusters, method, seed, m, momentum)
    index, entries = library.index, library.entries
    while library.index is not index:  # another process wrote between the two reads
        index, entries = library.index, library.entries
    titles = [entry.title or entry.id for entry in entries]
    try:
        scheme = build_scheme(index.profiles, index.comparer, titles, plan)
    except InputError as error:
        raise InputError(f"{library.path}: {error}") from None
    if keep:
        try:
            library.set_setting(_SETTING, scheme.to_json())
        except OutputError as error:  # a library that is only lent still has kinds of story
            log.warning(f"The taxonomy is not kept for placing new stories. {error}")
    return scheme.place(entries, index.profiles, index.comparer, [e.skipped for e in entries])


@overload
def story_type(  # type: ignore[overload-overlap]
    stories: str | Story | None, library: Library | None = ...
) -> Placement: ...
@overload
def story_type(
    stories: Iterable[str | Story | None], library: Library | None = ...
) -> list[Placement]: ...
def story_type(stories: Any, library: Library | None = None) -> Placement | list[Placement]:
    """Place one story, or many, among the shipped story types, or in a library's last taxonomy.

    Args:
        stories: Texts, or stories from `fabula.read`. A missing value is skipped.
    """
    if library is not None:
        _check(library)
    scheme, placements = kept_scheme(library), list[Placement]()
    for batch, texts in batches_of([stories] if is_one(stories) else stories):
        pairs = zip(batch, texts, strict=True)
        told = [story if isinstance(story, Story) else Story(text) for story, text in pairs]
        placements += place(told, library, scheme).placements()
    return placements[0] if is_one(stories) else placements


def kept_scheme(library: Library | None) -> Scheme | None:
    """The library's last taxonomy. It loses that when its model changes."""
    kept = library.setting(_SETTING) if library is not None and library.exists else None
    return Scheme.from_json(kept) if kept else None


def can_place(library: Library, kept: Scheme | None) -> bool:
    """The shipped story types do not take the profiles of a model with other tags."""
    return library.exists and library.index.comparer.tags == (kept or shipped_scheme()).tags


def drop_scheme(library: Library) -> None:
    """Go back to the shipped story types."""
    library.set_setting(_SETTING, None)


def place(
    stories: Sequence[Story | Entry], library: Library | None, kept: Scheme | None
) -> Taxonomy:
    """Place stories, or entries of the library, in its `kept` scheme or else the shipped one."""
    scheme = kept or shipped_scheme()
    if library is not None and can_place(library, kept):
        # The library may know a story's genres, which have a say in its type.
        profiles, reasons = library.profiles_of(
            [s if isinstance(s, Story) else s.id for s in stories]
        )
        return scheme.place(stories, profiles, library.index.comparer, reasons)
    told, tagger = [story for story in stories if isinstance(story, Story)], mpst()
    if library is not None and len(told) < len(stories):
        raise InputError(
            f"{library.path}: its model has other tags than the shipped story types; "
            "run `fabula taxonomy` without stories first"
        )
    profiles, reasons = profile([*map(_subject, told)], tagger)
    comparer = Comparer(scheme.tags, tagger.prior_, Weights.default())
    return scheme.place(stories, profiles, comparer, reasons)


def _check(library: object) -> None:
    if not isinstance(library, Library):
        raise InputError(f"expected a Library, not {type(library).__name__}; use fabula.Library")


def _subject(story: Story) -> Subject:
    return Subject(script=story) if isinstance(story, Screenplay) else Subject(story.text)
