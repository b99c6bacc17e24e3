import pytest

import fabula
from fabula.errors import InputError
from fabula.tagging.evaluation import Estimate, TagQuality

TEXT = "A widow returns to the island."


@pytest.fixture(scope="module")
def alphabet():
    """Gives every story a to f, in that order, with scores 1, 6/7, 5/7 and so on."""
    return fabula.FrequentTagger().fit([TEXT] * 7, [list("abcdef"[:n]) for n in range(1, 8)])


def test_figures_match_a_count_by_hand(alphabet):
    quality = fabula.evaluate([TEXT] * 2, ["a, d", "a, f, z"], model=alphabet)
    values = {k: [figure.value for figure in top.values()] for k, top in quality.top.items()}
    assert values == {
        3: [round(200 * 2 / (6 + 5), 2), 25, 3],
        5: [round(200 * 3 / (10 + 5), 2), 50, 5],
        10: [round(200 * 4 / (12 + 5), 2), 75, 6],
    }
    by_name = {tag.tag: tag for tag in quality.tags}
    assert quality.tags[0] == TagQuality("a", 2, 2, 100, 100, 100)
    assert by_name["d"] == TagQuality("d", 1, 2, 50, 100, 66.67)
    assert by_name["z"] == TagQuality("z", 1, 0, 0, 0, 0)
    gaps = [0, 6 / 7, 5 / 7, 4 / 7 - 1 / 2, 3 / 7]
    assert quality.calibration_gap == pytest.approx(sum(gaps) / 5, abs=1e-4)


def test_a_model_of_a_few_tags_is_also_measured_by_its_best_one():
    tagger = fabula.FrequentTagger().fit([TEXT] * 5, ["a", "a", "a", "b", "b"])
    quality = fabula.evaluate([TEXT] * 4, ["a", "a", "a", "b"], model=tagger)
    assert (quality.tags_depth, quality.top[1]["f1"].value) == (1, 75)
    assert [tag.predicted for tag in quality.tags] == [4, 0]


def test_unlabelled_rows_are_left_out_and_skipped_ones_count_as_missed(alphabet):
    quality = fabula.evaluate([TEXT, TEXT, "N/A"], ["a, b, c", "", "a, b, c"], model=alphabet)
    assert (quality.stories, quality.unlabelled, quality.skipped) == (2, 1, 1)
    assert quality.top[3]["f1"].value == 66.67


def test_a_model_differs_from_itself_by_exactly_nothing(book_tagger, new_books):
    quality = fabula.evaluate(*new_books, model=book_tagger, against=book_tagger)
    f1 = quality.top[3]["f1"]
    assert f1.low < f1.value < f1.high
    assert {e for top in quality.difference.values() for e in top.values()} == {Estimate(0, 0, 0)}


def test_a_better_model_gains_by_the_difference_of_the_figures(book_tagger, books, new_books):
    baseline = fabula.FrequentTagger().fit(*books)
    quality = fabula.evaluate(*new_books, model=book_tagger, against=baseline)
    behind = fabula.evaluate(*new_books, model=baseline).top[3]["f1"].value
    gain = quality.difference[3]["f1"]
    assert gain.value == pytest.approx(quality.top[3]["f1"].value - behind, abs=0.02)
    assert 0 < gain.low < gain.value < gain.high


def test_a_model_of_other_tags_scores_zero_with_a_warning(alphabet, new_books, caplog):
    assert fabula.evaluate(*new_books, model=alphabet).top[5]["f1"].value == 0
    assert "knows none of these tags" in caplog.text


def test_rows_without_any_tags_cannot_be_measured(alphabet):
    with pytest.raises(InputError, match="no row has tags"):
        fabula.evaluate([TEXT], [""], model=alphabet)
