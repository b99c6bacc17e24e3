"""The name in a character cue."""

import re
import unicodedata
from functools import lru_cache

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
_EDGES = " ^*:;,-)"
_LONGEST = 200


@lru_cache(maxsize=1 << 14)
def cue_name(cue: str) -> str:
    """A cue in upper case, without extensions: `Jack's Voice (O.S.) ^` gives `JACK`."""
    whole = " ".join(unicodedata.normalize("NFC", cue[:_LONGEST]).upper().split())
    whole = "".join(filter(str.isprintable, whole))
    name = " ".join(_BRACKETED.sub(" ", whole.translate(_STRAIGHT)).split()).strip(_EDGES)
    while (shorter := _EXTENSION.sub("", name).strip(_EDGES)) != name:
        name = shorter
    return _VOICE_OF.sub("", name) or whole
