"""The paper's models, at their published sizes, through `train`, `tag` and `evaluate`."""

import json

import pytest

from fabula.tagging.models import load_model


@pytest.fixture
def table(books, tmp_path):
    rows = [{"text": text, "tags": tags} for text, tags in zip(*books, strict=True)][:25]
    (tmp_path / "books.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return tmp_path / "books.jsonl"


@pytest.mark.parametrize("method", ["handcrafted", "cnn", "cnn-weighted", "cnn-fe"])
def test_a_small_table_trains_a_model_that_tags_and_is_measured(run, table, tmp_path, method):
    model = tmp_path / "model"
    assert run("train", table, "-o", model, "--method", method, "--epochs", 1).exit_code == 0
    assert sorted(tmp_path.iterdir()) == [table, model]
    tagged = run("tag", table, "--model", model, "--format", "jsonl").stdout.splitlines()
    assert [len(json.loads(line)["tags"]) for line in tagged] == [5] * 25
    measured = run("evaluate", table, "--model", model, "--split", "all", "--format", "json")
    assert json.loads(measured.stdout)["stories"] == 25


@pytest.mark.parametrize("method", ["handcrafted", "cnn-fe"])
def test_a_model_keeps_its_lexicon_and_vectors(run, table, tmp_path, method):
    lexicon, vectors = tmp_path / "feelings.tsv", tmp_path / "words.vec"
    lexicon.write_text("storm\tfear\t1\n")
    vectors.write_text("1 3\nletter 5 6 7\n")
    options = "--method", method, "--epochs", 1, "--lexicon", lexicon, "--vectors", vectors
    assert run("train", table, "-o", tmp_path / "model", *options).exit_code == 0
    lexicon.unlink()
    vectors.unlink()
    tensors = load_model(tmp_path / "model").tensors()
    assert tensors["lexicon_words"].tobytes() == b"storm"
    for name in ("model.json", "README.md"):
        assert tmp_path.name not in (tmp_path / "model" / name).read_text()
    kept = tensors["vectors" if method == "handcrafted" else "convolution.vectors"]
    assert kept.max(0) == pytest.approx([5, 6, 7], abs=0.01)


def test_a_malformed_file_is_refused_with_its_line(run, table, tmp_path):
    (tmp_path / "words.vec").write_text("2 2\nletter 1 2\nroad 1\n")
    options = "--method", "cnn", "--vectors", tmp_path / "words.vec"
    outcome = run("train", table, "-o", tmp_path / "model", *options)
    assert outcome.exit_code == 1
    assert "words.vec: line 3" in outcome.stderr


def test_a_file_that_the_method_would_ignore_is_wrong_usage(run, table, tmp_path):
    outcome = run("train", table, "-o", tmp_path / "model", "--method", "cnn", "--lexicon", table)
    assert outcome.exit_code == 2
    assert "no use for --lexicon" in outcome.stderr
