"""What Fountain takes a line for when no mark forces it. The reader and the writer share these."""

import re

BLANK_DIALOGUE = "  "
"""A line of two spaces is empty, but does not end a speech or a note."""

HEADING = re.compile(r"(?:INT\.?/EXT|I\.?/E|INT|EXT|EST)[. ]", re.IGNORECASE)
FORCED_HEADING = re.compile(r"""\.[*_"'“‘(\[\\]*+[^\W_]""")
SCENE_NUMBER = re.compile(r"#([\w.-]+)#$")
PAGE_BREAK = re.compile(r"={3,}$")
MARKS = "!@#=~>."
"""The characters that may force an element at the start of a line."""

_PARENTHETICAL = re.compile(r"(?:\((?:[^()]|\([^()]*+\))*+\) *+)++")


def is_cue(line: str) -> bool:
    """A name in upper case, then perhaps extensions in any case."""
    name, bracket, extensions = line.removesuffix("^").rstrip().partition("(")
    return name.isupper() and "^" not in name and (not bracket or _ends_cue(extensions))


def is_transition(line: str) -> bool:
    """Spaces after the colon make it action, so `line` keeps them."""
    return line.endswith("TO:") and line.isupper()


def is_parenthetical(line: str) -> bool:
    return line.startswith("(") and _PARENTHETICAL.fullmatch(line) is not None


def _ends_cue(extensions: str) -> bool:
    after = extensions.rpartition(")")[2]
    return after == after.upper()
