"""Train the Folksonomication paper's models, and write its tables and figures to a folder.

After an interruption, run it again: it keeps the finished models, and resumes the others.
"""

import argparse
from contextlib import redirect_stdout
from pathlib import Path

from benchmarks.common import parser_with_mpst, read_mpst
from fabula.cli.messages import show_log
from fabula.emotion.lexicon import load_lexicon
from fabula.tagging.corpus import with_scripts
from fabula.tagging.models import mpst
from reproductions.folksonomication import claims, figures, tables
from reproductions.folksonomication.runs import FLOW, Runs
from reproductions.folksonomication.staleness import staleness
from reproductions.folksonomication.trial import Trial


def main() -> None:
    given = _arguments()
    corpus, lexicon = read_mpst(given.mpst), load_lexicon(given.nrc)
    scripted, scripts = with_scripts(corpus.split("test"), given.index, given.scripts)
    given.output.mkdir(parents=True, exist_ok=True)
    runs = Runs(corpus, given.output, given.nrc, given.epochs, given.search_every)
    with show_log():
        models = {name: runs.model(name) for name in runs.taggers()} | {"default": mpst()}
    val, test = (Trial(corpus.split(name), models) for name in ("val", "test"))

    report = given.output / "report.md"
    with report.open("w", encoding="utf-8") as stream, redirect_stdout(stream):
        tables.examples(test)
        tables.corpus_sizes(corpus)
        tables.performance(test)
        tables.training(val)
        staleness(models[FLOW[0]], corpus.split("train"))
        tables.from_scripts(Trial(scripted, models), scripts)
        claims.flow_helps(test)
        claims.learning_or_copying(test, corpus)
        claims.challenging_tags(test, corpus)
        claims.two_films(corpus, lexicon)
    (given.output / "figure-2.svg").write_text(figures.recall_changes(test), "utf-8")
    (given.output / "figure-3.svg").write_text(figures.two_flows(corpus, lexicon), "utf-8")
    print(report.read_text("utf-8"))


def _arguments() -> argparse.Namespace:
    parser = parser_with_mpst(__doc__)
    parser.add_argument("nrc", type=Path, help="NRC's TSV, or nrclex's JSON")
    parser.add_argument("index", type=Path, help="a table with file and imdb_id")
    parser.add_argument("scripts", type=Path, help="the folder of those files")
    parser.add_argument("output", type=Path, help="a folder for the models and the report")
    parser.add_argument("--epochs", type=int, default=100, help="the most, for each network")
    parser.add_argument(
        "--search-every", type=int, default=1, help="batches that share a search; 1 is exact"
    )
    return parser.parse_args()


if __name__ == "__main__":
    main()
