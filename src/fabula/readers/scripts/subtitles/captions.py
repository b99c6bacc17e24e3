"""Cuts an SRT or WebVTT file into captions.

Only a line of times starts one, so that a blank line inside a caption loses nothing. pysubs2 is
not used: it keeps no source lines, and drops WebVTT's voices.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

_TIMES = re.compile(
    r"""
    ^ [ \t\ufeff]*+ (?: \d++ [ \t]++ )?
    (?: (\d{1,3}) : )? (\d\d?) : (\d\d?) (?: [,.:] (\d{1,3}) \d*+ )?
    [ \t]*+ [-–—]{1,3} \ ? > [ \t]*+ \d++ : \d .*
    """,
    re.MULTILINE | re.VERBOSE,
)
_COUNTER = re.compile(r"[ \t\ufeff]*\d+")
_WEBVTT_BLOCK = re.compile(r"(?:NOTE|STYLE|REGION)(?:\s|$)")


class Caption(NamedTuple):
    start: str
    """As `HH:MM:SS.mmm`."""
    first_line: int
    lines: list[str]


def captions(text: str) -> Iterator[Caption]:
    times = list(_TIMES.finditer(text))
    if not times:
        return
    webvtt = text.lstrip().startswith("WEBVTT")
    counted = text[: times[0].start()].rstrip()[-1:].isdigit()
    number = text.count("\n", 0, times[0].start()) + 1
    for this, following in pairwise([*times, None]):
        assert this is not None
        lines = text[this.end() : following.start() if following else None].split("\n")[1:]
        first_line, number = number + 1, number + len(lines)
        if following:
            _drop_identifier(lines, webvtt, counted)
        yield Caption(_start(this), first_line, _before_blocks(lines) if webvtt else lines)


def _start(times: re.Match[str]) -> str:
    hours, minutes, seconds, fraction = times.groups("")
    return f"{hours:0>2}:{minutes:0>2}:{seconds:0>2}.{fraction:0<3}"


def _drop_identifier(lines: list[str], webvtt: bool, counted: bool) -> None:
    """Take off the next caption's number or, in WebVTT, its name. `lines` ends in an empty one."""
    if webvtt and len(lines) > 2 and not lines[-3].strip():
        del lines[-2:]
    elif counted:
        while lines and not lines[-1].strip():
            lines.pop()
        if lines and _COUNTER.fullmatch(lines[-1].rstrip()):
            lines.pop()


def _before_blocks(lines: list[str]) -> list[str]:
    """WebVTT may have comments and styles between its captions."""
    for at, (above, line) in enumerate(pairwise(lines)):
        if not above.strip() and _WEBVTT_BLOCK.match(line):
            return lines[:at]
    return lines
