"""Tags that the user names."""

import json

import numpy as np
import pytest

import fabula
from fabula import limits
from fabula.errors import InputError
from fabula.tagging.vocabulary import KINDS, definitions

BEES = "A widowed beekeeper fights to save her hives and sell her honey."
SEA = "A ship's captain and his sailors ride out a storm in the Atlantic."


def scores(texts, **options):
    results = fabula.tag(texts, threshold=0, **options)
    return [dict(zip(result.names, result.scores, strict=True)) for result in results]


def test_a_name_is_given_only_to_the_stories_that_it_fits():
    results = fabula.tag([BEES, SEA], tags=["Beekeeping", "SEAFARING", "tax law"])
    assert [result.names for result in results] == [["beekeeping"], ["seafaring"]]
    assert all(kind in KINDS for result in results for kind in result.kinds)


def test_a_score_depends_on_no_other_story_or_tag():
    [alone], [_, together] = (
        scores([SEA], tags="seafaring"),
        scores([BEES, SEA], tags=["bees", "seafaring", "zorblax war"]),
    )
    assert alone["seafaring"] == pytest.approx(together["seafaring"], abs=2e-4)


def test_a_shipped_tag_scores_as_it_does_by_default_however_it_is_spelled():
    [own], [usual] = scores([SEA], tags=["At-Sea", "at sea", "zorblax"]), scores([SEA])
    assert own["at-sea"] == own["at sea"] == pytest.approx(usual["at sea"], abs=2e-4)


def test_a_description_gives_a_name_its_meaning():
    for tags in (
        ["shelf 7: ships, sailors and voyages"],
        {"shelf 7": "ships, sailors and voyages"},
    ):
        assert [result.names for result in fabula.tag([BEES, SEA], tags=tags)] == [[], ["shelf 7"]]


def test_a_name_of_unknown_words_is_looked_for_with_a_warning(caplog):
    texts = [SEA, "The Zorblax comes to town and nobody knows what it wants."]
    assert [r.names for r in fabula.tag(texts, tags=["zorblax", "???"])] == [[], ["zorblax"]]
    assert "2 tags, such as 'zorblax'" in caplog.text


def test_ten_thousand_names_are_scored():
    names = [f"{tag.tag} number {n}" for n in range(18) for tag in fabula.vocabulary()][:10_000]
    [result] = fabula.tag([SEA], tags=names, threshold=0)
    assert sorted(result.names) == sorted(names) and np.isfinite(result.scores).all()


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("tags.txt", "Bees: hives and honey\n\nSci-Fi\nbees\n12:30 train:\n"),
        ("tags", "\ufeff Bees:  hives and honey \r\nSci-Fi\r\n12:30  train"),
        ("tags.md", "- Bees: hives and honey\n  * Sci-Fi\n3. 12:30 train\n"),
        ("tags.txt", "tag\tdescription\nBees\thives and honey\nSci-Fi\n12:30 train\n"),
        ("tags.csv", "Description;Tag\nhives and honey;Bees\n;Sci-Fi\n;\n;12:30 train\n"),
        ("tags.csv", "Bees: hives and honey\nSci-Fi\n12:30 train\n"),
        ("tags.json", '[{"tag": "Bees", "description": "hives and honey"}, {"tag": "Sci-Fi"}, '
         '{"tag": "12:30 train"}]'),
    ],
)  # fmt: skip
def test_a_vocabulary_is_lines_or_a_table(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    assert [(each.tag, each.description) for each in definitions(file=tmp_path / name)] == [
        ("bees", "hives and honey"),
        ("sci-fi", ""),
        ("12:30 train", ""),
    ]


def test_a_table_may_give_each_tags_kind(tmp_path):
    (tmp_path / "tags.csv").write_text("tag,kind\nseafaring,Mood\n")
    assert fabula.tag(SEA, vocabulary=tmp_path / "tags.csv").kinds == ["mood"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"tags": []}, "no tag is named"),
        ({"tags": [7]}, "not int"),
        ({"tags": ["a" * 101]}, "100 characters"),
        ({"tags": map(str, range(limits.VOCABULARY + 1))}, "the limit"),
        ({"vocabulary": "nowhere.txt"}, "nowhere.txt"),
        ({"vocabulary": ["bees"]}, "as `tags`"),
        ({"vocabulary": "mpst", "tags": ["bees"]}, "not both"),
        ({"tags": ["bees"], "model": "folder"}, "not both"),
    ],
)
def test_a_wrong_request_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        fabula.tag(SEA, **options)


def test_the_command_joins_named_tags_and_a_file_and_never_overwrites_that(run, tmp_path):
    (file := tmp_path / "tags.txt").write_text("seafaring\n")
    options = ["-", "--tag", "Bees", "--vocabulary", file]
    record = json.loads(
        run("tag", *options, "--threshold", 0, "--format", "jsonl", stdin=SEA).stdout
    )
    assert [tag["tag"] for tag in record["tags"]] == ["seafaring", "bees"]
    assert run("tag", *options, "-o", file, stdin=SEA).exit_code == 1
    assert file.read_text() == "seafaring\n"
    assert run("tag", *options, "--model", tmp_path, stdin=SEA).exit_code == 2


def test_evaluating_scores_a_tables_own_names_and_mpsts_by_its_model():
    own = fabula.evaluate([BEES, SEA], ["beekeeping", "seafaring"])
    assert (own.top[1]["f1"].value, own.mean_average_precision) == (100, 1)
    assert len(fabula.evaluate([BEES, SEA], ["romantic", "action"]).tags) == 71
    chosen = fabula.evaluate([BEES, SEA], ["beekeeping", "seafaring"], names=["seafaring"])
    assert [(tag.tag, tag.support, tag.predicted) for tag in chosen.tags] == [("seafaring", 1, 1)]


def test_tags_that_imply_each_other_in_a_circle_are_refused(tmp_path):
    (tmp_path / "tags.csv").write_text("tag,implies\nsea,ship\nship,crew\ncrew,sea\n")
    with pytest.raises(InputError, match="'sea' implies 'ship' implies 'crew' implies 'sea'"):
        fabula.tag(SEA, vocabulary=tmp_path / "tags.csv")


def test_a_list_given_as_one_name_is_pointed_out(caplog):
    fabula.tag(SEA, tags=["ships, bees"])
    assert "'ships, bees' is taken as one tag" in caplog.text


@pytest.mark.parametrize("name", ["tags.txt", "tags.csv", "tags.jsonl"])
def test_the_saved_vocabulary_scores_as_the_shipped_one(run, tmp_path, name):
    assert run("vocabulary", "-o", tmp_path / name).exit_code == 0
    every = fabula.tag([SEA, BEES], threshold=0)
    for options in ({"vocabulary": tmp_path / name}, {"tags": fabula.vocabulary()}):
        for named, usual in zip(
            fabula.tag([SEA, BEES], threshold=0, **options), every, strict=True
        ):
            expected = pytest.approx(dict(zip(usual.names, usual.scores, strict=True)), abs=1e-3)
            assert dict(zip(named.names, named.scores, strict=True)) == expected


def test_with_one_tag_a_blank_row_counts_against_it():
    quality = fabula.evaluate([SEA, SEA, BEES], ["at sea", "", ""])
    assert (quality.stories, quality.top[1]["f1"].value) == (3, pytest.approx(66.67))
