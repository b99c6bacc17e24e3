"""Which tags a film gets. Each film is judged alone."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.errors import InputError
from fabula.labels import UNKIND_TAGS
from fabula.progress import track
from fabula.readers.media.subtitles import subtitle_words
from fabula.readers.media.titles import Title
from fabula.story import Screenplay
from fabula.tagging.base import Tagger
from fabula.tagging.encoder_tagger import EncoderTagger
from fabula.tagging.models import is_shipped, mpst, telling_floors
from fabula.tagging.selection import Selection, rounded
from fabula.text.inputs import texts_of
from fabula.text.language import REASONS

WITHHELD = UNKIND_TAGS | {
    *("sadist", "suicidal", "adult comedy", "erotic", "steamy", "sex comedy", "sexuality"),
    *("sex work", "sexual violence", "child abuse", "torture", "suicide", "cannibalism", "gory"),
}
"""Written only if asked for: they insult a film, or are what parental controls block."""

_FIRST_TAGS_SHARE = 0.85
_SURER = 0.25
"""A tag in a server is costly to take back, so its floor rises this share of the way to 1."""
_MOST_TAGS = 3
_SUBTITLES_ODDS = np.exp(-1)
"""A network's are calibrated on well-known films, which have twice the usual number of tags."""
_BATCH = 256


class Choice(NamedTuple):
    tags: dict[str, float]
    """With their scores, best first."""
    skipped: str | None = None


@dataclass(frozen=True)
class Chooser:
    """Picks a few sure tags for each film."""

    tagger: Tagger
    include: Collection[str] = ()
    """If any, only these."""
    exclude: Collection[str] = ()
    allow: Collection[str] = ()
    """Of `WITHHELD`. To include one is also to allow it."""
    threshold: float = 0

    def __post_init__(self) -> None:
        known = [*self.tagger.classes_, *self._of_mpst((*self.include, *self.exclude, *self.allow))]
        for name in (*self.include, *self.exclude, *self.allow):
            if name not in known:
                near = get_close_matches(name, known, 1)
                listed = "see `fabula vocabulary`" if is_shipped(self.tagger) else None
                advice = (
                    f"try {near[0]!r}" if near else listed or f"it has {', '.join(known[:100])}"
                )
                raise InputError(f"the model has no tag {name!r}; {advice}")

    def choose(self, titles: Sequence[Title]) -> list[Choice]:
        return [
            choice
            for batch in batches_of(titles, "Reading plots and subtitles")
            for choice in self.choose_for(*told(batch))
        ]

    def choose_for(self, plots: list[str], subtitles: list[Screenplay | None]) -> list[Choice]:
        scores, verdicts = _blended(self.tagger, plots, subtitles)
        found = self._tags(self.tagger, scores, self.include)
        if asked := self._of_mpst((*self.include, *self.allow)):
            theirs = self._tags(mpst(), _blended(mpst(), plots, subtitles)[0], asked)
            found = [mine | more for mine, more in zip(found, theirs, strict=True)]
        return list(map(Choice, found, map(REASONS.__getitem__, verdicts.tolist())))

    def _of_mpst(self, names: Collection[str]) -> set[str]:
        """Those that only MPST's model has. It scores them for the shipped one."""
        lacking = set(names).difference(self.tagger.classes_) if is_shipped(self.tagger) else set()
        return lacking and lacking.intersection(mpst().classes_)

    def _tags(
        self, tagger: Tagger, scores: Floats, only: Collection[str]
    ) -> list[dict[str, float]]:
        """`exclude` and `threshold` come last: they take tags away, and promote none."""
        names = tagger.classes_
        scores = scores * ~np.isin(names, list(WITHHELD.difference(self.include, self.allow)))
        wanted = np.isin(names, list(only or names))
        if isinstance(tagger, EncoderTagger):
            sure = scores >= tagger.floors + _SURER * (1 - tagger.floors)
            top = Selection(_MOST_TAGS).columns(tagger, scores * (sure & wanted))
        else:
            merit = scores / telling_floors(tagger.prior_)
            top = np.argsort(-merit, kind="stable")[:, :_MOST_TAGS].astype(np.int32)
            bars = np.where(np.arange(top.shape[1]) == 0, _FIRST_TAGS_SHARE, 1)
            top[np.take_along_axis(merit, top, 1) <= bars] = -1
        wanted &= ~np.isin(names, list(self.exclude))
        found = []
        for row, columns in zip(rounded(scores), top, strict=True):
            kept = [
                c for c in columns.tolist() if c >= 0 and wanted[c] and row[c] >= self.threshold
            ]
            found.append({names[c]: float(row[c]) for c in sorted(kept, key=lambda c: -row[c])})
        return found


def _blended(
    tagger: Tagger, plots: list[str], subtitles: list[Screenplay | None]
) -> tuple[Floats, NDArray[np.uint8]]:
    """The mean of a plot's scores and its subtitles', or those of whichever there is."""
    scores, _, verdicts = tagger.score_batch(texts_of(plots))
    # A model that has not been adapted to dialogue is less often right with it than without.
    adapted = "subtitles" in getattr(tagger, "adapters_", ())
    rows = [row for row, each in enumerate(subtitles) if each and each.telling == "subtitles"]
    if rows and (adapted or isinstance(tagger, EncoderTagger)):
        heard = tagger.score_batch(texts_of([subtitles[row] for row in rows]))
        odds = _SUBTITLES_ODDS if adapted else 1
        lowered = heard.tags * odds / (1 - heard.tags * (1 - odds))
        for row, theirs, verdict in zip(rows, lowered, heard.verdicts, strict=True):
            if not verdict:
                scores[row] = theirs if verdicts[row] else (scores[row] + theirs) / 2
                verdicts[row] = 0
    return scores, verdicts


def batches_of(titles: Sequence[Title], work: str) -> Iterator[Sequence[Title]]:
    """So that only a few films' subtitles are in memory at once."""
    starts = range(0, len(titles), _BATCH)
    return (titles[start : start + _BATCH] for start in track(starts, work, len(starts)))


def told(titles: Sequence[Title]) -> tuple[list[str], list[Screenplay | None]]:
    """Their plots, and their subtitles."""
    subtitles = [subtitle_words(title.subtitles) if title.tracks else None for title in titles]
    return [title.text for title in titles], subtitles
