"""`fabula parse`."""

import json

import pytest

SCRIPT = "Title: The Weir\n\nEXT. WEIR - DAY #7#\n\nADA\nJump.\n\nBEN ^\nDon't!\n"


@pytest.fixture
def draft(tmp_path):
    path = tmp_path / "draft.fountain"
    path.write_text(SCRIPT)
    return path


def test_json_gives_each_element_with_its_lines(run, draft):
    outcome = run("parse", draft)
    record = json.loads(outcome.stdout)
    assert (outcome.exit_code, outcome.stderr) == (0, "")
    assert (record["id"], record["title"]) == ("draft", "The Weir")
    _, heading, _, said, cue, _ = record["elements"]
    assert said == {
        "kind": "dialogue",
        "text": "Jump.",
        "lines": [6, 6],
        "character": "ADA",
        "scene": 1,
    }
    assert (heading["mark"], cue["dual"]) == ("7", True)


def test_standard_input_is_told_by_its_content(run):
    assert run("parse", "-", "--format", "fountain", stdin=SCRIPT).stdout == SCRIPT


def test_the_extension_of_the_output_picks_the_format(run, draft, tmp_path):
    assert run("parse", draft, "-o", tmp_path / "clean.fountain").stdout == ""
    assert (tmp_path / "clean.fountain").read_text() == SCRIPT


def test_prose_comes_out_as_action_and_is_said_to_be_no_script(run):
    outcome = run("parse", "-", stdin="Ada finds\na weir.\n\n\nShe jumps.\n")
    record = json.loads(outcome.stdout)
    assert [(e["kind"], e["lines"]) for e in record["elements"]] == [
        ("action", [1, 2]),
        ("action", [5, 5]),
    ]
    assert (outcome.exit_code, outcome.stderr) == (0, f"stdin: {record['flaw']}\n")


def test_another_encoding_may_be_named(run, draft):
    draft.write_bytes("АННА\nДа.\n".encode("cp1251"))
    record = json.loads(run("parse", draft, "--encoding", "cp1251").stdout)
    assert record["elements"][1]["character"] == "АННА"


def test_a_draft_is_never_written_over(run, draft):
    assert run("parse", draft, "-o", draft).exit_code == 1
    assert draft.read_text() == SCRIPT


def test_an_unreadable_file_gives_one_line_and_no_output(run, tmp_path):
    (tmp_path / "draft.fdx").write_text("<FinalDraft><Content>")
    outcome = run("parse", tmp_path / "draft.fdx", "-o", tmp_path / "out.json")
    assert (outcome.exit_code, outcome.stderr.count("\n")) == (1, 1)
    assert not (tmp_path / "out.json").exists()
