"""The sentences that most raise a tag, by the model's own arithmetic."""

import numpy as np
from numpy.typing import NDArray

from fabula.story import TOLD, Place, Screenplay, Story
from fabula.tagging.base import Tagger
from fabula.tagging.default import DefaultTagger
from fabula.text.sentences import split_sentences

_SENTENCES = 3


def explain(
    tagger: Tagger, story: Story, columns: NDArray[np.intp]
) -> tuple[list[list[str]], list[list[Place]] | None]:
    """For each tag, the sentences whose deletion lowers its score most, and their places."""
    if not isinstance(story, Screenplay):
        sentences = split_sentences(story.text) if len(columns) else []
        return [
            [sentences[i] for i in best] for best in _strongest(tagger, sentences, columns)
        ], None
    told = [element for element in story.elements if element.kind in TOLD and len(columns)]
    found = [(sentence, element) for element in told for sentence in split_sentences(element.text)]
    tagger = tagger.reading(story.telling) if isinstance(tagger, DefaultTagger) else tagger
    chosen = _strongest(tagger, [sentence for sentence, _ in found], columns)
    return (
        [[found[i][0] for i in best] for best in chosen],
        [[story.place_of(found[i][1]) for i in best] for best in chosen],
    )


def _strongest(tagger: Tagger, sentences: list[str], columns: NDArray[np.intp]) -> list[list[int]]:
    if len(sentences) < 2:
        return [list(range(len(sentences))) for _ in columns]
    scores = tagger.score_without_each([*sentences, ""])[:, columns]  # the last deletes nothing
    chosen = []
    for drops in (scores[-1] - scores[:-1]).T:
        distinct: dict[str, int] = {}
        for i in np.argsort(-drops, kind="stable").tolist():
            if drops[i] <= 0 or len(distinct) == _SENTENCES:
                break
            distinct.setdefault(sentences[i], i)
        chosen.append(list(distinct.values()))
    return chosen
