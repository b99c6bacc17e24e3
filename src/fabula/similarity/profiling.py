"""From stories to their profiles."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from fabula.arrays import Floats
from fabula.characters.api import cast
from fabula.emotion.finding import find_emotions
from fabula.emotion.flow import percentages
from fabula.emotion.lexicon import load_lexicon
from fabula.labels import GENRES, genre_name
from fabula.similarity import paper
from fabula.similarity.casting import TRAITS, traits
from fabula.similarity.keywords import keywords
from fabula.similarity.profiles import LABELS, PLACED, Profiles, profile_type
from fabula.similarity.space import contexts, placed
from fabula.story import Screenplay
from fabula.tagging.base import Tagger, indicator_matrix
from fabula.tagging.headline import headline
from fabula.tagging.models import is_shipped, mpst
from fabula.text.inputs import texts_of
from fabula.text.language import REASONS

_ACTS = 3


class Subject(NamedTuple):
    """What is known of one story. A film may have both a synopsis and a script."""

    synopsis: str = ""
    script: Screenplay | None = None
    genres: Sequence[str] = ()


class Measures(NamedTuple):
    """What `space` is learned from, and places: a row for each story."""

    values: dict[str, NDArray[Any]]
    present: dict[str, NDArray[np.bool_]]
    skipped: list[str | None]


def profile(subjects: Sequence[Subject], tagger: Tagger) -> tuple[Profiles, list[str | None]]:
    """Each story's profile, and why its text could not be judged, if so.

    `tagger` gives the tags. All else comes from MPST's model, which `space` was learned with.
    """
    values, present, skipped = measure(subjects, tagger)
    profiles = np.zeros(len(subjects), profile_type(len(compared_by(tagger).classes_)))
    values["labels"] = headline(tagger, values["labels"], LABELS)[0] + 1
    for name, rows in present.items():
        known = values[name][rows]
        profiles[name][rows] = (
            placed(name, known, values["context"][rows]) if name in PLACED else known
        )
    return profiles, skipped


def compared_by(tagger: Tagger) -> Tagger:
    """The model whose scores compare stories. Similarity and story types were fitted to MPST's."""
    return mpst() if is_shipped(tagger) else tagger


def measure(subjects: Sequence[Subject], tagger: Tagger) -> Measures:
    values, verdicts = _read([subject.synopsis for subject in subjects], tagger)
    scripts = {row: subject.script for row, subject in enumerate(subjects) if subject.script}
    if scripts:
        _add_scripts(values, verdicts, scripts, tagger)
    judged = verdicts == 0

    named = [[genre_name(name) for name in subject.genres] for subject in subjects]
    given, likely = indicator_matrix(named, GENRES), values["genre"]
    has_genres = given.any(1, keepdims=True)
    # People's genres are few and sure, and the model's say how much of each. Both help.
    values["genre"] = np.sqrt(likely + np.where(has_genres, given, likely))
    best = likely.max(1, keepdims=True, initial=0)
    values["genres"] = np.where(has_genres, given, likely >= np.minimum(best, 0.5))

    values["characters"] = np.zeros((len(subjects), len(TRAITS)), np.float32)
    values["network"] = np.zeros((len(subjects), paper.SIZE), np.float32)
    for row, script in scripts.items():
        if (people := cast(script)).characters:
            values["characters"][row] = traits(people)
            values["network"][row] = paper.normalised(people.matrix)

    present = dict.fromkeys(("tags", "labels", "themes", "emotion", "keywords"), judged)
    present |= dict.fromkeys(("genre", "genres"), judged | given.any(1))
    present |= dict.fromkeys(("characters", "network"), values["network"][:, 0] > 0)
    return Measures(values, present, [REASONS[verdict] for verdict in verdicts])


def _read(stories: Sequence[object], tagger: Tagger) -> tuple[dict[str, Any], NDArray[np.uint8]]:
    texts = texts_of(stories)
    scored, themes = mpst().score_and_embed(texts)
    own = scored.tags if tagger is mpst() else tagger.score_batch(texts).tags
    found = find_emotions(texts, load_lexicon())
    emotion: Floats = np.sqrt(percentages(found, load_lexicon().flags, _ACTS))
    values = {
        "tags": scored.tags if compared_by(tagger) is mpst() else own.copy(),
        "labels": own.copy(),
        "genre": scored.genres,
        "themes": themes,
        "emotion": emotion.reshape(len(texts), _ACTS * emotion.shape[2]),
        "keywords": keywords(texts, mpst()),
        "context": contexts(found.words, np.array("prose") if texts.forms is None else texts.forms),
    }
    return values, scored.verdicts


def _add_scripts(
    values: dict[str, Any],
    verdicts: NDArray[np.uint8],
    scripts: dict[int, Screenplay],
    tagger: Tagger,
) -> None:
    """A script stands in for a missing synopsis. Beside one, it has half the say in all but
    the keywords, which stay the synopsis's."""
    theirs, their_verdicts = _read(list(scripts.values()), tagger)
    for at, row in enumerate(scripts):
        if verdicts[row]:
            verdicts[row] = their_verdicts[at]
            for name in values:
                values[name][row] = theirs[name][at]
        elif not their_verdicts[at]:
            for name in ("tags", "labels", "genre", "themes", "emotion", "context"):
                values[name][row] = (values[name][row] + theirs[name][at]) / 2
