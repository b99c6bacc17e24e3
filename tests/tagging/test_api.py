from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import fabula
from fabula.errors import InputError, ModelError

SEA = "The captain and sailor find the ship."
COURT = "The judge and jury find the witness."
DULL = "The letter and coat find the door."


@pytest.fixture
def tag(book_tagger):
    return lambda *args, **options: fabula.tag(*args, model=book_tagger, **options)


def test_one_text_gives_its_five_best_tags_best_first(tag, book_tagger):
    result = tag(SEA)
    assert result.names == book_tagger.predict([SEA])[0]
    best = np.sort(book_tagger.predict_proba([SEA])[0])[::-1][:5]
    assert result.scores == pytest.approx(best, abs=1e-4)
    assert repr(result).startswith(f"<Tagging: seafaring {result.scores[0]:.2f}, ")


@pytest.mark.parametrize("kind", [list, tuple, iter, np.array, pd.Series, pa.array])
def test_many_texts_come_in_any_container(tag, kind):
    assert tag(kind([SEA, COURT])) == [tag(SEA), tag(COURT)]


def test_order_and_scores_do_not_depend_on_the_threads(tag, books):
    assert tag(books.texts * 5, jobs=3) == tag(books.texts, jobs=1) * 5


@pytest.mark.parametrize("missing", [None, float("nan"), pd.NA, ""])
def test_a_missing_text_keeps_its_place(tag, missing):
    assert [result.skipped for result in tag([SEA, missing, COURT])] == [None, "no text", None]
    assert tag(missing).to_dict() == {"id": None, "title": None, "tags": [], "skipped": "no text"}


def test_a_skipped_story_gets_no_guess_of_any_kind(tag):
    result = tag("Une veuve revient sur une île.", explain=True, genres=True, threshold=0)
    assert (result.tags, result.genres) == ([], {})
    assert repr(result) == "<Tagging: skipped (not English)>"


def test_a_story_keeps_its_id_and_title_which_change_no_score(tag):
    result = tag(fabula.Story(SEA, "007", "The Judge"))
    assert (result.id, result.title, result.tags) == ("007", "The Judge", tag(SEA).tags)


def test_a_threshold_keeps_the_tags_that_reach_it(tag):
    assert set(tag(f"{SEA} {COURT} {DULL}", threshold=0.4).names) == {"seafaring", "courtroom"}
    assert len(tag(SEA, threshold=0).names) == len(tag(SEA, k=99).names) == 7
    assert len(tag(SEA, k=2, threshold=0).names) == 2
    assert repr(tag(DULL, threshold=1)) == "<Tagging: no tags>"


def test_evidence_is_the_sentence_that_earned_the_tag(tag):
    result = tag(f"<p>{DULL} {SEA}</p>{COURT}", k=2, explain=True)
    assert {t.tag: t.evidence[0] for t in result.tags} == {"seafaring": SEA, "courtroom": COURT}
    assert result.to_dict()["tags"][0]["evidence"] == result.evidence[0]


def test_a_lone_sentence_is_its_own_evidence(tag):
    assert tag(SEA, k=1, explain=True).evidence == [[SEA]]


def test_a_baseline_says_that_it_cannot_explain(books):
    with pytest.raises(ModelError, match="cannot explain"):
        fabula.tag(f"{SEA} {COURT}", model=fabula.FrequentTagger().fit(*books), explain=True)


@pytest.mark.parametrize(
    ("stories", "options", "cause"),
    [
        (Path("draft.txt"), {}, "fabula.read"),
        (pd.DataFrame({"plot": [SEA]}), {}, "column"),
        (SEA.encode(), {}, "bytes"),
        (7, {}, "int"),
        ([SEA, 7], {}, "int"),
        (SEA, {"k": 0}, "k must"),
        (SEA, {"threshold": 50}, "threshold must"),
        ([SEA], {"jobs": -1}, "jobs must"),
    ],
)
def test_a_wrong_argument_is_named(tag, stories, options, cause):
    with pytest.raises(InputError, match=cause):
        tag(stories, **options)
