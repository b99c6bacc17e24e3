"""The words behind each emotion's peak."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from fabula.emotion.finding import Found, find_emotions
from fabula.emotion.lexicon import EMOTIONS, Lexicon
from fabula.emotion.results import DIGITS, Peak
from fabula.story import TOLD, Place, Screenplay
from fabula.text.batch import Texts

_WORDS = 5


def peaks_of(
    values: NDArray[np.float32], found: Found, row: int, lexicon: Lexicon, story: object = None
) -> list[Peak]:
    """A peak for each emotion that text `row` has at all. Of equal segments, the first."""
    span = slice(found.bounds[row], found.bounds[row + 1])
    places, ids = found.places[span].astype(np.int64), found.ids[span]
    segments, flags = places * len(values) // found.words[row], lexicon.flags[ids]
    peaks, middles = [], []
    for column, segment in enumerate(values.argmax(0).tolist()):
        there = np.flatnonzero((segments == segment) & (flags >> column & 1 == 1))
        if len(there):
            words = [lexicon.word(id) for id, _ in Counter(ids[there].tolist()).most_common(_WORDS)]
            value = round(float(values[segment, column]), DIGITS)
            peaks.append(Peak(EMOTIONS[column], segment + 1, value, words))
            middles.append(int(places[there[len(there) // 2]]))
    if not isinstance(story, Screenplay):
        return peaks
    cited = zip(peaks, _places(story, middles, lexicon), strict=True)
    return [peak._replace(place=place) for peak, place in cited]


def _places(script: Screenplay, words: list[int], lexicon: Lexicon) -> list[Place]:
    """Where each of these words of a script's text stands."""
    told = [element for element in script.elements if element.kind in TOLD]
    ends = find_emotions(Texts.of(element.text for element in told), lexicon).words.cumsum()
    return [script.place_of(told[i]) for i in np.searchsorted(ends[:-1], words, "right")]
