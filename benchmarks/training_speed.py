"""How the time of `fabula train`, with default settings, grows with the rows."""

import tempfile
from pathlib import Path

import polars as pl
from common import FABULA, parser_with_mpst, print_table, run_process


def main() -> None:
    films = pl.read_csv(parser_with_mpst(__doc__).parse_args().mpst, infer_schema=False)
    # The copy takes every other word from a different film, so that it holds no twins.
    words = pl.col("plot_synopsis").str.split(" ")
    half = words.list.gather_every(2)
    mixed = half.list.concat(half.shuffle(0)).list.join(" ")
    tables = {
        "A quarter of MPST": films.gather_every(4),
        "MPST": films,
        "Twice MPST": pl.concat([films, films.with_columns(mixed)]),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for name, table in tables.items():
            table.write_csv(path)
            run = run_process(*FABULA, "train", path, "-o", Path(folder, "model"))
            rows.append(
                [name, (table["split"] == "train").sum(), round(run.seconds), round(run.megabytes)]
            )
    print_table(["Table", "Training rows", "Seconds", "Peak MB"], rows)


if __name__ == "__main__":
    main()
