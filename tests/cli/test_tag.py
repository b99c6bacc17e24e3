"""What `fabula tag` gives for good input."""

import csv
import gzip
import io
import json

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fabula.labels import parse_labels

MURDER = (
    "A detective hunts the killer who murdered his wife. It's a cold night in the harbour. "
    'He whispers "at last", shoots the gangsters & takes his bloody revenge.'
)
ROMANCE = "A shy baker falls in love with her neighbour, and they marry in the spring."


@pytest.fixture
def table(tmp_path):
    def table(*rows, name="films.csv"):
        with (tmp_path / name).open("w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
        return tmp_path / name

    return table


@pytest.fixture
def films(table):
    return table(
        ["id", "title", "year", "plot", "tags"],
        ["007", "=Null", "1950", MURDER, ""],
        ["8", "NA", "", ROMANCE, "Cosy; Baking"],
        ["9", "1917", "2019", "", "N/A"],
    )


@pytest.fixture
def records(run):
    def records(*arguments, stdin=None):
        code, out, err = run("tag", *arguments, "--format", "jsonl", stdin=stdin)
        assert code == 0, err
        return [json.loads(line) for line in out.splitlines()]

    return records


def names(record):
    return [tag["tag"] for tag in record["tags"]]


def rows_of(text, separator=","):
    return list(csv.DictReader(io.StringIO(text, newline=""), delimiter=separator))


def test_a_story_gets_up_to_five_fitting_tags_with_their_kinds(records):
    [record] = records("-", stdin=MURDER)
    assert list(record) == ["id", "title", "tags"]
    assert "revenge" in names(record) and len(record["tags"]) <= 5
    assert all(list(tag) == ["tag", "kind", "score"] for tag in record["tags"])


def test_the_benchmarks_setting_gives_mpsts_best_five_in_order(records):
    [record] = records("-", "--vocabulary", "mpst", "--threshold", 0, "-k", 5, stdin=MURDER)
    scores = [tag["score"] for tag in record["tags"]]
    assert "murder" in names(record) and len(scores) == 5
    assert [1, *scores, 0] == sorted([1, *scores, 0], reverse=True)


def test_ids_and_titles_stay_text(records, films):
    found = [(record["id"], record["title"]) for record in records(films)]
    assert found == [("007", "=Null"), ("8", "NA"), ("9", "1917")]


def test_tags_come_from_the_text_alone_however_it_arrives(records, films, tmp_path):
    (tmp_path / "a.txt").write_text(MURDER, encoding="utf-16")
    found = records(films, tmp_path / "a.txt", "-", stdin=MURDER)
    assert [record["id"] for record in found[3:]] == ["a", "stdin"]
    assert found[0]["tags"] == found[3]["tags"] == found[4]["tags"]


def test_a_folder_is_tagged_in_the_order_of_its_paths(records, examples):
    folder = examples / "synopses"
    assert [r["id"] for r in records(folder)] == [path.stem for path in sorted(folder.iterdir())]


def test_output_is_in_input_order_and_the_same_on_any_number_of_cores(records, table, monkeypatch):
    monkeypatch.setattr("fabula.readers.decoding._BLOCK_BYTES", 500)
    path = table(["plot", "year"], *[[MURDER, 1], [ROMANCE, 2]] * 50)
    found = records(path, "--jobs", 3)
    assert [record["id"] for record in found] == [str(n) for n in range(1, 101)]
    assert [r["tags"] for r in found] == [r["tags"] for r in found[:2]] * 50
    assert found == records(path, "--jobs", 1)


@pytest.mark.parametrize(
    "text",
    [
        MURDER.replace(". ", ".\r\n"),
        MURDER.replace("'", "’").replace('"at last"', "“at last”"),
        "<p>" + MURDER.replace("&", "&amp;").replace('"', "&quot;") + "</p>",
        MURDER.upper(),
        MURDER.lower(),
    ],
    ids=["line breaks", "curly quotes", "scraped", "capitals", "lower case"],
)
def test_typography_hardly_changes_the_tags(text, records, table):
    plain, changed = records(table(["id", "plot"], [1, MURDER], [2, text]))
    assert len(set(names(plain)) & set(names(changed))) >= 4


def test_what_cannot_be_judged_keeps_its_place_with_a_reason(run, table):
    plots = [
        "",
        "N/A",
        "Une veuve revient sur l'île où elle est née, et y retrouve son frère.",
        "未亡人が生まれ故郷の島に戻り、兄と再会する。",
        "Étienne Lefèvre and Hiroshi Takahashi follow Agnieszka Wójcik to Ouagadougou.",
        "A widow returns to the island.",
    ]
    code, out, err = run("tag", table(["id", "plot"], *enumerate(plots)), "--format", "jsonl")
    found = [json.loads(line) for line in out.splitlines()]
    assert code == 0
    assert [record["tags"] for record in found[:4]] == [[]] * 4 and found[5]["tags"]
    assert [bool(record.get("skipped")) for record in found] == [True] * 4 + [False] * 2
    assert found[2]["skipped"] == found[3]["skipped"] == "not English"
    assert "Skipped 4 of 6" in err


def test_k_and_threshold_cut_the_same_ranking(records):
    def tags(*options):
        return records("-", "--vocabulary", "mpst", *options, stdin=MURDER)[0]["tags"]

    every = tags("--threshold", 0)
    between = (every[6]["score"] + every[7]["score"]) / 2
    assert len(every) == 71
    assert tags("-k", 2) == tags("-k", 2, "--threshold", between) == every[:2]
    assert tags("--threshold", between) == every[:7]
    assert tags("--threshold", 1) == []


def test_diverse_picks_other_tags(records, examples):
    usual, diverse = records(examples / "synopses"), records(examples / "synopses", "--diverse")
    assert list(map(names, usual)) != list(map(names, diverse))


def test_explain_quotes_the_story_and_changes_no_tag(records):
    [plain], [explained] = records("-", stdin=MURDER), records("-", "--explain", stdin=MURDER)
    evidence = [sentence for tag in explained["tags"] for sentence in tag.pop("evidence")]
    assert evidence
    assert all(sentence in MURDER for sentence in evidence)
    assert explained == plain


def test_genres_are_predicted_on_request(records, films):
    _, romance, empty = records(films, "--genres")
    assert "romance" in [genre["genre"].lower() for genre in romance["predicted_genres"]]
    assert empty["predicted_genres"] == []


def test_columns_can_be_named(records, table):
    path = table(["sku", "Name", "plot", "blurb"], ["01", "Buns", "", ROMANCE])
    options = ["--id-column", "sku", "--title-column", "name", "--text-column", "BLURB"]
    [record] = records(path, *options)
    assert (record["id"], record["title"], bool(record["tags"])) == ("01", "Buns", True)


def test_an_encoding_can_be_named(records, tmp_path):
    (tmp_path / "a.csv").write_text(f"title;plot\nВесна;{ROMANCE}", encoding="cp1251")
    assert records(tmp_path / "a.csv", "--encoding", "cp1251")[0]["title"] == "Весна"


@pytest.mark.parametrize(
    "name", ["a.jsonl", "a.ndjson", "a.jsonl.gz", "a.CSV", "a.csv.gz", "a.tsv", "a.parquet"]
)
def test_the_extension_picks_the_format(name, run, records, films, tmp_path):
    path = tmp_path / name
    assert run("tag", films, "-o", path)[:2] == (0, "")
    data = gzip.decompress(path.read_bytes()) if name.endswith(".gz") else path.read_bytes()
    if "parquet" in name:
        rows = pq.read_table(path).to_pylist()
    elif "json" in name:
        rows = [json.loads(line) for line in data.splitlines()]
    else:
        rows = rows_of(data.decode(), "\t" if "tsv" in name else ",")
    assert [row["id"] for row in rows] == ["007", "8", "9"]
    assert [parse_labels(json.dumps(t) if type(t := r["tags"]) is list else t) for r in rows] == [
        names(record) for record in records(films)
    ]
    assert rows[2]["skipped"] == "no text"


def test_a_dash_for_output_is_standard_output(records, films):
    assert records(films, "-o", "-") == records(films)


def test_csv_holds_scores_evidence_and_genres_and_no_formula(run, records, films):
    record = records(films, "--explain", "--genres")[0]
    row = rows_of(run("tag", films, "--explain", "--genres", "--format", "csv").stdout)[0]
    assert row["title"] == "'=Null"
    assert list(map(float, row["scores"].split("|"))) == [tag["score"] for tag in record["tags"]]
    assert json.loads(row["evidence"]) == [tag["evidence"] for tag in record["tags"]]
    assert row["predicted_genres"].split("|") == [g["genre"] for g in record["predicted_genres"]]


def test_a_table_without_rows_gives_a_header_alone(run, table):
    code, out, _ = run("tag", table(["id", "plot"]), "--format", "csv")
    assert (code, out) == (0, '"id","title","tags","scores","skipped"\n')


def test_keep_columns_carries_the_rest_and_renames_a_clash(records, films):
    record = records(films, "--keep-columns")[1]
    assert record.pop("tags")
    assert record == {
        "id": "8",
        "title": "NA",
        "year": "",
        "plot": ROMANCE,
        "input_tags": "Cosy; Baking",
    }


def test_keep_columns_joins_the_columns_of_different_inputs(run, films, table):
    other = table(["plot", "shelf"], [ROMANCE, "B2"], name="other.csv")
    out = run("tag", "-", films, other, "--keep-columns", "--format", "csv", stdin=MURDER).stdout
    assert [(row["year"], row["shelf"]) for row in rows_of(out)] == [
        ("", ""),
        ("1950", ""),
        ("", ""),
        ("2019", ""),
        ("", "B2"),
    ]


def test_keep_columns_returns_json_values_unchanged(records, tmp_path):
    extra = [{"n": 1, "cast": [{"a": None}]}, {"n": "1", "cast": 2**70}]
    (tmp_path / "a.jsonl").write_text("\n".join(json.dumps({"plot": ROMANCE} | e) for e in extra))
    found = records(tmp_path / "a.jsonl", "--keep-columns")
    assert [{"n": record["n"], "cast": record["cast"]} for record in found] == extra


@pytest.mark.parametrize("kind", ["parquet", "csv", "jsonl"])
def test_keep_columns_takes_every_parquet_type(kind, run, tmp_path):
    extra = {
        "added": pa.array([1_500_000_001], pa.timestamp("ns", "UTC")),
        "never": pa.array([3_000_000], pa.date32()),
        "length": pa.array([5], pa.duration("s")),
        "shelf": pa.array(["B2"]).dictionary_encode(),
        "cast": pa.array([[("a", 1)]], pa.map_(pa.string(), pa.int8())),
        "poster": pa.array([b"\xff\0"]),
        "big": pa.array([2**64 - 1], pa.uint64()),
        "nothing": pa.nulls(1),
    }
    source, out = tmp_path / "a.parquet", tmp_path / f"out.{kind}"
    pq.write_table(pa.table({"plot": [ROMANCE]} | extra), source)
    assert run("tag", source, "--keep-columns", "-o", out).exit_code == 0
    if kind == "parquet":
        assert pq.read_table(out, columns=list(extra)) == pq.read_table(source, columns=list(extra))
    else:
        text = out.read_text(encoding="utf-8")
        row = rows_of(text)[0] if kind == "csv" else json.loads(text)
        assert (row["shelf"], str(row["big"])) == ("B2", str(2**64 - 1))


def test_only_missing_leaves_tagged_rows_as_they_are(run, records, films):
    fresh, kept, empty = records(films, "--only-missing")
    assert [fresh, empty] == records(films)[::2]
    assert kept["tags"] == [{"tag": tag, "kind": None, "score": None} for tag in ("Cosy", "Baking")]
    out = run("tag", films, "--only-missing", "--keep-columns", "--format", "csv").stdout
    row = rows_of(out)[1]
    assert (row["tags"], row["scores"], "input_tags" in row) == ("Cosy; Baking", "", False)


def test_only_missing_does_not_skip_a_tagged_row_without_a_plot(run, table, tmp_path):
    path, out = table(["plot", "mood"], ["", "cosy"]), tmp_path / "out.parquet"
    options = ["--only-missing", "--tags-column", "mood", "--explain", "--genres"]
    assert run("tag", path, *options, "-o", out).exit_code == 0
    [row] = pq.read_table(out).to_pylist()
    assert (row["tags"], row["skipped"]) == (["cosy"], None)


def test_only_missing_twice_changes_no_tag(run, films, tmp_path):
    options = ["--only-missing", "--keep-columns", "--format", "csv"]
    run("tag", films, *options, "-o", tmp_path / "once.csv")
    once = rows_of((tmp_path / "once.csv").read_text(encoding="utf-8"))
    twice = rows_of(run("tag", tmp_path / "once.csv", *options).stdout)
    assert [(r["title"], r["tags"]) for r in twice] == [(r["title"], r["tags"]) for r in once]


def test_only_missing_keeps_a_row_that_says_none(run, table):
    path = table(["plot", "tags"], ["Thieves plan a heist of a casino's vault.", "none"])
    assert (
        rows_of(run("tag", path, "--only-missing", "--format", "csv").stdout)[0]["tags"] == "none"
    )
