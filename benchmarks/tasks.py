"""Each job that `everything.py` times, as a command, in Python, over REST and by a peer.

Commands run in a workload's folder. Python and REST do the same job once they are warm.
"""

import base64
from collections.abc import Callable
from typing import Any, NamedTuple

from workloads import Workload

import fabula
from fabula import limits

Requests = list[dict[str, Any]]


class Task(NamedTuple):
    command: str
    python: Callable[[Workload, Any], object] | None = None
    """Is given the workload, and its library."""
    rest: Callable[[Workload], Requests] | None = None
    """The bodies to send to the operation of the command's name."""
    peer: str | None = None
    """A script of this folder, with its arguments."""
    afresh: str | None = None
    """A command that undoes this one, so that each run has the same to do."""


def _batches(name: str, items: list[Any]) -> Requests:
    return [{name: items[at : at + limits.BATCH]} for at in range(0, len(items), limits.BATCH)]


def _texts(work: Workload) -> Requests:
    return _batches("stories", [{"text": text} for text in work.texts])


def _script(work: Workload) -> Requests:
    content = base64.b64encode((work / "script.txt").read_bytes()).decode()
    return [{"stories": [{"filename": "script.txt", "content": content}]}]


def _pairs(work: Workload) -> list[tuple[str, str]]:
    return [(row["a"], row["b"]) for row in work.table("pairs.csv")]


def _labelled(work: Workload) -> tuple[list[str], list[str]]:
    rows = work.table("fifth.csv")
    return [row["plot_synopsis"] for row in rows], [row["tags"] for row in rows]


def _add(work: Workload, _: object) -> None:
    with fabula.Library(work / "python.db") as library:
        library.add(work / "stories.csv")
    (work / "python.db").unlink()


def _calibrate(work: Workload, library: Any) -> None:
    rows = work.table("pairs.csv")
    library.calibrate([(row["a"], row["b"], (int(row["rating"]) - 1) / 4) for row in rows])


TASKS = {
    "analyze": Task(
        "analyze script.txt -o out.html",
        lambda work, library: fabula.analyze(work / "script.txt", library=library).to_html(),
        _script,
    ),
    "tag": Task(
        "tag stories.csv -o out.jsonl",
        lambda work, _: fabula.tag(work.texts),
        _texts,
        "fasttext_process.py ../fasttext.bin stories.csv out.jsonl",
    ),
    "tag --explain": Task(
        "tag fifth.csv --explain -o out.jsonl",
        lambda work, _: fabula.tag(_labelled(work)[0], explain=True),
    ),
    "emotions": Task(
        "emotions stories.csv -o out.jsonl",
        lambda work, _: fabula.emotions(work.texts),
        _texts,
        "peer_process.py nrclex stories.csv",
    ),
    "parse": Task(
        "parse script.txt -o out.json",
        lambda work, _: fabula.read(work / "script.txt"),
        _script,
        "peer_process.py screenplain script.txt",
    ),
    "characters": Task(
        "characters script.txt -o out.jsonl",
        lambda work, _: fabula.cast(fabula.read(work / "script.txt")),
        _script,
    ),
    "train": Task(
        "train fifth.csv -o model",
        lambda work, _: fabula.EncoderTagger().fit(*_labelled(work)),
        peer="peer_process.py logistic_regression fifth.csv",
    ),
    "evaluate": Task(
        "evaluate fifth.csv -o out.json", lambda work, _: fabula.evaluate(*_labelled(work))
    ),
    "library add": Task("library add stories.csv --library new.db", _add, afresh="rm -f new.db"),
    "library list": Task(
        "library list --tag revenge -o out.jsonl", lambda _, library: library.search(tags="revenge")
    ),
    "library export": Task(
        "library export -o out.jsonl", lambda _, library: sum(map(len, library.export()))
    ),
    "similar": Task(
        "similar tt0000001",
        lambda _, library: library.similar("tt0000001"),
        lambda _: [{"stories": ["tt0000001"]}],
    ),
    "similar --all": Task(
        "similar --all -o out.jsonl",
        lambda _, library: sum(map(len, library.similar_to_all())),
        peer="peer_process.py nearest_neighbours stories.csv",
    ),
    "compare": Task(
        "compare --pairs pairs.csv -o out.jsonl",
        lambda work, library: library.compare_pairs(_pairs(work)),
        lambda work: _batches("pairs", [{"a": a, "b": b} for a, b in _pairs(work)]),
    ),
    "taxonomy": Task(
        "taxonomy -o out.json",
        lambda _, library: fabula.build_taxonomy(library, keep=False),
        lambda _: [{}],
    ),
    "calibrate": Task("calibrate pairs.csv", _calibrate),
    "media tag": Task("media tag films"),
    "media tag --write": Task("media tag films --write", afresh="fabula media undo films"),
    "media undo": Task("media undo films", afresh="fabula media tag films --write"),
    "media kometa": Task("media kometa films -o out.yml"),
}
