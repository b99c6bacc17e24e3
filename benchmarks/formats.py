"""Do the Fountain, FDX and PDF of one script give the same speeches and scenes?

FOLDER holds each script as NAME.fountain, NAME.fdx and NAME.pdf, as fountain.io offers its
samples. The exit is 1 if a form departs from the Fountain.
"""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

from common import print_table

import fabula
from fabula.readers.scripts.fountain.syntax import HEADING
from fabula.readers.scripts.prose import as_screenplay
from fabula.story import Kind, Screenplay

TOLERANCE = 0.02


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.fountain"))
    if not paths:
        parser.error("the folder has no .fountain file")
    rows = [compare(path, suffix) for path in paths for suffix in (".fdx", ".pdf")]
    header = ["Script", "Form", "Speeches", "Differ", "Scenes", "Differ", "Forced", "Agrees"]
    print_table(header, rows)
    print("\nForced: missed headings without INT. or EXT., which a page prints like action.")
    sys.exit(not all(row[-1] == "yes" for row in rows))


def compare(fountain: Path, suffix: str) -> list[object]:
    written, other = (
        as_screenplay(fabula.read(path)) for path in (fountain, fountain.with_suffix(suffix))
    )
    speeches = differences(speakers(written), speakers(other)).total()
    scenes = differences(headings(written), headings(other))
    missed = headings(written) - headings(other)
    forced = sum(count for heading, count in missed.items() if not HEADING.match(heading))
    excused = forced if suffix == ".pdf" else 0
    agrees = speeches <= TOLERANCE * speakers(written).total() and scenes.total() == excused
    return [
        fountain.stem,
        suffix[1:].upper(),
        f"{speakers(other).total()} of {speakers(written).total()}",
        speeches,
        f"{headings(other).total()} of {headings(written).total()}",
        scenes.total(),
        forced,
        "yes" if agrees else "no",
    ]


def speakers(script: Screenplay) -> Counter[str]:
    return Counter(e.character or "" for e in script.elements if e.kind is Kind.CHARACTER)


def headings(script: Screenplay) -> Counter[str]:
    """Without the punctuation, which programs print differently."""
    texts = (e.text.upper() for e in script.elements if e.kind is Kind.HEADING)
    return Counter(" ".join(re.findall(r"[\w/]+", text)) for text in texts)


def differences(a: Counter[str], b: Counter[str]) -> Counter[str]:
    return (a - b) + (b - a)


if __name__ == "__main__":
    main()
