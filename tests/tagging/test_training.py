from dataclasses import dataclass

import numpy as np
import pytest

import fabula
from fabula.errors import InputError
from fabula.readers.tables.columns import Columns
from fabula.tagging.corpus import Corpus, read_corpus
from fabula.tagging.training import train
from fabula.text.batch import Texts


@dataclass(eq=False)
class Witness(fabula.FrequentTagger):
    """Remembers the texts that it learned from, and those that it was measured on."""

    def _learn(self, examples):
        super()._learn(examples)
        self.taught, self.judged = set(examples.texts), set()

    def _score(self, texts, counts):
        self.judged.update(texts)
        return super()._score(texts, counts)


def corpus(texts, tags, splits=None):
    splits = np.array(splits or [""] * len(texts), object)
    return Corpus(
        [""] * len(texts), Texts.of(texts), tags, [[]] * len(texts), splits, [[]] * len(texts)
    )


def test_val_rows_judge_and_test_rows_are_never_used(books):
    splits = ["train"] * 200 + ["val"] * 50 + ["test"] * 50
    result = train(Witness(), corpus(*books, splits))
    assert result.tagger.taught == set(books.texts[:200])
    assert set() < result.tagger.judged <= set(books.texts[200:250])
    assert (result.rows, result.refitted) == (200, False)
    assert train(Witness(), corpus(*books, splits), True).tagger.taught == set(books.texts[:250])


@pytest.mark.parametrize("split", ["", "train", "val"])
def test_without_two_splits_a_fifth_judges_and_then_teaches_too(books, split):
    result = train(Witness(), corpus(*books, [split] * 300))
    assert result.quality.stories == pytest.approx(60, abs=5)
    assert result.refitted and result.tagger.taught == set(books.texts)


def test_a_repeated_text_is_never_both_taught_and_judged(books):
    tagger = train(Witness(), corpus(books.texts * 2, books.tags * 2), refit=False).tagger
    assert tagger.judged and not tagger.judged & tagger.taught


def test_a_val_row_that_repeats_a_training_row_does_not_judge(books):
    texts, tags = books.texts + books.texts[:9], books.tags + books.tags[:9]
    tagger = train(Witness(), corpus(texts, tags, ["train"] * 250 + ["val"] * 59)).tagger
    assert tagger.judged and not tagger.judged & tagger.taught


def test_a_table_of_twins_is_trained_with_a_warning(books, caplog):
    assert train(Witness(), corpus(books.texts[:1] * 30, [["a"]] * 30)).quality.stories == 6
    assert "will flatter" in caplog.text


def test_what_is_left_out_is_counted_and_said(books, caplog):
    texts = ["N/A", "Une veuve revient sur une île.", *books.texts[:50]]
    result = train(Witness(), corpus(texts, [["a"]] * 41 + [["a", "once"]] + [[]] * 10))
    assert (result.rows, result.unlabelled, result.quality.skipped) == (50, 10, 0)
    assert "Left out 2 of 52 rows" in caplog.text
    assert "too few rows to learn: 1" in caplog.text


def test_too_few_usable_rows_are_refused(books):
    with pytest.raises(InputError, match="only 19 rows"):
        train(Witness(), corpus(books.texts[:19] + ["N/A"] * 9, books.tags[:28]))


def test_a_folder_of_partitions_is_one_corpus(tmp_path):
    for name in ("b", "a"):
        (tmp_path / f"{name}.csv").write_text(f"plot,tags\nA widow returns.,{name}\n")
    (tmp_path / "_SUCCESS").touch()
    assert read_corpus(tmp_path, Columns()).tags == [["a"], ["b"]]
