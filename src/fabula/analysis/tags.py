"""A story's tags, with their evidence."""

import numpy as np

from fabula.analysis.results import ExplainedTag
from fabula.similarity.profiles import LABELS
from fabula.story import Story
from fabula.tagging.base import Tagger
from fabula.tagging.evidence import explain
from fabula.tagging.headline import headline
from fabula.tagging.models import kinds_of
from fabula.tagging.selection import rounded
from fabula.text.inputs import texts_of


def explained_tags(tagger: Tagger, story: Story) -> list[ExplainedTag]:
    """The tags that `fabula tag` gives, and then the other unusual ones."""
    scores = tagger.score_batch(texts_of([story])).tags
    (top,), (distinctive,) = headline(tagger, scores, LABELS)
    columns = top[top >= 0].astype(np.intp)
    evidence = explain(tagger, story, columns) if tagger.explains else [[] for _ in columns]
    figures = (tagger.classes_, kinds_of(tagger), rounded(scores[0]), rounded(tagger.prior_))
    chosen = (figure[columns].tolist() for figure in figures)
    return list(map(ExplainedTag, *chosen, distinctive.tolist(), evidence))
