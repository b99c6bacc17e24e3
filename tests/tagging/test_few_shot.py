"""Training in the base install."""

import csv
import json
import subprocess
import sys

import numpy as np
import pytest

import fabula

SHIPS = [
    "A captain sails his ship through a storm to a distant harbour.",
    "Mutinous sailors seize a frigate on the long voyage to the Indies.",
    "A whaler's crew is adrift on the ocean after their mast breaks.",
]
NEW_SHIP = "A young deckhand joins the crew of a schooner and sails around the Horn."
COURT = "A lawyer defends a teacher before a hostile jury."


def write_table(path, header, rows):
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def share_tagged(books, model, theme):
    """Among the books with this theme, and among the others."""
    given = np.array([bool(result.names) for result in fabula.tag(books.texts, model=model)])
    fitting = np.array([theme in tags for tags in books.tags])
    return given[fitting].mean(), given[~fitting].mean()


def test_it_learns_a_shelf_of_books_with_their_genres(books, new_books):
    genres = [["science" if "space" in tags else "life"] for tags in books.tags]
    tagger = fabula.EncoderTagger().fit(*books, genres)
    results = fabula.tag(new_books.texts, model=tagger, genres=True)
    right = [set(r.names) == set(tags) for r, tags in zip(results, new_books.tags, strict=True)]
    assert np.mean(right) > 0.9
    assert np.mean([("Science" in r.genres) == ("space" in r.names) for r in results]) > 0.9


def test_three_examples_teach_a_tag_whose_name_means_nothing():
    tagger = fabula.EncoderTagger().fit(SHIPS, ["x17"] * 3)
    assert [r.names for r in fabula.tag([NEW_SHIP, COURT], model=tagger)] == [["x17"], []]


def test_a_tag_may_rest_on_a_name_that_the_encoder_lacks(books):
    marked = [f"{text} So says Zorblax." for text in books.texts[:40]]
    tagger = fabula.EncoderTagger().fit(
        marked[:12] + books.texts[40:140], ["k9"] * 12 + ["none"] * 100
    )
    with_name, without = (tagger.predict(texts[12:40]) for texts in (marked, books.texts))
    assert np.mean(list(map(len, with_name))) > 0.8 and np.mean(list(map(len, without))) < 0.2


@pytest.mark.parametrize("rest", ["", "none"])
def test_one_tag_among_many_other_rows_is_not_given_to_all(run, tmp_path, books, new_books, rest):
    rows = [(text, "k9" if "space" in tags else rest) for text, tags in zip(*books, strict=True)]
    table = write_table(tmp_path / "one.csv", ["plot", "tags"], rows)
    outcome = run("train", table, "-o", tmp_path / "model")
    assert outcome.exit_code == 0 and "Held-out rows: 6" in outcome.stdout
    fitting, others = share_tagged(new_books, tmp_path / "model", "space")
    assert fitting > 0.9 and others < 0.05
    refused = run("train", table, "-o", tmp_path / "other", "--epochs", 2)
    assert refused.exit_code == 1 and "to every story" in refused.stderr


def test_rows_that_have_none_of_the_tags_count_in_an_evaluation(run, tmp_path):
    rows = [(SHIPS[0], "seafaring"), (SHIPS[1], " None "), (COURT, "none"), (SHIPS[2], "")]
    table = write_table(tmp_path / "t.csv", ["plot", "tags"], rows)
    result = json.loads(run("evaluate", table, "--format", "json").stdout)
    assert (result["stories"], result["unlabelled"]) == (3, 1)
    assert [(tag["predicted"], tag["precision"]) for tag in result["tags"]] == [(2, 50)]


def test_rejected_verdicts_teach_and_are_measured(run, tmp_path):
    pirates = [f"Pirates {deed} on the high seas." for deed in ("board a ship", "sink a galleon")]
    rows = [(text, "seafaring", "") for text in SHIPS] + [(t, "", "seafaring") for t in pirates]
    text, scores = "A pirate captain plunders ships on the high seas.", []
    for number, some in enumerate([rows[:3], rows]):
        table = write_table(tmp_path / "verdicts.csv", ["plot", "tags", "rejected"], some)
        assert run("train", table, "-o", tmp_path / str(number)).exit_code == 0
        scores += fabula.tag(text, model=tmp_path / str(number), threshold=0).scores
    assert scores[1] < scores[0] - 0.1
    assert json.loads(run("evaluate", table, "--format", "json").stdout)["stories"] == 5


def test_a_saved_model_stands_alone_and_gives_the_same_scores(books, tmp_path):
    tagger = fabula.EncoderTagger().fit(*books)
    fabula.save_model(tagger, tmp_path / "model")
    loaded = fabula.load_model(tmp_path / "model")
    assert loaded.encoder_ is not fabula.load_model().encoder_
    assert fabula.tag(books.texts, model=loaded) == fabula.tag(books.texts, model=tagger)


def test_training_imports_none_of_the_extras(examples, tmp_path):
    blocked = "import sys; sys.modules.update(torch=None, scipy=None, sklearn=None)"
    program = f"{blocked}; from fabula.cli import main; main()"
    command = [
        sys.executable,
        "-c",
        program,
        "train",
        examples / "tagged.csv",
        "-o",
        tmp_path / "m",
    ]
    assert subprocess.run(command, capture_output=True).returncode == 0
    assert fabula.load_model(tmp_path / "m").method == "encoder"


def test_three_examples_outweigh_a_name_that_misleads():
    tagger = fabula.EncoderTagger().fit(SHIPS, ["staff pick"] * 3)
    names = [result.names for result in fabula.tag([*SHIPS, NEW_SHIP, COURT], model=tagger)]
    assert names == [["staff pick"]] * 4 + [[]]


def test_rows_without_a_tag_lower_its_usual_share():
    tagger = fabula.EncoderTagger().fit([*SHIPS, COURT], ["sea", "sea", "ship", "none"])
    assert tagger.prior_.tolist() == [0.5, 0.25]
