"""The whole `fabula taxonomy` command, on a library of MPST and on one of 100,000 stories."""

import csv
import tempfile
from itertools import cycle, islice
from pathlib import Path

from common import FABULA, print_table, run_process
from judgments import read_films

LARGE = 100_000
COMMANDS = {
    "`--clusters 24`": ("--clusters", "24", "--format", "json"),
    "The number chosen, as a map": ("--format", "html"),
    "Placing one story": (Path(__file__).parents[1] / "examples" / "synopses" / "dracula.txt",),
}


def main() -> None:
    corpus, _ = read_films(__doc__)
    films, rows = list(zip(corpus.texts, map("|".join, corpus.genres), strict=True)), []
    for size in (len(films), LARGE):
        with tempfile.TemporaryDirectory() as folder:
            table, library, out = (Path(folder, name) for name in ("t.csv", "t.db", "out.txt"))
            write_table(table, films, size)
            run_process(*FABULA, "library", "add", table, "--library", library)
            for name, words in COMMANDS.items():
                run = run_process(*FABULA, "taxonomy", *words, "--library", library, "-o", out)
                written = f"{out.stat().st_size / 1000:,.0f}"
                rows.append([f"{size:,}", name, run.seconds, round(run.megabytes), written])
    print_table(["Stories", "Command", "Seconds", "Peak MB", "Output, kB"], rows)


def write_table(path: Path, films: list[tuple[str, str]], size: int) -> None:
    """Each time a film comes round again it is cut shorter, so that few stories are twins."""
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(["plot", "genres"])
        for number, (text, genres) in enumerate(islice(cycle(films), size)):
            writer.writerow([text[: len(text) // (1 + number // len(films))], genres])


if __name__ == "__main__":
    main()
