"""Score the line classifier against people's labels: `python benchmarks/line_labels.py FOLDER`.

FOLDER holds scripts and `labels.csv` (file, line, label), from Baruah and Narayanan (2023).
Each script is read whole, and its elements are mapped back to the lines that are not blank.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from common import print_table

from fabula.readers.layout import read_layout

SCORED = ("heading", "action", "character", "dialogue", "parenthetical", "transition")


class Judged(NamedTuple):
    file: str
    line: int
    label: str
    found: str
    text: str


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--errors", action="store_true", help="list the lines that differ")
    arguments = parser.parse_args()
    lines = list(judge(arguments.folder))
    files = list(dict.fromkeys(line.file for line in lines))
    parts = {"all": files, "1st, 3rd, ...": files[::2], "2nd, 4th, ...": files[1::2]}
    print_table(
        ["Scripts", "Macro-F1", "Accuracy", *SCORED],
        ([name, *scores([x for x in lines if x.file in part])] for name, part in parts.items()),
    )
    for line in lines:
        if arguments.errors and line.label != line.found:
            print(*line, sep="\t")


def judge(folder: Path) -> Iterator[Judged]:
    labels: dict[str, dict[int, str]] = defaultdict(dict)
    with (folder / "labels.csv").open(newline="") as stream:
        for row in csv.DictReader(stream):
            labels[row["file"]][int(row["line"])] = row["label"]
    for file, labelled in labels.items():
        text = (folder / file).read_bytes().decode(errors="replace")
        found = {
            line: str(element.kind)
            for element in read_layout(text).elements
            for line in range(element.first_line, element.last_line + 1)
        }
        source = text.split("\n")
        for line, label in labelled.items():
            if source[line - 1].strip():
                yield Judged(file, line, label, found.get(line, "other"), source[line - 1])


def scores(lines: list[Judged]) -> list[float]:
    each = [f1(lines, kind) for kind in SCORED]
    accuracy = 100 * sum(line.label == line.found for line in lines) / len(lines)
    return [sum(each) / len(each), accuracy, *each]


def f1(lines: list[Judged], kind: str) -> float:
    hits = sum(line.label == line.found == kind for line in lines)
    return 200 * hits / max(sum((line.label == kind) + (line.found == kind) for line in lines), 1)


if __name__ == "__main__":
    main()
