"""The public corpora that the encoder learns from, without any film of MPST's test split."""

import random
import re
from collections import Counter
from functools import cached_property
from pathlib import Path

import pandas as pd

from fabula.text.batch import Texts
from fabula.text.language import can_judge
from fabula.text.sentences import split_sentences

_ACTOR = re.compile(r" ?\((?:[A-Z][\w.'’-]* ?){2,4}\)")
_WORD = re.compile(r"[^\W\d_]+")
_CAPITALISED_RUN = re.compile(r"\b[A-Z][a-zà-ÿ]+(?: [A-Z][a-zà-ÿ]+)*\b")
_CREDITS = re.compile(r"(?:Note|Directed by|Story by):.*", re.DOTALL)
_AFTER_ARTICLE = re.compile(r"\b(?:[Ii]n|[Tt]he|[Aa]n?) ([A-Z][a-z]+)\b(?!['’]s)")
_PASSAGE_WORDS = 26
_FAMOUS = {"christ", "dracula", "frankenstein", "hitler", "jesus", "santa", "satan", "zeus"}


class Corpora:
    """Reads each corpus from the folder that `docs/data.md` lays out, when it is first used."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        every = pd.read_csv(folder / "mpst/mpst_full_data.csv.gz")
        self.test_films = every[every.split == "test"]
        usable = (every.split != "test") & can_judge(Texts.of(every.plot_synopsis))
        self.films = every[usable].set_index("imdb_id")
        self.films["text"] = [_ACTOR.sub("", text) for text in self.films.plot_synopsis]

    @cached_property
    def theme_stories(self) -> pd.DataFrame:
        """The Theme Ontology's stories. A namesake of a test film is left out, of any year."""
        stories = pd.read_csv(self.folder / "themes/stories.csv.gz").dropna(subset="description")
        banned = set(map(_plain_title, self.test_films.title))
        is_test = (stories.kind == "film") & stories.title.map(_plain_title).isin(banned)
        stories = stories[~is_test & ~stories.story.str.startswith("Collection")]
        texts = [" ".join(_CREDITS.sub("", text).split()[:70]) for text in stories.description]
        return stories.assign(text=texts).drop_duplicates("story").set_index("story")

    @cached_property
    def theme_uses(self) -> pd.DataFrame:
        uses = pd.read_csv(self.folder / "themes/uses.csv.gz").dropna(subset="motivation")
        return uses[uses.story.isin(self.theme_stories.index)]

    @cached_property
    def themes(self) -> pd.DataFrame:
        return pd.read_csv(self.folder / "themes/themes.csv.gz").fillna("")

    @cached_property
    def word_uses(self) -> pd.DataFrame:
        """For each word, how many synopses have it: at all, in lower case, with a capital, and
        with one after an article or "in"; and how often it has a capital."""
        texts, lower, titled, placed, capitals = (Counter() for _ in range(5))
        for text in self.films.text.drop_duplicates():
            counts = Counter(_WORD.findall(text))
            texts.update({word.lower() for word in counts})
            lower.update(word for word in counts if word.islower())
            placed.update({word.lower() for word in _AFTER_ARTICLE.findall(text)})
            titled.update({word.lower() for word in counts if word.istitle()})
            capitals.update({word.lower(): n for word, n in counts.items() if word.istitle()})
        columns = dict(texts=texts, lower=lower, titled=titled, placed=placed, capitals=capitals)  # noqa: C408
        return pd.DataFrame({k: pd.Series(v) for k, v in columns.items()}).fillna(0).sort_index()

    @cached_property
    def personal_names(self) -> set[str]:
        """Words that a synopsis repeats with a capital. It names a place only once or twice."""
        uses = self.word_uses
        repeated = (uses.capitals > 1.9 * uses.texts) & (uses.placed < 0.15 * uses.texts)
        proper = uses.lower < 0.2 * uses.texts
        return set(uses.index[proper & (repeated | (uses.texts < 3))]) - _FAMOUS

    @cached_property
    def passages(self) -> pd.DataFrame:
        """The synopses in pieces as long as a blurb, shuffled. `place` counts from 0."""
        rows = [
            (film, place, self._shortened(passage))
            for film, text in self.films.text.drop_duplicates().items()
            for place, passage in enumerate(passages_of(text))
        ]
        random.Random(0).shuffle(rows)
        return pd.DataFrame(rows, columns=["film", "place", "text"])

    def _shortened(self, text: str) -> str:
        """With every personal name as one letter. Names cost a teacher time, and mislead it."""

        def shorten(run: re.Match[str]) -> str:
            words = run[0].split()
            kept = [word for word in words if word.lower() not in self.personal_names]
            return run[0] if kept == words else " ".join([*kept[:1] * (kept[:1] == words[:1]), "X"])

        return _CAPITALISED_RUN.sub(shorten, text)


def passages_of(text: str) -> list[str]:
    """Runs of whole sentences."""
    passages, words = [], []
    for sentence in split_sentences(text):
        words += sentence.split()
        if len(words) >= _PASSAGE_WORDS:
            passages.append(" ".join(words[:80]))
            words = []
    return passages


def _plain_title(title: object) -> str:
    return re.sub(r"^(the|a|an) |\W", "", str(title).lower())
