"""Adapt the shipped tagger to screenplays and subtitles, once `tagger.py` has built it.

It learns from the films of MPST's train and val splits that have a script.
"""

import argparse
from pathlib import Path

from fabula.readers.tables.columns import Columns
from fabula.tagging.adaptation import adapt
from fabula.tagging.corpus import read_corpus, with_scripts
from fabula.tagging.default import DefaultTagger
from fabula.tagging.models import MPST, load_model, save_model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mpst", type=Path)
    parser.add_argument("index", type=Path, help="a table with file and imdb_id")
    parser.add_argument("scripts", type=Path, help="the folder of those files")
    arguments = parser.parse_args()
    corpus = read_corpus(arguments.mpst, Columns())
    taught = corpus.where(corpus.splits != "test")
    films, scripts = with_scripts(taught, arguments.index, arguments.scripts)
    tagger = load_model(MPST)
    assert isinstance(tagger, DefaultTagger)
    adapt(tagger, scripts, films.texts, films.tags)
    save_model(tagger, MPST, (MPST / "README.md").read_text(encoding="utf-8"))
    print(f"Adapted to {len(scripts)} scripts")


if __name__ == "__main__":
    main()
