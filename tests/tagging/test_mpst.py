"""MPST's model. These hold for any good set of weights, so none asserts a score."""

import numpy as np
import pytest

import fabula
from fabula.tagging.models import mpst
from fabula.text.sentences import split_sentences

RANKED = {"vocabulary": "mpst", "threshold": 0, "k": 5}


@pytest.fixture(scope="module")
def synopses(examples):
    return {path.stem: path.read_text("utf-8") for path in (examples / "synopses").glob("*.txt")}


@pytest.fixture(scope="module")
def shipped():
    return mpst()


def test_it_knows_71_tags_and_22_genres(shipped):
    assert (len(shipped.classes_), len(shipped.genres_)) == (71, 22)


@pytest.mark.parametrize(
    ("name", "tags", "genres"),
    [
        ("dracula", {"gothic", "horror"}, {"Horror"}),
        ("pride-and-prejudice", {"romantic"}, {"Romance"}),
        ("the-count-of-monte-cristo", {"revenge"}, {"Drama", "Adventure"}),
        ("the-hound-of-the-baskervilles", {"murder"}, {"Mystery", "Horror"}),
        ("alice-in-wonderland", {"fantasy", "psychedelic"}, {"Fantasy", "Family", "Animation"}),
        ("the-war-of-the-worlds", {"sci-fi", "violence"}, {"Sci-Fi"}),
    ],
)
def test_well_known_stories_get_the_obvious_tags(synopses, name, tags, genres):
    result = fabula.tag(synopses[name], genres=True, **RANKED)
    assert tags & set(result.names)
    assert genres & set(result.genres)


@pytest.mark.parametrize(
    "disguise",
    [
        str.upper,
        str.lower,
        lambda text: text.replace("'", "’"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "<p>" + text.replace("'", "&#39;").replace("\n\n", "</p><p>") + "</p>",
    ],
)
def test_letter_case_and_markup_change_no_score(shipped, synopses, disguise):
    texts = list(synopses.values())
    disguised = shipped.predict_proba(map(disguise, texts))
    np.testing.assert_allclose(disguised, shipped.predict_proba(texts), atol=1e-4)


def test_a_blurb_of_one_sentence_is_tagged():
    assert (
        "murder"
        in fabula.tag("A detective hunts the killer who stabbed three women.", **RANKED).names
    )


def test_diverse_tags_are_rarer(shipped, synopses):
    prior = dict(zip(shipped.classes_, shipped.prior_, strict=True))
    usual, diverse = (
        np.mean(
            [prior[n] for r in fabula.tag(synopses.values(), diverse=d, **RANKED) for n in r.names]
        )
        for d in (False, True)
    )
    assert diverse < usual


def test_evidence_is_what_lowers_the_score_most_when_deleted(shipped, synopses):
    sentences = split_sentences(synopses["dracula"])
    rests = [" ".join(other for other in sentences if other != gone) for gone in sentences]
    drops = shipped.predict_proba([synopses["dracula"]]) - shipped.predict_proba(rests)
    for tag in fabula.tag(synopses["dracula"], explain=True, **RANKED).tags:
        drop = drops[:, shipped.classes_.tolist().index(tag.tag)]
        quoted = [drop[sentences.index(sentence)] for sentence in tag.evidence]
        assert quoted == pytest.approx(np.sort(drop[drop > 0])[::-1][:3], abs=1e-4)


def test_without_a_threshold_a_common_tag_needs_more_than_its_frequency():
    text = "A curious rabbit and her friends learn to count in the meadow."
    assert len(fabula.tag(text, **RANKED).names) == 5
    assert not {"murder", "violence"} & set(fabula.tag(text, vocabulary="mpst").names)
