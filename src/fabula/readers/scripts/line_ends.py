"""Line ends, as `grep -n` counts them."""

import re

_RETURNS = re.compile(r"\r+\n?")


def with_line_feeds(text: str) -> str:
    """Every line ends in `\\n`. A lone `\\r` ends one only in a text that has no `\\n` at all."""
    if "\r" not in text:
        return text
    if "\n" not in text:
        return text.replace("\r", "\n")
    return _RETURNS.sub(lambda run: "\n" if run[0][-1] == "\n" else " ", text.replace("\r\n", "\n"))
