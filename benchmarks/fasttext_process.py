"""fastText from a CSV to JSON Lines on two cores: `fasttext_process.py MODEL CSV OUTPUT`.

It is given every advantage: Polars reads the file, the two processes share it by forking, and
the text is not lower-cased or split at punctuation, as fastText's best accuracy would need.
"""

import multiprocessing
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import fasttext
import orjson
import polars as pl

_work: Callable[[slice], Any]


def on_two_cores(work: Callable[[slice], Any], rows: int) -> list[Any]:
    """`work` on each thousand rows. fastText holds the GIL, so this takes processes."""
    global _work
    _work = work
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return pool.map(_call, [slice(at, at + 1000) for at in range(0, rows, 1000)], chunksize=1)


def predict(model: Any, texts: list[str]) -> Any:
    return model.predict([text.replace("\n", " ") for text in texts], k=5)


def main(model_path: str, table_path: str, output: str) -> None:
    model = fasttext.load_model(model_path)
    table = pl.read_csv(
        table_path, columns=["imdb_id", "title", "plot_synopsis"], infer_schema=False
    )
    ids, titles, texts = (column.to_list() for column in table)

    def lines(rows: slice) -> bytes:
        records = []
        for id, title, *found in zip(
            ids[rows], titles[rows], *predict(model, texts[rows]), strict=True
        ):
            tags = [
                {"tag": t[9:], "score": s} for t, s in zip(found[0], found[1].tolist(), strict=True)
            ]
            records.append(orjson.dumps({"id": id, "title": title, "tags": tags}) + b"\n")
        return b"".join(records)

    Path(output).write_bytes(b"".join(on_two_cores(lines, len(ids))))


def _call(rows: slice) -> Any:
    return _work(rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
