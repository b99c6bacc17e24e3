"""Fountain's `*italics*`, `**bold**`, `_underline_` and backslash escapes, as plain text."""

import re

_MARK = re.compile(r"(\\[\\*_\[\](~=#<^]|\*+|_+)")
_LONGEST_RUN = {"*": 3, "_": 1}  # a longer one is a rule, a blank to fill, or a word blotted out


def plain(line: str) -> str:
    """A line without its marks. One that finds no partner on the line is only a character."""
    if "*" not in line and "_" not in line and "\\" not in line:
        return line
    parts = _MARK.split(line)
    given = parts.copy()
    unclosed: dict[str, list[int]] = {"*": [], "_": []}
    for at in range(1, len(parts), 2):
        mark = parts[at]
        if mark[0] == "\\":
            parts[at] = mark[1]
        elif len(mark) <= _LONGEST_RUN[mark[0]]:
            openers = unclosed[mark[0]]
            if not given[at - 1][-1:].isspace():
                _close(parts, at, openers)
            if parts[at] and not given[at + 1][:1].isspace():
                openers.append(at)
    return "".join(parts)


def _close(parts: list[str], closer: int, openers: list[int]) -> None:
    """Cancel the run of marks at `closer` against the latest open ones."""
    while openers and parts[closer]:
        opener = openers[-1]
        paired = min(len(parts[opener]), len(parts[closer]))
        parts[opener], parts[closer] = parts[opener][paired:], parts[closer][paired:]
        if not parts[opener]:
            openers.pop()
