"""The sentences that show a tag."""

import numpy as np
from numpy.typing import NDArray

from fabula.story import Quote, Story
from fabula.tagging.base import Tagger
from fabula.text.sentences import quotes_of

_SENTENCES = 3


def explain(tagger: Tagger, story: Story, columns: NDArray[np.intp]) -> list[list[Quote]]:
    """For each tag, its best sentences, strongest first. There may be none."""
    quotes = quotes_of(story) if len(columns) else []
    if not quotes:
        return [[] for _ in columns]
    chosen = []
    for weights in tagger.weigh_quotes(story, quotes, columns).T:
        distinct: dict[str, Quote] = {}
        for i in np.argsort(-weights, kind="stable").tolist():
            if weights[i] <= 0 or len(distinct) == _SENTENCES:
                break
            distinct.setdefault(quotes[i].text, quotes[i])
        chosen.append(list(distinct.values()))
    return chosen
