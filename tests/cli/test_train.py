import csv
import random

import pytest
import torch

import fabula
from fabula.tagging.models import METHODS

THEMES = {
    "Seafaring": "ship captain sailor harbour storm mast voyage anchor whale deck".split(),
    "Cookery": "kitchen recipe chef oven butter soup bakery flour dinner spice".split(),
    "[bold]Law": "judge jury lawyer verdict witness trial appeal testimony court bail".split(),
}


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """PyTorch's threads wait by spinning, which makes small trainings slow on a busy machine."""
    torch.set_num_threads(1)


def write_books(path, header=("Summary", "Tags", "Split"), count=60, splits=("",)):
    generator = random.Random(0)
    with path.open("w", newline="") as stream:
        writer = csv.writer(stream)
        writer.writerow(header)
        for row in range(count):
            tag, split = generator.choice(list(THEMES)), splits[row % len(splits)]
            text = "The " + " and ".join(generator.sample(THEMES[tag], 4))
            writer.writerow([text, "leak" if split == "TEST" else tag, split])
    return path


def test_a_table_becomes_a_model_with_a_report_and_a_card(run, tmp_path):
    model = tmp_path / "models" / "books"
    outcome = run("train", write_books(tmp_path / "books.csv"), "-o", model, "--epochs", 4)
    assert outcome.exit_code == 0
    assert "Held-out rows" in outcome.stdout and "Gain over the most frequent" in outcome.stdout
    assert "[bold]law" in outcome.stdout
    assert "Training teachers" in outcome.stderr and "a model of 3 tags" in outcome.stderr
    assert fabula.tag("The chef and soup and oven and flour", model=model).names[0] == "cookery"
    card = (model / "README.md").read_text()
    assert "60 rows" in card and "`books.csv`" in card and "epochs=4" in card
    assert str(tmp_path) not in card


def test_the_same_table_and_seed_give_the_same_files_and_report(run, tmp_path):
    table, results = write_books(tmp_path / "books.csv"), []
    for name in "ab":
        options = ["--epochs", 1, "--seed", 7, "--no-refit"]
        report = run("train", table, "-o", tmp_path / name, *options).stdout
        results.append((report, {p.name: p.read_bytes() for p in (tmp_path / name).iterdir()}))
    assert results[0] == results[1]
    assert fabula.load_model(tmp_path / "a").seed == 7


@pytest.mark.parametrize("method", ["frequent", "random"])
def test_chosen_columns_are_read_and_the_test_split_is_not(run, tmp_path, method):
    table = write_books(tmp_path / "t.csv", ("blurb", "shelf", "fold"), splits=("train", "TEST"))
    columns = ["--text-column", "blurb", "--tags-column", "shelf", "--split-column", "fold"]
    assert run("train", table, "-o", tmp_path / "m", "--method", method, *columns).exit_code == 0
    tagger = fabula.load_model(tmp_path / "m")
    assert tagger.method == method
    assert tagger.classes_.tolist() == ["[bold]law", "cookery", "seafaring"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [({"count": 5}, "only 5 rows"), ({"header": ("summary", "shelf", "split")}, "shelf")],
)
def test_a_table_that_cannot_teach_is_named_and_leaves_no_model(run, tmp_path, table, cause):
    table = write_books(tmp_path / "books.csv", **table)
    outcome = run("train", table, "-o", tmp_path / "m", "--epochs", 2)
    (line,) = outcome.stderr.splitlines()
    assert outcome.exit_code == 1 and "books.csv" in line and cause in line
    assert not (tmp_path / "m").exists()


@pytest.mark.parametrize("output", [".", "books.csv", "books.csv/model"])
def test_a_bad_destination_is_refused_before_training(run, tmp_path, output):
    outcome = run("train", write_books(tmp_path / "books.csv"), "-o", tmp_path / output)
    (line,) = outcome.stderr.splitlines()
    assert outcome.exit_code == 1 and str(tmp_path / output) in line


@pytest.mark.parametrize("options", [["--epochs", 0], ["--seed", -1], ["--method", "magic"]])
def test_a_wrong_option_is_wrong_usage(run, tmp_path, options):
    assert run("train", "books.csv", "-o", tmp_path / "m", *options).exit_code == 2


def test_every_method_is_offered(run):
    assert f"[{'|'.join(METHODS)}]" in run("train", "--help").stdout
