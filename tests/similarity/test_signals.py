from dataclasses import replace

import numpy as np
import pytest

import fabula
from fabula.labels import GENRES
from fabula.similarity import METHODS, SIGNALS
from fabula.similarity.profiling import Subject
from fabula.similarity.signals import Weights

RETOLD = (
    "A clerk travels to a castle in the mountains, whose count sleeps in a coffin and drinks "
    "blood. The vampire sails to England and preys on young women until a professor hunts him."
)


@pytest.mark.parametrize("by", METHODS)
def test_similarities_are_symmetric_lie_in_0_to_1_and_peak_at_the_story_itself(
    comparer, profiles, by
):
    able = profiles[comparer.has(profiles, by)]
    table = np.array([comparer.similarities(np.repeat(row, len(able)), able, by) for row in able])
    assert len(able) >= 2 and table.min() >= 0 and table.max() <= 1
    np.testing.assert_allclose(table, table.T, atol=1e-6)
    assert table.argmax(1).tolist() == list(range(len(able)))


@pytest.mark.parametrize("by", ["overall", "plot", "themes", "tags"])
def test_a_story_told_again_is_nearest_its_original(comparer, profiles, profiles_of, stories, by):
    query = np.repeat(profiles_of(Subject(RETOLD)), len(profiles))
    assert list(stories)[np.nanargmax(comparer.similarities(query, profiles, by))] == "dracula"


def test_shared_tags_are_those_that_are_shown_of_both(comparer, profiles_of, stories):
    dracula, retold, romance = (
        profiles_of(Subject(text))
        for text in (stories["dracula"].text, RETOLD, stories["pride-and-prejudice"].text)
    )
    assert "vampires" in comparer.shared_tags(dracula, retold)[0]
    assert comparer.shared_tags(dracula, romance) == [[]]


def test_a_missing_signal_has_no_value_and_adds_nothing_to_the_blend(
    comparer, profiles_of, stories
):
    script, prose = (
        profiles_of(Subject(script=stories["night-audit"])),
        profiles_of(Subject(RETOLD)),
    )
    assert np.isnan(comparer.similarities(script, prose, "characters")).all()
    default = comparer.weights
    heavy = replace(comparer, weights=Weights(default.blend | {"characters": 5}, default.bias))
    assert heavy.similarities(script, prose) == comparer.similarities(script, prose)


def test_given_genres_count_in_any_spelling_and_others_are_predicted(profiles_of):
    given, predicted = profiles_of(
        Subject(RETOLD, genres=["Science Fiction", "Zine"]), Subject(RETOLD)
    )
    assert np.compress(given["genres"], GENRES).tolist() == ["sci-fi"]
    assert "horror" in np.compress(predicted["genres"], GENRES)


def test_a_story_in_another_language_has_only_the_genres_it_came_with(comparer, profiles_of):
    french = profiles_of(Subject("Une veuve revient sur une île avec sa fille.", genres=["drama"]))
    assert [by for by in SIGNALS if comparer.has(french, by)[0]] == ["genre"]


def test_a_profile_does_not_depend_on_its_batch(profiles, profiles_of, stories):
    alone = profiles_of(Subject(stories["dracula"].text))
    assert alone.tobytes() == profiles[[list(stories).index("dracula")]].tobytes()
    assert len(profiles_of()) == 0


def test_a_script_with_one_speaker_has_a_network(comparer, profiles_of, tmp_path):
    (tmp_path / "solo.fountain").write_text("INT. CELL - DAY\n\nANN\nI am alone in the cell.\n")
    solo = profiles_of(Subject(script=fabula.read(tmp_path / "solo.fountain")))
    assert comparer.similarities(solo, solo, "characters") == pytest.approx(1)
    assert solo["network"][0, :2].tolist() == [1, 0]
