"""The name in a character cue."""

import re
import unicodedata
from functools import lru_cache

from fabula.story import SPOKEN, Kind
from fabula.text.wordlists import english_words

UNDER_CUE = SPOKEN | {Kind.PARENTHETICAL}
"""The kinds that a speech has below its cue."""

_STRAIGHT = str.maketrans("‘’`´“”–—", "''''\"\"--")
_BRACKETED = re.compile(r"[(\[{][^)\]}]*(?:[)\]}]+|$)")
_EXTENSION = re.compile(
    r"""
    (?: [\s,/-]+ (?: V[./]?\ ?O | O[./]?\ ?S | O[./]\ ?C | CONT'?D | CON'T | CONT | CONTINUED
                   | CONTINUING | VOICE[ -]?OVER | OFF[ -]?(?:SCREEN|CAMERA|STAGE) | OFF | OVER
                   | PRE-?LAP )
      | (?: 'S | (?<=S)' ) \ (?: THOUGHTS | VOICE (?: [ -]?OVER | \ (?:ON|FROM|IN)\ .* )? )
    ) \.? $
    """,
    re.VERBOSE,
)
_VOICE_OF = re.compile(r"^(?:THE )?VOICE OF (?:THE )?(?=\w)")
_FULL_STOP = re.compile(r"(?:(?<=[^\W\d_]{3})|(?<=\d)|(?<=^\w\w))(?<!\bMRS)(?<!\b[DJMS]R)\ ?\.+$")
"""After a whole word, unlike the dots of `A.J.` and `BOB JR.`"""

_EDGES = " ^*:;,-)"
_LONGEST = 200


@lru_cache(maxsize=1 << 14)
def cue_name(cue: str) -> str:
    """A cue in upper case, without extensions: `Jack's Voice (O.S.) ^` gives `JACK`."""
    whole = " ".join(unicodedata.normalize("NFC", cue[:_LONGEST]).upper().split())
    whole = "".join(filter(str.isprintable, whole))
    name = " ".join(_BRACKETED.sub(" ", whole.translate(_STRAIGHT)).split()).strip(_EDGES)
    while (shorter := _FULL_STOP.sub("", _EXTENSION.sub("", name)).strip(_EDGES)) != name:
        name = shorter
    return _VOICE_OF.sub("", name) or whole


def is_english(word: str) -> bool:
    """Whether a word of a cue is a common one, such as `GUARD`, and so no name and no slip."""
    return f"\n{word.lower()}\n".encode(errors="replace") in english_words()
