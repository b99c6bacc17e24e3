"""The default tags on a real catalogue, and a random sample of results for someone to judge."""

import argparse
import random
from collections import Counter
from pathlib import Path

import pandas as pd
from common import print_table, read_mpst

import fabula
from fabula.readers.tables.columns import Columns
from fabula.tagging.corpus import read_corpus, with_scripts

GROWN_UP = {
    *("murder", "murder mystery", "serial killer", "assassin", "assassination", "slasher"),
    *("true crime", "gory", "torture", "cannibalism", "terrorism", "psychopath", "suicide"),
    *("domestic abuse", "child abuse", "sexual violence", "human trafficking", "deadly game"),
    *("war", "horror", "gangsters", "street gangs", "crime thriller", "home invasion", "revenge"),
    *("erotic", "steamy", "sexuality", "sex comedy", "sex work", "infidelity"),
    *("drug trade", "addiction", "alcoholism", "cannabis"),
}
"""Tags of murder, violence, sex or drugs. So are those that imply one."""
CATALOGUES = ("netflix", "keywords", "subgenres", "books")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument(
        "--sample", type=int, metavar="SEED", help="print 100 blurbs and 20 scripts"
    )
    arguments = parser.parse_args()
    titles = pd.read_csv(arguments.data / "blurbs/netflix.csv.gz")
    given = pd.Series([set(result.names) for result in fabula.tag(titles.description)])
    uses = Counter(tag for tags in given for tag in tags)
    [(commonest, count)] = uses.most_common(1)
    unfit = {tag.tag for tag in fabula.vocabulary() if GROWN_UP & {tag.tag, *tag.implies}}
    children = given[titles.rating.isin(["TV-Y", "TV-Y7"])]
    flagged = [tags & unfit for tags in children if tags & unfit]
    rows = [
        ["The commonest tag's share of titles", f"{count / len(titles):.1%} ({commonest})"],
        ["Tags used", len(uses)],
        ["Titles with a tag", f"{given.map(bool).mean():.1%}"],
        ["Tags for each title", uses.total() / len(titles)],
        ["Children's titles with a grown-up tag", f"{len(flagged)} of {len(children)}: {flagged}"],
    ]
    print_table([f"{len(titles):,} titles", "Figure"], rows)
    if arguments.sample is not None:
        print_sample(arguments.data, random.Random(arguments.sample))


def print_sample(data: Path, generator: random.Random) -> None:
    """Blurbs of odd row number, and scripts of test films: no setting was chosen on either."""
    for name in CATALOGUES:
        texts = list(read_corpus(data / f"blurbs/{name}.csv.gz", Columns()).texts)[1::2]
        for text in generator.sample(texts, 25):
            print(f"\n{' '.join(text.split())}\n    {', '.join(fabula.tag(text).names)}")
    test = read_mpst(data / "mpst/mpst_full_data.csv.gz").split("test")
    _, scripts = with_scripts(test, data / "screenplays/index.csv", data / "screenplays/imsdb")
    for script in generator.sample(scripts, 20):
        print(f"\n{script.id}")
        for tag in fabula.tag(script, explain=True).tags:
            print(f"    {tag.tag}: {' '.join(tag.evidence[:1])}")


if __name__ == "__main__":
    main()
