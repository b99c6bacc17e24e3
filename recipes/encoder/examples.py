"""Texts with the names that fit them, from every source."""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
import written
from corpora import Corpora

import fabula
from fabula.encoder.model import name_key
from fabula.labels import genre_name, parse_labels
from fabula.story import SPOKEN, Screenplay
from fabula.tagging.vocabulary import shipped_vocabulary

_GLOSSARY_TEXTS = 20
_MPST_NAMES = {"romantic": "romance"}
_MISLEADING = {"cult", "comic", "short"}
"""In MPST and IMDb these mean a cult film, a comic book and a short film."""


@dataclass
class Source:
    """`tags` are complete: one that a text lacks is wrong for it. `keywords` are not."""

    texts: list[str]
    tags: list[list[str]] | None
    keywords: list[list[str]]
    telling: str = "prose"

    def __post_init__(self) -> None:
        self.keywords = [list(map(_as_in_vocabulary, row)) for row in self.keywords]


def sources(corpora: Corpora) -> dict[str, Source]:
    blurbs, labelled = written.blurbs(), {line.head: line for line in written.read("films")}
    films, keywords = corpora.films.text, _film_keywords(corpora, labelled)
    known = [id for id in labelled if id in films.index]
    stories = corpora.theme_stories
    uses = corpora.theme_uses
    main_themes = uses[uses.weight != "minor"].groupby("story").theme.agg(list)
    main_themes = main_themes[stories.text[main_themes.index].str.len() > 80]
    generator = random.Random(0)
    openings = [" ".join(text.split()[: generator.randint(40, 140)]) for text in films]
    return {
        "blurbs": Source([line.head for line in blurbs], *_labels(blurbs)),
        "synopses": Source(list(films[known]), *_labels([labelled[id] for id in known])),
        "films": Source(list(films), None, [keywords[id] for id in films.index]),
        "openings": Source(openings, None, [keywords[id] for id in films.index]),
        "glossary": _glossary(blurbs, generator),
        "uses": Source(list(uses.motivation), None, [[name.lower()] for name in uses.theme]),
        "stories": Source(
            list(stories.text[main_themes.index]), None, list(map(parse_labels, main_themes))
        ),
    }


def script_sources(corpora: Corpora) -> tuple[dict[str, Source], list[str]]:
    """Screenplays, and their dialogue in place of subtitles. Also each film's synopsis, or ''."""
    labelled = {line.head: line for line in written.read("films")}
    index = pd.read_csv(corpora.folder / "screenplays/index.csv").drop_duplicates("imdb_id")
    index = index[index.imdb_id.isin(labelled) & ~index.imdb_id.isin(corpora.test_films.imdb_id)]
    read = (fabula.read(corpora.folder / "screenplays/imsdb" / file) for file in index.file)
    scripts = {
        id: story
        for id, story in zip(index.imdb_id, read, strict=True)
        if isinstance(story, Screenplay)
    }
    spoken = ["\n".join(e.text for e in s.elements if e.kind in SPOKEN) for s in scripts.values()]
    labels = _labels([labelled[id] for id in scripts])
    return {
        "screenplay": Source([script.text for script in scripts.values()], *labels, "screenplay"),
        "subtitles": Source(spoken, *labels, "subtitles"),
    }, [corpora.films.text.get(id, "") for id in scripts]


def descriptions(corpora: Corpora) -> dict[str, str]:
    themes = dict(zip(corpora.themes.theme.str.lower(), corpora.themes.definition, strict=True))
    return themes | {tag: each.description for tag, each in shipped_vocabulary().items()}


def names_of(every: dict[str, Source]) -> tuple[list[str], int]:
    """The vocabulary's tags, and then the keywords. Also how many of them are known well enough
    to get a vector of their own: those come first."""
    uses = Counter(name for source in every.values() for row in source.keywords for name in row)
    trusted = Counter(
        name
        for key in ("blurbs", "films", "glossary")
        for row in every[key].keywords
        for name in row
    )
    known = {**shipped_vocabulary(), **{name: n for name, n in trusted.items() if n >= 5}}
    return list({**known, **{name: n for name, n in uses.items() if n >= 2}}), len(known)


def marks(rows: list[list[str]], names: list[str]) -> np.ndarray:
    column = {name: i for i, name in enumerate(names)}
    matrix = np.zeros((len(rows), len(names)), bool)
    for i, row in enumerate(rows):
        matrix[i, [column[name] for name in row if name in column]] = True
    return matrix


def _glossary(blurbs: list[written.Line], generator: random.Random) -> Source:
    """Made-up texts for each name: a few of its typical words, among some of any blurb's."""
    texts, keywords = [], []
    for name, tags, typical in written.read("glossary") * _GLOSSARY_TEXTS:
        filler = generator.sample(generator.choice(blurbs).head.split(), 5)
        words = generator.sample(typical, min(generator.randint(3, 7), len(typical)))
        texts.append(" of the ".join([*words, " ".join(filler)]))
        keywords.append([name, *_with_implied(tags)])
    return Source(texts, None, keywords)


@cache
def _as_in_vocabulary(name: str) -> str:
    """`zombie` is the tag `zombies`, and `anti-war` the tag `anti war`."""
    same = (tag for tag in shipped_vocabulary() if _plain(tag) == _plain(name))
    return name if name in shipped_vocabulary() else next(same, name)


@cache
def _plain(name: str) -> str:
    return name_key(name).removesuffix("s")


def _labels(lines: list[written.Line]) -> tuple[list[list[str]], list[list[str]]]:
    return [_with_implied(line.first) for line in lines], [line.second for line in lines]


def _with_implied(tags: list[str]) -> list[str]:
    known = [shipped_vocabulary()[tag] for tag in tags if tag in shipped_vocabulary()]
    return [name for each in known for name in (each.tag, *each.implies)]


def _film_keywords(corpora: Corpora, labelled: dict[str, written.Line]) -> dict[str, list[str]]:
    """MPST's tags, Wikidata's and IMDb's genres, and the written labels."""
    tables = (corpora.folder / "themes/wikidata-genres.csv.gz", corpora.folder / "films.csv")
    genres = pd.concat(map(pd.read_csv, tables)).dropna(subset="genres")
    genres = genres.groupby("imdb_id").genres.agg("|".join)
    keywords = {}
    for id, tags in corpora.films.tags.items():
        names = [_MPST_NAMES.get(name, name) for name in parse_labels(tags)]
        names += [genre_name(n.removesuffix(" film")) for n in parse_labels(genres.get(id, ""))]
        if line := labelled.get(id):
            names += line.first + line.second
        keywords[id] = sorted({*names, *_with_implied(names)} - _MISLEADING)
    return keywords
