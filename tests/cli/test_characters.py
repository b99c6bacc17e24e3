import csv
import io
import json

import networkx as nx
import pytest

SCRIPT = """\
INT. KITCHEN - DAY

ANN
The kettle is cold.

YOUNG AL
(yawning)
Then light it.

ANN (CONT'D)
With what?

EXT. YARD - NIGHT

AL
Matches.

@=CMD <&> [bold]
Here.
"""
ODD = "=CMD <&>"


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.fountain"
    path.write_text(SCRIPT)
    return path


def records(outcome):
    return [json.loads(line) for line in outcome.stdout.splitlines()]


def test_jsonl_gives_the_cast_and_the_edges(run, draft):
    (record,) = records(run("characters", draft, "--format", "jsonl", "--alias", "young al=AL"))
    assert (record["id"], record["scenes"]) == ("draft", 2)
    figures = [
        [c[k] for k in ("name", "speeches", "words", "scenes")] for c in record["characters"]
    ]
    assert figures == [["AL", 2, 4, 2], ["ANN", 2, 6, 1], [ODD, 1, 1, 1]]
    assert {"source": "ANN", "target": "AL", "weight": 2} in record["edges"]
    assert len(record["edges"]) == 4


@pytest.mark.parametrize("columns", [60, 80, 130])
def test_the_table_fits_the_terminal(run, draft, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    lines = run("characters", draft).stdout.splitlines()
    assert lines[0] == "draft: 4 characters, 2 scenes"
    assert ["ANN", "2", "6"] in [line.split()[:3] for line in lines]
    assert max(map(len, lines)) <= columns


@pytest.mark.parametrize(("suffix", "read"), [("gexf", nx.read_gexf), ("graphml", nx.read_graphml)])
def test_graph_files_read_back_and_keep_scripts_apart(run, draft, tmp_path, suffix, read):
    path = tmp_path / f"cast.{suffix}"
    run("characters", draft, "-o", path)
    graph = read(path)
    assert graph["ANN"]["YOUNG AL"]["weight"] == 2
    assert graph.nodes[ODD]["speeches"] == 1
    assert b"lastmodified" not in path.read_bytes()
    run("characters", draft, draft, "-o", path)
    assert len(read(path)) == 8


def test_csv_gives_edges_or_nodes_that_stay_text_in_a_spreadsheet(run, draft):
    edges = list(csv.reader(io.StringIO(run("characters", draft, "--format", "csv").stdout)))
    assert edges[:2] == [
        ["script", "source", "target", "weight"],
        ["draft", "ANN", "YOUNG AL", "2"],
    ]
    nodes = csv.DictReader(
        io.StringIO(run("characters", draft, "--format", "csv", "--nodes").stdout)
    )
    assert [row["name"] for row in nodes] == ["ANN", f"'{ODD}", "AL", "YOUNG AL"]


def test_prose_gets_a_message_and_no_cast(run, examples):
    outcome = run("characters", examples / "synopses" / "dracula.txt", "--format", "jsonl")
    (record,) = records(outcome)
    assert (outcome.exit_code, record["characters"], record["edges"]) == (0, [], [])
    assert "no speakers" in record["skipped"]
    assert "no speakers" in outcome.stderr


def test_a_bad_file_does_not_stop_the_rest(run, draft, tmp_path):
    outcome = run("characters", tmp_path / "gone.fdx", draft, "--format", "jsonl")
    assert (outcome.exit_code, [r["id"] for r in records(outcome)]) == (1, ["draft"])
    assert "gone.fdx: no such file" in outcome.stderr


def test_worker_processes_give_what_one_process_does(run, tmp_path, monkeypatch):
    monkeypatch.setattr("fabula.characters.folder._WORTH_PROCESSES", 0)
    for number in range(20):
        (tmp_path / f"{number:02}.fountain").write_text(SCRIPT + "\nANN\nMore.\n" * number)
    (tmp_path / "07.fdx").write_text("<FinalDraft")
    one, two = (run("characters", tmp_path, "--format", "jsonl", "--jobs", n) for n in (1, 2))
    assert one == two
    assert (one.exit_code, len(records(one))) == (1, 20)
    assert "Leads" in run("characters", tmp_path, "--jobs", 1).stdout


def test_an_alias_that_is_malformed_or_matches_nobody_is_reported(run, draft):
    assert run("characters", draft, "--alias", "ANN").exit_code == 2
    assert "nobody is called ANNE" in run("characters", draft, "--alias", "ANNE=AL").stderr
