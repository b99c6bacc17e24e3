"""Rebuild MPST's tagger: `python recipes/tagger.py MPST.csv FILMS.csv`.

FILMS is any table with the columns imdb_id and genres. The model is measured on MPST's val
split, and then trained on train and val together. The test split is never read into it.
"""

import argparse
from pathlib import Path

from fabula.cli.messages import show_log, show_steps
from fabula.cli.quality import print_quality
from fabula.cli.terminal import open_console
from fabula.readers.tables.columns import Columns
from fabula.tagging.card import model_card
from fabula.tagging.corpus import read_corpus, with_genres
from fabula.tagging.default import DefaultTagger
from fabula.tagging.models import MPST, save_model
from fabula.tagging.training import train

DATA = "the train and val splits of MPST"
TERMS = """
| Source | Gives | Terms |
| --- | --- | --- |
| MPST (Kar, Maharjan, López-Monroy and Solorio, LREC 2018) | Synopses from IMDb and Wikipedia; tags by the users of MovieLens and IMDb | The release carries GPL-3.0; its first author's data card says CC BY 4.0 |
| MovieTweetings (Dooms, De Pessemier and Martens, 2013) | IMDb's genres | MIT |
| sentence-transformers/all-mpnet-base-v2 | A vector for each word | Apache-2.0 |

The model holds weights and single words, and no passage of any source. `make model` rebuilds it.
Fabula's `docs/figures.md` has its figures on the test split."""  # noqa: E501
NOTES = """\
- `murder` and `violence` are on a third or more of MPST's films, and so are often predicted.
- Some tags judge a film (`boring`, `stupid`) or restrict it (`pornographic`). Look before you
  publish them.
- Screenplays and subtitles are read by layers fitted to the scripts of those films, from the
  Internet Movie Script Database (their writers' copyright). Dialogue stood in for subtitles.
- It learned from films, mostly American ones. Its scores are calibrated for those, not for books
  or games.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mpst", type=Path)
    parser.add_argument("films", type=Path)
    parser.add_argument("-o", "--output", type=Path, default=MPST)
    arguments = parser.parse_args()
    corpus = with_genres(read_corpus(arguments.mpst, Columns()), arguments.films)
    with show_log(), show_steps():
        result = train(DefaultTagger(teachers=10), corpus, refit=True)
    save_model(result.tagger, arguments.output, model_card(result, DATA, TERMS, NOTES))
    with open_console() as console:
        print_quality(console, result.quality, "Val split", "the most frequent tags", most_tags=5)


if __name__ == "__main__":
    main()
