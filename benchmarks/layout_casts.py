"""How many scripts give a believable cast: `python benchmarks/layout_casts.py FOLDER`.

A cast, here the names in the cues as they are read, is believable if none of `doubts` holds.
A script that is reported as flawed counts as a failure. Also times the reading, on one core.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from common import print_table

from fabula.readers.layout import read_layout
from fabula.story import Kind, Screenplay

NO_NAME = re.compile(
    r"\b(INT|EXT|CUT|FADE|CONTINUED|ANGLE|SHOT|OMITTED|REVISED)\b|\d/\d|[!?]|(\S+ ){5}"
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="screenplays as plain text")
    paths = sorted(parser.parse_args().folder.glob("*.txt"))
    read_layout("Load the kernels.")
    seconds, doubted = 0.0, []
    for path in paths:
        text = path.read_text("utf-8", "replace")
        start = time.process_time()
        script = read_layout(text)
        seconds += time.process_time() - start
        if reasons := "; ".join(doubts(script)):
            doubted.append((path.stem, reasons))
    print_table(["Script", "Doubts"], doubted)
    print_table(
        ["Scripts", "Believable, %", "CPU ms a script"],
        [(len(paths), 100 - 100 * len(doubted) / len(paths), 1000 * seconds / len(paths))],
    )


def doubts(script: Screenplay) -> Iterator[str]:
    if script.flaw:
        yield f"reported: {script.flaw}"
        return
    cast = Counter(e.character or "" for e in script.elements if e.kind == Kind.CHARACTER)
    leads = dict(cast.most_common(10))
    if len(cast) < 2:
        yield "fewer than two speakers"
    if sum(count == 1 for count in cast.values()) > cast.total() / 5:
        yield "over a fifth of the speeches are by speakers heard once"
    if sum(leads.values()) < cast.total() / 3:
        yield "the ten leads have under a third of the speeches"
    if odd := [name for name in leads if NO_NAME.search(name)]:
        yield f"a lead is named {odd[0]}"
    words = set(re.findall(r"\w+", script.text.upper()))
    if sum(words.isdisjoint(re.findall(r"\w+", name)) for name in leads) > len(leads) / 2:
        yield "most leads are never mentioned"
    spoken = sum(len(e.text) for e in script.elements if e.kind == Kind.DIALOGUE)
    if spoken < len(script.text) / 20:
        yield "under a twentieth of the text is dialogue"


if __name__ == "__main__":
    main()
