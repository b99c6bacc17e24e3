import numpy as np
import pytest

import fabula
from fabula.media.choosing import Chooser
from fabula.story import Form, Screenplay
from fabula.tagging.models import mpst, shipped

PLOT = "A widow returns to the island where her husband vanished."


def chooser_for(frequencies, **options):
    """Its model has a fixed score and a frequency for each tag."""
    tagger = fabula.FrequentTagger().fit([PLOT] * 2, [list(frequencies)] * 2)
    scores = np.array([frequencies[name][0] for name in tagger.classes_], np.float32)
    tagger.prior_ = np.array([frequencies[name][1] for name in tagger.classes_], np.float32)
    tagger._score = lambda texts, counts: np.tile(scores, (len(texts), 1))
    return Chooser(tagger, **options)


def chosen(tags, **options):
    return list(chooser_for(tags, **options).choose_for([PLOT], [None])[0].tags)


def test_a_common_tag_needs_a_higher_score():
    assert chosen({"murder": (0.5, 0.4), "gothic": (0.3, 0.02)}) == ["gothic"]


def test_a_tag_that_nearly_every_story_has_can_still_pass():
    assert chosen({"fiction": (0.97, 0.95), "gothic": (0.1, 0.02)}) == ["fiction"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, ["a", "b", "c"]),
        ({"exclude": ["a"]}, ["b", "c"]),
        ({"include": ["b"]}, ["b"]),
        ({"threshold": 0.65}, ["a"]),
        ({"allow": ["boring"]}, ["boring", "a", "b"]),
        ({"include": ["boring"]}, ["boring"]),
    ],
)
def test_options_pick_among_three_kind_tags(options, expected):
    scores = {"boring": 0.9, "sadist": 0.8, "a": 0.7, "b": 0.6, "c": 0.5, "d": 0.4}
    assert chosen({name: (score, 0.01) for name, score in scores.items()}, **options) == expected


def test_subtitles_count_for_less_than_their_scores_and_stand_in_for_a_plot():
    tagger, line = mpst(), "The vampire sleeps in his coffin under the castle. "
    subtitles = Screenplay(line * 99, elements=(), form=Form.SUBTITLES)
    [choice] = Chooser(tagger).choose_for([""], [subtitles])
    raw = dict(zip(tagger.classes_, tagger.predict_proba([subtitles])[0], strict=True))
    assert choice.tags and not choice.skipped
    for name, score in choice.tags.items():
        assert score == pytest.approx(1 / (1 + np.e * (1 - raw[name]) / raw[name]), abs=1e-3)


HEIST = (
    "A crew of thieves robs a Las Vegas casino, and a gangster kills them one by one in revenge."
)


def shipped_tags(text, **options):
    return list(Chooser(shipped(), **options).choose_for([text], [None])[0].tags)


def test_the_shipped_model_writes_a_few_of_its_own_tags():
    assert set() < set(shipped_tags(HEIST)) <= set(fabula.tag(HEIST, 20).names)
    assert shipped_tags(HEIST, include=["crime"]) == ["crime"]


def test_every_name_of_mpst_can_still_be_asked_for():
    assert shipped_tags(HEIST * 5, include=["violence", "boring"]) == ["violence"]
    others = [name for name in mpst().classes_ if name != "revenge"]
    assert shipped_tags(HEIST, include=["revenge"], exclude=others) == ["revenge"]


def test_tags_that_parental_controls_block_wait_to_be_allowed():
    text = "A prostitute leaves the brothel and her pimp to work as an escort."
    assert "sex work" not in shipped_tags(text)
    assert "sex work" in shipped_tags(text, allow=["sex work"])
