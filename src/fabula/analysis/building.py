"""From a story to its analysis, in two steps, since only the second needs a library."""

from collections.abc import Mapping
from dataclasses import replace

from fabula.analysis.passages import passages_of
from fabula.analysis.presence import presence_in
from fabula.analysis.results import Analysis
from fabula.analysis.tags import explained_tags
from fabula.characters.api import cast
from fabula.emotion.api import Tracer
from fabula.emotion.lexicon import load_lexicon
from fabula.library.api import Library
from fabula.readers.inputs import parts_of
from fabula.story import Screenplay, Story
from fabula.tagging.base import Tagger
from fabula.tagging.models import genre_tagger
from fabula.tagging.selection import Selection
from fabula.taxonomy.api import kept_scheme, place

NEIGHBOURS = 6

_FEWEST_FOR_AN_ARC = 100
"""Words. With fewer, a segment is a phrase, and one word makes a peak."""


def examine(story: Story, tagger: Tagger, aliases: Mapping[str, str] | None = None) -> Analysis:
    """All that the story tells by itself."""
    batch = parts_of([story])
    (tagging,) = Selection(genres=len(genre_tagger(tagger).genres_) > 0).apply(tagger, *batch)
    (flow,) = Tracer(load_lexicon(), explain=True, aliases=aliases or {}).trace(*batch)
    analysis = Analysis(story, flow.words, tagging.skipped, genres=tagging.genres or {})
    if not tagging.skipped:
        analysis = replace(analysis, tags=explained_tags(tagger, story))
    if not flow.skipped and flow.words >= _FEWEST_FOR_AN_ARC:
        analysis = replace(analysis, flow=flow, passages=passages_of(story, flow))
    if isinstance(story, Screenplay):
        people = cast(story, aliases)
        if not people.skipped:
            analysis = replace(analysis, cast=people, presence=presence_in(story, aliases))
        if note := people.skipped or people.warning:
            analysis.notes.append(note)
    return analysis


def situate(analysis: Analysis, library: Library | None, k: int = NEIGHBOURS) -> Analysis:
    """With its story type, and its `k` nearest stories in the library."""
    if analysis.skipped:
        return analysis
    story, lent = analysis.story, library if library is not None and len(library) else None
    (placement,) = place([story], lent, kept_scheme(lent)).placements()
    similar = [match for match in lent.similar(story, k) if match.id] if lent else []
    return replace(analysis, story_type=None if placement.skipped else placement, similar=similar)
