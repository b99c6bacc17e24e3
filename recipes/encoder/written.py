"""The model-written and model-labelled files in `recipes/written/`."""

from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parents[1] / "written"


class Line(NamedTuple):
    """Three fields, which the folder's README explains for each file."""

    head: str
    first: list[str]
    second: list[str]


def blurbs() -> list[Line]:
    names = ("plots", "overviews", "streaming", "shows", "books")
    return [line for name in names for line in read(name)]


def read(name: str) -> list[Line]:
    text = (FOLDER / f"{name}.txt").read_text("utf-8")
    rows = (line.split("|") for line in text.splitlines() if line)
    return [Line(head.strip(), _listed(first), _listed(second)) for head, first, second in rows]


def _listed(cell: str) -> list[str]:
    return [name for part in cell.split(",") if (name := part.strip().lower())]
