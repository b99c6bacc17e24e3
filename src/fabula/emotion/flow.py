"""The flow of emotions of Kar, Maharjan and Solorio (2018).

Of n words, word i is in segment floor(i * segments / n). A segment's value for an emotion is the
percentage of its words that carry it, or 0 if it has no words.
"""

import numpy as np
from numpy.typing import NDArray

from fabula.compiled import kernel
from fabula.emotion.finding import Found, find_emotions
from fabula.emotion.lexicon import EMOTIONS, Lexicon
from fabula.text.batch import Texts

SEGMENTS = 20

_COLUMNS = len(EMOTIONS)


def flows(texts: Texts, lexicon: Lexicon, segments: int = SEGMENTS) -> NDArray[np.float32]:
    """For each text, a row for each segment and a column for each of `EMOTIONS`."""
    return percentages(find_emotions(texts, lexicon), lexicon.flags, segments)


@kernel
def percentages(found: Found, flags: NDArray[np.uint16], segments: int) -> NDArray[np.float32]:
    values = np.zeros((len(found.words), segments, _COLUMNS), np.float32)
    for row, words in enumerate(found.words):
        at, end, start = found.bounds[row], found.bounds[row + 1], 0
        for segment in range(segments):
            stop = -(-(segment + 1) * words // segments)
            cells = values[row, segment]
            while at < end and found.places[at] < stop:
                word = flags[found.ids[at]]
                for column in range(_COLUMNS):
                    cells[column] += np.float32(word >> column & 1)
                at += 1
            for column in range(_COLUMNS):
                cells[column] = 100 * cells[column] / max(stop - start, 1)
            start = stop
    return values
