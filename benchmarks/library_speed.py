"""How fast a library takes in MPST, and how fast a large one answers.

The large one repeats MPST's synopses under new ids, each copy with its sentences thinned out
in another way.
"""

import csv
import random
import tempfile
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from common import FABULA, parser_with_mpst, print_table, read_mpst, run_process, seconds_of

import fabula

_QUERIES, _RUNS = 50, 5


def main() -> None:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("--size", type=int, default=100_000, help="stories in the large library")
    arguments = parser.parse_args()
    size = arguments.size
    with tempfile.TemporaryDirectory() as name:
        table, small, large = (Path(name, file) for file in ("large.csv", "small.db", "large.db"))
        write_large_table(arguments.mpst, table, size)
        Path(name, "warm.txt").write_text("A widow returns to the island to bury her brother.")
        run_process(*FABULA, "library", "add", Path(name, "warm.txt"), "--library", f"{name}/w.db")

        add, similar = [*FABULA, "library", "add"], [*FABULA, "similar", "--library", large]
        runs = {
            "Add MPST": run_process(*add, arguments.mpst, "--library", small),
            "Add it again": run_process(*add, arguments.mpst, "--library", small),
            f"Add {size:,}": run_process(*add, table, "--library", large),
            "`similar ID`": sorted(run_process(*similar, "s1") for _ in range(_RUNS))[_RUNS // 2],
            "`similar FILE`": run_process(*similar, Path(name, "warm.txt")),
            "`similar --all`": run_process(*similar, "--all", "--format", "jsonl"),
        }
        rows = ([task, f"{run.seconds:.2f}", round(run.megabytes)] for task, run in runs.items())
        print_table(["Command", "Seconds", "Peak MB"], rows)
        print_table([f"One query among {size:,}, once open", "Milliseconds"], time_queries(large))
        print(f"\nThe file takes {large.stat().st_size / 1e6:,.0f} MB.")


def write_large_table(mpst: Path, path: Path, size: int) -> None:
    chance = random.Random(0)
    with path.open("w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file)
        writer.writerow(["id", "title", "year", "synopsis"])
        for number, text in enumerate(islice(cycle(read_mpst(mpst).texts), size)):
            kept = ". ".join(part for part in text.split(". ") if chance.random() < 0.9)
            writer.writerow([f"s{number}", f"Story {number}", 1920 + number % 100, kept])


def time_queries(path: Path) -> list[tuple[str, float]]:
    with fabula.Library(path) as library:
        ids = [f"s{n}" for n in random.Random(0).choices(range(len(library)), k=_QUERIES)]

        def milliseconds(**options: object) -> float:
            times = (seconds_of(lambda id=id: library.similar(id, **options)) for id in ids)
            return 1000 * median(times)

        return [
            ("Overall", milliseconds()),
            ("By plot", milliseconds(by="plot")),
            ("With filters", milliseconds(tags="revenge", genres="drama", year=(1950, 1999))),
        ]


if __name__ == "__main__":
    main()
